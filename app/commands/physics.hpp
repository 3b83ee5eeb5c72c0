// The physics engines that this build has.
#pragma once

#include <string>
#include <vector>

#include "commands/commands.hpp"
#include "game/game.hpp"

namespace spinneret::app {

std::vector<std::string> physics_names();

/// Throws `std::runtime_error` for an engine that this build lacks.
GameOptions game_options(const WorldOptions& options);

/// Throws `std::runtime_error`, saying that `what` needs it, unless the game's engine rolls back exactly.
void require_exact_rollback(const Game& game, std::string_view what);

}  // namespace spinneret::app
