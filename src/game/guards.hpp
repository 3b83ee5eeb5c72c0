// Enemies that have senses: they grow suspicious, come and look, give chase, free a comrade, and go back to their post.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// Before the mechanics' tick. It leaves what each guard wants in its `Watch`.
void decide_guards(GameState& game);

/// Just after the step.
void alarm_guards_by_crashes(GameState& game);

/// After the mechanics' tick, for the links that broke in it.
void alarm_guards_by_events(GameState& game);

}  // namespace spinneret
