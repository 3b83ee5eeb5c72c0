#include "render/renderer.hpp"

#include "render/gl/painter.hpp"
#include "render/sketch/effects.hpp"
#include "render/sketch/skinned_web.hpp"
#include "render/sketch/webs.hpp"
#include "render/sketch/windows.hpp"

namespace spinneret::app {
namespace {

/// At low quality a large window is drawn smaller, and stretched.
Size affordable(Size size, Quality quality) {
    constexpr float most_pixels = 1600 * 900;
    const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
    const float scale = quality == Quality::low ? std::min(std::sqrt(most_pixels / (width * height)), 1.0f) : 1;
    return {static_cast<int>(std::ceil(width * scale)), static_cast<int>(std::ceil(height * scale))};
}

}  // namespace

struct Renderer::State {
    gl::Painter painter;
    DrawList list;
    Effects effects;
    SkinnedWebs skinned_webs;
    ThreadedWebs threaded_webs;
    Poser poser;
    std::vector<float> glows;
    Windows windows;

    void add_players(const Subject& subject) {
        for (std::size_t seat = 0; seat < subject.view.players.size(); ++seat) {
            const PlayerView& player = subject.view.players[seat];
            if (!player.body) {
                continue;
            }
            add_weave_beam(subject, player, list);
            add_claw_arm(subject, player, list);
            if (seat != subject.options.seat || !subject.options.aids) {
                continue;
            }
            windows.add(subject, player, list);
            if (!player.takedown && player.claw == ClawPhase::idle) {
                add_weave_aids(subject, player, list);
                add_claw_marker(subject, player, list);
                add_line_marker(subject, player, list);
            }
        }
    }

    void add_webs(const Subject& subject) {
        if (subject.options.skinned_webs) {
            for (const WebView& web : subject.view.webs) {
                skinned_webs.add(web, list);
            }
        } else {
            threaded_webs.add(subject, list);
        }
        for (const std::vector<Pose>& strand : subject.view.strands) {
            add_strand(strand, list);
        }
    }
};

Renderer::Renderer() : state_(std::make_unique<State>()) {}

Renderer::~Renderer() = default;

void Renderer::observe(const View& view) { state_->effects.observe(view); }

void Renderer::reset() {
    state_->effects.clear();
    state_->threaded_webs.clear();
    state_->windows.clear();
    state_->painter.drop_unused();
}

void Renderer::draw(const Game& game, const View& view, const Camera& camera, Size size, const DrawOptions& options,
                    float lag) {
    // A minimized window has no pixels.
    if (size.width < 1 || size.height < 1) {
        return;
    }
    State& state = *state_;
    const Subject subject{game, view, options, (static_cast<float>(view.tick) - lag) * tick_seconds};
    state.list.begin(camera, affordable(size, options.quality));
    state.list.sky = game.scene().sky;
    state.list.lamps = game.scene().lights;
    state.glows.assign(subject.entity_count(), 0);
    state.effects.add(subject, state.glows, state.list);
    add_entities(subject, state.glows, state.poser, state.list);
    add_joints(subject, state.list);
    add_lines(subject, state.list);
    state.add_webs(subject);
    state.add_players(subject);
    add_debug_views(subject, state.list);
    state.painter.paint(state.list, options.quality, size);
}

}  // namespace spinneret::app
