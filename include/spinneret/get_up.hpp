// Blends a ragdoll back into an animation. It is a plain function of poses.
#pragma once

#include <span>

#include "spinneret/math.hpp"

namespace spinneret {

/// A capsule along its own Y.
struct GetUpLimb {
    int parent = -1;  ///< An earlier limb, or -1 for the first.
    Vec3 joint;       ///< Where it hangs from its parent, in its own frame.
    float radius = 0, half_length = 0;
};

/// Each joint turns from its angle in one pose to that in the other, so the limbs stay together. The body's lowest
/// point goes straight from the one's to the other's, so it neither sinks nor floats. Poses are in the world, one for
/// each limb.
struct GetUpJob {
    std::span<const GetUpLimb> limbs;  ///< At most 64.
    std::span<const Pose> lying, animated;
    float share = 0;      ///< From 0, which gives `lying`, to 1.
    std::span<Pose> out;  ///< It may be the same memory as either.

    /// False, with nothing written, if the spans differ in length or a parent is no earlier limb.
    [[nodiscard]] bool run() const;
};

}  // namespace spinneret
