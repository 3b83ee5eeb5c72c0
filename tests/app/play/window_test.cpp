// The real window on a display of its own. The test lets time pass itself, so a slow machine changes nothing.
#include "app/play/window.hpp"

namespace spinneret::app::test {
namespace {

TEST_F(Window, MouseAndKeysGoFromTheMenuToTheGoalAndOn) {
    ASSERT_EQ(app->menu().page().items[0].label, "Yard");
    xdotool("key Down Return");
    ASSERT_FALSE(app->menu().is_open());
    ASSERT_STREQ(SDL_GetWindowTitle(app->window()), "The gate - Spinneret");

    xdotool("key z");
    EXPECT_EQ(app->hud().refusal(), describe(Reason::nothing_to_undo));

    point_at(place_of(game(), "crate"));
    xdotool("click 1");
    ASSERT_TRUE(run_until([&] { return player().hold.has_value(); }));
    point_at(place_of(game(), "plate"));
    ASSERT_TRUE(run_until([&] { return place_of(game(), "crate").z < -1.8f; }));
    run(20);
    xdotool("click 1");
    ASSERT_TRUE(run_until([&] { return place_of(game(), "door").y < -1; }));

    xdotool("keydown w keydown d");
    ASSERT_TRUE(run_until([&] { return app->menu().is_open(); }));
    xdotool("keyup w keyup d");
    EXPECT_TRUE(game().entity(game().find("goal").value()).active);
    EXPECT_EQ(app->menu().page().title, "Level complete");
    xdotool("key Return");
    EXPECT_EQ(game().scene().guide.title, "After");

    xdotool("key F1");
    app->draw();
    xdotool("mousemove 1200 500 click 1");
    EXPECT_EQ(app->hud().refusal(), "") << "a click on the bench reached the game";
    xdotool("key Escape");
    app->draw();
    xdotool("mousemove 640 410");
    const std::string under_pointer = app->menu().page().items[app->menu().selected()].label;
    xdotool("click 1");
    ASSERT_TRUE(app->menu().is_open());
    EXPECT_EQ(app->menu().page().title, under_pointer);
}

TEST_F(Window, AGamepadAloneSolvesThePuzzle) {
    VirtualPad pad;
    run(1);
    choose(pad, "The gate");
    push(pad, SDL_CONTROLLER_AXIS_RIGHTX, normalized(Vec3{4, 0, 2}));
    ASSERT_TRUE(run_until([&] { return static_cast<bool>(player().target); }));
    push(pad, SDL_CONTROLLER_AXIS_RIGHTX, {});
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    ASSERT_TRUE(run_until([&] { return player().hold.has_value(); }));
    push(pad, SDL_CONTROLLER_AXIS_RIGHTX, {0, 0, -0.5f});
    ASSERT_TRUE(run_until([&] { return place_of(game(), "crate").z < -1.7f; }));
    push(pad, SDL_CONTROLLER_AXIS_RIGHTX, {});
    run(20);
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    push(pad, SDL_CONTROLLER_AXIS_LEFTX, {0, 0, -1});
    ASSERT_TRUE(run_until([&] { return app->menu().is_open(); }));
    EXPECT_EQ(app->menu().page().title, "Level complete");
}

TEST_F(Window, AQuickLoadGoesBackToTheQuickSave) {
    const auto walk = [&] {
        xdotool("keydown s");
        run(20);
        xdotool("keyup s");
        run(20);
        return game().entity(game().players()[0]).pose.position;
    };
    xdotool("key Down Return");
    xdotool("key F9");
    const Vec3 saved = walk();
    xdotool("key F5");
    ASSERT_GT(distance(walk(), saved), 0.5f);
    xdotool("key F9");
    EXPECT_LT(distance(game().entity(game().players()[0]).pose.position, saved), 0.01f);
}

TEST_F(Window, TheMenuIsStillDrawnAfterAResize) {
    SDL_SetWindowSize(app->window(), 700, 440);
    ASSERT_TRUE(run_until([&] { return app->stage().aspect < 1.6f; }));
    EXPECT_EQ(glGetError(), static_cast<GLenum>(GL_NO_ERROR));
}

TEST_F(Window, DroppedFilesAndEditsReachTheLevel) {
    xdotool("key Down Return");
    SDL_Event drop{};
    drop.drop.type = SDL_DROPFILE;
    drop.drop.file = SDL_strdup(scratch.write("wedge.gltf", wedge).c_str());
    SDL_PushEvent(&drop);
    ASSERT_TRUE(run_until([&] { return game().entity_count() == 9; }));

    scratch.write("b.json", yard);
    EXPECT_TRUE(run_until([&] { return game().entity_count() == 4; }));
}

TEST_F(Window, AGamepadAlonePausesRebindsAddsAndRestarts) {
    VirtualPad pad;
    run(1);
    choose(pad, "The gate");
    press(pad, SDL_CONTROLLER_BUTTON_START);
    const std::uint32_t paused_at = game().tick();
    choose(pad, "Settings");
    choose(pad, "Weave");
    choose(pad, "Gamepad");
    choose(pad, "Jump");
    app->draw();
    press(pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    EXPECT_EQ(game().tick(), paused_at);
    const Settings saved = load_settings(scratch.path("settings.toml"));
    EXPECT_TRUE(saved.controls.hold_to_weave);
    EXPECT_EQ(saved.controls.bindings.input(Command::jump, Device::gamepad), named("pad:right_stick"));

    press(pad, SDL_CONTROLLER_BUTTON_START);
    run(5);
    press(pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    EXPECT_TRUE(run_until([&] { return place_of(game(), "me").y > 1; }));
    run(60);

    press(pad, SDL_CONTROLLER_BUTTON_B);
    choose(pad, "crate");
    EXPECT_EQ(game().entity_count(), 9U);

    press(pad, SDL_CONTROLLER_BUTTON_START);
    choose(pad, "Restart");
    EXPECT_EQ(game().entity_count(), 8U);
    EXPECT_LE(game().tick(), 2U);

    press(pad, SDL_CONTROLLER_BUTTON_START);
    choose(pad, "Quit");
    EXPECT_FALSE(running);
}

}  // namespace
}  // namespace spinneret::app::test
