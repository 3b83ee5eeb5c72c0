// Notices when files are saved.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

namespace spinneret::app {

/// It asks the file system by name, and so follows an editor that saves by replacing the file.
class FileWatch {
public:
    /// Adds a file, as it is now. One that is already watched keeps any change that has not been told yet.
    void watch(const std::filesystem::path& file) { stamps_.try_emplace(file, stamp(file)); }

    /// Those that were written, made or deleted since the last call.
    std::vector<std::filesystem::path> changed() {
        std::vector<std::filesystem::path> files;
        for (auto& [file, known] : stamps_) {
            if (const Stamp now = stamp(file); now != known) {
                known = now;
                files.push_back(file);
            }
        }
        return files;
    }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static Stamp stamp(const std::filesystem::path& file) {
        std::error_code missing;  // Both calls then give a value that no file has.
        return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
    }

    std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace spinneret::app
