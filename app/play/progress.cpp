#include "play/progress.hpp"

#include "assets/document.hpp"
#include "assets/files.hpp"
#include "assets/json_output.hpp"
#include "assets/output_file.hpp"

namespace spinneret::app {

std::set<std::string> load_finished(const std::filesystem::path& file) {
    constexpr std::size_t most_bytes = 1 << 20;
    std::set<std::string> levels;
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
        const Document document = parse_handwritten_json(read_file(file, most_bytes), file);
        const Field root(document);
        check_version(root["version"]);
        root.allow_only({"version", "finished"});
        for (const Field& level : root["finished"].items()) {
            levels.insert(level.text());
        }
    }
    return levels;
}

void save_finished(const std::filesystem::path& file, const std::string& level) {
    std::set<std::string> levels = load_finished(file);
    levels.insert(level);
    std::filesystem::create_directories(file.parent_path());
    write_file_atomically(file, json_line({{"version", 1}, {"finished", levels}}) + "\n");
}

}  // namespace spinneret::app
