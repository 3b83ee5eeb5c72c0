// Wraps points in a capsule.
#pragma once

#include <span>

#include "spinneret/math.hpp"

namespace spinneret::rigging {

struct Capsule {
    Vec3 a, b;
    float radius = 0;

    /// Negative inside.
    [[nodiscard]] float clearance(Vec3 point) const;
};

/// A small capsule, above the ground, that few of the points stick out of and none by much. The search starts along
/// each of the unit `axes`. There must be a point and an axis.
Capsule fit_capsule(std::span<const Vec3> points, std::span<const Vec3> axes);

}  // namespace spinneret::rigging
