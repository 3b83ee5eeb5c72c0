// Where the player's own files go.
#pragma once

#include <filesystem>

namespace spinneret::app {

struct Folders {
    std::filesystem::path settings;  ///< A file.
    std::filesystem::path blueprints;
    std::filesystem::path saves;
};

/// By the XDG rules; in the working folder if the environment names no home.
Folders user_folders();

/// The path itself if nothing is there, or else the first free one of "name-2.ext", "name-3.ext" and so on.
std::filesystem::path unused_path(const std::filesystem::path& wanted);

}  // namespace spinneret::app
