// Platforms, doors, and the plates that open them.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// How long one way of the entity's `travel` takes; at least 1.
std::uint32_t travel_ticks(const Entity& entity);

/// Before the step.
void move_platforms_and_doors(GameState& game);

/// After the step.
void weigh_plates(GameState& game);

}  // namespace spinneret
