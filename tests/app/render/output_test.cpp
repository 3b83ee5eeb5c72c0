// Picture and video files.
#include <stb_image.h>

#include "app/render/studio.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "render/ffmpeg.hpp"
#include "support/files.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

template <class Error, class Action>
std::string complaint(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

/// Sets an environment variable for as long as it lives.
class Setting {
public:
    Setting(const char* name, const std::string& value) : name_(name) {
        if (const char* old = std::getenv(name)) {
            old_ = old;
        }
        setenv(name, value.c_str(), 1);
    }
    ~Setting() {
        if (old_) {
            setenv(name_, old_->c_str(), 1);
        } else {
            unsetenv(name_);
        }
    }

private:
    const char* name_;
    std::optional<std::string> old_;
};

class Output : public testing::Test {
protected:
    bool has_ffmpeg() {
        return complaint<RenderError>([this] { Ffmpeg({"-version"}, scratch.path("log")).finish(); }).empty();
    }

    /// Films half a second into a file, and counts the pictures that ffmpeg reads back from it.
    std::uintmax_t film(const std::string& name, Size decoded) {
        std::uint32_t reported = 0;
        studio.photographer.start_video(scratch.path(name), [&reported](std::uint32_t ticks) { reported = ticks; });
        studio.play(30, {});
        EXPECT_FALSE(fs::exists(scratch.path(name)));
        studio.photographer.finish_video();
        EXPECT_GE(reported, 28U);
        fs::rename(scratch.path(name), scratch.path("filmed"));
        Ffmpeg({"-i", scratch.path("filmed"), "-pix_fmt", "gray", "-f", "rawvideo", scratch.path("raw")},
               scratch.path("log"))
            .finish();
        return fs::file_size(scratch.path("raw")) / (decoded.width * decoded.height);
    }

    test::Scratch scratch;
    Studio studio{floor_with(R"({"name": "ball", "role": "weaveable", "sphere": 0.5, "position": [0, 2, 0]})"),
                  {{6, 2, 6}, {}}};
};

TEST_F(Output, APngHoldsThePicture) {
    const Picture picture = studio.picture();
    write_picture(picture, scratch.write("shot.png", "older"));
    Size size;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load(scratch.path("shot.png").c_str(), &size.width, &size.height, &channels, 3), stbi_image_free);
    ASSERT_TRUE(pixels);
    ASSERT_EQ(size, picture.size);
    EXPECT_TRUE(std::equal(picture.rgb.begin(), picture.rgb.end(), pixels.get()));
    EXPECT_THROW(write_picture(picture, scratch.path("missing/shot.png")), InputError);
}

TEST_F(Output, APictureHasTheFormatThatItsNameSays) {
    const Picture picture = studio.picture();
    for (const auto& [name, start] :
         {std::pair("a.JPG", "\xFF\xD8"), {"a.webp", "RIFF"}, {"a.bmp", "BM"}, {"a", "\x89PNG"}}) {
        write_picture(picture, scratch.path(name));
        EXPECT_TRUE(read_file(scratch.path(name), 1 << 24).starts_with(start)) << name;
    }
}

TEST_F(Output, FilmsAtAnOddSizeAndUnderAnyName) {
    if (!has_ffmpeg()) {
        GTEST_SKIP() << "needs ffmpeg";
    }
    studio.photographer.options.size = {65, 49};
    EXPECT_EQ(film("-y it's 100%d; a:b.GIF", {65, 49}), 10U);
    EXPECT_EQ(film("clip $HOME.mp4", {66, 50}), 15U);
}

TEST_F(Output, SaysWhyItCannotFilmAndKeepsTheOldFile) {
    const fs::path file = scratch.write("clip.gif", "older");
    EXPECT_THROW(studio.photographer.start_video(scratch.path("clip.avi")), InputError);

    const Setting path("PATH", scratch.path("").string());
    const auto attempt = [&] {
        studio.photographer.start_video(file);
        studio.play(12, {});
        studio.photographer.finish_video();
    };
    EXPECT_NE(complaint<RenderError>(attempt).find("install ffmpeg"), std::string::npos);
    fs::permissions(scratch.write("ffmpeg", "#!/bin/sh\necho no such encoder >&2\nexit 1\n"), fs::perms::owner_all);
    EXPECT_EQ(complaint<RenderError>(attempt), "ffmpeg failed: no such encoder");
    EXPECT_EQ(fs::file_size(file), 5U);
}

TEST(Photographer, SaysWhyItCannotDraw) {
    EXPECT_NE(complaint<RenderError>([] { Photographer(PhotoOptions{{0, 100}}); }).find("0 by 100"), std::string::npos);
    const Setting driver("SDL_VIDEODRIVER", "dummy");
    EXPECT_NE(complaint<RenderError>([] { Photographer(); }).find("no OpenGL 3.3"), std::string::npos);
}

}  // namespace
}  // namespace spinneret::app
