// A host that pokes at random while parts are held, combined and webbed, and one that also rewinds.
#include "physics/jolt_host/host.hpp"

#include <Jolt/Physics/StateRecorderImpl.h>

#include <random>

namespace spinneret::test {
namespace {

class JoltSoak : public JoltHost, public testing::WithParamInterface<unsigned> {
protected:
    JoltSoak() {
        for (int i = 0; i < 16; ++i) {
            const int row = i / 4;
            crates.push_back(crate({1.1f * (i % 4), 0.5f, 1.1f * row}, 5.0f + 7 * i,
                                   [&](auto& settings) { settings.mFriction = 0.2f * (i % 3); }));
        }
        for (const float side : {-30.0f, 30.0f}) {
            add({10, 60, 70}, {side, 30, 0}, 0);
            add({70, 60, 10}, {0, 30, side}, 0);
        }
        hinge({}, crates[0], {-0.5f, 0.5f, -0.5f}, up)->SetConstraintPriority(1);
        const JointSettings axle{.kind = JointKind::hinge, .motor_speed = 90, .motor_force = 80, .strength = 4000};
        EXPECT_EQ(
            mechanics->join({crates[14], crates[15]}, {axle, (at(crates[14]) + at(crates[15])) / 2, {1, 0, 0}}).status,
            Status::ok);
        EXPECT_EQ(
            mechanics
                ->join({crates[14], crates[10]}, {{.kind = JointKind::ball}, (at(crates[14]) + at(crates[10])) / 2})
                .status,
            Status::ok);
    }

    /// The same for the same tick.
    void poke(unsigned at_tick, bool destructive) {
        std::mt19937 random(GetParam() * 100000 + at_tick);
        const auto any = [&] { return crates[random() % crates.size()]; };
        const auto way = [&] {
            return Vec3{random() % 200 - 100.0f, random() % 100 + 0.0f, random() % 200 - 100.0f} / 100;
        };
        const PartId part = any();
        switch (random() % 40) {
            case 0: bodies().AddImpulse(own_body(part), to_jolt(way() * 60)); break;
            case 1: mechanics->grab({}, part); break;
            case 2: mechanics->set_goal({}, Pose{way() * 3 + up}); break;
            case 3:
            case 4: mechanics->combine({}); break;
            case 5: mechanics->release({}); break;
            case 6: random() % 4 == 0 ? void(mechanics->uncombine({})) : void(); break;
            case 7:
                random() % 8 == 0 ? void(mechanics->shoot_web({}, at(part), at(part) + up * 6 + way())) : void();
                break;
            case 8:
                if (const std::size_t index = 1 + random() % 63; destructive && index < crates.size()) {
                    destroy(crates[index]);
                    crates[index] = crate(way() * 3 + up * 7);
                }
                break;
            case 9: mechanics->power({}, part, random() % 2 == 0); break;
            default: break;
        }
    }

    std::vector<PartId> crates;
};

TEST_P(JoltSoak, BodiesStayWhereTheirClustersAre) {
    for (unsigned i = 0; i < 3000 && !HasFailure(); ++i) {
        poke(i, true);
        wait(1);
        for (const PartId part : crates) {
            EXPECT_LT(distance(at(part), physics.pose(part).value().position), 1e-4f) << "tick " << i;
            EXPECT_TRUE(length(velocity(part)) < 40 && at(part).y > 0.2f)
                << "tick " << i << ", height " << at(part).y << ", speed " << length(velocity(part));
        }
    }
    EXPECT_GT(count(EventType::weave_combined), 0);
}

TEST_P(JoltSoak, RollsBackExactly) {
    const JPH::Ref<JPH::Constraint> door = system.GetConstraints()[0];
    const auto play = [&](unsigned from) {
        for (unsigned i = from; i < from + 20; ++i) {
            poke(i, false);
            wait(1);
        }
        Hasher hasher;
        hasher.mix(mechanics->hash());
        for (const PartId part : crates) {
            const std::array state{at(part), velocity(part)};
            hasher.value(state);
        }
        return hasher.result();
    };
    for (unsigned i = 0; i < 2000; i += 20) {
        std::vector<std::byte> own(mechanics->save({})), adapters(physics.save({}));
        std::ignore = mechanics->save(own) + physics.save(adapters);
        JPH::StateRecorderImpl jolts;
        system.SaveState(jolts, JPH::EStateRecorderState::Global | JPH::EStateRecorderState::Bodies |
                                    JPH::EStateRecorderState::Contacts);
        door->SaveState(jolts);
        const std::uint64_t first = play(i);
        ASSERT_TRUE(physics.restore(adapters) && system.RestoreState(jolts));
        door->RestoreState(jolts);
        ASSERT_EQ(mechanics->restore(own), Status::ok);
        ASSERT_EQ(play(i), first) << "from tick " << i;
    }
    EXPECT_GT(count(EventType::weave_combined), 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, JoltSoak, testing::Range(1U, 5U));

}  // namespace
}  // namespace spinneret::test
