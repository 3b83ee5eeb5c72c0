// Passes a player's control to a familiar, and back.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Answers the `possess` button. `refusal` is why the player cannot begin just now, or `none`.
void press_possess(Context& context, PlayerRecord& player, Reason refusal);

/// Does nothing unless the player is possessing.
void end_possession(Context& context, PlayerRecord& player, Reason reason);

}  // namespace spinneret
