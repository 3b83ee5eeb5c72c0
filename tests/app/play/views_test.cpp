// The tour in the real window, in each view, by what a player sees and with nothing but the mouse and keys.
#include "app/play/window.hpp"
#include "base/geometry.hpp"

namespace spinneret::app::test {
namespace {

class Tour : public Window, public testing::WithParamInterface<ViewKind> {
protected:
    void SetUp() override {
        Window::SetUp();
        if (IsSkipped()) {
            return;
        }
        app.emplace(PlayOptions{.scene = "levels/tour.json", .game = {test_backend()}},
                    Folders{scratch.path("settings.toml"), scratch.path("blueprints"), scratch.path("saves")});
        xdotool("mousemove 600 300");
        for (int presses = 0; presses < static_cast<int>(GetParam()); ++presses) {
            xdotool("key t");
        }
        run(5);
    }

    [[nodiscard]] const CameraView& camera() const { return app->stage().latest().camera; }
    [[nodiscard]] Vec3 at(std::string_view name) const { return place_of(game(), name); }

    void aim_at(Vec3 point) {
        if (!camera().near_player) {
            run(20);
            point_at(point);
            return;
        }
        const auto pitch = [](Vec3 way) { return 90 - degrees_between(way, up); };
        for (int tries = 0; tries < 12; ++tries) {
            const Vec3 now = camera().target - camera().position;
            const Vec3 wanted = point - camera().position;
            if (degrees_between(now, wanted) < 0.3f) {
                return;
            }
            const float right = degrees_between(level(now), level(wanted)) * (cross(now, wanted).y < 0 ? 1.0f : -1.0f);
            const auto counts = [](float degrees) {
                return std::to_string(std::lround(10 * std::clamp(degrees, -30.0f, 30.0f)));
            };
            xdotool("mousemove_relative -- " + counts(right) + " " + counts(pitch(now) - pitch(wanted)));
        }
    }

    /// With the keys that lead most nearly there on the screen.
    void walk_to(Vec3 place) {
        for (int legs = 0; legs < 40 && length(level(place - at("weaver"))) > 0.25f; ++legs) {
            const Vec3 way = level(place - at("weaver"));
            if (camera().near_player && !player().hold) {
                aim_at(camera().position + normalized(way) * 200 - up * 40);
            }
            const Vec3 ahead = normalized(level(camera().target - camera().position));
            const float forward = dot(normalized(way), ahead), right = dot(normalized(way), cross(ahead, up));
            const std::string keys = std::string(forward > 0.38f    ? " w"
                                                 : forward < -0.38f ? " s"
                                                                    : "") +
                                     (right > 0.38f    ? " d"
                                      : right < -0.38f ? " a"
                                                       : "");
            xdotool("keydown" + keys);
            run(static_cast<int>(std::min(length(way), 1.5f) * 11) - 2);
            xdotool("keyup" + keys);
        }
        ASSERT_LT(length(level(place - at("weaver"))), 0.3f);
    }

    void grab(std::string_view name) {
        aim_at(at(name));
        xdotool("click 1");
        ASSERT_TRUE(player().hold) << name << ": " << app->hud().refusal();
        run(20);
    }

    void bring_to(Vec3 place) {
        aim_at(place);
        run(50);
        for (int notches = 0; camera().near_player && notches < 20; ++notches) {
            const float short_by =
                distance(place, camera().position) - distance(player().hold->goal, camera().position);
            if (std::abs(short_by) > 0.26f) {
                xdotool(short_by > 0 ? "click 4" : "click 5");
            }
        }
        run(40);
    }

    void lay(std::string_view plank, Vec3 place) {
        ASSERT_NO_FATAL_FAILURE(grab(plank));
        bring_to(place);
        const auto lies_along = [&] {
            return std::abs((game().entity(game().find(plank).value()).pose.rotation * unit_axes[2]).z) > 0.85f;
        };
        for (int turns = 0; turns < 4 && !lies_along(); ++turns) {
            xdotool("key q");
            run(40);
        }
        ASSERT_TRUE(player().hold && player().hold->ghost) << plank;
        xdotool("click 3");
        ASSERT_TRUE(run_until([&] { return !player().hold; })) << plank;
    }

    void cast_at(Vec3 point) {
        ASSERT_TRUE(run_until([&] { return player().ability_phase == AbilityPhase::ready; }));
        aim_at(point);
        xdotool("key q");
        run(12);
        ASSERT_TRUE(run_until([&] { return player().claw == ClawPhase::idle; }));
        run(20);
    }
};

TEST_P(Tour, IsFinished) {
    EXPECT_EQ(camera().near_player, GetParam() != ViewKind::isometric);
    EXPECT_EQ(camera().in_head, GetParam() == ViewKind::first_person);
    ASSERT_NO_FATAL_FAILURE(walk_to({0, 0, 2}));
    ASSERT_NO_FATAL_FAILURE(lay("first plank", {0, 0.45f, -2.2f}));
    ASSERT_NO_FATAL_FAILURE(walk_to({0, 0, 0.8f}));
    ASSERT_NO_FATAL_FAILURE(lay("second plank", {0, 0.45f, -5.7f}));
    ASSERT_NO_FATAL_FAILURE(walk_to({0, 0, -11}));

    ASSERT_NO_FATAL_FAILURE(cast_at(at("gem")));
    EXPECT_LT(distance(at("gem"), at("weaver")), 2);
    ASSERT_NO_FATAL_FAILURE(cast_at({-6.9f, 2.6f, -11}));
    ASSERT_GT(at("weaver").y, 2.9f);

    ASSERT_NO_FATAL_FAILURE(walk_to({-11, 3, -11}));
    for (const char* guard : {"wall guard", "rubble guard"}) {
        aim_at(at(guard) + up * 1.2f);
        xdotool("click 3");
        run(80);
        EXPECT_TRUE(game().entity(game().find(guard).value()).ragdoll) << guard;
    }
    ASSERT_NO_FATAL_FAILURE(walk_to({-12, 3, -6}));
    aim_at(at("gate guard") + up);
    xdotool("key f");
    ASSERT_TRUE(player().takedown);
    run(60);
    ASSERT_TRUE(run_until([&] { return !player().takedown; }));

    ASSERT_NO_FATAL_FAILURE(walk_to({-12, 3, -3}));
    ASSERT_NO_FATAL_FAILURE(grab("iron block"));
    bring_to({-14, camera().near_player ? 3.8f : 3.1f, -0.6f});
    xdotool("click 1");
    run(160);
    ASSERT_NO_FATAL_FAILURE(walk_to({-11, 3, -1}));
    ASSERT_NO_FATAL_FAILURE(walk_to({-11, 3, 9.8f}));
    ASSERT_TRUE(run_until([&] { return app->menu().is_open(); }));
    EXPECT_EQ(app->menu().page().title, "Level complete");
    EXPECT_EQ(SDL_GetRelativeMouseMode(), SDL_FALSE) << "the menu needs the pointer";
}

INSTANTIATE_TEST_SUITE_P(Views, Tour,
                         testing::Values(ViewKind::isometric, ViewKind::third_person, ViewKind::first_person));

}  // namespace
}  // namespace spinneret::app::test
