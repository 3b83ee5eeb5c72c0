#include "play/input/bindings.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_mouse.h>
#include <SDL_scancode.h>

#include <algorithm>
#include <utility>

namespace spinneret::app {
namespace {

using Kind = Input::Kind;

constexpr Input key(SDL_Scancode code) { return {Kind::key, code}; }
constexpr Input pad(SDL_GameControllerButton button) { return {Kind::pad_button, button}; }

constexpr Input left_click{Kind::mouse, SDL_BUTTON_LEFT}, right_click{Kind::mouse, SDL_BUTTON_RIGHT};
constexpr Input wheel_up{Kind::wheel, 1}, wheel_down{Kind::wheel, -1};
constexpr Input left_trigger{Kind::pad_trigger, SDL_CONTROLLER_AXIS_TRIGGERLEFT};
constexpr Input right_trigger{Kind::pad_trigger, SDL_CONTROLLER_AXIS_TRIGGERRIGHT};
constexpr Input left_shoulder = pad(SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
constexpr Input right_shoulder = pad(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
constexpr Input pad_a = pad(SDL_CONTROLLER_BUTTON_A), pad_b = pad(SDL_CONTROLLER_BUTTON_B);
constexpr Input pad_x = pad(SDL_CONTROLLER_BUTTON_X), pad_y = pad(SDL_CONTROLLER_BUTTON_Y);
constexpr Input pad_up = pad(SDL_CONTROLLER_BUTTON_DPAD_UP), pad_down = pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
constexpr Input pad_left = pad(SDL_CONTROLLER_BUTTON_DPAD_LEFT), pad_right = pad(SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
constexpr Input pad_back = pad(SDL_CONTROLLER_BUTTON_BACK);
constexpr Input left_stick = pad(SDL_CONTROLLER_BUTTON_LEFTSTICK), right_stick = pad(SDL_CONTROLLER_BUTTON_RIGHTSTICK);

constexpr bool repeats = true;

constexpr std::array<CommandInfo, command_count> table{{
    {Command::walk_up, "walk_up", "Walk up", Context::always, key(SDL_SCANCODE_W)},
    {Command::walk_left, "walk_left", "Walk left", Context::always, key(SDL_SCANCODE_A)},
    {Command::walk_down, "walk_down", "Walk down", Context::always, key(SDL_SCANCODE_S)},
    {Command::walk_right, "walk_right", "Walk right", Context::always, key(SDL_SCANCODE_D)},
    {Command::jump, "jump", "Jump", Context::always, key(SDL_SCANCODE_SPACE), pad_a},
    {Command::weave, "weave", "Weave", Context::always, left_click, right_trigger},
    {Command::undo, "undo", "Undo combine", Context::always, key(SDL_SCANCODE_Z), pad_back},
    {Command::ability, "ability", "Claw", Context::free, key(SDL_SCANCODE_Q), right_shoulder},
    {Command::web, "web", "Web", Context::free, right_click, left_trigger},
    {Command::takedown, "takedown", "Takedown", Context::free, key(SDL_SCANCODE_F), pad_y},
    {Command::grab, "grab", "Pick up", Context::free, key(SDL_SCANCODE_E), pad_x},
    {Command::possess, "possess", "Possess", Context::free, key(SDL_SCANCODE_R), left_shoulder},
    {Command::palette, "palette", "Palette", Context::free, key(SDL_SCANCODE_TAB), pad_b},
    {Command::combine, "combine", "Combine", Context::holding, right_click, left_trigger},
    {Command::uncombine, "uncombine", "Uncombine", Context::holding, key(SDL_SCANCODE_X), pad_b},
    {Command::raise, "raise", "Raise, or further", Context::holding, wheel_up, pad_up, repeats},
    {Command::lower, "lower", "Lower, or nearer", Context::holding, wheel_down, pad_down, repeats},
    {Command::turn_left, "turn_left", "Turn left", Context::holding, key(SDL_SCANCODE_Q), left_shoulder},
    {Command::turn_right, "turn_right", "Turn right", Context::holding, key(SDL_SCANCODE_E), right_shoulder},
    {Command::tilt_forward, "tilt_forward", "Tilt forward", Context::holding, key(SDL_SCANCODE_R), pad_y},
    {Command::tilt_back, "tilt_back", "Tilt back", Context::holding, key(SDL_SCANCODE_F), pad_x},
    {Command::throw_held, "throw", "Throw", Context::holding, key(SDL_SCANCODE_G), right_stick},
    {Command::freeze, "freeze", "Freeze", Context::holding, key(SDL_SCANCODE_N), pad(SDL_CONTROLLER_BUTTON_PADDLE2)},
    {Command::power, "power", "Power", Context::always, key(SDL_SCANCODE_H), pad(SDL_CONTROLLER_BUTTON_PADDLE1)},
    {Command::line, "line", "Line", Context::always, key(SDL_SCANCODE_LSHIFT), pad(SDL_CONTROLLER_BUTTON_PADDLE3)},
    {Command::fasten, "fasten", "Fasten, or cut", Context::always, key(SDL_SCANCODE_LCTRL),
     pad(SDL_CONTROLLER_BUTTON_PADDLE4)},
    {Command::view, "view", "Change view", Context::always, key(SDL_SCANCODE_T), left_stick},
    {Command::camera_tilt, "camera_tilt", "Tilt camera", Context::free, key(SDL_SCANCODE_B), right_stick},
    {Command::camera_left, "camera_left", "Camera left", Context::always, key(SDL_SCANCODE_C), pad_left},
    {Command::camera_right, "camera_right", "Camera right", Context::always, key(SDL_SCANCODE_V), pad_right},
    {Command::zoom_in, "zoom_in", "Zoom in, or reel in", Context::free, wheel_up, pad_up, repeats},
    {Command::zoom_out, "zoom_out", "Zoom out, or reel out", Context::free, wheel_down, pad_down, repeats},
}};

bool overlap(Context a, Context b) { return a == b || a == Context::always || b == Context::always; }

}  // namespace

std::span<const CommandInfo> commands() { return table; }

const CommandInfo& info(Command command) { return table.at(static_cast<std::size_t>(command)); }

std::optional<Command> command_named(std::string_view text) {
    const auto found = std::ranges::find(table, text, &CommandInfo::name);
    return found != table.end() ? std::optional(found->command) : std::nullopt;
}

bool opens_menu(Input input) { return input == key(SDL_SCANCODE_ESCAPE) || input == pad(SDL_CONTROLLER_BUTTON_START); }

bool opens_bench(Input input) { return input == key(SDL_SCANCODE_F1); }
bool is_quick_save(Input input) { return input == key(SDL_SCANCODE_F5); }
bool is_quick_load(Input input) { return input == key(SDL_SCANCODE_F9); }
bool is_clip_key(Input input) { return input == key(SDL_SCANCODE_F8); }

bool can_bind(Command command, Input input) {
    const bool on_a_stick = input.device() == Device::gamepad && !info(command).gamepad;
    return !name(input).empty() && !opens_menu(input) && !opens_bench(input) && !on_a_stick;
}

Bindings::Bindings() {
    reset(Device::keyboard);
    reset(Device::gamepad);
}

Input Bindings::input(Command command, Device device) const {
    return inputs_.at(static_cast<std::size_t>(device)).at(static_cast<std::size_t>(command));
}

Input& Bindings::slot(Command command, Device device) {
    return inputs_.at(static_cast<std::size_t>(device)).at(static_cast<std::size_t>(command));
}

std::optional<Command> Bindings::command(Input input, Context context) const {
    for (const CommandInfo& entry : table) {
        if (input && this->input(entry.command, input.device()) == input && overlap(entry.context, context)) {
            return entry.command;
        }
    }
    return std::nullopt;
}

bool Bindings::clashes(const CommandInfo& command, Input input) const {
    return std::ranges::any_of(table, [&](const CommandInfo& other) {
        return this->input(other.command, input.device()) == input && overlap(other.context, command.context);
    });
}

void Bindings::bind(Command command, Input input) {
    const Input old = std::exchange(slot(command, input.device()), input);
    for (const CommandInfo& other : table) {
        Input& theirs = slot(other.command, input.device());
        if (other.command != command && theirs == input && overlap(other.context, info(command).context)) {
            theirs = clashes(other, old) ? Input{} : old;
        }
    }
}

void Bindings::unbind(Command command, Device device) { slot(command, device) = {}; }

void Bindings::reset(Device device) {
    for (const CommandInfo& entry : table) {
        slot(entry.command, device) = device == Device::keyboard ? entry.keyboard : entry.gamepad;
    }
}

}  // namespace spinneret::app
