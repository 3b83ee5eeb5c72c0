// How high a held cluster floats. Height is separate from aim. The actor must be a character.
#pragma once

#include "mechanics/weave/hold.hpp"

namespace spinneret {

/// Starts from a cluster whose lowest point is at `bottom`, and lifts it by `rise`.
void start_elevation(const Actor& actor, Hold& hold, float bottom, float rise);

/// Follows the ground, the holder and the hold's steps. Returns where the lowest point should be.
float update_elevation(const Context& context, const Actor& actor, Hold& hold, const Placed& held, float bottom);

}  // namespace spinneret
