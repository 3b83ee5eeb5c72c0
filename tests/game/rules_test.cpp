// The character, and the level rules.
#include "support/play.hpp"

namespace spinneret::test {
namespace {

const std::string yard = ground() + player();

TEST(Character, WalksJumpsAndClimbsAsTuned) {
    Play play(yard + box("step", {2, 0.7f, 4}, {7, 0, 0}) + box("block", {2, 1.7f, 4}, {9, 0, 0}));
    EXPECT_NEAR(play.move({1, 0}).wait(60).at("p1").x, 5, 0.01f);
    EXPECT_CLOSE(play.wait(90).at("p1"), (Vec3{7.68f, 0.35f, 0}), 0.02f);
    float top = 0;
    play.after_each_tick = [&] { top = std::max(top, play.at("p1").y); };
    play.move({}).press(Button::jump).wait(10).press(Button::jump).wait(80);
    EXPECT_NEAR(top, 1.55f, 0.01f);
    EXPECT_EQ(play.count(EventType::player_jumped), 1);
}

TEST(Character, RidesAPlatformAndStandsStillOnASlope) {
    Play rider(box("barge", {3, 1, 3}, {0, -0.5f, 0}, R"(, "role": "platform", "travel": [6, -2, 0], "seconds": 2)") +
               player());
    rider.after_each_tick = [&] { EXPECT_CLOSE(rider.at("p1"), rider.at("barge") + up * 0.5f, 0.1f); };
    EXPECT_NEAR(rider.wait(118).at("barge").x, 6, 0.001f);
    rider.wait(120);

    Play play(box("slope", {20, 1, 20}, {0, -0.7f, 0}, turn({0, 0, 1}, 30)) + player());
    const Vec3 stood = play.wait(30).at("p1");
    EXPECT_CLOSE(play.wait(120).at("p1"), stood, 0.001f);
}

TEST(Character, CannotShoveAGuardAside) {
    Play play(yard + guard({2, 0, 0}));
    EXPECT_CLOSE(play.move({1, 0}).wait(120).at("guard"), (Vec3{2, 0, 0}), 0.01f);
}

TEST(Character, ComesBackAtTheLastCheckpoint) {
    Play play(box("floor", {12, 1, 4}, {0, -0.5f, 0}) + player() + marker("checkpoint", "flag", {3, 1, 0}) +
              marker("goal", "exit", {-4, 1, 0}));
    play.move({1, 0}).until(EventType::player_respawned, 400);
    EXPECT_CLOSE(play.at("p1"), (Vec3{3, 0, 0}), 0.01f);
    play.move({-1, 0}).until(EventType::goal_reached).wait(5);
    EXPECT_EQ(play.count(EventType::checkpoint_reached), 1);
    EXPECT_EQ(play.count(EventType::goal_reached), 1);
}

const std::string door =
    box("door", {0.4f, 3, 3}, {8, 1.5f, 0}, R"(, "role": "door", "travel": [0, 3, 0], "seconds": 1)");
const std::string plate =
    box("plate", {2, 0.1f, 2}, {0, 0.05f, 4}, R"(, "role": "plate", "opens": "door", "min_mass": 40)");

TEST(Plate, WeighsAPileAndHoldsItsDoorOpen) {
    Play play(yard + door + plate + crate("a", {0, 0.6f, 4}) + crate("b", {3, 0.5f, 0}));
    EXPECT_FALSE(play.wait(30).entity("plate").active);
    EXPECT_NEAR(play.act(Action::Kind::teleport, "b", {0, 1.7f, 4}).wait(90).at("door").y, 4.5f, 0.001f);
    EXPECT_NEAR(play.act(Action::Kind::remove, "b").wait(70).at("door").y, 1.5f, 0.001f);
    EXPECT_TRUE(play.act(Action::Kind::teleport, "p1", {0, 1.2f, 4}).wait(30).entity("plate").active);
    EXPECT_EQ(play.count(EventType::plate_pressed), 2);
}

TEST(Door, RestsOnWhatItWouldCrush) {
    const std::string scene =
        ground() + player({0, 0.1f, 4}) + player({0, 0, -4}, "p2") + door + plate + crate("a", {3, 0.5f, 0});
    // It leaves a player room to walk out of a dip.
    for (const auto& [name, height] : {std::pair{"a", 1.0f}, {"p2", 1.8f + 0.15f}}) {
        Play play(scene);
        play.wait(70)
            .act(Action::Kind::teleport, name, {8, play.at(name).y, 0})
            .act(Action::Kind::teleport, "p1", {})
            .wait(120);
        EXPECT_NEAR(play.at("door").y - 1.5f, height, 0.08f) << name;
        EXPECT_GT(play.at(name).y, height == 1 ? 0.47f : -0.05f) << name;
    }
}

TEST(Platform, PushesWhatIsLooseAndWaitsForWhatIsAnchored) {
    const std::string ram = yard +
                            box("ram", {1, 1, 3}, {0, 0.6f, 5}, R"(, "role": "platform", "velocity": [2, 0, 0])") +
                            crate("a", {3, 0.5f, 5});
    EXPECT_GT(Play(ram).wait(180).at("a").x, 6.9f);
    Play walled(ram + box("wall", {0.05f, 4, 4}, {5.025f, 2, 5}));
    EXPECT_NEAR(walled.wait(300).at("a").x, 4.5f, 0.03f);
    Play anchored(ram + crate("hook", {3, 1.5f, 5}, R"(, "fixed": true, "linked_to": "a")"));
    EXPECT_NEAR(anchored.wait(180).at("ram").x, 2, 0.04f);
}

TEST(Platform, StopsBeforeItSquashesARowOfProps) {
    std::string row = yard +
                      box("ram", {0.3f, 2, 3}, {-3, 1.05f, 5}, R"(, "role": "platform", "velocity": [3, 0, 0])") +
                      box("wall", {1, 4, 4}, {4.5f, 2, 5});
    for (int i = 0; i < 3; ++i) {
        row += prop("board" + std::to_string(i), {0.4f, 0.6f, 1}, {2 + 0.5f * i, 0.3f, 5}, 5);
    }
    Play play(row);
    play.wait(240);
    for (int i = 0; i < 3; ++i) {
        EXPECT_CLOSE(play.at("board" + std::to_string(i)), (Vec3{3 + 0.4f * i, 0.3f, 5}), 0.06f);
    }
    EXPECT_LT(play.at("ram").x, 2.66f);
    EXPECT_GT(play.act(Action::Kind::remove, "board1").wait(30).at("ram").x, 2.95f) << "it goes on when there is room";
}

TEST(Race, ALetterFillsOnePlaceAndGoesHome) {
    Play play(yard + gem({1, 0.3f, 0}, R"(, "letter": "o")") +
              box("home", {2, 0.1f, 2}, {-3, 0, 0}, R"(, "role": "base", "word": "OO", "owner": "p1")"));
    play.press(Button::grab).wait(30).move({-1, 0}).until(EventType::race_scored).move({});
    EXPECT_EQ(play.entity("home").filled, 1U);
    EXPECT_CLOSE(play.at("gem"), (Vec3{1, 0.3f, 0}), 0.01f);
    play.act(Action::Kind::teleport, "gem", {-3.5f, 0.3f, 0.7f}).wait(2);
    EXPECT_EQ(play.last(EventType::race_won).player, PlayerId{1});
}

TEST(Game, SpawnsACopyOnTopOfWhatIsInItsPlace) {
    Play play(yard + prop("a", {1, 0.1f, 1}, {3, 0.05f, 0}));
    play.act(Action::Kind::spawn, "a", {3, 0.1f, 0}).wait(60);
    EXPECT_CLOSE(play.at("a"), (Vec3{3, 0.05f, 0}), 0.01f);
    EXPECT_CLOSE(play.at("a#3"), (Vec3{3, 0.15f, 0}), 0.02f);
}

TEST(Game, TakesInAFragmentAndCanRewindPastIt) {
    Play play(yard);
    std::vector<std::byte> before;
    play.game.save(before);
    const std::uint64_t hash = play.game.hash();
    EXPECT_EQ(
        play.game.add(*scene_of(crate("a", {}) + crate("b", {1, 0, 0}), R"(, "links": [["a", "b"]])"), {3, 0.5f, 0}),
        2U);
    EXPECT_CLOSE(play.wait(10).at("b#3"), (Vec3{4, 0.5f, 0}), 0.01f);
    EXPECT_TRUE(play.combined("a#2", "b#3"));
    ASSERT_TRUE(play.game.restore(before));
    EXPECT_EQ(play.game.hash(), hash);
    EXPECT_FALSE(Play(yard + crate("a", {})).game.restore(before)) << "that is another level";
    EXPECT_FALSE(play.game.restore(std::span(before).first(before.size() - 1)));
}

TEST(Rules, APlayerWhomSteepSlopesHoldUpCanJump) {
    Play play(ground() + player({0, 3, 0}) + box("left", {0.1f, 3, 3}, {-0.5f, 2, 0}, turn({0, 0, 1}, 20)) +
              box("right", {0.1f, 3, 3}, {0.5f, 2, 0}, turn({0, 0, 1}, -20)));
    const float resting = play.wait(90).at("p1").y;
    ASSERT_GT(resting, 1);
    EXPECT_GT(play.press(Button::jump).wait(20).at("p1").y, resting + 0.8f);
}

TEST(Rules, APlayerWhoIsPinchedAgainstAWallCanWalkOut) {
    for (const float gap : {0.595f, 0.605f, 0.615f, 0.63f}) {
        Play play(ground() + player() + box("wall", {1, 3, 9}, {-0.5f - gap / 2, 1.5f, 0}) +
                  box("corner", {2, 0.2f, 2}, {1.41421f + gap / 2, 1, 0}, turn(up, 45)));
        EXPECT_LT(play.wait(10).move({0, 1}).wait(30).at("p1").z, -1) << gap;
    }
}

}  // namespace
}  // namespace spinneret::test
