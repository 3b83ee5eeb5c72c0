// Finds and loads what SCENE stands for on the command line.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "commands/commands.hpp"

namespace spinneret::app {

/// The scene files that come with the program, in order of name.
std::vector<std::filesystem::path> builtin_levels();

/// A file of that name comes before a built-in level. Throws `InputError`, which lists the levels, for a bare name
/// that is neither.
std::filesystem::path find_scene(const std::string& name);

/// Also prints the scene's warnings. `recorded` is as in `load_scene`. Throws `InputError`.
std::shared_ptr<Scene> open_scene(const WorldOptions& options, const GameTuning* recorded = nullptr);

}  // namespace spinneret::app
