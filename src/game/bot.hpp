// A simple player for the letter race.
#pragma once

#include "game/game.hpp"

namespace spinneret {

/// What a bot in that seat does in the next tick. It depends on the game's state alone, so a bot can take over a seat
/// at any time, and has nothing to save. Without a base of its own it stands still.
Intent bot_intent(const Game& game, std::size_t seat);

}  // namespace spinneret
