// The paired move's states: start, sync, release, end.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Answers the `takedown` button and plays the move. `refusal` is why the player cannot begin just now.
void update_takedown(Context& context, PlayerRecord& player, Reason refusal);

/// Does nothing unless the player is in a takedown.
void end_takedown(Context& context, PlayerRecord& player, Reason reason);

}  // namespace spinneret
