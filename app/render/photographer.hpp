// Pictures and videos of a game, with no window.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "render/picture.hpp"
#include "render/renderer.hpp"

namespace spinneret::app {

struct PhotoOptions {
    Size size;
    std::optional<CameraPose> camera;  ///< Stands still here, instead of following the view's.
    bool orthographic = false;
    DrawOptions draw;
};

/// Owns an offscreen context. Calls throw `RenderError`, or `InputError` for a file that cannot be written.
class Photographer {
public:
    explicit Photographer(const PhotoOptions& initial = {});
    /// An unfinished video is thrown away.
    ~Photographer();
    Photographer(const Photographer&) = delete;
    Photographer& operator=(const Photographer&) = delete;

    /// May be changed between pictures, except for the size of a running video.
    PhotoOptions options;

    /// Call it with each tick's view. It draws only for a running video. Sheets are needed only in views that are
    /// drawn.
    void observe(const Game& game, const View& view);

    Picture picture(const Game& game, const View& view);
    void write_picture(const Game& game, const View& view, const std::filesystem::path& file);

    /// From now on `observe` films, through ffmpeg, into a .gif or an .mp4 file. `progress` is told the number of
    /// ticks that have been observed since, whenever one of them has been filmed.
    void start_video(const std::filesystem::path& file, std::function<void(std::uint32_t)> progress = {});
    /// Only now is the file replaced.
    void finish_video();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// For `inspect --screenshot`: the entities at rest and from close by, with their colliders and snap points.
Picture picture_of(std::span<const Entity> entities, Size size = {});

}  // namespace spinneret::app
