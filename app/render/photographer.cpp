#include "render/photographer.hpp"

#include "render/gl/objects.hpp"
#include "render/gl/painter.hpp"
#include "render/matrices.hpp"
#include "render/sketch/shapes.hpp"
#include "render/sketch/subject.hpp"
#include "render/video.hpp"

namespace spinneret::app {

struct Photographer::State {
    GlContext context;
    gl::Canvas canvas;
    Renderer renderer;
    std::unique_ptr<Video> video;
    std::function<void(std::uint32_t)> progress;
    std::uint32_t ticks_filmed = 0;
};

Photographer::Photographer(const PhotoOptions& initial) : options(initial), state_(std::make_unique<State>()) {
    // A size that cannot be drawn is refused before a long run, and not after it.
    state_->canvas.bind(options.size);
}

Photographer::~Photographer() { state_->context.make_current(); }

void Photographer::observe(const Game& game, const View& view) {
    State& state = *state_;
    state.renderer.observe(view);
    if (state.video && state.ticks_filmed++ % state.video->ticks_per_picture() == 0) {
        state.video->add(picture(game, view));
        if (state.progress) {
            state.progress(state.ticks_filmed);
        }
    }
}

Picture Photographer::picture(const Game& game, const View& view) {
    state_->context.make_current();
    state_->canvas.bind(options.size);
    const Camera camera =
        camera_for(options.camera ? CameraView{*options.camera} : view.camera, 1, options.orthographic);
    state_->renderer.draw(game, view, camera, options.size, options.draw);
    return read_framebuffer(options.size);
}

void Photographer::write_picture(const Game& game, const View& view, const std::filesystem::path& file) {
    app::write_picture(picture(game, view), file);
}

void Photographer::start_video(const std::filesystem::path& file, std::function<void(std::uint32_t)> progress) {
    state_->video.reset();
    state_->video = std::make_unique<Video>(file, options.size);
    state_->progress = std::move(progress);
    state_->ticks_filmed = 0;
}

void Photographer::finish_video() {
    if (const std::unique_ptr<Video> video = std::move(state_->video)) {
        video->finish();
    }
}

Picture picture_of(std::span<const Entity> entities, Size size) {
    Box bounds = entities.empty() ? box_around({}, 1) : empty_box;
    for (const Entity& entity : entities) {
        bounds = grown(bounds, transformed(entity.geometry->bounds, entity.pose));
    }
    const GlContext context;
    gl::Canvas canvas;
    canvas.bind(size);
    DrawList list;
    list.begin({pose_showing(padded(bounds, 0.05f * length(half_size(bounds))), {-0.6f, -0.55f, -1})}, size);
    Poser poser;
    for (const Entity& entity : entities) {
        if (entity.rig) {
            std::vector<Pose> limbs;
            for (const LimbDef& limb : entity.rig->limbs) {
                limbs.push_back(entity.pose * limb.rest);
            }
            add_character(entity, poser.pose_nodes(*entity.rig, {}, limbs), look_of(entity), list);
        } else {
            add_solids(entity, entity.pose, look_of(entity), list.solids);
        }
        add_colliders(entity, entity.pose, list);
        add_snap_points(entity, entity.pose, list);
    }
    // A floor to take the shadow, whose grid gives the scale.
    const float radius = std::max(length(half_size(bounds)), 0.01f);
    const Vec3 under{center(bounds).x, bounds.min.y - 0.002f * radius, center(bounds).z};
    Look floor{palette::steel};
    floor.grid = true;
    list.solids.push_back(
        rod(Shape::cylinder, under - up * (0.04f * radius), under, {2.6f * radius, 2.6f * radius}, floor));
    gl::Painter().paint(list, Quality::high, size);
    return read_framebuffer(size);
}

}  // namespace spinneret::app
