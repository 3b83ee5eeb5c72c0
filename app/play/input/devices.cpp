#include "play/input/devices.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace spinneret::app {
namespace {

using Kind = Signal::Kind;

constexpr std::size_t walking = 0, aiming = 1;
constexpr std::array stick_signals{Kind::walk_stick, Kind::aim_stick};

// Parts of an axis's full travel.
constexpr float waking_push = 0.25f;
constexpr float trigger_down = 0.55f, trigger_up = 0.3f;  // Apart, so that a trigger that trembles presses once.

constexpr float bump = 0.004f;  // A mouse that moves by less of the window than this has only been jogged.

float travel(Sint16 value) { return std::max(static_cast<float>(value) / SDL_JOYSTICK_AXIS_MAX, -1.0f); }
float lean(Vec2 stick) { return std::hypot(stick.x, stick.y); }

Vec2 in_window(int x, int y, Vec2 window) {
    return {static_cast<float>(x) / std::max(window.x, 1.0f), static_cast<float>(y) / std::max(window.y, 1.0f)};
}

}  // namespace

Devices::Devices() : started_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        plug(index);
    }
}

Devices::~Devices() {
    for (const auto& entry : pads_) {
        SDL_GameControllerClose(entry.second.handle);
    }
    if (started_) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

const std::vector<Signal>& Devices::translate(const SDL_Event& event, Vec2 window) {
    signals_.clear();
    switch (event.type) {
        case SDL_KEYDOWN:
            if (event.key.repeat == 0) {
                in_use_ = Device::keyboard;
                sleep(walking);
                signals_.push_back({Kind::down, {Input::Kind::key, event.key.keysym.scancode}});
            }
            break;
        case SDL_KEYUP: signals_.push_back({Kind::up, {Input::Kind::key, event.key.keysym.scancode}}); break;
        case SDL_MOUSEMOTION: move_mouse(event.motion, window); break;
        case SDL_MOUSEBUTTONDOWN:
            captured_ ? use_mouse() : point(in_window(event.button.x, event.button.y, window));
            signals_.push_back({Kind::down, {Input::Kind::mouse, event.button.button}, pointer_});
            break;
        case SDL_MOUSEBUTTONUP: signals_.push_back({Kind::up, {Input::Kind::mouse, event.button.button}}); break;
        case SDL_MOUSEWHEEL:
            for (int notch = 0; notch < std::min(std::abs(event.wheel.y), 8); ++notch) {
                const Input wheel{Input::Kind::wheel, event.wheel.y > 0 ? 1 : -1};
                in_use_ = Device::keyboard;
                signals_.insert(signals_.end(), {{Kind::down, wheel}, {Kind::up, wheel}});
            }
            break;
        case SDL_CONTROLLERDEVICEADDED: plug(event.cdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED: unplug(event.cdevice.which); break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (Pad* pad = attached(event.cbutton.which)) {
                pad_input(*pad, {Input::Kind::pad_button, event.cbutton.button}, event.cbutton.state == SDL_PRESSED);
            }
            break;
        case SDL_CONTROLLERAXISMOTION:
            if (Pad* pad = attached(event.caxis.which)) {
                pad_axis(*pad, event.caxis.axis, travel(event.caxis.value));
            }
            break;
        default: break;
    }
    return signals_;
}

void Devices::plug(int index) {
    const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    SDL_Joystick* joystick =
        pads_.contains(id) || SDL_IsGameController(index) == SDL_FALSE ? nullptr : SDL_JoystickOpen(index);
    if (joystick == nullptr) {
        return;
    }
    // Opening it as a gamepad marks its triggers as released, whatever they are, so they are read before.
    std::map<int, float> raw;
    for (int axis = 0; axis < SDL_JoystickNumAxes(joystick); ++axis) {
        raw[axis] = travel(SDL_JoystickGetAxis(joystick, axis));
    }
    SDL_GameController* handle = SDL_GameControllerOpen(index);
    SDL_JoystickClose(joystick);
    if (handle == nullptr) {
        return;
    }
    // Whatever is leaning or down already is stuck, as far as anyone can tell, and is no touch.
    const auto axis = [&](SDL_GameControllerAxis which) { return travel(SDL_GameControllerGetAxis(handle, which)); };
    const Vec2 walk{axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY)};
    const Vec2 aim{axis(SDL_CONTROLLER_AXIS_RIGHTX), -axis(SDL_CONTROLLER_AXIS_RIGHTY)};
    Pad& pad = pads_[id] = Pad{handle, {Stick{walk, lean(walk)}, Stick{aim, lean(aim)}}};
    for (const auto trigger : {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}) {
        const SDL_GameControllerButtonBind bind = SDL_GameControllerGetBindForAxis(handle, trigger);
        const bool is_analogue = bind.bindType == SDL_CONTROLLER_BINDTYPE_AXIS;
        if ((is_analogue ? (raw[bind.value.axis] + 1) / 2 : axis(trigger)) > trigger_up) {
            pad.down.push_back({Input::Kind::pad_trigger, trigger});
        }
    }
}

void Devices::unplug(SDL_JoystickID id) {
    const auto found = pads_.find(id);
    if (found == pads_.end()) {
        return;
    }
    const Pad& pad = found->second;
    for (const Input input : pad.down) {
        signals_.push_back({Kind::lost, input});
    }
    for (const std::size_t stick : {walking, aiming}) {
        if (pad.sticks.at(stick).awake) {
            signals_.push_back({stick_signals.at(stick)});
        }
    }
    SDL_GameControllerClose(pad.handle);
    pads_.erase(found);
    if (pads_.empty()) {
        in_use_ = Device::keyboard;
    }
}

// SDL lets go of all of a pad's buttons just before it says that the pad has gone. That is not the player's doing.
Devices::Pad* Devices::attached(SDL_JoystickID id) {
    const auto found = pads_.find(id);
    const bool there = found != pads_.end() && SDL_GameControllerGetAttached(found->second.handle) == SDL_TRUE;
    return there ? &found->second : nullptr;
}

void Devices::use(const Pad& pad) {
    const SDL_GameControllerType type = SDL_GameControllerGetType(pad.handle);
    const bool shapes =
        type == SDL_CONTROLLER_TYPE_PS3 || type == SDL_CONTROLLER_TYPE_PS4 || type == SDL_CONTROLLER_TYPE_PS5;
    in_use_ = Device::gamepad;
    style_ = shapes ? PadStyle::shapes : PadStyle::letters;
}

void Devices::pad_input(Pad& pad, Input input, bool down) {
    if (down && std::ranges::find(pad.down, input) == pad.down.end()) {
        use(pad);
        pad.down.push_back(input);
        signals_.push_back({Kind::down, input});
    } else if (!down && std::erase(pad.down, input) > 0) {
        signals_.push_back({Kind::up, input});
    }
}

void Devices::pad_axis(Pad& pad, int axis, float value) {
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        if (value > trigger_down || value < trigger_up) {
            pad_input(pad, {Input::Kind::pad_trigger, axis}, value > trigger_down);
        }
        return;
    }
    const std::size_t which = axis < SDL_CONTROLLER_AXIS_RIGHTX ? walking : aiming;
    const bool across = axis == SDL_CONTROLLER_AXIS_LEFTX || axis == SDL_CONTROLLER_AXIS_RIGHTX;
    Stick& stick = pad.sticks.at(which);
    stick.at = across ? Vec2{value, stick.at.y} : Vec2{stick.at.x, -value};
    stick.rest = std::min(stick.rest, lean(stick.at));
    if (lean(stick.at) > stick.rest + waking_push && !stick.awake) {
        stick.awake = true;
        use(pad);
    }
    if (stick.awake) {
        signals_.push_back({stick_signals.at(which), {}, stick.at});
    }
}

void Devices::capture_mouse(bool captured) {
    if (std::exchange(captured_, captured) != captured) {
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
    }
}

void Devices::move_mouse(const SDL_MouseMotionEvent& motion, Vec2 window) {
    const Vec2 moved = in_window(motion.xrel, motion.yrel, window);
    if (captured_) {
        if (in_use_ == Device::keyboard || lean(moved) > bump) {
            use_mouse();
            signals_.push_back({Kind::look, {}, {static_cast<float>(motion.xrel), static_cast<float>(-motion.yrel)}});
        }
        return;
    }
    const Vec2 at = in_window(motion.x, motion.y, window);
    if (in_use_ == Device::keyboard || lean({at.x - pointer_.x, at.y - pointer_.y}) > bump) {
        point(at);
    }
    if ((motion.state & SDL_BUTTON_MMASK) != 0) {
        signals_.push_back({Kind::orbit, {}, moved});
    }
}

void Devices::use_mouse() {
    in_use_ = Device::keyboard;
    sleep(aiming);
    sleep(walking);
}

void Devices::point(Vec2 at) {
    pointer_ = at;
    use_mouse();
    signals_.push_back({Kind::pointer, {}, at});
}

void Devices::sleep(std::size_t stick) {
    for (auto& entry : pads_) {
        Stick& sleeper = entry.second.sticks.at(stick);
        if (sleeper.awake) {
            sleeper = {sleeper.at, lean(sleeper.at)};
            signals_.push_back({stick_signals.at(stick)});
        }
    }
}

}  // namespace spinneret::app
