// Pictures into a GIF or an MP4.
#pragma once

#include "assets/output_file.hpp"
#include "render/ffmpeg.hpp"
#include "render/picture.hpp"

namespace spinneret::app {

/// ffmpeg works in a temporary folder and never sees the file's name. The file is replaced only by `finish`.
class Video {
public:
    Video(const std::filesystem::path& file, Size size);

    /// Each picture lasts this many ticks.
    [[nodiscard]] std::uint32_t ticks_per_picture() const { return gif_ ? 3 : 2; }
    void add(const Picture& picture);
    void finish();

private:
    struct Folder {
        Folder();
        ~Folder();
        Folder(const Folder&) = delete;
        Folder& operator=(const Folder&) = delete;
        std::filesystem::path path;
    };

    [[nodiscard]] std::vector<std::string> arguments() const;

    bool gif_;
    Size size_;
    OutputFile output_;
    Folder folder_;
    Ffmpeg encoder_;
};

}  // namespace spinneret::app
