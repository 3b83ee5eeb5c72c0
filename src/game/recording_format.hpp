// The words that the writer and the reader of recordings share. None of them ever changes its meaning.
#pragma once

#include <array>
#include <string_view>

#include "assets/scene.hpp"

namespace spinneret::recording_format {

inline constexpr std::string_view magic = "spinneret-recording";
/// Version 2 added the eye and the held buttons to an intent, and version 3 the reel.
inline constexpr unsigned version = 3;

inline constexpr std::uintmax_t most_bytes = 512U << 20U;
inline constexpr std::size_t most_ticks = std::size_t{24} * 60 * 60 * 60;
inline constexpr std::size_t most_lines_in_a_tick = 100'000;
inline constexpr std::size_t most_scene_paths = 16;

/// By `Steering`.
inline constexpr std::array<std::string_view, 3> steering_words{"stick", "pointer", "crosshair"};

struct ActionWord {
    Action::Kind kind;
    std::string_view word;
};

inline constexpr auto action_words = std::to_array<ActionWord>({
    {Action::Kind::remove, "remove"},
    {Action::Kind::reset, "reset"},
    {Action::Kind::teleport, "teleport"},
    {Action::Kind::knock, "knock"},
    {Action::Kind::spawn, "spawn"},
    {Action::Kind::join, "join"},
    {Action::Kind::leave, "leave"},
});

}  // namespace spinneret::recording_format
