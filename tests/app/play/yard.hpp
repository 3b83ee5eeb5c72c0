// A small level, and a stage that plays it with no window.
#pragma once

#include <SDL.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "play/input/devices.hpp"
#include "play/local_session.hpp"
#include "play/stage.hpp"
#include "support/backend.hpp"

namespace spinneret::app::test {

using spinneret::test::test_backend;

inline constexpr std::string_view yard = R"({"entities": [
    {"name": "floor", "box": [40, 1, 40], "position": [0, -0.5, 0]},
    {"name": "crate", "role": "weaveable", "box": [1, 1, 1], "position": [3, 0.5, -3]},
    {"name": "other", "role": "weaveable", "box": [1, 1, 1], "position": [3, 0.5, 1]},
    {"name": "me", "role": "player"}]})";

/// A glTF file of one triangle.
inline constexpr std::string_view wedge = R"({"asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
    "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

inline Vec3 place_of(const Game& game, std::string_view name) {
    return game.entity(game.find(name).value()).pose.position;
}

inline Input named(std::string_view name) { return input_named(name).value(); }

struct Yard {
    Settings settings;
    LocalSession session{std::make_shared<const Scene>(parse_scene(yard, "yard.json")), {test_backend()}};
    Stage stage{settings};
    std::vector<EventType> heard;

    Yard() {
        stage.on_tick = [this](const View& view) {
            for (const Event& event : view.events) {
                heard.push_back(event.type);
            }
        };
        stage.show(session);
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            stage.run(1.0 / ticks_per_second, false);
        }
    }
    [[nodiscard]] Vec2 on_screen(Vec3 point) const { return stage.camera(stage.latest()).to_screen(point).value(); }
    void point_at(Vec3 point) { stage.controller.take({Signal::Kind::pointer, {}, on_screen(point)}); }
    void tap(std::string_view input) {
        stage.controller.take({Signal::Kind::down, named(input)});
        stage.controller.take({Signal::Kind::up, named(input)});
    }
    void grab_crate() {
        point_at(place("crate"));
        tap("mouse:left");
        run(2);
    }
    [[nodiscard]] Vec3 place(std::string_view name) const { return place_of(session.game(), name); }
    [[nodiscard]] bool holding() const { return stage.latest().players[0].hold.has_value(); }
    [[nodiscard]] auto count(EventType type) const { return std::ranges::count(heard, type); }
};

/// SDL's virtual gamepad, plugged in for as long as this lasts.
class VirtualPad {
public:
    VirtualPad() {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                               SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
        EXPECT_NE(joystick_, nullptr) << SDL_GetError();
        lean(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0);
        lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    }
    ~VirtualPad() {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_)) {
                SDL_JoystickDetachVirtual(index);
            }
        }
        SDL_JoystickClose(joystick_);
    }
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    /// -1 to 1 for a stick, whose y runs down; 0 to 1 for a trigger.
    void lean(SDL_GameControllerAxis axis, float value) {
        const float raw = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2 * value - 1 : value;
        SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(raw * SDL_JOYSTICK_AXIS_MAX));
        SDL_JoystickUpdate();
    }
    void pull(SDL_GameControllerAxis trigger) {
        lean(trigger, 1);
        lean(trigger, 0);
    }
    void tap(SDL_GameControllerButton button) {
        for (const Uint8 state : {SDL_PRESSED, SDL_RELEASED}) {
            SDL_JoystickSetVirtualButton(joystick_, button, state);
            SDL_JoystickUpdate();
        }
    }

private:
    SDL_Joystick* joystick_ = nullptr;
};

}  // namespace spinneret::app::test
