// Sources switch targets. Each has its state in `Instance::active`.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// Before the mechanics, from what the last tick has left.
void follow_wires(GameState& game);

}  // namespace spinneret
