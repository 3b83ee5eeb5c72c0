// The commands, and what the command line can say to them. Each returns the exit status, and throws for bad input.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "render/photographer.hpp"

namespace spinneret::app {

inline constexpr int exit_done = 0;
inline constexpr int exit_mismatch = 1;  ///< An `expect` failed, or hashes differ.
inline constexpr int exit_bad_input = 2;

struct WorldOptions {
    std::string scene;  ///< A file, or the name of a built-in level.
    std::filesystem::path tuning;
    std::string physics;  ///< Empty for the first of `physics_names`.
    int threads = 1;
};

/// An empty path is not written.
struct OutputOptions {
    std::filesystem::path trace, record, screenshot, video, pictures;
    PhotoOptions photo;

    [[nodiscard]] bool draws() const { return !screenshot.empty() || !video.empty() || !pictures.empty(); }
};

struct RunOptions {
    WorldOptions world;
    OutputOptions output;
    std::optional<std::uint32_t> ticks;
    std::uint32_t rewind = 0;
    std::filesystem::path save, load;
};

int run(const RunOptions& options);

/// The scene is the one that the recording names, unless the options name another.
int replay(const std::filesystem::path& file, const RunOptions& options);

/// Opens the level menu if the options name no scene.
int play_alone(const WorldOptions& world, const std::filesystem::path& record);

struct MatchOptions {
    std::string address = "127.0.0.1";  ///< Where a host listens, and where a guest finds it.
    std::uint16_t port = 7717;
    std::string password;
    std::optional<std::uint32_t> players;  ///< If left out, the scene's players that are not bots.
    bool headless = false;
    bool dedicated = false;
};

int host(const MatchOptions& match, const RunOptions& options);
int join(const MatchOptions& match, const RunOptions& options);

}  // namespace spinneret::app
