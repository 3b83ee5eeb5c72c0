// Where a web shot goes, and what it hits.
#pragma once

#include "control/context.hpp"

namespace spinneret {

Vec3 shot_direction(const Context& context, const Actor& actor);

/// A thin ray finds scenery. A thick one finds enemies, so that a shot does not pass between their limbs.
Hit trace_shot(const Context& context, const Actor& actor, const Ray& ray);

}  // namespace spinneret
