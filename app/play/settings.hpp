// What a player has chosen, kept between runs.
#pragma once

#include <filesystem>
#include <optional>

#include "play/input/controller.hpp"
#include "render/renderer.hpp"

namespace spinneret::app {

inline constexpr int least_look_speed = 20, most_look_speed = 400;  ///< Per cent.

struct Settings {
    Controls controls;
    int volume = 70;  ///< Per cent.
    bool show_controls = true;
    bool orthographic = false;
    bool fullscreen = false;
    std::optional<Quality> quality;  ///< Without one, it is low where there is no graphics card.
    friend bool operator==(const Settings&, const Settings&) = default;
};

/// The defaults if there is no such file. It warns of each command whose button another has taken. Throws `InputError`.
Settings load_settings(const std::filesystem::path& file, std::vector<std::string>* warnings = nullptr);

/// Replaces the file only once the new one is whole. If the old one cannot be read, it is first moved to a name of
/// its own, which is returned. Throws `std::runtime_error`.
std::filesystem::path save_settings(const Settings& settings, const std::filesystem::path& file);

}  // namespace spinneret::app
