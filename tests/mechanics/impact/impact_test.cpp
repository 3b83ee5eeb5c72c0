#include "support/play.hpp"

namespace spinneret::test {
namespace {

bool is_felled_by(float mass, Vec3 from, Vec3 velocity, const std::string& more = "") {
    Play play(ground() + guard({0, 0, 0}) + prop("a", {0.6f, 0.6f, 0.6f}, from, mass) + more);
    play.act(Action::Kind::knock, "a", velocity).wait(120);
    EXPECT_EQ(play.count(EventType::enemy_knocked_down), play.entity("guard").ragdoll ? 1 : 0);
    return play.entity("guard").ragdoll;
}

TEST(Impact, TakesAHundredAndTwentyOfMomentum) {
    EXPECT_TRUE(is_felled_by(15, {-1.5f, 1.4f, 0}, {8.5f, 0, 0}));
    EXPECT_FALSE(is_felled_by(15, {-1.5f, 1.4f, 0}, {7.3f, 0, 0}));
    EXPECT_TRUE(is_felled_by(2, {-9, 1.4f, 0}, {80, 0, 0}));
    EXPECT_FALSE(is_felled_by(50, {-3, 1.4f, 1}, {15, 0, 0})) << "it flies past";
    EXPECT_FALSE(is_felled_by(50, {-3, 1.4f, 0}, {30, 0, 0}, box("pane", {0.04f, 3, 3}, {-0.36f, 1.5f, 0})));
}

TEST(Impact, NothingHeavyBalancesOnAHead) {
    EXPECT_TRUE(is_felled_by(30, {0, 3.5f, 0}, {}));
    EXPECT_FALSE(is_felled_by(10, {0, 3.5f, 0}, {}));
    EXPECT_TRUE(is_felled_by(120, {0, 2.11f, 0}, {}));
}

TEST(Impact, PassesItsMomentumOn) {
    Play play(ground() + guard({0, 0, 0}) + prop("a", {0.6f, 0.6f, 0.6f}, {-2, 1.4f, 0}, 40));
    play.act(Action::Kind::knock, "a", {15, 0, 0}).until(EventType::enemy_knocked_down);
    EXPECT_EQ(play.last(EventType::enemy_knocked_down).other, play.part("a"));
    EXPECT_GT(play.wait(90).at("guard").x, 1.5f);
}

TEST(Impact, IsNotWalkingIntoACrateOrRidingWithOneOrBeingNudgedByAHold) {
    Play walker(ground() + guard({0, 0, 0}, R"(, "velocity": [2, 0, 0])") + prop("a", {1, 2, 1}, {2, 1, 0}, 300));
    EXPECT_FALSE(walker.wait(120).entity("guard").ragdoll);
    Play rider(box("deck", {20, 1, 20}, {0, -0.5f, 0}, R"(, "role": "platform", "travel": [12, 0, 0], "seconds": 5)") +
               guard({0, 0, 0}) + prop("a", {1, 1, 1}, {-0.85f, 0.5f, 0}, 100));
    EXPECT_FALSE(rider.wait(280).entity("guard").ragdoll);
    Play holder(ground() + player() + guard({3, 0, 3}) + prop("a", {1, 1, 1}, {3, 0.5f, 0}, 200));
    EXPECT_FALSE(holder.grab("a").aim({3, 0, 6}).wait(60).entity("guard").ragdoll);
}

TEST(Impact, GoesByTheEnemysOwnTuning) {
    Play play(ground() + guard({0, 0, 0}, R"(, "tuning": {"web": {"knock_momentum": 0}})") +
              prop("a", {1, 1, 1}, {0, 5, 0}, 200));
    EXPECT_FALSE(play.wait(90).entity("guard").ragdoll);
}

}  // namespace
}  // namespace spinneret::test
