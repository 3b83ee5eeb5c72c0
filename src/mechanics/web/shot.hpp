// Where a web shot goes, and what it hits.
#pragma once

#include "control/context.hpp"

namespace spinneret {

// In both, `hittable` is what the shot does not pass through.

Vec3 shot_direction(const Context& context, const Actor& actor, const Filter& hittable);

/// A thin ray finds scenery. A thick one finds characters, so that a shot does not pass between an enemy's limbs.
Hit trace_shot(const Context& context, const Actor& actor, const Ray& ray, const Filter& hittable);

}  // namespace spinneret
