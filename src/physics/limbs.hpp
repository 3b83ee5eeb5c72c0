// What all back ends' ragdolls share.
#pragma once

#include "base/geometry.hpp"
#include "physics/collider.hpp"

namespace spinneret {

/// Limbs that do must not collide, or the ragdoll would burst.
inline bool touch_at_rest(const LimbDef& a, const LimbDef& b) {
    constexpr int samples = 8;
    const Box axis{-up * b.half_length, up * b.half_length};
    for (int i = -samples; i <= samples; ++i) {
        const Vec3 point = inverse(b.rest) * (a.rest * (up * (a.half_length * i / samples)));
        if (distance(point, nearest_in(axis, point)) < a.radius + b.radius + 0.01f) {
            return true;
        }
    }
    return false;
}

}  // namespace spinneret
