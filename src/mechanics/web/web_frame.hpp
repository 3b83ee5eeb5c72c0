// Decides what a web's target is stuck to, and where the blanket goes.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Fills in the web's prey, surface and carrier, and returns its first frame.
Pose place_web(const Context& context, WebRecord& web, const Hit& hit, Vec3 direction, bool thrown);

/// The frame over a ragdoll as it lies now. Unless it is stuck to a wall, this also finds the ground under it.
Pose frame_over_ragdoll(const Context& context, WebRecord& web);

/// Midway between an enemy's pelvis and chest.
Vec3 torso_of(const Context& context, PartId limb);

/// Out of the web's backing surface.
Vec3 backing_normal(const Context& context, const WebRecord& web);
bool is_on_wall(const Context& context, const WebRecord& web);

/// The first thing along the ray that could hold `held` down.
Hit find_backing(const Context& context, PartId held, const Ray& ray);

}  // namespace spinneret
