// Checkpoints, goals, falling out of the world, and the letter race's bases.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// After the step.
void apply_goals(GameState& game);

}  // namespace spinneret
