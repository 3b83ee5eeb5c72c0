// `spinneret inspect`.
#pragma once

#include <filesystem>

namespace spinneret::app {

/// Prints what a model, scene, tuning or blueprint file holds, and gives the exit status. Throws `InputError`.
int inspect(const std::filesystem::path& file, bool json);

}  // namespace spinneret::app
