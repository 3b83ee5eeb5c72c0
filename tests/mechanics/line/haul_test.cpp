#include "support/lines.hpp"

namespace spinneret::test {
namespace {

TEST(Haul, TheLighterEndComes) {
    for (const auto& [mass, comes] : {std::pair(0.3f, true), {5, true}, {60, true}, {400, false}, {5000, false}}) {
        SCOPED_TRACE(mass);
        Play play(ground() + player() + prop("a", {0.8f, 0.8f, 0.8f}, {12, 0.4f, 0}, mass));
        const LineWatch watch(play);
        reel(play.aim({11.6f, 0.4f, 0}).press(Button::line), 1).wait(80);
        EXPECT_GT(comes ? 12 - play.at("a").x : play.at("p1").x, 5.5f);
        EXPECT_LT(comes ? play.at("p1").x : 12 - play.at("a").x, 0.5f);
        EXPECT_LT(watch.stretch, 0.01f);
    }
}

TEST(Haul, AWalkerDragsWhatItCan) {
    for (const auto& [mass, least, most] : {std::tuple(20.0f, 13.0f, 15.1f), {150, 4, 14}, {2000, -0.1f, 0.1f}}) {
        SCOPED_TRACE(mass);
        Play play(ground() + player() + prop("a", {1, 1, 1}, {5, 0.5f, 0}, mass));
        const LineWatch watch(play);
        play.aim({4.5f, 0.5f, 0}).press(Button::line).move({-1, 0}).wait(180);
        EXPECT_GT(-play.at("p1").x, least);
        EXPECT_LT(-play.at("p1").x, most);
        EXPECT_LT(watch.stretch, 0.01f);
        EXPECT_EQ(play.mechanics().line_count(), 1U);
    }
}

TEST(Haul, ATumblingCrateKeepsItsLine) {
    for (int seed = 0; seed < 8; ++seed) {
        const bool rough = seed % 2;
        const auto scene = scene_of(ground() + player() + crate("a", {4, 0.5f, 0}));
        Play play(rough ? on_a_mesh(scene, 40, 0.08f) : scene);
        const LineWatch watch(play);
        play.wait(30).aim({3.5f, 0.9f, 0.3f}).press(Button::line);
        for (int leg = 0; leg < 16; ++leg) {
            const Vec2 way = unit_circle(180 + (100.0f + seed) * static_cast<float>(leg));
            play.move(way).wait(100);
        }
        EXPECT_EQ(play.mechanics().line_count(), 1U) << seed;
        EXPECT_LT(watch.stretch, 0.01f) << seed;
        EXPECT_LT(watch.jolt, 0.03f) << seed;
    }
}

TEST(Haul, PullsAGuardOverAndDragsHim) {
    Play play(ground() + player() + guard({8, 0, 0}));
    const LineWatch watch(play);
    play.aim({8, 1.3f, 0}).press(Button::line).wait(120);
    EXPECT_FALSE(play.entity("guard").ragdoll);
    play.move({-1, 0}).wait(180);
    EXPECT_EQ(play.count(EventType::enemy_knocked_down), 1);
    EXPECT_LT(play.at("guard").x, -3);
    const float stand = play.move({}).wait(60).at("p1").x;
    reel(play, 1).wait(70);
    EXPECT_LT(play.at("guard").x - stand, 4);
    EXPECT_NEAR(play.at("p1").x, stand, 0.5f);
    EXPECT_LT(watch.stretch, 0.03f);
}

TEST(Haul, WinchesACartUphill) {
    const Cart cart({0, 0, 0});
    Play play(ground() + cart.parts + box("ramp", {12, 0.2f, 4}, {8, 1.45f, 0}, turn({0, 0, 1}, 15)) +
                  box("top", {4, 3.1f, 4}, {15.8f, 1.55f, 0}) + player({15, 3.1f, 0}),
              links(cart.axles));
    const LineWatch watch(play);
    reel(play.wait(20).aim({0.9f, 0.42f, 0}).press(Button::line), 0.5f).wait(230);
    EXPECT_GT(play.at("chassis").y, 2.3f);
    EXPECT_NEAR(play.at("p1").x, 15, 0.2f);
    EXPECT_LT(watch.stretch, 0.01f);
}

TEST(Haul, ARiderWinchesItsOwnCart) {
    const Cart cart({0, 0, 0});
    Play play(ground() + cart.parts + player({0, 0.46f, 0}) + box("wall", {1, 4, 4}, {20, 2, 0}), links(cart.axles));
    reel(play.wait(30).aim({19.5f, 1.7f, 0}).press(Button::line), 0.5f).wait(180);
    EXPECT_GT(play.at("chassis").x, 7);
    EXPECT_NEAR(play.at("p1").x, play.at("chassis").x, 1);
}

TEST(Haul, HangingFromALooseCratePullsItOffItsLedge) {
    for (const float mass : {30.0f, 1000.0f}) {
        Play play(chasm() + box("ledge", {4, 1, 4}, {3, 3.5f, 0}) + prop("a", {1, 1, 1}, {3, 4.5f, 0}, mass));
        const LineWatch watch(play);
        play.act(Action::Kind::teleport, "p1", {-3, 3.2f, 0})
            .act(Action::Kind::remove, "perch")
            .aim({2.5f, 4.4f, 0})
            .press(Button::line)
            .wait(150);
        EXPECT_EQ(play.at("a").y > 4, mass > 100);
        EXPECT_LT(watch.stretch, 0.01f);
    }
}

TEST(Haul, HangsFromALightHookWithoutStretchOrJitter) {
    Play play(chasm() + box("roof", {2, 0.2f, 2}, {2, 10.1f, 0}) + prop("hook", {0.3f, 0.3f, 0.3f}, {2, 6, 0}, 2),
              links(line("roof", "hook", {2, 10, 0}, {2, 6.15f, 0})));
    drop_from(play, {2, 5.85f, 0}).wait(60);
    float fastest = 0, highest = -endless;
    const LineWatch watch(play, [&] {
        fastest = std::max(fastest, length(motion(play, "hook").velocity));
        highest = std::max(highest, play.at("p1").y);
    });
    play.wait(600);
    EXPECT_EQ(play.mechanics().line_count(), 2U);
    EXPECT_LT(watch.stretch, 0.01f);
    EXPECT_LT(fastest, 4);
    EXPECT_LT(highest, 0.05f);
}

TEST(Haul, NobodyFliesByLiftingTheirOwnAnchor) {
    Play play(ground() + player() + prop("a", {1, 1, 1}, {2, 0.5f, 0}, 500));
    reel(play.aim({1.5f, 0.5f, 0}).press(Button::line).grab("a"), 0);
    for (int i = 0; i < 30; ++i) {
        play.press(Button::raise).wait(5);
    }
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::riding);
    EXPECT_LT(play.at("p1").y, 0.5f);
}

TEST(Haul, AHangingPlayerLoadsAWeld) {
    for (const float strength : {500.0f, 3000.0f}) {
        Play play(chasm() + box("wall", {1, 4, 4}, {-1.5f, 6, 0}) + prop("arm", {2, 0.2f, 0.2f}, {0, 6, 0}, 5),
                  links(joint("weld", "wall", "arm", {-1, 6, 0}, R"(, "strength": )" + std::to_string(strength))));
        drop_from(play, {0, 5.9f, 0}).wait(60);
        EXPECT_EQ(play.count(EventType::link_broken), strength < 1000 ? 1 : 0);
    }
}

}  // namespace
}  // namespace spinneret::test
