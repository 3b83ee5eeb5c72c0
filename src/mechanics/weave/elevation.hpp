// How high a held cluster floats. Height is separate from aim.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Starts from a cluster whose lowest point is at `bottom`, and lifts it by `rise`.
void start_elevation(const Context& context, PlayerRecord& player, float bottom, float rise);

/// Follows the ground, the holder and the `raise` and `lower` buttons. Returns where the lowest point should be.
float update_elevation(const Context& context, PlayerRecord& player, const Placed& held, float bottom);

}  // namespace spinneret
