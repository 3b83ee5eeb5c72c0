#include "render/video.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "assets/input_error.hpp"
#include "game/game.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

bool is_gif(const fs::path& file) {
    std::string ending = file.extension().string();
    std::transform(ending.begin(), ending.end(), ending.begin(), [](unsigned char c) { return std::tolower(c); });
    if (ending != ".gif" && ending != ".mp4") {
        throw InputError(file, "", "the name of a video must end in .gif or .mp4");
    }
    return ending == ".gif";
}

}  // namespace

Video::Folder::Folder() {
    std::error_code error;
    const fs::path parent = fs::temp_directory_path(error);
    std::string name = fs::absolute(parent / "spinneret-video-XXXXXX").string();
    if (error || mkdtemp(name.data()) == nullptr) {
        throw RenderError("cannot make a temporary folder for the video: set TMPDIR to one that can be written to");
    }
    path = name;
}

Video::Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

Video::Video(const fs::path& file, Size size)
    : gif_(is_gif(file)), size_(size), output_(file), encoder_(arguments(), folder_.path / "log") {}

std::vector<std::string> Video::arguments() const {
    std::vector<std::string> all{"-f", "rawvideo", "-pixel_format", "rgb24"};
    all.insert(all.end(), {"-video_size", std::to_string(size_.width) + "x" + std::to_string(size_.height)});
    all.insert(all.end(), {"-framerate", std::to_string(ticks_per_second / ticks_per_picture()), "-i", "pipe:0"});
    if (gif_) {
        // A GIF's colours are known only at the end, so its frames wait on disk rather than in memory.
        all.insert(all.end(), {"-c:v", "ffv1", "-f", "nut", folder_.path / "frames"});
        all.insert(all.end(), {"-vf", "palettegen", "-c:v", "png", "-f", "nut", folder_.path / "palette"});
    } else {
        all.insert(all.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "20"});
        all.insert(all.end(), {"-preset", "veryfast", "-movflags", "+faststart", "-f", "mp4", folder_.path / "video"});
    }
    return all;
}

void Video::add(const Picture& picture) {
    if (picture.size != size_) {
        throw RenderError("the size of a video cannot change while it is filmed");
    }
    encoder_.feed(picture.rgb);
}

void Video::finish() {
    encoder_.finish();
    if (gif_) {
        Ffmpeg({"-i", folder_.path / "frames", "-i", folder_.path / "palette", "-lavfi",
                "paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle", "-f", "gif", folder_.path / "video"},
               folder_.path / "log")
            .finish();
    }
    std::ifstream encoded(folder_.path / "video", std::ios::binary);
    std::string block(std::size_t{1} << 16U, '\0');
    while (encoded.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0) {
        output_.write(std::string_view(block).substr(0, encoded.gcount()));
    }
    if (!encoded.eof()) {
        throw RenderError("ffmpeg made no video");
    }
    output_.finish();
}

}  // namespace spinneret::app
