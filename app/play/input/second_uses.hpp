// A standard gamepad has no buttons left for `power` and `freeze`. Two others stand in where they have nothing to do.
#pragma once

#include "spinneret/mechanics.hpp"

namespace spinneret::app {

inline std::uint32_t with_second_uses(const Mechanics& mechanics, PlayerId player, std::uint32_t buttons) {
    for (const auto& [first, second] : {std::pair(Button::grab, Button::power), {Button::combine, Button::freeze}}) {
        const auto bit = static_cast<std::uint32_t>(first);
        const Reason refusal = (buttons & bit) != 0 ? mechanics.preview(player, first).refusal : Reason::none;
        const bool is_idle = refusal == Reason::no_target || refusal == Reason::no_snap;
        if (is_idle && mechanics.preview(player, second).refusal == Reason::none) {
            buttons = (buttons & ~bit) | static_cast<std::uint32_t>(second);
        }
    }
    return buttons;
}

}  // namespace spinneret::app
