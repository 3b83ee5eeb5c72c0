// The ability slot, and the pickups that fill it.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

void update_pickups(Context& context);

/// Runs the slot's timers and answers the `ability` button. `refusal` is why the player cannot use one just now.
void update_slot(Context& context, PlayerRecord& player, Reason refusal);

/// The slot empties shortly, or the ability is ready again.
void finish_ability(PlayerRecord& player, bool spent);

}  // namespace spinneret
