#include "assets/input_error.hpp"
#include "support/files.hpp"
#include "support/lines.hpp"

namespace spinneret::test {
namespace {

/// "a" and "b" hang on the two sides of a beam.
std::shared_ptr<const Scene> counterweight(float a, float b,
                                           const std::string& beam = box("beam", {2, 0.4f, 4}, {0, 12, 0})) {
    return scene_of(
        ground() + player({5, 0, 5}) + beam + prop("a", {1, 1, 1}, {-1, 5, 0}, a) + prop("b", {1, 1, 1}, {1, 5, 0}, b),
        links(line("a", "b", {-1, 5.5f, 0}, {1, 5.5f, 0}, R"(, "over": [[-1.2, 13.5, 0], [1.2, 13.5, 0]])")));
}

TEST(Tie, ABeamIsAPulley) {
    const std::string drum = marker("terrain", "beam", {0, 12, 0}, R"(, "cylinder": [1, 4])" + turn({1, 0, 0}, 90));
    for (const auto& scene : {counterweight(300, 200), counterweight(3, 2), counterweight(300, 200, drum)}) {
        Play play(scene);
        const LineWatch watch(play);
        const float fall = 9.81f / 5 / 2;
        EXPECT_NEAR(play.wait(58).at("a").y, 5 - fall, 0.04f);
        EXPECT_NEAR(play.at("b").y, 5 + fall, 0.04f);
        const float mass = motion(play, "b").mass;
        EXPECT_NEAR(first_line(play).tension, mass * 9.81f * 1.2f, 0.2f * mass);
        EXPECT_NEAR(play.wait(600).at("a").y, 0.5f, 0.03f);
        EXPECT_NEAR(play.at("b").y, 9.5f, 0.06f);
        EXPECT_LT(watch.stretch, 0.002f);
    }
}

TEST(Tie, ALightEndIsStoppedByTheBeamOrGoesOverIt) {
    Play play(counterweight(600, 10, box("beam", {2, 0.4f, 4}, {0, 8, 0})));
    const LineWatch watch(play);
    play.wait(400);
    EXPECT_EQ(play.mechanics().line_count(), 1U);
}

TEST(Tie, ACounterweightLiftsARider) {
    Play play(ground() + player({-1, 0.3f, 0.5f}) + box("beam", {3, 0.4f, 4}, {0.5f, 9, 0}) +
                  box("rail", {0.1f, 9, 0.1f}, {-2.2f, 4.5f, 0}) + prop("lift", {2, 0.2f, 2}, {-1, 0.2f, 0}, 60) +
                  prop("weight", {1, 1, 1}, {2, 6, 0}, 160),
              links(joint("slider", "rail", "lift", {-2.2f, 0.2f, 0}, about(up)) +
                    line("lift", "weight", {-1, 0.3f, 0}, {2, 6.5f, 0}, R"(, "over": [[-1.1, 10, 0], [2.1, 10, 0]])")));
    const LineWatch watch(play);
    EXPECT_NEAR(play.wait(600).at("p1").y, 5.8f, 0.1f);
    EXPECT_LT(watch.stretch, 0.01f);
}

TEST(Tie, PullsOnALooseThingThatItLiesOn) {
    // The beam is on a slider with a spring, which sinks under both weights.
    Play play(ground() + box("mast", {0.2f, 14, 0.2f}, {0, 7, 3}) + prop("beam", {2, 0.4f, 4}, {0, 12, 0}, 100) +
                  prop("a", {1, 1, 1}, {-1, 5, 0}, 100) + prop("b", {1, 1, 1}, {1, 5, 0}, 100),
              links(joint("slider", "mast", "beam", {0, 12, 0}, about(up) + R"(, "spring": [1, 1])") +
                    line("a", "b", {-1, 5.5f, 0}, {1, 5.5f, 0}, R"(, "over": [[-1.2, 13, 0], [1.2, 13, 0]])")));
    const LineWatch watch(play);
    EXPECT_NEAR(12 - play.wait(500).at("beam").y, 3 * 9.81f / (4 * 9.87f), 0.05f);
    EXPECT_NEAR(play.at("beam").y - play.at("a").y, 7, 0.05f);
}

TEST(Tie, ACraneLiftsItsLoad) {
    Play play(ground() + player({0, 0, 3}) + box("mast", {0.3f, 3, 0.3f}, {0, 1.5f, 0}) +
                  prop("boom", {5, 0.2f, 0.2f}, {2.5f, 3, 0}, 30) + prop("load", {1, 1, 1}, {5, 0.5f, 0}, 400),
              links(joint("hinge", "mast", "boom", {0, 3, 0},
                          about({0, 0, 1}) + motor(20, 50000, true) + R"(, "limits": [0, 45])") +
                    line("boom", "load", {4.9f, 2.9f, 0}, {5, 1, 0})));
    const LineWatch watch(play);
    EXPECT_GT(play.wait(300).at("load").y, 3.5f);
    EXPECT_LT(watch.stretch, 0.01f);
    EXPECT_TRUE(are_joined(play, "boom", "load"));
    EXPECT_EQ(play.mechanics().blueprint(play.part("load")).parts.size(), 2U);
}

TEST(Tie, OneCartTowsAnotherAndPowerStaysItsOwn) {
    const Cart tractor({0, 0, 0}, motor(360, 150, false), 120);
    Cart trailer({-6, 0, 0}, motor(-360, 20, false));
    for (std::string* text : {&trailer.parts, &trailer.axles}) {
        for (const std::string word : {"\"chassis", "\"wheel"}) {
            for (std::size_t at = text->find(word); at != std::string::npos; at = text->find(word)) {
                text->insert(at + 1, "towed_");
            }
        }
    }
    Play play(ground() + tractor.parts + trailer.parts + player({-3, 0, 3}), links(tractor.axles + trailer.axles));
    const LineWatch watch(play);
    play.wait(20)
        .move({0, 1})
        .wait(36)
        .move({})
        .aim({-5, 0.35f, 0})
        .press(Button::line)
        .aim({-1, 0.35f, 0})
        .press(Button::fasten);
    ASSERT_EQ(play.count(EventType::line_fastened), 1);
    EXPECT_NEAR(first_line(play).length, 4, 0.05f);
    ASSERT_TRUE(play.mechanics().power({}, play.part("chassis"), true));
    EXPECT_GT(play.wait(300).at("towed_chassis").x, 2);
    EXPECT_FALSE(play.mechanics().is_powered(play.part("towed_chassis")));
    EXPECT_LT(watch.stretch, 0.01f);
}

TEST(Tie, AGuardHangsFromABeam) {
    Play play(ground() + player({0, 3, 0}) + box("deck", {2, 3, 2}, {0, 1.5f, 0}) +
              box("stand", {2, 3, 2}, {4, 1.5f, 0}) + guard({4, 3, 0}) + box("beam", {0.3f, 0.3f, 4}, {4, 7, 0}));
    const LineWatch watch(play);
    play.aim({4, 4.3f, 0}).press(Button::line).aim({4, 6.85f, 0}).press(Button::fasten).wait(30);
    EXPECT_FALSE(play.entity("guard").ragdoll);
    play.act(Action::Kind::remove, "stand").wait(400);
    EXPECT_TRUE(play.entity("guard").ragdoll);
    EXPECT_GT(play.at("guard").y, 3);
    EXPECT_NEAR(first_line(play).tension, 687, 150);
    EXPECT_NEAR(route_length(first_line(play)), first_line(play).length, 0.02f);
    play.act(Action::Kind::remove, "guard");
    EXPECT_EQ(play.last(EventType::line_released).reason, Reason::removed);
    EXPECT_EQ(play.mechanics().link_count(), 0U);
}

TEST(Tie, FasteningRoundACornerKeepsTheBend) {
    Play play(ground() + player({0, 0, 3}) + box("block", {2, 3, 2}, {3, 1.5f, 0}) + crate("a", {0, 0.5f, 0}) +
              crate("b", {6, 0.5f, 0}));
    const LineWatch watch(play);
    reel(play.aim({0, 0.5f, 0.5f}).press(Button::line), -1).move({1, 0}).wait(72).move({});
    reel(play, 0).aim({6, 0.5f, 0.5f}).press(Button::fasten);
    EXPECT_EQ(first_line(play).point_count, 4U);
    EXPECT_NEAR(first_line(play).length, 2 + 2 * std::hypot(2.0f, 0.5f), 0.06f);
}

/// "a" and "b", 3 m apart, tied by the player.
class Tied : public testing::Test {
protected:
    Tied() {
        play.aim({-1, 0.5f, -3}).press(Button::line).aim({1, 0.5f, -3}).press(Button::fasten);
        EXPECT_EQ(play.count(EventType::line_fastened), 1);
    }
    void expect_ended(Reason reason) {
        EXPECT_EQ(play.wait(5).count(EventType::line_released), 1);
        EXPECT_EQ(play.last(EventType::line_released).reason, reason);
        EXPECT_EQ(play.mechanics().line_count() + play.mechanics().link_count(), 0U);
    }

    Play play{ground() + player() + crate("a", {-1.5f, 0.5f, -3}) + crate("b", {1.5f, 0.5f, -3}) +
              crate("c", {0, 0.5f, -6})};
    LineWatch watch{play};
};

TEST_F(Tied, AHeldEndIsLiftedAloneAndThenDragsTheOther) {
    EXPECT_NEAR(play.grab("a").aim({-1, 0.5f, -3}).wait(30).at("b").y, 0.5f, 0.03f);
    EXPECT_LT(play.aim({-6, 0.5f, -3}).wait(90).at("b").x, -2);
    EXPECT_LT(watch.stretch, 0.01f);
    EXPECT_EQ(play.mechanics().line_count(), 1U);
}

TEST_F(Tied, AnEndCanBeCombinedOverItsKnot) {
    play.grab("c");
    ASSERT_TRUE(play.mechanics().set_goal(play.part("p1"), Pose{{-0.3f, 0.6f, -3}}));
    play.wait(90).press(Button::combine).wait(60);
    EXPECT_TRUE(play.combined("a", "c") || play.combined("b", "c"));
    EXPECT_EQ(play.mechanics().line_count(), 1U);
}

TEST_F(Tied, ItSurvivesACombineOverItsKnotFromAnyPlace) {
    std::vector<std::byte> start;
    play.grab("c").game.save(start);
    for (int i = 0; i < 12; ++i) {
        ASSERT_TRUE(play.game.restore(start));
        const Vec3 goal{-0.45f + 0.03f * static_cast<float>(i), 0.6f, -3.1f + 0.1f * static_cast<float>(i % 3)};
        ASSERT_TRUE(play.mechanics().set_goal(play.part("p1"), Pose{goal}));
        play.wait(90).press(Button::combine).wait(60);
        EXPECT_EQ(play.mechanics().line_count(), 1U) << goal;
    }
}

TEST_F(Tied, AWebbedEndHolds) {
    play.aim({1.5f, 1, -3}).press(Button::web).wait(120).act(Action::Kind::knock, "a", {-8, 0, 0}).wait(60);
    EXPECT_NEAR(play.at("b").x, 1.5f, 0.3f);
    EXPECT_GT(play.at("a").x, -2);
}

TEST_F(Tied, EndsWhenAnEndIsRemoved) { play.act(Action::Kind::remove, "a"), expect_ended(Reason::removed); }
TEST_F(Tied, EndsWhenAnEndIsTeleported) {
    play.act(Action::Kind::teleport, "b", {9, 1, 9}), expect_ended(Reason::teleported);
}
TEST_F(Tied, EndsWhenAnEndIsReset) { play.act(Action::Kind::reset, "b"), expect_ended(Reason::reset); }
TEST_F(Tied, IsUndone) { play.press(Button::undo), expect_ended(Reason::undone); }
TEST_F(Tied, IsUncombined) { play.grab("a").press(Button::uncombine), expect_ended(Reason::cut); }
TEST_F(Tied, IsCutByPointer) { play.aim({0, 0.3f, -3}).press(Button::fasten), expect_ended(Reason::cut); }
TEST_F(Tied, IsCutByStick) { play.stick({0, 1}).press(Button::fasten), expect_ended(Reason::cut); }

TEST_F(Tied, OutlastsWhoTiedIt) {
    play.act(Action::Kind::leave, "p1").wait(5);
    EXPECT_EQ(play.mechanics().line_count(), 1U);
    std::vector<std::byte> snapshot;
    play.game.save(snapshot);
    EXPECT_TRUE(play.game.restore(snapshot));
}

TEST(Tie, ATautLineStopsWhatRunsIntoItAndFlingsNothing) {
    for (const float mass : {1.0f, 30.0f, 900.0f}) {
        Play play(ground() + box("left", {1, 2, 1}, {0, 1, -8}) + box("right", {1, 2, 1}, {0, 1, 8}) +
                  prop("a", {1, 1, 1}, {-2, 0.5f, 0.3f}, mass, turn(up, 20)));
        ASSERT_TRUE(
            play.mechanics().tie_line({{play.part("left"), play.part("right")}, {0, 0.5f, -7.5f}, {0, 0.5f, 7.5f}}));
        float longest_step = 0;
        Vec3 last = play.at("a");
        const LineWatch watch(play, [&] {
            longest_step = std::max(longest_step, distance(std::exchange(last, play.at("a")), play.at("a")));
        });
        play.act(Action::Kind::knock, "a", {9, 0, 0}).wait(90);
        EXPECT_LT(play.at("a").x, 0) << mass;
        EXPECT_LT(longest_step, 0.16f) << mass;
        EXPECT_EQ(play.mechanics().line_count(), 1U);
    }
}

TEST(Tie, OneThatIsTooShortDrawsItsEndInGently) {
    Play play(ground() + box("roof", {2, 0.2f, 2}, {0, 10.1f, 0}) + crate("a", {0, 5, 0}),
              links(line("roof", "a", {0, 10, 0}, {0, 5.5f, 0}, R"(, "length": 3)")));
    EXPECT_LT(play.at("a").y, 5.5f);
    EXPECT_NEAR(play.wait(90).at("a").y, 6.5f, 0.01f);
}

TEST(Tie, PaysOutWhenASnapMovesItsEnd) {
    Play play(ground() + player() + box("post", {1, 2, 1}, {-4, 1, -3}) + crate("a", {0, 0.5f, -3}) +
                  prop("b", {1, 1, 1}, {1.35f, 0.5f, -3}, 900),
              links(line("post", "a", {-3.5f, 0.5f, -3}, {-0.5f, 0.5f, -3})));
    const LineWatch watch(play);
    play.grab("a").wait(20).press(Button::combine).wait(60);
    ASSERT_TRUE(play.combined("a", "b"));
    EXPECT_GT(first_line(play).length, 3.15f);
    EXPECT_LT(watch.stretch, 0.05f);
}

TEST(Tie, APlateWeighsWhatStandsOnItAndNotWhatThatIsTiedTo) {
    for (const float mass : {10.0f, 80.0f}) {
        Play play(
            ground() +
                box("plate", {2, 0.1f, 2}, {0, 0.05f, 0}, R"(, "role": "plate", "opens": "door", "min_mass": 50)") +
                box("door", {1, 2, 1}, {0, 1, 9}, R"(, "role": "door")") + prop("a", {1, 1, 1}, {0, 0.6f, 0}, mass) +
                prop("b", {1, 1, 1}, {4, 0.5f, 0}, 500),
            links(line("a", "b", {0.5f, 0.6f, 0}, {3.5f, 0.5f, 0}, R"(, "length": 4)")));
        EXPECT_EQ(play.wait(60).count(EventType::plate_pressed), mass > 50 ? 1 : 0);
    }
}

TEST(Tie, DoesNotPressALightThingThatAppearsInItIntoTheFloor) {
    Play play(ground() + box("left", {1, 2, 1}, {0, 1, -5}) + box("right", {1, 2, 1}, {0, 1, 5}) +
              prop("a", {1, 1, 1}, {4, 0.5f, 0}, 0.5f));
    ASSERT_TRUE(
        play.mechanics().tie_line({{play.part("left"), play.part("right")}, {0, 0.7f, -4.5f}, {0, 0.7f, 4.5f}}));
    float lowest = endless;
    const LineWatch watch(play, [&] { lowest = std::min(lowest, play.at("a").y); });
    play.wait(5).act(Action::Kind::teleport, "a", {0, 0.51f, 0}).wait(60);
    EXPECT_GT(lowest, 0.45f);
}

TEST(Tie, BreaksOverItsStrength) {
    Play play(ground() + box("roof", {2, 0.2f, 2}, {0, 10.1f, 0}) + prop("a", {1, 1, 1}, {0, 7, 0}, 100),
              links(line("roof", "a", {0, 10, 0}, {0, 7.5f, 0}, R"(, "length": 4, "strength": 3000)")));
    play.until(EventType::link_broken);
    EXPECT_EQ(play.last(EventType::line_released).reason, Reason::overloaded);
}

TEST(Tie, PartsRatherThanDragAPropThroughAWall) {
    Play play(ground() + box("left", {0.2f, 3, 3}, {2, 1.5f, -1.6f}) + box("right", {0.2f, 3, 3}, {2, 1.5f, 1.6f}) +
                  crate("a", {0, 0.5f, 0}) +
                  box("ferry", {1, 1, 1}, {6, 0.6f, 0}, R"(, "role": "platform", "velocity": [3, 0, 0])"),
              links(line("ferry", "a", {5.5f, 0.5f, 0}, {0.5f, 0.5f, 0})));
    play.until(EventType::line_released).wait(30);
    EXPECT_EQ(play.last(EventType::line_released).reason, Reason::overloaded);
    EXPECT_LT(play.at("a").x, 1.45f);
}

TEST(Tie, AResetPutsALevelsLineBackOverItsBeam) {
    Play play(counterweight(300, 200));
    const LineWatch watch(play);
    play.wait(200).act(Action::Kind::reset, "a");
    EXPECT_NEAR(play.at("b").y, 5, 0.01f);
    EXPECT_GE(first_line(play).point_count, 4U);
    EXPECT_NEAR(play.wait(59).at("b").y, 5.98f, 0.04f);
}

TEST(Tie, OneThatCannotGoOverItsPointsIsAnError) {
    const auto error_of = [](const std::string& more) {
        try {
            const Play play(
                ground() + box("beam", {1, 0.4f, 4}, {0, 6, 0}) + crate("a", {-2, 0.5f, 0}) + crate("b", {2, 0.5f, 0}),
                links(line("a", "b", {-2, 1, 0}, {2, 1, 0}, more)));
        } catch (const InputError& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    EXPECT_EQ(error_of(R"(, "over": [0, 9, 0])"), "");
    EXPECT_NE(error_of(R"(, "over": [0, 6.3, 0])").find(R"(to "b" cannot be laid "over" its points: something)"),
              std::string::npos);
    EXPECT_NE(error_of(R"(, "over": [0, 9, 0], "length": 8)").find("too short"), std::string::npos);
    EXPECT_NE(error_of(R"(, "over": [0, 9])").find("over"), std::string::npos);
}

TEST(Tie, OneThatIsMadeThroughSomethingStaysStraightUntilItIsClear) {
    Play play(ground() + box("roof", {2, 0.2f, 2}, {0, 10.1f, 0}) + box("shelf", {9, 0.2f, 9}, {0, 8, 0}) +
                  crate("a", {0, 5, 0}),
              links(joint("line", "roof", "a", {0, 10.1f, 0})));
    EXPECT_NEAR(play.wait(60).at("a").y, 5, 0.01f);
    EXPECT_EQ(first_line(play).point_count, 2U);
}

TEST(Tie, SavedGamesGoOnWithHeldAndTiedLines) {
    const Scratch scratch;
    const auto scene = counterweight(300, 280);
    Play play(scene);
    reel(play.aim({1, 11.8f, 1.5f}).press(Button::line), 1).wait(50);
    reel(play, 0).wait(70);
    ASSERT_TRUE(play.status().swinging);
    play.game.save_game(scratch.path("game.save"));

    Game game(scene, {test_backend(), 1, scratch.path("game.save")});
    for (int tick = 0; tick < 60; ++tick) {
        game.step(play.intents);
    }
    play.wait(60);
    ASSERT_EQ(game.mechanics().line_count(), 2U);
    for (const char* name : {"p1", "a", "b"}) {
        EXPECT_CLOSE(game.entity(*game.find(name)).pose.position, play.at(name), 0.01f) << name;
    }
}

}  // namespace
}  // namespace spinneret::test
