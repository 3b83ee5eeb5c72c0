// Which weaveable a player would grab, and why not.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

void update_target(Context& context, PlayerRecord& player);
void clear_target(Context& context, PlayerRecord& player);

/// Whoever holds the part's cluster, is combining with it, or has it in a claw; or null.
const PlayerRecord* claimant(const Context& context, PartId part, PlayerId besides = {});

/// Whether lifting the part's cluster would lift the player: directly, through a stack, or through what another
/// player who stands on it holds.
bool stands_on(const Context& context, const PlayerRecord& player, PartId part);

}  // namespace spinneret
