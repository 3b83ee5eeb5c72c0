#include "play/input/controller.hpp"

#include <SDL_mouse.h>

#include <algorithm>
#include <cmath>

namespace spinneret::app {
namespace {

using Kind = Signal::Kind;

constexpr int repeat_after = 24, repeat_every = 8;  // Ticks.
constexpr float walk_dead_zone = 0.2f;
constexpr float degrees_per_count = 0.1f;
constexpr Vec2 stick_degrees_per_tick{3.6f, 2.4f};
constexpr Input middle_click{Input::Kind::mouse, SDL_BUTTON_MIDDLE};

Context context_of(bool holding) { return holding ? Context::holding : Context::free; }

Vec2 past_dead_zone(Vec2 stick) {
    const float lean = std::hypot(stick.x, stick.y);
    const float scale = lean > walk_dead_zone ? (lean - walk_dead_zone) / (1 - walk_dead_zone) / lean : 0;
    return {stick.x * scale, stick.y * scale};
}

}  // namespace

void Controller::take(const Signal& signal) {
    const bool is_place = signal.kind == Kind::pointer || signal.kind == Kind::walk_stick;
    if (is_place && !waiting_.empty() && waiting_.back().kind == signal.kind) {
        waiting_.pop_back();
    }
    waiting_.push_back(signal);
}

void Controller::take_quietly(const Signal& signal) {
    if (signal.kind != Kind::down && signal.kind != Kind::orbit && signal.kind != Kind::look) {
        take(signal);
    }
}

Orders Controller::tick(const Controls& controls, bool holding) {
    Orders orders;
    std::optional<Command> command;
    while (!command && !waiting_.empty()) {
        orders.by_gamepad = waiting_.front().input.device() == Device::gamepad;
        command = apply(waiting_.front(), controls, holding, orders);
        waiting_.pop_front();
    }
    orders.zoom = zoom(command);
    if (!command) {
        command = repeated(holding);
    }
    if (const auto button = command ? button_named(info(*command).name) : std::nullopt) {
        orders.intent.press(*button);
    } else {
        orders.command = command;
    }
    orders.intent.move = walk();
    orders.intent.stick = aim_stick_;
    orders.intent.steering = steering_;
    orders.intent = clamped(orders.intent);
    orders.pointer = pointer_;
    // The stick's rate goes with the square of its tilt, for fine aim near the middle.
    const Vec2 stick = past_dead_zone(orders.intent.stick);
    const float lean = std::hypot(stick.x, stick.y);
    const float speed = static_cast<float>(controls.look_speed) / 100;
    orders.look = {
        (orders.look.x + stick.x * lean * stick_degrees_per_tick.x) * speed,
        (orders.look.y + stick.y * lean * stick_degrees_per_tick.y) * (controls.invert_look ? -speed : speed)};
    return orders;
}

std::optional<Command> Controller::apply(const Signal& signal, const Controls& controls, bool holding, Orders& orders) {
    switch (signal.kind) {
        case Kind::down:
            if (const auto command = controls.bindings.command(signal.input, context_of(holding))) {
                held_.push_back({signal.input, *command});
                const bool has_it_already = *command == Command::weave && controls.hold_to_weave && holding;
                return has_it_already ? std::nullopt : command;
            }
            break;
        case Kind::up:
        case Kind::lost: return let_go(signal, controls, holding);
        case Kind::pointer:
            pointer_ = signal.at;
            steering_ = Steering::pointer;
            break;
        case Kind::orbit:
            if (!controls.bindings.command(middle_click, context_of(holding))) {
                orders.orbit = {orders.orbit.x + signal.at.x, orders.orbit.y + signal.at.y};
            }
            break;
        case Kind::look:
            orders.look = {orders.look.x + signal.at.x * degrees_per_count,
                           orders.look.y + signal.at.y * degrees_per_count};
            break;
        case Kind::walk_stick: walk_stick_ = past_dead_zone(signal.at); break;
        case Kind::aim_stick:
            aim_stick_ = signal.at;
            steering_ = signal.at == Vec2{} ? steering_ : Steering::stick;
            break;
    }
    // A player who has picked up the gamepad no longer aims at wherever the pointer was left.
    if (signal.kind == Kind::walk_stick && walk_stick_ != Vec2{}) {
        steering_ = Steering::stick;
    }
    return std::nullopt;
}

std::optional<Command> Controller::let_go(const Signal& signal, const Controls& controls, bool holding) {
    const auto found = std::ranges::find(held_, signal.input, &Held::input);
    const bool was_weaving = found != held_.end() && found->command == Command::weave;
    std::erase_if(held_, [&](const Held& held) { return held.input == signal.input; });
    const bool drops = was_weaving && holding && controls.hold_to_weave && signal.kind == Kind::up;
    return drops ? std::optional(Command::weave) : std::nullopt;
}

std::optional<Command> Controller::repeated(bool holding) {
    for (Held& held : held_) {
        const CommandInfo& command = info(held.command);
        if (command.repeats && command.context == context_of(holding) && ++held.ticks >= repeat_after) {
            held.ticks -= repeat_every;
            return held.command;
        }
    }
    return std::nullopt;
}

bool Controller::is_down(Command command) const {
    return std::ranges::find(held_, command, &Held::command) != held_.end();
}

float Controller::zoom(std::optional<Command> pressed) {
    constexpr int notch = 12;
    zoom_ticks_ = pressed == Command::zoom_in ? notch : pressed == Command::zoom_out ? -notch : zoom_ticks_;
    const int way = is_down(Command::zoom_in) ? 1 : is_down(Command::zoom_out) ? -1 : std::clamp(zoom_ticks_, -1, 1);
    zoom_ticks_ -= std::clamp(zoom_ticks_, -1, 1);
    return static_cast<float>(way);
}

Vec2 Controller::walk() const {
    const auto down = [&](Command command) { return is_down(command) ? 1.0f : 0.0f; };
    const Vec2 keys{down(Command::walk_right) - down(Command::walk_left),
                    down(Command::walk_up) - down(Command::walk_down)};
    return keys == Vec2{} ? walk_stick_ : keys;
}

}  // namespace spinneret::app
