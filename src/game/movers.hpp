// Platforms, doors, and the plates that open them.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// Before the step.
void move_platforms_and_doors(GameState& game);

/// After the step.
void weigh_plates(GameState& game);

}  // namespace spinneret
