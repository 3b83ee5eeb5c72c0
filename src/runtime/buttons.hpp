// Turns a player's buttons into commands, aimed where the player aims. There is one function for each mechanic, so
// that a press takes effect just before that mechanic's share of the tick.
#pragma once

#include "runtime/runtime.hpp"

namespace spinneret {

/// Any press by a player who is in a web is a struggle, and is taken out of the intent.
void press_struggle(Runtime& runtime, const Actor& player, Intent& intent);
void press_possess(Runtime& runtime, const Actor& player, const Intent& intent);
void press_takedown(Runtime& runtime, const Actor& player, const Intent& intent);
void press_ability(Runtime& runtime, const Actor& player, const Intent& intent);
void press_carry(Runtime& runtime, const Actor& player, const Intent& intent);
void press_weave(Runtime& runtime, const Actor& player, const Intent& intent);
/// Also gives a rider's walking stick to the vehicle.
void press_power(Runtime& runtime, const Actor& player, const Intent& intent);
void press_line(Runtime& runtime, const Actor& player, const Intent& intent);
void press_web(Runtime& runtime, const Actor& player, const Intent& intent);

}  // namespace spinneret
