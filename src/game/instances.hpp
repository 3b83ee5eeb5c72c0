// Brings entities into the world, moves them at a stroke, and takes them out.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// Returns the number of the scene's first entity. Throws `InputError`, with nothing added, past a limit.
std::size_t populate(GameState& game, const Scene& scene, Vec3 offset);

/// An action that names nothing, or makes no sense for its entity, does nothing.
void apply(GameState& game, const Action& action);

void despawn(GameState& game, Instance& instance);

/// Puts a character back on its feet, at rest.
void stand_at(GameState& game, Instance& instance, Vec3 feet);

}  // namespace spinneret
