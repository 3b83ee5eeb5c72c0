// How an actor's aim leads something that it holds, and throws it.
#pragma once

#include "control/context.hpp"

namespace spinneret {

/// What `lead` remembers from one tick to the next. A new one takes the thing as it lies.
struct Leash {
    float distance = 0;  ///< From the eye; 0 unless the thing is on a crosshair.
    Vec3 heading;        ///< The view's, in the last tick.
};

struct Lead {
    Vec3 goal;
    bool has_height = false;  ///< Otherwise the height is the mechanic's to choose.
    Quat turn;                ///< How far the thing is to turn with the view in this tick.
    Quat frame;               ///< In which its rotation looks the same to the player from tick to tick.
};

/// Where the middle of the thing should go. It is at `middle` now, and was heading for `goal`.
Lead lead(const Actor& actor, Leash& leash, Vec3 middle, Vec3 goal, int steps_further, float dt);

/// For a throw of something of this mass from `middle`: along a crosshair, and otherwise a lob away from the actor,
/// who must be a character.
Vec3 throw_velocity(const Actor& actor, Vec3 middle, float mass);

}  // namespace spinneret
