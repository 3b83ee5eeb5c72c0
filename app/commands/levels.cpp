#include "commands/levels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "assets/input_error.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

/// An installed copy and a build tree both have this folder beside `bin`.
fs::path levels_folder() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / "share/spinneret/levels";
}

}  // namespace

std::vector<fs::path> builtin_levels() {
    std::vector<fs::path> levels;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(fs::canonical(levels_folder(), ignored), ignored)) {
        if (entry.path().extension() == ".json") {
            levels.push_back(entry.path());
        }
    }
    std::ranges::sort(levels);
    return levels;
}

fs::path find_scene(const std::string& name) {
    fs::path file = name;
    std::error_code ignored;
    if (file.has_extension() || file.has_parent_path() || fs::is_regular_file(file, ignored)) {
        return file;
    }
    std::vector<std::string> names;
    for (const fs::path& level : builtin_levels()) {
        if (level.stem() == name) {
            return level;
        }
        names.push_back(level.stem().string());
    }
    throw InputError(name, "",
                     "there is no such file or built-in level. " +
                         (names.empty() ? "The built-in levels are missing from " + levels_folder().string()
                                        : fmt::format("The built-in levels are: {}", fmt::join(names, ", "))));
}

std::shared_ptr<Scene> open_scene(const WorldOptions& options, const GameTuning* recorded) {
    auto scene = std::make_shared<Scene>(load_scene(find_scene(options.scene), options.tuning, recorded));
    for (const std::string& warning : scene->warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
    return scene;
}

}  // namespace spinneret::app
