// Moves a hold's goal by pointer or stick, and the cluster after its goal.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Takes the cluster as it lies, for a new hold or one whose cluster has changed.
void start_steering(const Context& context, PlayerRecord& player, float rise);

void steer(Context& context, PlayerRecord& player);

/// Drives a cluster so that the part's middle comes to `goal` and the part turns to `rotation`. `carried` is the
/// velocity of the goal itself. Returns the normal of what was in the way, or zero.
Vec3 chase(Context& context, const Placed& part, Vec3 goal, Quat rotation, Vec3 carried, float press_force);

}  // namespace spinneret
