// Decides what a web's target is stuck to, and where the blanket goes.
#pragma once

#include "mechanics/web/web.hpp"

namespace spinneret {

/// Fills in the web's prey, surface and carrier, and returns its first frame.
Pose place_web(const Context& context, Web& web, const Hit& hit, Vec3 direction, bool thrown,
               std::span<const Web> earlier);

/// The frame over a ragdoll as it lies now. Unless it is stuck to a wall, this also finds the ground under it.
Pose frame_over_ragdoll(const Context& context, Web& web);

/// Midway between an enemy's pelvis and chest.
Vec3 torso_of(const Context& context, PartId limb);

/// Out of the web's backing surface.
Vec3 backing_normal(const Context& context, const Web& web);
bool is_on_wall(const Context& context, const Web& web);

/// The first thing along the ray that could hold `held` down.
Hit find_backing(const Context& context, PartId held, const Ray& ray);

}  // namespace spinneret
