// Turns SDL's events into signals, and knows which device the player is using.
#pragma once

#include <SDL_events.h>

#include <array>
#include <map>
#include <vector>

#include "play/input/input.hpp"

namespace spinneret::app {

/// Starts SDL's gamepads, and opens each one as it is plugged in.
class Devices {
public:
    Devices();
    ~Devices();
    Devices(const Devices&) = delete;
    Devices& operator=(const Devices&) = delete;

    /// `window` is the window's size in the pointer's units, which on a scaled display are not pixels.
    /// The signals are valid until the next call.
    const std::vector<Signal>& translate(const SDL_Event& event, Vec2 window);

    /// A captured mouse has no pointer, and its moves are `look` signals.
    void capture_mouse(bool captured);

    /// The one that was touched last.
    [[nodiscard]] Device in_use() const { return in_use_; }
    [[nodiscard]] PadStyle pad_style() const { return style_; }

private:
    /// A stick sleeps when the mouse or the keys take over, and only a push wakes it: drift does not.
    struct Stick {
        Vec2 at;
        float rest = 0;  ///< The least that it has leant since it fell asleep.
        bool awake = false;
    };
    struct Pad {
        SDL_GameController* handle = nullptr;
        std::array<Stick, 2> sticks;  ///< Walking, aiming.
        std::vector<Input> down;
    };

    void plug(int index);
    void unplug(SDL_JoystickID id);
    Pad* attached(SDL_JoystickID id);
    void use(const Pad& pad);
    void pad_input(Pad& pad, Input input, bool down);
    void pad_axis(Pad& pad, int axis, float value);
    void point(Vec2 at);
    void use_mouse();
    void move_mouse(const SDL_MouseMotionEvent& motion, Vec2 window);
    void sleep(std::size_t stick);

    bool started_ = false;
    bool captured_ = false;
    std::map<SDL_JoystickID, Pad> pads_;
    std::vector<Signal> signals_;
    Vec2 pointer_;
    Device in_use_ = Device::keyboard;
    PadStyle style_ = PadStyle::letters;
};

}  // namespace spinneret::app
