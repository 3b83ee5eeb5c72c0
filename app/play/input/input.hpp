// The keys, buttons and triggers that can be bound, and what devices say about them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "spinneret/math.hpp"

namespace spinneret::app {

enum class Device { keyboard, gamepad };  ///< The mouse counts with the keyboard.

/// What is printed on a gamepad's buttons.
enum class PadStyle { letters, shapes };

struct Input {
    enum class Kind { none, key, mouse, wheel, pad_button, pad_trigger };
    Kind kind = Kind::none;
    int code = 0;  ///< SDL's scancode, button or axis; 1 or -1 for the wheel.

    constexpr explicit operator bool() const { return kind != Kind::none; }
    [[nodiscard]] constexpr Device device() const {
        return kind >= Kind::pad_button ? Device::gamepad : Device::keyboard;
    }
    friend constexpr bool operator==(Input, Input) = default;
};

struct Signal {
    enum class Kind {
        down,
        up,
        lost,  ///< `input` was down when its gamepad was unplugged, which is not the player letting go.
        pointer,
        orbit,  ///< The pointer was dragged with the middle button, by `at`.
        look,   ///< The captured mouse moved by `at`, in its own counts to the right and up.
        walk_stick,
        aim_stick,
    };
    Kind kind = Kind::down;
    Input input;
    Vec2 at;  ///< A stick's [right, up], or the pointer's place from (0, 0) at the top left to (1, 1).
};

/// As in the settings file: "key:W", "pad:dpup". Empty for no input.
std::string name(Input input);
std::optional<Input> input_named(std::string_view text);

/// As on the player's own keyboard or gamepad: "Left click", "RT".
std::string label(Input input, PadStyle style);

}  // namespace spinneret::app
