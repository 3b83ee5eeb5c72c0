// Turns the buttons that a player holds down into presses.
#pragma once

#include <utility>

#include "base/timer.hpp"
#include "spinneret/intent.hpp"

namespace spinneret {

class HeldButtons {
public:
    /// The presses in this tick: buttons that have gone down, and those that repeat.
    std::uint32_t update(std::uint32_t held, float dt) {
        constexpr float delay = 0.4f, interval = 0.13f;  // s.
        const std::uint32_t before = std::exchange(down_, held);
        released_ = before & ~held;
        wait_.add_while((held & repeating) != 0 && (held & repeating) == (before & repeating), dt);
        const bool repeats = dt > 0 && wait_.reached(delay, dt);
        wait_.add(repeats ? -interval : 0);
        repeated_ = repeats ? held & before & repeating : 0;
        return (held & ~before) | repeated_;
    }

    /// The presses in this tick that were only repeats.
    [[nodiscard]] std::uint32_t repeated() const { return repeated_; }
    /// Whether it came up in this tick.
    [[nodiscard]] bool released(Button button) const { return (released_ & static_cast<std::uint32_t>(button)) != 0; }

private:
    static constexpr std::uint32_t repeating = [] {
        Intent steps;
        for (const Button button : {Button::raise, Button::lower, Button::further, Button::nearer}) {
            steps.press(button);
        }
        return steps.buttons;
    }();

    std::uint32_t down_ = 0, released_ = 0, repeated_ = 0;
    Timer wait_;
};

}  // namespace spinneret
