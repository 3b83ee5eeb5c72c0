// Takes the shape of a contraption, and builds it again.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

Blueprint blueprint_of(const Structure& structure, PartId part);
Status build_blueprint(Structure& structure, const Blueprint& blueprint, std::span<const PartId> parts,
                       const Pose& frame);

}  // namespace spinneret
