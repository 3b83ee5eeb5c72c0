#include "play/bench/clip_maker.hpp"

#include <algorithm>

#include "render/gl/objects.hpp"
#include "render/video.hpp"

namespace spinneret::app {
namespace {

constexpr Size size{960, 540};

}  // namespace

struct ClipMaker::Job {
    std::filesystem::path file;
    Video video;
    std::unique_ptr<Game> game;
    Timeline timeline;
    Cameras cameras;
    DrawOptions options;
    bool orthographic = false;
    std::uint32_t last = 0;
    Renderer renderer;
    gl::Canvas canvas;
    Viewer viewer;
    View view;

    void capture() {
        viewer.capture(*game, {.seat = options.seat, .web_rays = options.debug.web_rays}, view);
        if (!cameras.empty()) {
            view.camera =
                std::ranges::lower_bound(cameras.begin(), cameras.end() - 1, view.tick, {}, &Cameras::value_type::first)
                    ->second;
        }
        renderer.observe(view);
    }
};

ClipMaker::ClipMaker() = default;
ClipMaker::~ClipMaker() = default;

void ClipMaker::observe(const View& view) {
    while (!cameras_.empty() && cameras_.back().first >= view.tick) {
        cameras_.pop_back();
    }
    cameras_.emplace_back(view.tick, view.camera);
    if (cameras_.size() > Timeline::ticks_kept) {
        cameras_.pop_front();
    }
}

void ClipMaker::start(const LocalSession& session, const DrawOptions& options, bool orthographic,
                      const std::filesystem::path& file) {
    const std::uint32_t now = session.game().tick();
    // NOLINTNEXTLINE(modernize-make-unique): Clang 14 cannot make an aggregate with parentheses.
    job_.reset(new Job{file, {file, size}, session.twin(), session.timeline(), cameras_, options, orthographic, now});
    job_->timeline.seek(*job_->game, now - std::min(now, ticks));
    job_->capture();
}

std::optional<std::filesystem::path> ClipMaker::work() {
    std::unique_ptr<Job> job = std::move(job_);
    job->canvas.bind(size);
    job->renderer.draw(*job->game, job->view, camera_for(job->view.camera, 1, job->orthographic), size, job->options);
    const Picture picture = read_framebuffer(size);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    job->video.add(picture);
    if (job->game->tick() + job->video.ticks_per_picture() >= job->last) {
        job->video.finish();
        return job->file;
    }
    for (std::uint32_t tick = 0; tick < job->video.ticks_per_picture(); ++tick) {
        job->timeline.replay(*job->game);
        job->capture();
    }
    job_ = std::move(job);
    return std::nullopt;
}

}  // namespace spinneret::app
