// The claw's states, from the cast to the clean-up.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

void cast_claw(Context& context, PlayerRecord& player);

/// Moves every claw on by a tick. They go together, so that a contest does not depend on the order of seats.
void update_claws(Context& context);

/// Does nothing unless the claw is out.
void end_claw(Context& context, PlayerRecord& player, Reason reason);

}  // namespace spinneret
