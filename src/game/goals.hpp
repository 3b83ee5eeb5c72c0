// Checkpoints, goals and the letter race's bases.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// After the step.
void apply_goals(GameState& game);

/// Whether a collectible, or the player who carries it, is at the place: inside it, or up to 2 m above its top.
bool has_reached(GameState& game, const Instance& item, const Instance& place);

}  // namespace spinneret
