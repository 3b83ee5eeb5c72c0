// Wraps points in a capsule.
#pragma once

#include <span>

#include "physics/collider.hpp"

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

/// A limb of this shape, which hangs from `pivot` and points along the unit `direction`.
LimbDef limb_of(const Capsule& capsule, Vec3 pivot, Vec3 direction);

}  // namespace spinneret::rigging
