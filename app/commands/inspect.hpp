// `spinneret inspect`.
#pragma once

#include <filesystem>

namespace spinneret::app {

/// Prints what a model, scene, tuning or blueprint file holds, and gives the exit status. Throws `InputError`.
/// With a `screenshot`, it also draws that, with colliders and snap points.
int inspect(const std::filesystem::path& file, bool json, const std::filesystem::path& screenshot = {});

}  // namespace spinneret::app
