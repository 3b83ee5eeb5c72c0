#include "play/folders.hpp"

#include <cstdlib>
#include <string>

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

fs::path xdg_folder(const char* variable, const char* under_home) {
    const fs::path named = from_environment(variable);
    return (named.empty() ? from_environment("HOME") / under_home : named) / "spinneret";
}

}  // namespace

Folders user_folders() {
    return {xdg_folder("XDG_CONFIG_HOME", ".config") / "settings.toml",
            xdg_folder("XDG_DATA_HOME", ".local/share") / "blueprints",
            xdg_folder("XDG_DATA_HOME", ".local/share") / "saves"};
}

fs::path unused_path(const fs::path& wanted) {
    fs::path path = wanted;
    std::error_code ignored;
    for (int number = 2; fs::exists(path, ignored); ++number) {
        path.replace_filename(wanted.stem().string() + "-" + std::to_string(number) + wanted.extension().string());
    }
    return path;
}

}  // namespace spinneret::app
