// Where a cast goes, and what it does to what it hits. The marker and the cast both ask here.
#pragma once

#include "control/context.hpp"

namespace spinneret {

Vec3 claw_direction(const Context& context, const Actor& actor);
Hit sweep_head(const Context& context, const Actor& actor, const Ray& ray);
ClawOutcome outcome_of(const Context& context, const Actor& actor, PartId part);
ClawPreview preview_claw(const Context& context, const Actor& actor);

}  // namespace spinneret
