// A standard gamepad has no buttons left for `power`, `freeze`, `line` and `fasten`. Others stand in where they have
// nothing to do.
#pragma once

#include <array>

#include "spinneret/mechanics.hpp"

namespace spinneret::app {

struct SecondUse {
    Button first, second;
    bool gamepad_only = false;
};

inline constexpr std::array<SecondUse, 4> second_uses{{{Button::grab, Button::power},
                                                       {Button::combine, Button::freeze},
                                                       {Button::possess, Button::line, true},
                                                       {Button::takedown, Button::fasten, true}}};

inline std::uint32_t with_second_uses(const Mechanics& mechanics, PlayerId player, std::uint32_t buttons,
                                      bool gamepad) {
    for (const auto& [first, second, gamepad_only] : second_uses) {
        const auto bit = static_cast<std::uint32_t>(first);
        if ((buttons & bit) == 0 || (gamepad_only && !gamepad)) {
            continue;
        }
        const PlayerStatus status = mechanics.player(player);
        const Reason refusal = mechanics.preview(player, first).refusal;
        // A line in hand comes first, since letting go cannot wait.
        const bool has_line = gamepad_only && status.line && status.controlling == status.body;
        const bool is_idle =
            refusal == Reason::no_target || refusal == Reason::no_snap || (gamepad_only && refusal != Reason::none);
        if (has_line || (is_idle && mechanics.preview(player, second).refusal == Reason::none)) {
            buttons = (buttons & ~bit) | static_cast<std::uint32_t>(second);
        }
    }
    return buttons;
}

}  // namespace spinneret::app
