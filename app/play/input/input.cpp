#include "play/input/input.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_keyboard.h>
#include <SDL_mouse.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace spinneret::app {
namespace {

using Kind = Input::Kind;

struct Known {
    Input input;
    std::string_view name, label, shape_label;
};

constexpr Input pad(SDL_GameControllerButton button) { return {Kind::pad_button, button}; }

constexpr std::array known{
    Known{{}, "", "(none)"},
    Known{{Kind::mouse, SDL_BUTTON_LEFT}, "mouse:left", "Left click"},
    Known{{Kind::mouse, SDL_BUTTON_MIDDLE}, "mouse:middle", "Middle click"},
    Known{{Kind::mouse, SDL_BUTTON_RIGHT}, "mouse:right", "Right click"},
    Known{{Kind::mouse, SDL_BUTTON_X1}, "mouse:back", "Mouse back"},
    Known{{Kind::mouse, SDL_BUTTON_X2}, "mouse:forward", "Mouse forward"},
    Known{{Kind::wheel, 1}, "wheel:up", "Wheel up"},
    Known{{Kind::wheel, -1}, "wheel:down", "Wheel down"},
    Known{{Kind::pad_trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT}, "pad:left_trigger", "LT", "L2"},
    Known{{Kind::pad_trigger, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}, "pad:right_trigger", "RT", "R2"},
    Known{pad(SDL_CONTROLLER_BUTTON_A), "pad:a", "A", "Cross"},
    Known{pad(SDL_CONTROLLER_BUTTON_B), "pad:b", "B", "Circle"},
    Known{pad(SDL_CONTROLLER_BUTTON_X), "pad:x", "X", "Square"},
    Known{pad(SDL_CONTROLLER_BUTTON_Y), "pad:y", "Y", "Triangle"},
    Known{pad(SDL_CONTROLLER_BUTTON_BACK), "pad:back", "Back", "Share"},
    Known{pad(SDL_CONTROLLER_BUTTON_START), "pad:start", "Start", "Options"},
    Known{pad(SDL_CONTROLLER_BUTTON_LEFTSTICK), "pad:left_stick", "L3"},
    Known{pad(SDL_CONTROLLER_BUTTON_RIGHTSTICK), "pad:right_stick", "R3"},
    Known{pad(SDL_CONTROLLER_BUTTON_LEFTSHOULDER), "pad:left_shoulder", "LB", "L1"},
    Known{pad(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER), "pad:right_shoulder", "RB", "R1"},
    Known{pad(SDL_CONTROLLER_BUTTON_DPAD_UP), "pad:up", "D-pad up"},
    Known{pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN), "pad:down", "D-pad down"},
    Known{pad(SDL_CONTROLLER_BUTTON_DPAD_LEFT), "pad:left", "D-pad left"},
    Known{pad(SDL_CONTROLLER_BUTTON_DPAD_RIGHT), "pad:right", "D-pad right"},
    Known{pad(SDL_CONTROLLER_BUTTON_PADDLE1), "pad:paddle1", "Paddle 1"},
    Known{pad(SDL_CONTROLLER_BUTTON_PADDLE2), "pad:paddle2", "Paddle 2"},
    Known{pad(SDL_CONTROLLER_BUTTON_PADDLE3), "pad:paddle3", "Paddle 3"},
    Known{pad(SDL_CONTROLLER_BUTTON_PADDLE4), "pad:paddle4", "Paddle 4"},
};

constexpr std::string_view key_prefix = "key:";
/// For a key that SDL has no name of its own for, such as the one left of Z on an ISO keyboard.
constexpr std::string_view code_prefix = "key:code ";

const Known& look_up(Input input) {
    const auto found = std::ranges::find(known, input, &Known::input);
    return found != known.end() ? *found : known.front();
}

}  // namespace

std::string name(Input input) {
    if (input.kind != Kind::key) {
        return std::string(look_up(input).name);
    }
    const std::string key = SDL_GetScancodeName(static_cast<SDL_Scancode>(input.code));
    if (SDL_GetScancodeFromName(key.c_str()) != input.code) {
        return std::string(code_prefix) + std::to_string(input.code);
    }
    return key.empty() ? key : std::string(key_prefix) + key;
}

std::optional<Input> input_named(std::string_view text) {
    if (text.starts_with(code_prefix)) {
        int code = 0;
        const char* end = text.data() + text.size();
        const bool is_number = std::from_chars(text.data() + code_prefix.size(), end, code).ptr == end;
        return is_number && code > 0 && code < SDL_NUM_SCANCODES ? std::optional(Input{Kind::key, code}) : std::nullopt;
    }
    if (text.starts_with(key_prefix)) {
        const SDL_Scancode code = SDL_GetScancodeFromName(std::string(text.substr(key_prefix.size())).c_str());
        return code != SDL_SCANCODE_UNKNOWN ? std::optional(Input{Kind::key, code}) : std::nullopt;
    }
    const auto found = std::ranges::find(known, text, &Known::name);
    return found != known.end() ? std::optional(found->input) : std::nullopt;
}

std::string label(Input input, PadStyle style) {
    if (input.kind == Kind::key) {
        // A binding is a place on the keyboard, and the layout says what is printed there.
        const auto code = static_cast<SDL_Scancode>(input.code);
        const std::string printed = SDL_GetKeyName(SDL_GetKeyFromScancode(code));
        return printed.empty() ? name(input).erase(0, key_prefix.size()) : printed;
    }
    const Known& entry = look_up(input);
    return std::string(style == PadStyle::shapes && !entry.shape_label.empty() ? entry.shape_label : entry.label);
}

}  // namespace spinneret::app
