// A file that replaces an older one only once it is whole.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>

namespace spinneret {

/// Writes a draft beside it, and renames that on `finish`. Devices and pipes are written directly.
/// Every call throws `InputError` when it fails.
class OutputFile {
public:
    enum class Unfinished {
        discard,
        /// Worth having after a crash. It is written under its own name or, beside an older file, as the first free one
        /// of FILE.part, FILE.2.part and so on.
        keep,
    };

    explicit OutputFile(const std::filesystem::path& file, Unfinished unfinished = Unfinished::discard);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view text);
    /// Hands what has been written to the system, where it survives a crash of the program.
    void flush();
    void finish();
    /// Leaves things as they were before it was opened.
    void discard();
    /// False once a write has failed, and after `finish`.
    [[nodiscard]] bool is_open() const { return stream_ != nullptr; }

private:
    [[noreturn]] void fail(int code);
    void abandon();

    std::filesystem::path name_;     ///< As the user gave it.
    std::filesystem::path target_;   ///< With links followed.
    std::filesystem::path written_;  ///< `target_`, or the file that will replace it.
    Unfinished unfinished_;
    bool is_new_ = true;  ///< `written_` was not there before.
    std::FILE* stream_ = nullptr;
};

/// Afterwards the file holds either all of `content` or, if this throws, all that it held before.
void write_file_atomically(const std::filesystem::path& file, std::string_view content);

}  // namespace spinneret
