// What a player can do, and which input does it.
#pragma once

#include <array>
#include <span>

#include "play/input/input.hpp"
#include "spinneret/intent.hpp"

namespace spinneret::app {

enum class Command {
    walk_up,
    walk_left,
    walk_down,
    walk_right,
    jump,
    weave,
    undo,
    ability,
    web,
    takedown,
    grab,
    possess,
    palette,
    combine,
    uncombine,
    raise,
    lower,
    turn_left,
    turn_right,
    tilt_forward,
    tilt_back,
    throw_held,
    freeze,
    power,
    line,
    fasten,
    view,
    camera_tilt,
    camera_left,
    camera_right,
    zoom_in,
    zoom_out,
};
inline constexpr std::size_t command_count = static_cast<std::size_t>(Command::zoom_out) + 1;

/// When a command can be given. One input can serve a `free` command and a `holding` one.
enum class Context { always, free, holding };

struct CommandInfo {
    Command command{};
    std::string_view name;  ///< In the settings file and in hints. That of a `Button`, if it presses one.
    std::string_view label;
    Context context = Context::always;
    Input keyboard, gamepad;  ///< The defaults. A command with none for the gamepad is on a stick there.
    bool repeats = false;     ///< While its input is held down.
};

std::span<const CommandInfo> commands();
const CommandInfo& info(Command command);
std::optional<Command> command_named(std::string_view text);

/// Escape, Start and F1 open the menu and the bench, whatever is bound.
bool opens_menu(Input input);
bool opens_bench(Input input);
/// F5, F9 and F8, unless the player has bound them to something else.
bool is_quick_save(Input input);
bool is_quick_load(Input input);
bool is_clip_key(Input input);
bool can_bind(Command command, Input input);

class Bindings {
public:
    Bindings();

    [[nodiscard]] Input input(Command command, Device device) const;
    /// `context` is `free` or `holding`.
    [[nodiscard]] std::optional<Command> command(Input input, Context context) const;
    /// A command that would clash gets this one's old input if it can, and is left with none if not.
    void bind(Command command, Input input);
    void unbind(Command command, Device device);
    void reset(Device device);

    friend bool operator==(const Bindings&, const Bindings&) = default;

private:
    Input& slot(Command command, Device device);
    [[nodiscard]] bool clashes(const CommandInfo& command, Input input) const;

    std::array<std::array<Input, command_count>, 2> inputs_;
};

}  // namespace spinneret::app
