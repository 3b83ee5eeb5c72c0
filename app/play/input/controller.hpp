// Turns signals, which come by the frame, into one intent for each tick.
#pragma once

#include <deque>
#include <vector>

#include "play/input/bindings.hpp"

namespace spinneret::app {

struct Controls {
    Bindings bindings;
    bool hold_to_weave = false;  ///< Otherwise one press grabs and the next lets go.
    int look_speed = 100;        ///< Per cent.
    bool invert_look = false;
    friend bool operator==(const Controls&, const Controls&) = default;
};

/// What the player did in one tick.
struct Orders {
    Intent intent;  ///< Without `aim` and `view_yaw`, which depend on the camera.
    Vec2 pointer;   ///< From (0, 0) at the top left to (1, 1).
    Vec2 orbit;     ///< How far the pointer was dragged right and down, as shares of the window.
    Vec2 look;  ///< How far the mouse or the aiming stick turns a first- or third-person view right and up, degrees.
    std::optional<Command> command;  ///< One that is no `Button`: for the camera or the palette.
    bool by_gamepad = false;         ///< The press came from one.
    float zoom = 0;  ///< 1 while the button for zooming in is down, and for a moment after; -1 for zooming out.
};

class Controller {
public:
    void take(const Signal& signal);
    /// Takes it while nothing is being played: the sticks, the pointer and what is let go count, and presses do not.
    void take_quietly(const Signal& signal);

    /// A tick takes one press at most, with the pointer as it was then. So two presses in one frame stay two, and a
    /// press that follows a grab has the meaning that it has during a hold.
    Orders tick(const Controls& controls, bool holding);

private:
    struct Held {
        Input input;
        Command command{};
        int ticks = 0;
    };

    std::optional<Command> apply(const Signal& signal, const Controls& controls, bool holding, Orders& orders);
    std::optional<Command> let_go(const Signal& signal, const Controls& controls, bool holding);
    std::optional<Command> repeated(bool holding);
    [[nodiscard]] Vec2 walk() const;
    [[nodiscard]] bool is_down(Command command) const;
    float zoom(std::optional<Command> pressed);

    std::deque<Signal> waiting_;
    std::vector<Held> held_;
    Vec2 pointer_{0.5f, 0.5f}, walk_stick_, aim_stick_;
    Steering steering_ = Steering::stick;
    int zoom_ticks_ = 0;  ///< Left of a wheel's notch, which is never down. Negative for zooming out.
};

}  // namespace spinneret::app
