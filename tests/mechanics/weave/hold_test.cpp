#include "support/play.hpp"

namespace spinneret::test {
namespace {

constexpr Vec3 start{3, 0.5f, 0};
const std::string yard = ground() + player();

TEST(Targeting, APointerMayMissByHalfAMetre) {
    Play play(yard + crate("a", start));
    EXPECT_EQ(play.aim({3, 0, 0.95f}).wait(1).status().target, play.part("a"));
    EXPECT_FALSE(play.aim({3, 0, 1.05f}).press(Button::weave).status().target);
    EXPECT_EQ(play.last(EventType::weave_refused).reason, Reason::no_target);
    EXPECT_EQ(play.count(EventType::weave_hovered), 2);
}

TEST(Targeting, AStickTakesItsBoxBeforeItsCone) {
    Play play(yard + crate("near", {4, 0.5f, 1.2f}) + crate("far", {7, 0.5f, 0}));
    EXPECT_EQ(play.stick({1, 0}).wait(1).status().target, play.part("far"));
    EXPECT_EQ(play.act(Action::Kind::remove, "far").status().target, play.part("near"));
    EXPECT_FALSE(play.stick({1, 0.3f}).wait(1).status().target);
}

TEST(Targeting, EachRefusalHasItsReason) {
    Play play(yard + player({0, 0, 4}, "p2") + crate("far", {9, 0.5f, 0}) +
              prop("heavy", {1, 1, 1}, {3, 0.5f, -3}, 2001) + crate("hidden", {-5, 0.5f, 0}) +
              box("wall", {0.1f, 4, 4}, {-3, 2, 0}) + crate("post", {0, 0.5f, -4}, R"(, "fixed": true)") +
              crate("theirs", {3, 0.5f, 4}));
    play.seat(1).grab("theirs").seat(0);
    for (const auto& [name, reason] : {std::pair{"far", Reason::out_of_reach},
                                       {"heavy", Reason::too_heavy},
                                       {"hidden", Reason::out_of_sight},
                                       {"post", Reason::fixed},
                                       {"theirs", Reason::taken}}) {
        EXPECT_FALSE(play.aim(play.at(name)).press(Button::weave).status().hold) << name;
        EXPECT_EQ(play.last(EventType::weave_refused).reason, reason) << name;
    }
}

TEST(Targeting, ThePointerPassesThroughTheHeldClusterAndMarkedSurfaces) {
    Play play(box("floor", {10, 1, 10}, {0, -0.5f, 0}) + player() + crate("a", start) +
              box("glass", {4, 0.1f, 4}, {3, 3, 0}, R"(, "no_weave": true)"));
    const auto pick = [&](Vec3 from) { return play.game.mechanics().pick({1}, {from, -up, 100}); };
    EXPECT_NEAR(pick({3, 20, 0}).y, 1, 0.01f);
    play.grab("a");
    EXPECT_NEAR(pick({3, 20, 0}).y, 0, 0.001f);
    EXPECT_NEAR(pick({7, 20, 0}).y, play.at("a").y, 0.01f);
}

TEST(Targeting, ThePointerCanPutAHeldThingAnywhereOverAGap) {
    Play play(box("near", {10, 4, 10}, {0, -2, 0}) + box("far", {10, 4, 10}, {14, -2, 0}) +
              box("bottom", {4, 1, 10}, {7, -2.5f, 0}) + box("wall", {1, 3, 10}, {12, 1.5f, 0}) + player() +
              crate("a", start));
    const auto pick = [&](Vec3 through) {
        const Vec3 slant = normalized(Vec3{1, -0.84f, 0});
        return play.game.mechanics().pick({1}, {through - slant * 20, slant, 100});
    };
    EXPECT_NEAR(pick({5.2f, 0, 2}).y, -2, 0.001f);
    play.grab("a");
    const float height = play.status().hold.value().goal.y;
    for (const float x : {4.3f, 5.0f, 6.0f, 7.0f, 8.0f}) {
        EXPECT_CLOSE(pick({x, height, 2}), (Vec3{x, height, 2}), 0.001f);
    }
    for (const Vec3 surface : {Vec3{4, 0, 2}, Vec3{10, 0, 2}, Vec3{11.5f, 0.2f, 2}}) {
        EXPECT_CLOSE(pick(surface), surface, 0.001f);
    }
}

TEST(Hold, SlidesOverTheSeamsOfAWallAndOfAFloor) {
    for (int trial = 0; trial < 12; ++trial) {
        const float size = 0.5f + 0.047f * trial;
        std::string tiles;
        for (int i = 0; i < 30; ++i) {
            const int row = i / 5;
            tiles += box("brick" + std::to_string(i), {1, 0.7f, 2}, {5.5f, 0.35f + 0.7f * row, 2.0f * (i % 5) - 4}) +
                     box("tile" + std::to_string(i), {2, 1, 2}, {4 - 2.0f * row, -0.5f, 2.0f * (i % 5) - 4});
        }
        Play play(tiles + player() + prop("a", {size, size, size}, {3, size / 2, -3}, trial % 2 == 0 ? 120 : 5));
        play.grab("a").press(Button::lower).press(Button::lower).wait(30).aim({3, 0, 3}).wait(70);
        EXPECT_CLOSE(play.at("a"), (Vec3{3, size / 2, 3}), 0.03f) << trial;
        play.aim({6, 0, 3}).wait(40);
        for (int step = 0; step < 10; ++step) {
            play.press(Button::raise).wait(2 + trial);
        }
        EXPECT_CLOSE(play.wait(60).at("a"), (Vec3{5 - size / 2, 2.5f + size / 2, 3}), 0.03f) << trial;
        EXPECT_CLOSE(play.aim({6, 0, -3}).wait(90).at("a"), (Vec3{5 - size / 2, 2.5f + size / 2, -3}), 0.03f) << trial;
    }
}

TEST(Hold, GoesThroughASlotThatBarelyFits) {
    Play play(ground() + player() + crate("a", start) + box("left", {2, 3, 1}, {5.5f, 1.5f, -1.002f}) +
              box("right", {2, 3, 1}, {5.5f, 1.5f, 1.002f}));
    EXPECT_NEAR(play.grab("a").aim({7.5f, 0, 0}).wait(90).at("a").x, 7.5f, 0.02f);
}

TEST(Hold, ArrivesSoonAtAnyMassWithoutOvershoot) {
    for (const float mass : {1.0f, 200.0f}) {
        Play play(yard + prop("a", {1, 1, 1}, start, mass));
        play.grab("a").after_each_tick = [&] { EXPECT_LT(play.at("a").z, 3.002f); };
        EXPECT_CLOSE(play.aim({3, 0, 3}).wait(36).at("a"), (Vec3{3, 0.75f, 3}), 0.02f);
    }
}

TEST(Hold, DoesNotJitterInTheOpenOrAgainstAWall) {
    for (const float x : {4.0f, 7.0f}) {
        Play play(yard + crate("a", start) + box("wall", {0.02f, 8, 30}, {5.01f, 4, 0}));
        const Pose rest = play.grab("a").aim({x, 0, 0}).wait(60).pose("a");
        EXPECT_NEAR(rest.position.x, std::min(x, 4.495f), 0.002f);
        play.after_each_tick = [&] { EXPECT_CLOSE(play.at("a"), rest.position, 0.0005f); };
        EXPECT_TRUE(play.wait(120).status().hold);
    }
}

TEST(Hold, SlidesAlongAWallAndIntoACorner) {
    Play play(yard + crate("a", start) + box("wall", {0.05f, 4, 30}, {5.025f, 2, 0}) +
              box("end", {30, 4, 0.05f}, {0, 2, 4.025f}));
    play.grab("a").after_each_tick = [&] { EXPECT_LT(std::max(play.at("a").x - 4.5f, play.at("a").z - 3.5f), 0.01f); };
    EXPECT_CLOSE(play.aim({6, 0, 5}).wait(90).at("a"), (Vec3{4.5f, 0.75f, 3.5f}), 0.02f);
}

TEST(Hold, ATurningPlankStopsAtAThinPost) {
    Play play(yard + prop("a", {0.02f, 0.3f, 5}, {4, 0.15f, 0}) + box("post", {0.03f, 4, 0.03f}, {5, 2, 2}));
    play.grab("a").press(Button::turn_left).wait(90);
    EXPECT_NEAR(degrees_between(play.pose("a").rotation, Quat{}), 26, 1.5f);
}

TEST(Hold, ShovesLooseThingsWithoutFlingingOrCrushingThem) {
    Play play(yard + prop("a", {1, 1, 1}, start, 1500) + prop("light", {0.6f, 1, 0.6f}, {4.5f, 0.5f, 0}, 1) +
              box("wall", {0.05f, 4, 8}, {6.025f, 2, 0}));
    Vec3 before = play.at("light");
    play.grab("a").after_each_tick = [&] {
        EXPECT_LT(distance(play.at("light"), before) * 60, 2);
        EXPECT_LT(play.at("light").x, 5.72f);
        before = play.at("light");
    };
    EXPECT_GT(play.aim({7.9f, 0, 0}).wait(300).at("light").x, 5.6f);
}

TEST(Hold, StaysOnItsLeashAndOutOfTheHoldersColumn) {
    Play play(yard + crate("a", start));
    EXPECT_CLOSE(play.grab("a").aim({50, 0, 0}).wait(90).at("a"), (Vec3{8, 0.75f, 0}), 0.02f);
    EXPECT_NEAR(play.aim({0, 0, 0}).wait(90).at("a").x, 0.9f, 0.02f);
    EXPECT_CLOSE(play.aim({-3, 0, 0}).wait(90).at("a"), (Vec3{-3, 0.75f, 0}), 0.02f);
    EXPECT_CLOSE(play.at("p1"), Vec3{}, 0.03f);
}

TEST(Hold, AStickDoesNotWindUpAgainstAWall) {
    Play play(yard + crate("a", start) + box("wall", {0.1f, 4, 8}, {4.55f, 2, 0}));
    play.grab("a").stick({1, 0}).wait(120).stick({-1, 0}).wait(15).stick({}).wait(30);
    EXPECT_LT(play.at("a").x, 3.1f);
}

TEST(Hold, BreaksOutOfSightAndFarAway) {
    Play hidden(yard + crate("a", start) + box("wall", {0.1f, 4, 8}, {0, 2, 20}));
    hidden.grab("a").act(Action::Kind::teleport, "wall", {1.5f, 2, 0});
    EXPECT_TRUE(hidden.wait(55).status().hold);
    EXPECT_EQ(hidden.wait(10).last(EventType::weave_released).reason, Reason::out_of_sight);

    Play left(yard + crate("a", start) + box("rail", {0.1f, 0.2f, 30}, {2, 0.9f, 0}));
    left.grab("a").move({-1, 0}).until(EventType::weave_released);
    EXPECT_EQ(left.last(EventType::weave_released).reason, Reason::out_of_reach);
    EXPECT_NEAR(left.at("a").x - 0.5f - left.at("p1").x, 12, 0.15f);
}

TEST(Hold, TheFirstTurnSquaresItAndATiltFollowsTheCamera) {
    Play play(yard + crate("a", start, turn(up, 17)));
    play.grab("a").press(Button::turn_left).wait(40);
    EXPECT_LT(degrees_between(play.pose("a").rotation, rotation_about(up, 45)), 0.05f);
    play.intents[0].view_yaw = 90;
    play.press(Button::tilt_forward).wait(40);
    EXPECT_LT(degrees_between(play.pose("a").rotation * up, Vec3{-1, 1, 0}), 0.1f);
}

TEST(Hold, APlankRisesToBeStoodOnEnd) {
    Play play(yard + prop("a", {0.4f, 0.2f, 4}, {4, 0.1f, 0}));
    play.grab("a").press(Button::tilt_back).wait(40).press(Button::tilt_back).wait(60);
    EXPECT_LT(degrees_between(play.pose("a").rotation, rotation_about({1, 0, 0}, 90)), 0.1f);
    EXPECT_NEAR(play.at("a").y, 2.25f, 0.02f);
}

TEST(Elevation, StepsUpAndDownButNotIntoTheFloorOrACeiling) {
    Play play(yard + crate("a", start) + box("roof", {3, 0.1f, 3}, {3.5f, 2.05f, 0}));
    EXPECT_NEAR(play.grab("a").press(Button::raise).wait(20).at("a").y, 1, 0.01f);
    for (const Button button : {Button::lower, Button::raise}) {
        for (int i = 0; i < 12; ++i) {
            play.press(button).wait(10);
        }
        EXPECT_NEAR(play.at("a").y, button == Button::lower ? 0.5f : 1.5f, 0.01f);
    }
    EXPECT_NEAR(play.press(Button::lower).wait(20).at("a").y, 1.25f, 0.01f);
}

TEST(Elevation, ClimbsStairsAndComesDownAgain) {
    std::string stairs;
    for (int i = 1; i <= 4; ++i) {
        stairs += box("step" + std::to_string(i), {6, 0.6f * i, 4}, {6.4f + 0.6f * i, 0, 0});
    }
    Play play(yard + crate("a", start) + stairs);
    EXPECT_CLOSE(play.grab("a").aim({7.5f, 0, 0}).wait(120).at("a"), (Vec3{7.5f, 1.95f, 0}), 0.02f);
    EXPECT_CLOSE(play.aim(start).wait(120).at("a"), (Vec3{3, 0.75f, 0}), 0.02f);
}

TEST(Elevation, KeepsItsHeightOverAGapAndOntoALedge) {
    Play play(box("bank", {8, 4, 8}, {0, -2, 0}) + box("bed", {30, 1, 30}, {0, -3, 0}) +
              box("shelf", {2, 1, 2}, {0, 0.5f, 3}) + player() + crate("a", start));
    EXPECT_NEAR(play.grab("a").aim({7, -2.5f, 0}).wait(60).at("a").y, 0.75f, 0.01f);
    EXPECT_NEAR(play.game.mechanics().landing({1}).point.y, -2.5f, 0.01f);
    for (int i = 0; i < 4; ++i) {
        play.press(Button::raise);
    }
    EXPECT_CLOSE(play.wait(30).aim({0, 1, 3}).wait(90).at("a"), (Vec3{0, 1.75f, 3}), 0.01f);
}

TEST(Elevation, RisesWithItsHolderButNotWithAJump) {
    Play play(ground() +
              box("lift", {2, 0.2f, 2}, {0, 0.1f, 0}, R"(, "role": "platform", "travel": [0, 3, 0], "seconds": 3)") +
              player({0, 0.2f, 0}) + crate("a", start));
    EXPECT_NEAR(play.grab("a").wait(158).at("a").y, 3.75f, 0.05f);

    Play jumper(yard + crate("a", start));
    EXPECT_NEAR(jumper.grab("a").press(Button::jump).wait(25).at("a").y, 0.75f, 0.01f);
}

TEST(Riding, NobodyLiftsWhatTheyStandOn) {
    Play play(ground() + player({0, 2, 0}) + crate("low", {0.3f, 0.5f, 0}) + crate("high", {0, 1.5f, 0}));
    for (const char* name : {"low", "high"}) {
        play.wait(10).aim(play.at(name)).press(Button::weave);
        EXPECT_EQ(play.last(EventType::weave_refused).reason, Reason::riding);
    }
}

TEST(Riding, SteppingOnTheHeldThingEndsTheHold) {
    // The column pushes it away from a walker, so only a wall behind it lets the player get on.
    Play cornered(box("ledge", {2, 2, 2}, {0, 0, 0}) + ground() + player({0, 1, 0}) +
                  prop("a", {3, 0.5f, 3}, {2.6f, 0.25f, 0}) + box("wall", {1, 4, 20}, {4.7f, 2, 0}));
    cornered.grab("a").move({1, 0}).until(EventType::weave_released, 60);
    EXPECT_EQ(cornered.last(EventType::weave_released).reason, Reason::riding);
}

TEST(Riding, TwoPlayersCannotLiftEachOther) {
    Play play(ground() + player({0, 0.2f, 0}) + player({4, 0.2f, 0}, "p2") + prop("a", {2, 0.2f, 2}, {0, 0.1f, 0}) +
              prop("b", {2, 0.2f, 2}, {4, 0.1f, 0}));
    play.wait(5).grab("b").seat(1).aim(play.at("a")).press(Button::weave);
    EXPECT_NEAR(play.at("p2").y, 0.45f, 0.03f);
    EXPECT_EQ(play.last(EventType::weave_refused).reason, Reason::riding);
}

TEST(Riding, ARiderIsNotPushedIntoACeiling) {
    Play play(yard + player({4, 0.2f, 0}, "p2") + prop("a", {2, 0.2f, 2}, {4, 0.1f, 0}, 500) +
              box("roof", {3, 0.02f, 3}, {4, 3.01f, 0}));
    play.wait(5).grab("a").after_each_tick = [&] { EXPECT_NEAR(play.at("p2").y, play.at("a").y + 0.1f, 0.1f); };
    for (int i = 0; i < 12; ++i) {
        play.press(Button::raise).wait(5);
    }
    EXPECT_NEAR(play.wait(60).at("p2").y, 1.1f, 0.11f);
}

TEST(Riding, CanBeAllowed) {
    Play play(ground() + player({0, 0.2f, 0}) + prop("a", {2, 0.2f, 2}, {0, 0.1f, 0}, 100),
              R"(, "tuning": {"weave": {"allow_riding": true}})");
    play.wait(5).grab("a").press(Button::raise).wait(20).press(Button::raise).wait(120);
    EXPECT_NEAR(play.at("p1").y, 0.95f, 0.05f);
}

TEST(Release, IsGentleAndItFallsAtOnce) {
    Play play(yard + crate("a", start));
    const Vec3 from = play.grab("a").aim({3, 0, 7}).wait(15).press(Button::weave).at("a");
    EXPECT_LE(distance(level(play.wait(1).at("a")), level(from)) * 60, 6.01f);
    EXPECT_NEAR(play.wait(120).grab("a").wait(600).press(Button::weave).wait(20).at("a").y, 0.5f, 0.02f);
}

TEST(Release, HappensOnceHoweverTheHoldIsInterrupted) {
    using Kind = Action::Kind;
    for (const auto& [kind, name, reason] : {std::tuple{Kind::remove, "a", Reason::removed},
                                             {Kind::reset, "a", Reason::reset},
                                             {Kind::teleport, "a", Reason::teleported},
                                             {Kind::teleport, "p1", Reason::teleported},
                                             {Kind::reset, "p1", Reason::reset},
                                             {Kind::leave, "p1", Reason::disconnected}}) {
        Play play(yard + crate("a", start));
        play.grab("a").act(kind, name, {0, 0.5f, 3}).wait(40);
        EXPECT_EQ(play.count(EventType::weave_released), 1);
        EXPECT_EQ(play.last(EventType::weave_released).reason, reason);
        EXPECT_LT(play.at("a").y, 0.51f);
    }
}

TEST(Possession, PassesControlAndLetsGo) {
    Play play(yard + crate("a", start) + marker("familiar", "mouse", {0, 0, -3}) +
              box("lintel", {6, 2, 1}, {0, 1.8f, -5}));
    play.grab("a").aim({0, 0.3f, -3}).press(Button::possess).move({0, 1}).wait(60).press(Button::web);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::possessing);
    EXPECT_EQ(play.last(EventType::web_refused).reason, Reason::possessing);
    EXPECT_LT(play.at("mouse").z, -7);
    EXPECT_CLOSE(play.at("p1"), Vec3{}, 0.01f);
    EXPECT_CLOSE(level(play.view().camera.target), level(play.at("mouse")), 0.1f);
    EXPECT_EQ(play.move({}).press(Button::possess).status().controlling, play.part("p1"));
    EXPECT_EQ(play.aim(play.wait(30).at("mouse")).press(Button::possess).last(EventType::possess_refused).reason,
              Reason::out_of_reach);
}

TEST(Possession, AGliderSinksSlowlyAndItsRemovalReturnsControl) {
    Play play(ground() + box("perch", {4, 8, 4}, {}) + player({0, 4, 0}) +
              marker("familiar", "owl", {1.5f, 4, 0}, R"(, "kind": "glider")"));
    play.stick({1, 0}).press(Button::possess).move({1, 0}).wait(120);
    EXPECT_GT(play.at("owl").x, 10);
    EXPECT_GT(play.at("owl").y, 1.8f);
    EXPECT_EQ(play.act(Action::Kind::remove, "owl").status().controlling, play.part("p1"));
    EXPECT_EQ(play.last(EventType::possess_ended).reason, Reason::removed);
}

}  // namespace
}  // namespace spinneret::test
