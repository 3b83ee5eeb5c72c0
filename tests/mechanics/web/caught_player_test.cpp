#include "support/play.hpp"

namespace spinneret::test {
namespace {

Result ambush(Play& play) {
    return play.mechanics().shoot_web({}, play.status().chest, play.status().chest + Vec3{-6, 0, 0});
}

TEST(CaughtPlayer, DropsEverythingAndGetsFreeInTime) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0}));
    ASSERT_EQ(ambush(play.grab("a")), Reason::none);
    const std::uint32_t caught = play.game.tick();
    play.move({0, 1}).wait(100);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::webbed);
    EXPECT_CLOSE(play.at("p1"), Vec3{}, 0.03f);
    EXPECT_EQ(play.mechanics().grab(play.part("p1"), play.part("a")), Reason::webbed);
    EXPECT_EQ(play.mechanics().preview({1}, Button::web).refusal, Reason::webbed);
    for (const Vec3 vertex : play.view().webs.at(0).vertices) {
        ASSERT_LT(length(level(vertex)), 1) << vertex;
        // It lies on the figure that is drawn, and not on the capsule that walks.
        const Rig& rig = *play.game.definition(1).rig;
        for (const LimbDef& limb : std::span(rig.limbs).first(rig.chest + 1)) {
            const Vec3 local = inverse(play.entity("p1").pose * limb.rest) * vertex, half = up * limb.half_length;
            ASSERT_GT(distance(local, nearest_in({-half, half}, local)), limb.radius - 0.03f) << vertex;
        }
    }
    EXPECT_NEAR(play.until(EventType::web_released).game.tick() - caught, 360, 1);
    EXPECT_EQ(play.last(EventType::web_released).reason, Reason::escaped);
    EXPECT_GT(length(play.wait(30).at("p1")), 2);
}

TEST(CaughtPlayer, StrugglesOutSoonerAndCannotBeKeptInWebs) {
    Play play(ground() + player());
    EXPECT_EQ(play.mechanics().struggle(play.part("p1")), Reason::idle);
    ambush(play);
    EXPECT_EQ(ambush(play), Reason::no_target);
    for (int press = 0; press < 10; ++press) {
        ASSERT_TRUE(play.status().webbed);
        play.press(press % 2 == 0 ? Button::jump : Button::web).wait(6);
    }
    EXPECT_FALSE(play.status().webbed);
    EXPECT_EQ(play.count(EventType::web_refused), 1);
    EXPECT_EQ(ambush(play.wait(60)), Reason::no_target);
    EXPECT_EQ(ambush(play.wait(40)), Reason::none);
    EXPECT_FALSE(play.act(Action::Kind::teleport, "p1", {5, 0, 0}).status().webbed);
}

TEST(CaughtPlayer, IsSlowedFromAPull) {
    Play play(ground() + armed() + box("wall", {8, 8, 1}, {0, 4, 14}));
    play.aim({0, 1.3f, 14}).press(Button::ability).until(EventType::claw_latched).wait(5);
    const Vec3 caught = play.at("p1");
    ASSERT_EQ(ambush(play), Reason::none);
    EXPECT_CLOSE(play.wait(60).at("p1"), caught, 1);
    EXPECT_EQ(play.last(EventType::claw_ended).reason, Reason::webbed);
}

TEST(CaughtPlayer, ByAnotherOnlyWithFriendlyFire) {
    for (const bool on : {false, true}) {
        Play play(ground() + player() + player({4, 0, 0}, "p2"),
                  on ? R"(, "tuning": {"web": {"friendly_fire": true}})" : "");
        EXPECT_EQ(static_cast<bool>(play.stick({1, 0.1f}).press(Button::web).seat(1).status().webbed), on);
    }
}

}  // namespace
}  // namespace spinneret::test
