// Tells a body's front from its back, where its shape does not.
#pragma once

#include <string>

#include "assets/rig/body.hpp"

namespace spinneret::rigging {

struct Facing {
    Vec3 front;
    std::string reason;  ///< What says so; empty if nothing does.
};

/// The one of the level `ways` that the bones' names, the walk clip and glTF's convention agree on most. The body is
/// upright, and has been moved by `from_model`.
Facing guess_facing(const Body& body, const glm::mat4& from_model, std::span<const Vec3> ways);

/// In the model's own axes: "+Z, by its toes".
std::string describe(const Facing& facing, const glm::mat4& from_model);

}  // namespace spinneret::rigging
