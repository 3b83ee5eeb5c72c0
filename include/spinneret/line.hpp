// Aim assist for a swing, and the shape of a line for drawing. These are plain functions that need only queries.
#pragma once

#include <cstddef>
#include <span>

#include "spinneret/physics.hpp"

namespace spinneret {

/// Finds the anchor, ahead and above, that carries a swing furthest along a heading before it meets anything.
struct AnchorSearch {
    Vec3 chest;
    Vec3 velocity;
    Vec3 heading{0, 0, 1};  ///< Where the player wants to go. Only its level part counts.
    float range = 30;       ///< m.
    float drop = 1.3f;      ///< From the chest down to the feet, m.
    float gravity = 9.81f;  ///< m/s^2.

    /// `solid` is what stops a line or a body, and `holds` is what of that a line may be shot at. A miss if there is
    /// none. It makes at most 300 sphere casts and 55 rays.
    [[nodiscard]] Hit run(const Queries& queries, const Filter& solid, const Filter& holds) const;
};

/// The curve to draw for a line: slack sags and lies on the ground, and a taut line quivers.
struct LineCurveJob {
    std::span<const Vec3> points;  ///< From end to end, by way of its bends.
    float length = 0;              ///< m. What the points leave of it is slack.
    float quiver = 0;              ///< How far the middle of a taut span swings to each side, m.
    float time = 0;                ///< s, for the quiver.
    float radius = 0.015f;         ///< How far above the ground it lies, m.
    std::span<Vec3> out;           ///< Four for each metre is enough. It must be no shorter than `points`.

    /// Returns how many points it wrote: 0 if `out` is too short, or there are fewer than two `points`.
    [[nodiscard]] std::size_t run(const Queries& queries, const Filter& ground) const;
};

}  // namespace spinneret
