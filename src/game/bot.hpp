// A simple player for the letter race.
#pragma once

#include "game/game.hpp"
#include "game/script.hpp"

namespace spinneret {

/// What a bot in that seat does in the next tick. It depends on the game's state alone, so a bot can take over a seat
/// at any time, and has nothing to save. Without a base of its own it stands still.
Intent bot_intent(const Game& game, std::size_t seat);

/// For a seat with no person in it: the script's intent for that tick, or a bot's if the seat is marked `bot` and the
/// script leaves it alone.
Intent unattended_intent(const Game& game, const Script& script, std::size_t seat, std::uint32_t tick);

}  // namespace spinneret
