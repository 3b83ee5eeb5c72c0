// Plays a level in the real window by what a player sees, with nothing but the mouse and keys.
#pragma once

#include "app/play/window.hpp"
#include "base/geometry.hpp"

namespace spinneret::app::test {

class Hands : public Window {
protected:
    void begin(const std::filesystem::path& level) {
        app.emplace(PlayOptions{.scene = level, .game = {test_backend()}},
                    Folders{scratch.path("settings.toml"), scratch.path("blueprints"), scratch.path("saves")});
        xdotool("mousemove 600 300");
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
        for (int tries = 0; tries < 12 && !HasFailure(); ++tries) {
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
        for (int legs = 0; legs < 60 && !HasFailure() && length(level(place - at("weaver"))) > 0.25f; ++legs) {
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
        ASSERT_LT(length(level(place - at("weaver"))), 0.3f) << place.x << ", " << place.z;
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

    void cast_at(Vec3 point) {
        ASSERT_TRUE(run_until([&] { return player().ability_phase == AbilityPhase::ready; }));
        aim_at(point);
        xdotool("key q");
        run(12);
        ASSERT_TRUE(run_until([&] { return player().claw == ClawPhase::idle; }));
        run(20);
    }

    void expect_the_end() {
        ASSERT_TRUE(run_until([&] { return app->menu().is_open(); }));
        EXPECT_EQ(app->menu().page().title, "Level complete");
    }
};

}  // namespace spinneret::app::test
