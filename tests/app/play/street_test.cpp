// The street level in the real window, in third person: swinging across it, and hauling and tying on the first roof.
#include "app/play/window.hpp"
#include "base/geometry.hpp"

namespace spinneret::app::test {
namespace {

class StreetLevel : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        if (server != 0) {
            open({"levels/street.json"});
        }
    }

    [[nodiscard]] Vec3 feet() const { return place_of(game(), "weaver"); }
    [[nodiscard]] Vec3 moved() {
        const Vec3 before = feet();
        run(1);
        return feet() - before;
    }

    /// Shoots when falling with a marker in sight, and lets go on the way up. Returns how many swings that took.
    int swing_across(const std::function<void()>& press_line) {
        int swings = 0;
        float widest = 0, leaning = 0;
        for (int tick = 0; tick < 2400 && !app->menu().is_open(); ++tick) {
            const Vec3 step = moved();
            const View& view = app->stage().latest();
            widest = std::max(widest, view.camera.field_of_view);
            leaning = std::max(leaning, degrees_between(view.entities[player().entity].posture.lean, Quat{}));
            if (player().line ? feet().z < view.lines.back().points().back().z && step.y > -0.45f * step.z
                              : player().anchor && step.y < -0.04f && feet().z > -165) {
                swings += player().line ? 0 : 1;
                press_line();
            }
        }
        EXPECT_EQ(app->menu().page().title, "Level complete");
        EXPECT_GT(widest, 68);
        EXPECT_GT(leaning, 25);
        return swings;
    }
};

TEST_F(StreetLevel, IsCrossedByGamepad) {
    VirtualPad pad;
    run(1);
    choose(pad, "The street");
    pad.lean(SDL_CONTROLLER_AXIS_LEFTY, -1);
    EXPECT_GE(swing_across([&] { press(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER); }), 5);
}

TEST_F(StreetLevel, IsCrossedByKeys) {
    xdotool("key Return");
    xdotool("keydown w");
    EXPECT_GE(swing_across([&] { xdotool("key Shift_L"); }), 5);
}

TEST_F(StreetLevel, AGamepadHaulsTiesAndCuts) {
    VirtualPad pad;
    run(1);
    choose(pad, "The street");
    press(pad, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    press(pad, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    ASSERT_FALSE(app->stage().latest().camera.near_player);
    const auto point_to = [&](Vec3 place) {
        const Vec3 way = normalized(level(place - feet()));
        const CameraView& camera = app->stage().latest().camera;
        const Vec3 ahead = normalized(level(camera.target - camera.position));
        pad.lean(SDL_CONTROLLER_AXIS_RIGHTX, dot(way, cross(ahead, up)));
        pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, -dot(way, ahead));
        run(3);
    };
    point_to(place_of(game(), "crate"));
    press(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    ASSERT_TRUE(player().line);
    const float before = distance(feet(), place_of(game(), "crate"));
    for (int notch = 0; notch < 3; ++notch) {
        press(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
        run(8);
    }
    run(40);
    EXPECT_LT(distance(feet(), place_of(game(), "crate")), before - 2);

    point_to(place_of(game(), "anvil"));
    press(pad, SDL_CONTROLLER_BUTTON_Y);
    ASSERT_EQ(game().mechanics().line_count(), 2U);
    EXPECT_FALSE(game().mechanics().line_at(1).held);
    press(pad, SDL_CONTROLLER_BUTTON_Y);
    EXPECT_EQ(game().mechanics().line_count(), 1U);
}

}  // namespace
}  // namespace spinneret::app::test
