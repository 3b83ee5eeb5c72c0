// Carrying a collectible overhead.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// Answers the `grab` button and moves what is carried. `refusal` is why the button cannot be used just now.
void update_carry(Context& context, PlayerRecord& player, Reason refusal);

/// Does nothing unless the player is carrying.
void drop_carried(Context& context, PlayerRecord& player, Reason reason);

}  // namespace spinneret
