// Files for tests: a scratch folder, and other people's models where they are at hand.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace spinneret::test {

/// Empty when the models are not there.
inline std::filesystem::path sample_data() {
    const char* folder = std::getenv("SPINNERET_SAMPLE_DATA");
    const std::filesystem::path path = folder != nullptr ? folder : "../shared/data";
    return std::filesystem::is_directory(path) ? std::filesystem::absolute(path) : std::filesystem::path{};
}

#define SKIP_WITHOUT_SAMPLE_DATA()                                          \
    if (spinneret::test::sample_data().empty()) {                           \
        GTEST_SKIP() << "needs the sample models in SPINNERET_SAMPLE_DATA"; \
    }

/// A new folder that is deleted with this object.
class Scratch {
public:
    Scratch() {
        std::string pattern = (std::filesystem::temp_directory_path() / "spinneret-XXXXXX").string();
        EXPECT_NE(mkdtemp(pattern.data()), nullptr);
        folder_ = pattern;
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
    std::filesystem::path write(const std::string& name, std::string_view content) const {
        std::ofstream(path(name), std::ios::binary) << content;
        return path(name);
    }

private:
    std::filesystem::path folder_;
};

}  // namespace spinneret::test
