// Moves a hold's goal as its actor aims, and the cluster after its goal.
#pragma once

#include "mechanics/weave/hold.hpp"

namespace spinneret {

/// Takes the cluster as it lies, for a new hold or one whose cluster has changed.
void start_steering(const Context& context, const Actor& actor, Hold& hold, float rise);

void steer(Context& context, const Actor& actor, Hold& hold);

/// The frame that the hold is in: its actor's footing, unless the actor rides on what it holds.
BodyState frame_of(const Context& context, const Actor& actor, const Hold& hold);

/// Moves the hold's goal on with its frame, for the coming step.
void carry_goal(const Context& context, const Actor& actor, Hold& hold);

/// Drives a cluster so that the part's middle comes to `goal` and the part turns to `rotation`. The goal
/// moves with `frame`. Returns the normal of what was in the way, or zero.
Vec3 chase(Context& context, const WeaveTuning& tuning, const Placed& part, Vec3 goal, Quat rotation,
           const BodyState& frame, float press_force);

}  // namespace spinneret
