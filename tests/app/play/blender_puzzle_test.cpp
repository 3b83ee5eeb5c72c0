// The puzzle of docs/blender.md, as Blender exported it, played with nothing but a gamepad.
#include <gtest/gtest.h>

#include "app/play/yard.hpp"
#include "base/geometry.hpp"
#include "play/level.hpp"

namespace spinneret::app::test {
namespace {

struct Stick {
    SDL_GameControllerAxis right, down;
};
constexpr Stick walking{SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY};
constexpr Stick aiming{SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY};

struct BlenderPuzzle : testing::Test {
    Settings settings;
    Level puzzle{"tests/levels/first_puzzle.glb", {}, {test_backend()}};
    Stage stage{settings};
    Devices devices;
    VirtualPad pad;
    std::vector<EventType> heard;

    void SetUp() override {
        stage.on_tick = [this](const View& view) {
            for (const Event& event : view.events) {
                heard.push_back(event.type);
            }
        };
        stage.show(puzzle.session());
        run(1);
    }

    void run(int ticks) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            for (const Signal& signal : devices.translate(event, {1280, 720})) {
                stage.controller.take(signal);
            }
        }
        for (int tick = 0; tick < ticks; ++tick) {
            stage.run(1.0 / ticks_per_second, false);
        }
    }

    [[nodiscard]] Vec3 way(std::string_view from, std::string_view to) const {
        return level(place_of(puzzle.session().game(), to) - place_of(puzzle.session().game(), from));
    }
    [[nodiscard]] auto count(EventType type) const { return std::ranges::count(heard, type); }

    /// Leans the stick the way that this direction in the world looks on the screen.
    void lean(Stick stick, Vec3 direction) {
        const CameraPose& camera = stage.latest().camera;
        const Vec3 ahead = normalized(level(camera.target - camera.position));
        pad.lean(stick.right, dot(direction, cross(ahead, up)));
        pad.lean(stick.down, -dot(direction, ahead));
    }

    /// Steers one thing to another by eye, for at most four seconds.
    void steer(Stick stick, std::string_view what, std::string_view to) {
        for (int tick = 0; tick < 4 * ticks_per_second && length(way(what, to)) > 0.3f; ++tick) {
            lean(stick, normalized(way(what, to)) * (length(way(what, to)) > 2 ? 1 : 0.5f));
            run(1);
        }
        lean(stick, {});
        run(20);
    }
};

TEST_F(BlenderPuzzle, AGamepadPutsTheBlockOnThePlateAndWalksToTheGoal) {
    lean(aiming, normalized(way("Player", "Block")));
    run(5);
    lean(aiming, {});
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    run(20);
    ASSERT_EQ(count(EventType::weave_grabbed), 1);

    steer(aiming, "Block", "Plate");
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    run(150);
    ASSERT_EQ(count(EventType::plate_pressed), 1);

    steer(walking, "Player", "Goal");
    EXPECT_EQ(count(EventType::goal_reached), 1);
    EXPECT_EQ(devices.in_use(), Device::gamepad);
}

TEST_F(BlenderPuzzle, WithoutTheBlockTheDoorStaysShut) {
    steer(walking, "Player", "Plate");
    ASSERT_LT(length(way("Player", "Plate")), 0.5f);
    steer(walking, "Player", "Goal");
    EXPECT_LT(length(way("Player", "Door")), 1);
    EXPECT_EQ(count(EventType::plate_pressed), 0);
    EXPECT_EQ(count(EventType::goal_reached), 0);
}

}  // namespace
}  // namespace spinneret::app::test
