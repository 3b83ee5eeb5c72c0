// Which levels the player has finished, kept between runs.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace spinneret::app {

/// The levels' file names without their endings. None if there is no such file. Throws `InputError`.
std::set<std::string> load_finished(const std::filesystem::path& file);

/// Adds one to those in the file. Throws `std::runtime_error`, and then leaves the file as it is.
void save_finished(const std::filesystem::path& file, const std::string& level);

}  // namespace spinneret::app
