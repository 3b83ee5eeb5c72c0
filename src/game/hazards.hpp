// What sends characters and props back: hazards, and falling out of the world.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// After the step.
void apply_hazards(GameState& game);

/// Puts a player or a familiar at its checkpoint.
void send_back(GameState& game, Instance& character, Reason reason = Reason::fell);

}  // namespace spinneret
