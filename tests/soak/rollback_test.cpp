#include "soak/chaos.hpp"

namespace spinneret::test {
namespace {

/// A random game, with all that is needed to play any stretch of it again.
struct History {
    History(int seed, int ticks) : game(scene, {test_backend()}) {
        Chaos chaos(seed);
        for (int tick = 0; tick < ticks; ++tick) {
            game.save(snapshots.emplace_back());
            inputs.push_back(chaos.next(game));
            game.step(inputs.back().intents, inputs.back().actions);
            hashes.push_back(game.hash());
            events.emplace_back(game.events().begin(), game.events().end());
        }
    }

    void expect_replay(Game& other, std::size_t from, std::size_t ticks) const {
        ASSERT_TRUE(other.restore(snapshots[from]));
        for (std::size_t tick = from; tick < std::min(from + ticks, inputs.size()); ++tick) {
            other.step(inputs[tick].intents, inputs[tick].actions);
            ASSERT_EQ(other.hash(), hashes[tick]) << "tick " << tick + 1 << ", played from " << from;
            ASSERT_TRUE(std::ranges::equal(other.events(), events[tick]));
        }
    }

    std::shared_ptr<const Scene> scene = arena();
    Game game;
    std::vector<std::vector<std::byte>> snapshots;
    std::vector<TickInput> inputs;
    std::vector<std::uint64_t> hashes;
    std::vector<std::vector<Event>> events;
};

class Rollback : public testing::TestWithParam<int> {};

TEST_P(Rollback, IsExactBackwardAndForwardInTheSameWorld) {
    SKIP_WITHOUT_JOLT();
    History history(GetParam(), 1500);
    for (std::size_t jump = 0; jump < 150 && !HasFailure(); ++jump) {
        history.expect_replay(history.game, jump * 10 * 77 % 1500, 20);
    }
}

TEST_P(Rollback, IsExactInAFreshWorldOnMoreThreads) {
    SKIP_WITHOUT_JOLT();
    const History history(100 + GetParam(), 1200);
    for (std::size_t from = 0; from < 1200 && !HasFailure(); from += 100) {
        Game fresh(history.scene, {test_backend(), from % 400 == 0 ? 3 : 1});
        history.expect_replay(fresh, from, 100);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Rollback, testing::Range(0, std::getenv("SPINNERET_SOAK_TICKS") != nullptr ? 40 : 2));

/// A change to the simulation changes these. So would a difference between compilers, builds or machines, which is a
/// fault.
TEST(Hash, IsPinned) {
    SKIP_WITHOUT_JOLT();
    const std::array<std::uint64_t, 3> pinned{10283623011641764997U, 13078899146010192075U, 11515833136303297632U};
    for (int seed = 0; seed < 3; ++seed) {
        EXPECT_EQ(History(seed, 600).hashes.back(), pinned[seed]);
    }
}

}  // namespace
}  // namespace spinneret::test
