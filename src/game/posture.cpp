#include "game/posture.hpp"

#include <utility>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// The share of the way that a posture changes in a tick.
constexpr float leaning_in = 0.22f, straightening = 0.1f, raising = 0.3f;
/// At this speed or this pull, it leans as far as it will: m/s and N.
constexpr float full_speed = 15, full_pull = 1500;

/// Where the figure's head points.
Vec3 upright_of(const PlayerStatus& status, const LineStatus* line, Vec3 velocity) {
    if (status.claw == ClawPhase::pulling) {
        return normalized(up + normalized(status.claw_head - status.chest) * 1.6f + level(velocity) / 60, up);
    }
    if (line == nullptr) {
        return up;
    }
    const Vec3 toward = normalized(line->storage[1] - line->storage[0], up);
    if (status.swinging) {
        // It hangs along the line, and its legs trail.
        const float hang = line->tension > 0 ? 1 : 0.3f;
        return normalized(lerp(up, toward, 0.85f * hang) + capped(without(velocity, toward) / full_speed, 1) * 0.45f,
                          up);
    }
    return normalized(up - level(toward) * (0.35f * std::min(line->tension / full_pull, 1.0f)));
}

}  // namespace

Posture PostureEaser::update(const PlayerStatus& status, const LineStatus* line, Vec3 feet) {
    const Vec3 velocity = capped((feet - last_feet_.value_or(feet)) / tick_seconds, 60);
    // The first picture has nothing to ease from.
    const float at_once = std::exchange(last_feet_, feet) ? 0 : 1;
    const Vec3 upright = upright_of(status, line, velocity);
    const bool airborne = status.swinging || status.claw == ClawPhase::pulling;
    const auto ease = [&](float& value, float wanted, float share) {
        value = std::abs(wanted - value) < 1e-3f ? wanted : std::lerp(value, wanted, std::max(share, at_once));
    };
    posture_.lean = lerp(posture_.lean, rotation_between(up, upright),
                         std::max(upright == up ? straightening : leaning_in, at_once));
    posture_.lean = upright == up && posture_.lean.w > 0.999999f ? Quat{} : posture_.lean;
    ease(posture_.pivot, airborne ? status.chest.y - feet.y : 0, straightening);
    ease(posture_.reaching, line != nullptr ? 1 : 0, raising);
    if (line != nullptr) {
        const Vec3 toward = normalized(line->storage[1] - line->storage[0], up);
        posture_.reach =
            normalized(lerp(posture_.reach, toward, posture_.reaching < 0.5f ? 1 : std::max(raising, at_once)), toward);
    }
    return posture_;
}

}  // namespace spinneret
