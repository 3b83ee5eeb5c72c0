// One run of the ffmpeg program.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace spinneret::app {

/// No shell is involved. Every call throws `RenderError`, with what ffmpeg said, when it fails.
class Ffmpeg {
public:
    /// What it says goes to the file `log`.
    Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log);
    /// Stops it, if it has not been finished.
    ~Ffmpeg();
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;

    /// To its standard input.
    void feed(std::span<const std::uint8_t> bytes);
    /// Ends its input, and waits for it.
    void finish();

private:
    /// True if it succeeded.
    bool wait();
    [[noreturn]] void fail() const;

    std::filesystem::path log_;
    pid_t process_ = 0;
    int input_ = -1;
};

}  // namespace spinneret::app
