// Opens the window, and returns when it is closed.
//
// Both functions throw `InputError` for a bad file, and `std::runtime_error` if there can be no window.
#pragma once

#include <filesystem>
#include <vector>

#include "play/session.hpp"

namespace spinneret::app {

struct PlayOptions {
    std::filesystem::path scene;                ///< Empty for the level menu.
    std::vector<std::filesystem::path> levels;  ///< The scene files that the menu offers, in any order.
    std::filesystem::path tuning;               ///< Optional.
    std::filesystem::path record;               ///< Optional.
    GameOptions game;
};

/// Plays on this machine alone, with the menus and the whole bench.
void play(const PlayOptions& options);

/// Plays a game that others share, which therefore cannot be paused, rewound or edited.
/// Whatever the session throws passes through.
void play(Session& session);

}  // namespace spinneret::app
