#include "spinneret/intent.hpp"

#include <bit>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

constexpr std::array<std::string_view, 23> button_names{
    "weave",     "raise",  "lower",   "turn_left", "turn_right", "tilt_forward", "tilt_back", "combine",
    "uncombine", "undo",   "possess", "ability",   "grab",       "web",          "takedown",  "jump",
    "further",   "nearer", "throw",   "freeze",    "power",      "line",         "fasten"};

float within(float value, float most) { return std::isfinite(value) ? std::clamp(value, -most, most) : 0; }

Vec2 within_circle(Vec2 stick) {
    const Vec3 wide{within(stick.x, 1e6f), within(stick.y, 1e6f), 0};
    // The slack keeps a second clamp from changing the bits of the first.
    const Vec3 inside = length(wide) > 1.0001f ? normalized(wide) : wide;
    return {inside.x, inside.y};
}

}  // namespace

Intent clamped(Intent intent) {
    constexpr float furthest = 1e6f;
    intent.move = within_circle(intent.move);
    intent.stick = within_circle(intent.stick);
    for (Vec3* point : {&intent.aim, &intent.eye}) {
        *point = {within(point->x, furthest), within(point->y, furthest), within(point->z, furthest)};
    }
    intent.steering = intent.steering <= Steering::crosshair ? intent.steering : Steering::stick;
    intent.view_yaw = within(intent.view_yaw, furthest);
    intent.reel = within(intent.reel, 1);
    intent.buttons &= (1U << button_names.size()) - 1;
    intent.held &= (1U << button_names.size()) - 1;
    return intent;
}

Vec3 stick_to_world(Vec2 stick, float view_yaw) {
    const Vec2 yaw = unit_circle(view_yaw);
    return Vec3{yaw.x, 0, -yaw.y} * stick.x + Vec3{-yaw.y, 0, -yaw.x} * stick.y;
}

std::string_view name(Button button) {
    const auto index = static_cast<std::size_t>(std::countr_zero(static_cast<std::uint32_t>(button)));
    return index < button_names.size() ? button_names[index] : "";
}

std::optional<Button> button_named(std::string_view text) {
    for (std::size_t index = 0; index < button_names.size(); ++index) {
        if (button_names[index] == text) {
            return static_cast<Button>(1U << index);
        }
    }
    return std::nullopt;
}

}  // namespace spinneret
