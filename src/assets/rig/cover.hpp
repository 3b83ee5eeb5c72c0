// Shares a body's surface out among its limbs, and leaves out what only hangs from it or is carried.
#pragma once

#include "assets/rig/capsule.hpp"
#include "assets/rig/skeleton.hpp"

namespace spinneret::rigging {

struct Cover {
    std::array<Vec3, slots.size()> directions;   ///< Unit, from each limb's joint along its bone.
    std::array<Capsule, slots.size()> capsules;  ///< With `bottom` taken as the ground.
    std::vector<int> carriers;  ///< For each node, the slot that it is fixed to, or -1 if it is free to be animated.
    float bottom = 0, top = 0;  ///< Of all that is covered.
};

Cover cover_body(const Body& body, const Skeleton& skeleton);

}  // namespace spinneret::rigging
