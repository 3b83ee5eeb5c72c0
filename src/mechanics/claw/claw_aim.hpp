// Where a cast goes, and what it does to what it hits. The marker and the cast both ask here.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

Vec3 claw_direction(const Context& context, const PlayerRecord& player);
Hit sweep_head(const Context& context, const PlayerRecord& player, const Ray& ray);
ClawOutcome outcome_of(const Context& context, PartId part);
ClawPreview preview_claw(const Context& context, const PlayerRecord& player);

}  // namespace spinneret
