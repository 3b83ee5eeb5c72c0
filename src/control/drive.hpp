// Moves a body by its velocity alone, without letting it enter anything.
#pragma once

#include "control/context.hpp"

namespace spinneret {

struct Drive {
    Placed part;            ///< Stands for its assembly.
    Vec3 velocity;          ///< Wanted of the part's middle.
    Vec3 spin;              ///< Angular velocity wanted about the part's middle.
    float radius = 0;       ///< From there to the furthest point of the cluster.
    float press_force = 0;  ///< On dynamic bodies in the way, N.
    PartId ignore;          ///< A character that it may pass through.
    BodyState frame;        ///< Of the ground that the move is made on. `velocity` includes its motion.
};

/// Sets the velocity for the coming step, gravity cancelled. Returns the normal of what was in the way, or zero.
Vec3 drive(Context& context, const Drive& wanted);

/// As `Bodies::set_velocity`, with the rest of the assembly moving rigidly along.
void set_motion(Context& context, PartId part, Vec3 velocity, Vec3 spin);

/// Leaves the part at rest on the ground that the actor stands on.
void set_down(Context& context, const Actor& actor, PartId part);

/// The velocity that covers `offset` soonest without overshooting, within a top speed and a braking limit.
Vec3 arrival_velocity(Vec3 offset, float top_speed, float braking, float dt);

}  // namespace spinneret
