#include "render/renderer.hpp"

#include "render/gl/painter.hpp"
#include "render/matrices.hpp"
#include "render/sketch/effects.hpp"
#include "render/sketch/skinned_web.hpp"
#include "render/sketch/webs.hpp"

namespace spinneret::app {
namespace {

constexpr float wall_fade_seconds = 0.2f;

/// At low quality a large window is drawn smaller, and stretched.
Size affordable(Size size, Quality quality) {
    constexpr float most_pixels = 1600 * 900;
    const auto width = static_cast<float>(size.width), height = static_cast<float>(size.height);
    const float scale = quality == Quality::low ? std::min(std::sqrt(most_pixels / (width * height)), 1.0f) : 1;
    return {static_cast<int>(std::ceil(width * scale)), static_cast<int>(std::ceil(height * scale))};
}

/// Whether a wall is in the way of the character's chest or knees. A prop has to hide the chest.
bool is_hidden(const Subject& subject, Vec3 feet, Vec3 chest, const DrawList& list) {
    const auto blocked = [&](Vec3 point, bool by_props) {
        const FilterBy walls([&](PartId part) {
            const std::optional<std::size_t> entity = subject.entity_of(part);
            return entity && look_of(subject.game.definition(*entity)).wall &&
                   (by_props || subject.game.definition(*entity).role != Role::weaveable);
        });
        // From the camera's side, since rays pass through the backs of faces.
        const Vec3 to_eye = list.strokes.toward_eye(point);
        const float range = distance(point, list.camera.pose.position);
        return static_cast<bool>(
            subject.game.queries().cast_ray({point + to_eye * range, -to_eye, range - 0.1f}, walls));
    };
    return blocked(chest, true) || blocked(lerp(feet, chest, 0.4f), false);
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
    float wall_fade = 0;
    std::optional<float> last_time;

    void fade_walls(const Subject& subject, const PlayerView& player) {
        const std::optional<std::size_t> character = subject.entity_of(player.controlling);
        if (!character || list.camera.near_player) {
            return;
        }
        const Vec3 feet = subject.view.entities[*character].pose.position;
        const Vec3 chest = feet + up * (0.65f * subject.game.definition(*character).height);
        // The camera can turn while the game is paused, so a frame always counts for something.
        const float seconds = last_time ? std::max(std::abs(subject.time - *last_time), 0.004f) : wall_fade_seconds;
        const float step = seconds / wall_fade_seconds;
        wall_fade = std::clamp(wall_fade + (is_hidden(subject, feet, chest, list) ? step : -step), 0.0f, 1.0f);
        list.window = {chest, feet.y, eased(wall_fade)};
    }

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
            fade_walls(subject, player);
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
    state_->last_time.reset();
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
    state.glows.assign(subject.entity_count(), 0);
    state.effects.add(subject, state.glows, state.list);
    add_entities(subject, state.glows, state.poser, state.list);
    add_joints(subject, state.list);
    add_lines(subject, state.list);
    state.add_webs(subject);
    state.add_players(subject);
    add_debug_views(subject, state.list);
    state.painter.paint(state.list, options.quality, size);
    state.last_time = subject.time;
}

}  // namespace spinneret::app
