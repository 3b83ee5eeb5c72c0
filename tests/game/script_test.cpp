#include "game/script.hpp"

#include <gtest/gtest.h>

#include "game/expectations.hpp"
#include "support/backend.hpp"

namespace spinneret {
namespace {

std::shared_ptr<const Scene> scene_with(const std::string& keys) {
    return std::make_shared<const Scene>(parse_scene(R"({"entities": [
        {"name": "floor", "box": [30, 1, 30], "position": [0, -0.5, 0]},
        {"name": "ann", "role": "player"},
        {"name": "bob", "role": "player", "position": [5, 0, 0]},
        {"name": "crate", "role": "weaveable", "box": [1, 1, 1], "position": [0, 0.5, 3]}], )" +
                                                         keys + "}",
                                                     "scene.json"));
}

TEST(Script, AnEyeLastsUntilItIsNull) {
    const Script script(parse_scene(R"({"entities": [{"role": "player"}], "script": [
        {"tick": 1, "eye": [0, 2, 3], "aim": [1, 0, 0], "press": ["further", "throw"]}, {"tick": 2, "stick": [1, 0]},
        {"tick": 3, "aim": [2, 0, 0]}, {"tick": 4, "eye": null}]})",
                                    "test.json"));
    EXPECT_TRUE(script.intent(0, 1).pressed(Button::further) && script.intent(0, 1).pressed(Button::throw_held));
    EXPECT_EQ(script.intent(0, 1).steering, Steering::crosshair);
    EXPECT_EQ(script.intent(0, 2).steering, Steering::stick);
    EXPECT_EQ(script.intent(0, 3).steering, Steering::crosshair);
    EXPECT_EQ(script.intent(0, 3).eye, (Vec3{0, 2, 3}));
    EXPECT_EQ(script.intent(0, 4).steering, Steering::pointer);
}

TEST(Script, APressLastsOneTickAndTheRestUntilChanged) {
    const Script script(*scene_with(R"("script": [
        {"tick": 5, "move": [1, 0], "camera_yaw": 90, "press": "jump"}, {"tick": 5, "press": "web"},
        {"tick": 9, "move": [0, 1]}])"));
    EXPECT_EQ(script.intent(0, 4), Intent{});
    EXPECT_TRUE(script.intent(0, 5).pressed(Button::jump) && script.intent(0, 5).pressed(Button::web));
    EXPECT_EQ(script.intent(0, 6), (Intent{.move = {1, 0}, .view_yaw = 90}));
    EXPECT_EQ(script.intent(0, 9), (Intent{.move = {0, 1}, .view_yaw = 90}));
    EXPECT_EQ(script.intent(1, 5), Intent{});
    EXPECT_TRUE(script.steers(0));
    EXPECT_FALSE(script.steers(1));
}

TEST(Script, TheLaterOfAimAndStickSteers) {
    const Script script(*scene_with(R"("script": [
        {"tick": 1, "player": "bob", "aim": [1, 2, 3]}, {"tick": 2, "player": "bob", "stick": [0, 1]},
        {"tick": 3, "player": "bob", "stick": [1, 0]}, {"tick": 3, "player": "bob", "aim": [4, 5, 6]}])"));
    EXPECT_EQ(script.intent(1, 1).steering, Steering::pointer);
    EXPECT_EQ(script.intent(1, 2), (Intent{.stick = {0, 1}, .aim = {1, 2, 3}}));
    EXPECT_EQ(script.intent(1, 3).steering, Steering::pointer);
}

TEST(Script, LinesOfTickZeroGoIntoTheFirstStep) {
    const Script script(*scene_with(R"("script": [{"tick": 0, "press": "jump", "remove": "crate"}])"));
    std::vector<Action> actions;
    script.actions(1, actions);
    ASSERT_EQ(actions.size(), 1U);
    EXPECT_EQ(actions[0].entity, 3U);
    EXPECT_TRUE(script.intent(0, 1).pressed(Button::jump));
    script.actions(2, actions);
    EXPECT_TRUE(actions.empty());
}

TEST(Expectations, SayWhichLinesFailAndWhy) {
    Game game(scene_with(R"("expect": [
        {"event": "weave.grabbed"}, {"event": "weave.grabbed", "entity": "crate"},
        {"event": "weave.grabbed", "entity": "bob"}, {"event": "claw.cast"},
        {"entity": "bob", "near": [5, 0, 0.4]}, {"entity": "bob", "near": [5, 0, 2], "within": 1}])"),
              {test::test_backend()});
    Expectations expectations(game);
    std::vector<Intent> intents{{.aim = {0, 0.5f, 3}, .steering = Steering::pointer}, {}};
    intents[0].press(Button::weave);
    game.step(intents);
    expectations.observe();

    const std::vector<std::string> failures = expectations.failures();
    ASSERT_EQ(failures.size(), 3U);
    EXPECT_EQ(failures[0], "expect 3: there was no weave.grabbed event for \"bob\"");
    EXPECT_EQ(failures[1], "expect 4: there was no claw.cast event");
    EXPECT_NE(failures[2].find("is 2.00 m away"), std::string::npos) << failures[2];
}

}  // namespace
}  // namespace spinneret
