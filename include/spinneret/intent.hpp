// What a player wants in one tick, from whatever device, script, bot or network.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "spinneret/math.hpp"

namespace spinneret {

/// The values are stored in recordings, and never change.
enum class Button : std::uint32_t {
    weave = 1U << 0U,  ///< Grab, or let go.
    raise = 1U << 1U,
    lower = 1U << 2U,
    turn_left = 1U << 3U,
    turn_right = 1U << 4U,
    tilt_forward = 1U << 5U,
    tilt_back = 1U << 6U,
    combine = 1U << 7U,
    uncombine = 1U << 8U,
    undo = 1U << 9U,
    possess = 1U << 10U,
    ability = 1U << 11U,
    grab = 1U << 12U,  ///< Pick up a collectible, or put it down.
    web = 1U << 13U,
    takedown = 1U << 14U,
    jump = 1U << 15U,     ///< For the host's character. It also leaves a vehicle's steering, or a swing.
    further = 1U << 16U,  ///< With a crosshair, steps what is held away from the eye.
    nearer = 1U << 17U,
    throw_held = 1U << 18U,  ///< Named "throw" in scripts.
    freeze = 1U << 19U,
    power = 1U << 20U,
    line = 1U << 21U,    ///< Shoot a line, or let go of it.
    fasten = 1U << 22U,  ///< Tie the end of that line to something. Without one, cut a tied line.
};

enum class Steering : std::uint32_t {
    stick,
    pointer,
    crosshair,  ///< First or third person: the player looks from `Intent::eye` through `Intent::aim`.
};

struct Intent {
    Vec2 move;                            ///< Walking stick, [right, up] on screen, at most 1 long.
    Vec2 stick;                           ///< Aiming stick, the same way, before any dead zone.
    Vec3 aim;                             ///< Under the pointer (see `Mechanics::pick`), or anywhere on the crosshair.
    Steering steering = Steering::stick;  ///< Without a crosshair, which of `stick` and `aim` was touched last.
    float view_yaw = 45;                  ///< Degrees. At 0, screen up is -Z and screen right is +X.
    std::uint32_t buttons = 0;            ///< The buttons that went down in this tick.
    Vec3 eye;                             ///< Of the camera, with a crosshair.
    /// The buttons that are down, for a host that does not detect presses itself. One that was not down in the last
    /// tick is pressed. `raise`, `lower`, `further` and `nearer` repeat, and see `WeaveTuning::hold_to_weave`.
    std::uint32_t held = 0;
    float reel = 0;  ///< From -1, which lets a line out, to 1, which takes it in.

    constexpr void press(Button button) { buttons |= static_cast<std::uint32_t>(button); }
    [[nodiscard]] constexpr bool pressed(Button button) const {
        return (buttons & static_cast<std::uint32_t>(button)) != 0;
    }
    friend constexpr bool operator==(const Intent&, const Intent&) = default;
};

/// Every field finite and in range. The mechanics do this to whatever they are given.
Intent clamped(Intent intent);

/// A stick's [right, up] as a level world vector of the same length.
Vec3 stick_to_world(Vec2 stick, float view_yaw);

/// As in scripts: "turn_left".
std::string_view name(Button button);
std::optional<Button> button_named(std::string_view text);

}  // namespace spinneret
