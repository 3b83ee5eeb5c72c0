// One player's Weave controller: grabbing, holding and letting go.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

/// `refusal` is why the player cannot use Weave just now, or `none`.
void weave_before_physics(Context& context, PlayerRecord& player, Reason refusal);
void weave_after_physics(Context& context, PlayerRecord& player);

/// Does nothing unless the player is holding.
void release(Context& context, PlayerRecord& player, Reason reason);

void slow_to_release_speed(Context& context, PartId part);

}  // namespace spinneret
