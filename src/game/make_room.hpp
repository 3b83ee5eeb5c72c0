#pragma once

#include "game/state.hpp"

namespace spinneret {

/// Moves props and characters out of something immovable that has just been put where they are.
void make_room_for(GameState& game, const Instance& newcomer);

/// Moves players and familiars out of any door, platform or anchored prop that they are inside, as after a respawn.
void free_players(GameState& game);

/// A character that is pinched between two things gets nowhere by itself. This takes it a step along the gap.
void slip_out(GameState& game, const Instance& instance, Vec3 wish);

}  // namespace spinneret
