// What guards see and hear.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// A guard on its feet that is free to act.
bool is_on_duty(const GameState& game, const Instance& guard);

/// Whether the point is in the guard's cone, with no scenery or prop in between. In a chase it looks all round.
bool can_see(GameState& game, const Instance& guard, Vec3 point, bool all_round = false);

/// The nearest player whom the guard sees or touches, or null.
Instance* player_seen_by(GameState& game, const Instance& guard, bool all_round);

/// Just before the step.
void note_flying_props(GameState& game);

/// Just after the step: where the nearest prop within the guard's hearing was stopped hard.
std::optional<Vec3> crash_heard_by(GameState& game, const Instance& guard);

}  // namespace spinneret
