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

}  // namespace spinneret::app
