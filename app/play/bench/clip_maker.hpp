// Films the last seconds of a game from its timeline, a little in each frame, while the game goes on.
#pragma once

#include <deque>

#include "play/local_session.hpp"
#include "render/renderer.hpp"

namespace spinneret::app {

class ClipMaker {
public:
    static constexpr std::uint32_t ticks = 10 * ticks_per_second;

    ClipMaker();
    /// An unfinished clip is thrown away.
    ~ClipMaker();
    ClipMaker(const ClipMaker&) = delete;
    ClipMaker& operator=(const ClipMaker&) = delete;

    /// Call it with each tick's view, for its camera.
    void observe(const View& view);

    // These two need the window's context, and throw `std::runtime_error`, after which there is no clip.
    void start(const LocalSession& session, const DrawOptions& options, bool orthographic,
               const std::filesystem::path& file);
    /// Films one more picture. Returns the file once it is whole.
    std::optional<std::filesystem::path> work();
    [[nodiscard]] bool is_working() const { return job_ != nullptr; }

private:
    struct Job;
    using Cameras = std::deque<std::pair<std::uint32_t, CameraView>>;  ///< By tick.

    Cameras cameras_;
    std::unique_ptr<Job> job_;
};

}  // namespace spinneret::app
