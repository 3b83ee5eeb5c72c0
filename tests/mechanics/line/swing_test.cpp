#include "support/lines.hpp"
#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

constexpr Vec3 anchor{8, 7.3f, 0};
std::string beam() { return box("beam", {1, 1, 6}, anchor + up * 0.5f); }

float highest_in(Play& play, int ticks) {
    float highest = -endless;
    for (int i = 0; i < ticks; ++i) {
        highest = std::max(highest, play.wait(1).at("p1").y);
    }
    return highest;
}

TEST(Swing, KeepsItsEnergyForAMinute) {
    Play play(chasm() + beam());
    const LineWatch watch(play);
    drop_from(play, anchor);
    EXPECT_NEAR(first_line(play).length, 10, 0.02f);
    EXPECT_LT(highest_in(play, 3200), 0.02f);
    EXPECT_GT(highest_in(play, 400), -0.05f);
    EXPECT_LT(watch.jolt, 0.001f);
    EXPECT_TRUE(play.status().swinging);
}

TEST(Swing, PullsWithTheWeightAndTheTurn) {
    Play play(chasm() + beam());
    drop_from(play, anchor);
    float most = 0;
    for (int i = 0; i < 150; ++i) {
        most = std::max(most, first_line(play.wait(1)).tension);
    }
    // At the bottom, 4 m below the start.
    EXPECT_NEAR(most, 70 * 9.81f * (1 + 2 * 4 / 10.0f), 15);
}

TEST(Swing, SpeedLastsUntilLanding) {
    for (const Vec2 stick : {Vec2{}, Vec2{1, 0}}) {
        Play play(chasm() + beam() + box("field", {100, 1, 20}, {40, -20, 0}));
        drop_from(play, anchor).wait(100);
        const float speed = next_velocity(play).x;
        ASSERT_GT(speed, 8);
        play.press(Button::line).move(stick).wait(60);
        EXPECT_NEAR(next_velocity(play).x, speed, 0.1f);
        EXPECT_EQ(play.last(EventType::line_released).reason, Reason::let_go);
        play.move({}).wait(120);
        EXPECT_CLOSE(next_velocity(play), Vec3{}, 0.01f);
        play.press(Button::jump).wait(10);
        EXPECT_NEAR(next_velocity(play).x, 0, 0.01f);
    }
}

TEST(Swing, AJumpLetsGoWithALift) {
    Play play(chasm() + beam());
    drop_from(play, anchor).wait(100);
    const Vec3 before = next_velocity(play);
    EXPECT_CLOSE(next_velocity(play.queue(Button::jump)), before + up * (4 - 9.81f / 60), 0.01f);
    EXPECT_EQ(play.mechanics().line_count(), 0U);
}

TEST(Swing, SteeringPumpsIt) {
    Play play(chasm() + box("beam", {1, 1, 6}, {0, 8, 0}));
    drop_from(play, {0, 7.5f, 0}).wait(30);
    for (int i = 0; i < 300; ++i) {
        play.move({next_velocity(play).x < 0 ? -1.0f : 1.0f, 0});
    }
    EXPECT_GT(highest_in(play.move({}), 300), 3);
}

TEST(Swing, ReelsInAndOutAtItsSpeed) {
    Play play(chasm() + box("beam", {1, 1, 6}, {0, 20.5f, 0}));
    const LineWatch watch(play);
    drop_from(play, {0, 20, 0}).wait(10);
    reel(play, 1).wait(5);
    EXPECT_NEAR(first_line(play).tension, 3000, 1);
    EXPECT_NEAR(next_velocity(play.wait(30)).y, 6, 0.05f);
    EXPECT_NEAR(next_velocity(reel(play, -0.5f).wait(150)).y, -3, 0.05f);
    EXPECT_NEAR(first_line(play.wait(600)).length, 30, 0.01f);
    EXPECT_NEAR(first_line(reel(play, 1).wait(600)).length, 0.5f, 0.1f);
    EXPECT_LT(watch.stretch, 0.01f);
}

TEST(Swing, SlidesAlongAWall) {
    // The anchor is on the wall, so the swing leans on it all the way.
    Play play(chasm() + box("wall", {60, 40, 1}, {8, 0, -1}));
    const LineWatch watch(play);
    drop_from(play, {8, 7.3f, -0.5f}).wait(150);
    EXPECT_GT(highest_in(play, 100), -0.1f);
    EXPECT_LT(watch.stretch, 0.01f);
}

TEST(Swing, StopsAtAWallAndComesAway) {
    Play play(chasm() + beam() + box("wall", {1, 20, 20}, {13, -5, 0}));
    drop_from(play, anchor);
    float furthest = 0;
    for (int i = 0; i < 240; ++i) {
        furthest = std::max(furthest, play.wait(1).at("p1").x);
    }
    EXPECT_NEAR(furthest, 12.2f, 0.05f);
    EXPECT_LT(play.at("p1").x, 9);
}

TEST(Swing, ASlackLineLeavesWalkingAndJumpingAlone) {
    const auto stroll = [](bool tied) {
        Play play(ground() + player() + box("post", {1, 4, 1}, {20, 2, 0}));
        tied ? void(play.aim({19.5f, 1.3f, 0}).press(Button::line)) : void(play.wait(1));
        return play.move({1, 0.2f}).wait(30).press(Button::jump).wait(30).at("p1");
    };
    EXPECT_EQ(stroll(true), stroll(false));
}

TEST(Swing, ATautLineTethersAWalker) {
    Play play(ground() + player() + box("post", {1, 4, 1}, {5.5f, 2, 0}));
    const LineWatch watch(play);
    play.aim({5, 1.3f, 0}).press(Button::line).move({-1, 0}).wait(60);
    EXPECT_NEAR(play.at("p1").x, 0, 0.02f);
    EXPECT_GT(play.press(Button::jump).wait(15).at("p1").y, 0.5f);
    EXPECT_GT(play.wait(60).move({0, 1}).wait(30).at("p1").x, 0.3f);
    EXPECT_LT(watch.stretch, 0.02f);
    EXPECT_EQ(play.mechanics().line_count(), 1U);
}

TEST(Swing, HangsFromAMovingPlatformAsFromAStillOne) {
    const auto swing = [](float speed) {
        const std::string moving = R"(, "role": "platform", "velocity": )" + json({0, 0, speed});
        Play play(box("perch", {1, 1, 1}, {0, -0.5f, 0}, moving) + player() +
                  box("beam", {1, 1, 6}, anchor + up * 0.5f, moving));
        play.wait(10);
        play.mechanics().shoot_line(play.part("p1"), anchor + Vec3{0, 0, play.at("p1").z});
        const Vec3 start = play.at("p1") - play.at("beam");
        play.move({1, 0}).wait(15).move({}).wait(300);
        return play.at("p1") - play.at("beam") - start;
    };
    EXPECT_CLOSE(swing(4), swing(0), 0.15f);
}

TEST(Swing, ACatchAfterAFallDoesNotStretchOrBounce) {
    Play play(chasm() + box("beam", {1, 1, 6}, {0, 4.5f, 0}));
    const LineWatch watch(play);
    play.act(Action::Kind::remove, "perch").wait(120).aim({0, 4, 0}).press(Button::line);
    const float height = play.at("p1").y;
    EXPECT_NEAR(highest_in(play, 60), height, 0.01f);
    EXPECT_LT(watch.jolt, 0.001f);
}

TEST(Swing, PartsOverItsStrength) {
    Play play(chasm() + beam(), R"(, "tuning": {"line": {"strength": 1000}})");
    drop_from(play, anchor).until(EventType::line_released);
    EXPECT_EQ(play.last(EventType::line_released).reason, Reason::overloaded);
    EXPECT_GT(next_velocity(play.wait(20)).x, 4);
}

/// A host's own character, which has no body and does only what `CharacterControl` says.
TEST(Swing, WorksForAHostsOwnCharacterAtAnyTickLength) {
    for (const float seconds : {1 / 30.0f, 1 / 60.0f, 1 / 240.0f}) {
        Sandbox box;
        box.add_box({1, 1, 6}, {28, 40.5f, 0}, Mobility::fixed);
        const PartId hero{900};
        ASSERT_EQ(box.mechanics->add_player(PlayerId{2}, hero), Status::ok);
        Vec3 feet{20, 32.7f, 0};
        const auto describe = [&] { box.mechanics->set_character(hero, {feet, feet + up * 1.3f}); };
        describe();
        ASSERT_EQ(box.mechanics->shoot_line(hero, {28, 40, 0}), Reason::none);
        float furthest = 0;
        for (int tick = 0; static_cast<float>(tick) * seconds < 4; ++tick) {
            describe();
            box.mechanics->before_physics_for(seconds, {});
            const CharacterControl control = box.mechanics->control(hero);
            ASSERT_TRUE(control.driven && control.gravity_off && !control.locked);
            feet += control.velocity * seconds;
            box.mechanics->after_physics();
            furthest = std::max(furthest, feet.x);
            ASSERT_NEAR(distance(feet + up * 1.3f, {28, 40, 0}), 10, 0.02f);
        }
        EXPECT_NEAR(furthest, 36, 0.05f) << seconds;
    }
}

}  // namespace
}  // namespace spinneret::test
