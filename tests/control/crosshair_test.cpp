// First and third person.
#include "support/play.hpp"

namespace spinneret::test {
namespace {

constexpr Vec3 eye{-3, 2.2f, 0.7f};

Vec3 toward(float yaw, float pitch) {
    return rotation_about(up, yaw) * (rotation_about(unit_axes[2], pitch) * unit_axes[0]);
}

Play& grab_crate(Play& play) {
    EXPECT_TRUE(play.look(eye, play.at("a")).press(Button::weave).wait(30).status().hold);
    return play;
}

TEST(Crosshair, AHoldStaysOnItAndTurnsWithTheView) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0.7f}));
    const float away = distance(eye, play.at("a"));
    EXPECT_NEAR(grab_crate(play).at("a").y, 0.5f, 0.01f) << "it is not lifted";
    const Vec3 direction = toward(25, 30);
    play.look(eye, eye + direction).wait(70);
    EXPECT_CLOSE(play.at("a"), eye + direction * away, 0.01f);
    EXPECT_LT(degrees_between(play.pose("a").rotation, rotation_about(up, 25)), 0.5f);
    play.press(Button::turn_left).press(Button::raise).press(Button::further).press(Button::further).wait(50);
    EXPECT_CLOSE(play.at("a"), eye + direction * (away + 1), 0.01f);
    EXPECT_LT(degrees_between(play.pose("a").rotation, rotation_about(up, 70)), 0.5f) << "a whole step on the screen";

    for (int i = 0; i < 30; ++i) {
        play.press(Button::further);
    }
    const Vec3 furthest = play.wait(60).at("a");
    EXPECT_NEAR(distance(furthest, play.status().chest), 8, 0.02f);
    EXPECT_LT(length(without(furthest - eye, direction)), 0.01f);
    EXPECT_CLOSE(play.press(Button::nearer).wait(40).at("a"), furthest - direction * 0.5f, 0.01f)
        << "presses past the reach are not stored up";
}

TEST(Crosshair, AChangeOfDeviceLeavesAHoldWhereItIs) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0.7f}));
    const Vec3 aloft = grab_crate(play).look(eye, eye + toward(0, 10)).wait(60).at("a");
    EXPECT_CLOSE(play.stick({}).wait(60).at("a"), aloft, 0.02f);
    EXPECT_CLOSE(play.look({0, 1.6f, 0}, aloft).wait(60).at("a"), aloft, 0.02f);
}

TEST(Crosshair, PassesOverWhatIsBeforeTheActor) {
    Play play(ground() + player() + crate("behind", {-2, 0.5f, 1}) + crate("beside", {0, 0.5f, 1}) +
              crate("a", {4, 0.5f, 1}) + crate("b", {6, 0.5f, 1}));
    EXPECT_EQ(play.look({-4, 0.7f, 1}, {8, 0.4f, 1}).wait(1).status().target, play.part("a"));
    EXPECT_FALSE(play.look({-4, 0.7f, 1}, {4, 1.2f, 1}).wait(1).status().target) << "just over it";
}

TEST(Crosshair, ACastLandsUnderItOrGoesAlongTheView) {
    Play play(ground() + armed() + box("wall", {0.1f, 8, 6}, {10, 4, 0}));
    const Vec3 spot{9.95f, 4, -2};
    play.look(eye, lerp(eye, spot, 0.1f)).press(Button::web);
    EXPECT_CLOSE(play.last(EventType::web_attached).pose.position, spot, 0.01f);
    EXPECT_CLOSE(play.mechanics().claw_preview({1}).point, spot, 0.06f);

    // The point given is between the eye and the player.
    const Vec3 direction = toward(60, 20);
    play.look(eye, eye + direction * 0.5f).press(Button::web);
    EXPECT_CLOSE(play.last(EventType::web_missed).pose.position, play.status().chest + direction * 20, 0.01f);
    EXPECT_TRUE(finite(play.look(eye, eye).press(Button::web).look(eye, eye + up).wait(1).status().heading));
}

TEST(Crosshair, PicksTheCharacterThatItIsOn) {
    Play play(ground() + player() + guard({2.5f, 0, 0}) + marker("familiar", "owl", {0, 0, -4}));
    play.look(eye, {2.5f, 1, 1.5f}).press(Button::takedown);
    EXPECT_EQ(play.last(EventType::takedown_refused).reason, Reason::no_target);
    EXPECT_EQ(play.look({0, 1.6f, 0}, {0, 0.3f, -4}).press(Button::possess).status().controlling, play.part("owl"));
    EXPECT_TRUE(play.press(Button::possess).look(eye, {2.5f, 0.4f, 0}).press(Button::takedown).status().takedown);
}

Vec3 thrown_velocity(Play& play) {
    const Vec3 from = play.press(Button::throw_held).at("a");
    EXPECT_FALSE(play.status().hold);
    return (play.wait(1).at("a") - from) * 60 + up * (2 * 9.81f / 60);
}

TEST(Throw, GoesAlongTheViewAndSlowerForWhatIsHeavy) {
    for (const auto& [mass, speed] : {std::pair(10.0f, 15.0f), {40, 15}, {120, 5}}) {
        Play play(ground() + player() + prop("a", {1, 1, 1}, {3, 0.5f, 0.7f}, mass));
        grab_crate(play).look(eye, eye + toward(10, 15)).wait(60);
        EXPECT_CLOSE(thrown_velocity(play), toward(10, 15) * speed, 0.05f);
        EXPECT_EQ(play.press(Button::throw_held).last(EventType::weave_refused).reason, Reason::not_holding);
    }
}

TEST(Throw, IsALobWithAPointerInTheFrameOfTheDeck) {
    Play play(box("deck", {40, 1, 40}, {0, -0.5f, 0}, R"(, "role": "platform", "velocity": [0, 0, 1])") + player() +
              crate("a", {3, 0.5f, 0}));
    play.wait(20).grab("a").after_each_tick = [&] { play.aim(play.at("p1") + Vec3{3, 0, 0}); };
    play.wait(40);
    EXPECT_CLOSE(thrown_velocity(play), (toward(0, 35) * 9 + Vec3{0, 0, 1}), 0.15f);
}

}  // namespace
}  // namespace spinneret::test
