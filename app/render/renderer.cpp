#include "render/renderer.hpp"

#include "render/gl/painter.hpp"
#include "render/matrices.hpp"
#include "render/sketch/effects.hpp"
#include "render/sketch/skinned_web.hpp"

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
bool is_hidden(const Stage& stage, Vec3 feet, Vec3 chest, const DrawList& list) {
    const auto blocked = [&](Vec3 point, bool by_props) {
        const FilterBy walls([&](PartId part) {
            const std::optional<std::size_t> entity = stage.entity_of(part);
            return entity && look_of(stage.game.definition(*entity)).wall &&
                   (by_props || stage.game.definition(*entity).role != Role::weaveable);
        });
        // From the camera's side, since rays pass through the backs of faces.
        const Vec3 to_eye = list.strokes.toward_eye(point);
        const float range = distance(point, list.camera.pose.position);
        return static_cast<bool>(stage.game.queries().cast_ray({point + to_eye * range, -to_eye, range - 0.1f}, walls));
    };
    return blocked(chest, true) || blocked(lerp(feet, chest, 0.4f), false);
}

}  // namespace

struct Renderer::State {
    gl::Painter painter;
    DrawList list;
    Effects effects;
    SkinnedWebs skinned_webs;
    Poser poser;
    std::vector<float> glows;
    float wall_fade = 0;
    std::optional<float> last_time;

    void fade_walls(const Stage& stage, const PlayerView& player) {
        const std::optional<std::size_t> character = stage.entity_of(player.controlling);
        if (!character) {
            return;
        }
        const Vec3 feet = stage.view.entities[*character].pose.position;
        const Vec3 chest = feet + up * (0.65f * stage.game.definition(*character).height);
        // The camera can turn while the game is paused, so a frame always counts for something.
        const float seconds = last_time ? std::max(std::abs(stage.time - *last_time), 0.004f) : wall_fade_seconds;
        const float step = seconds / wall_fade_seconds;
        wall_fade = std::clamp(wall_fade + (is_hidden(stage, feet, chest, list) ? step : -step), 0.0f, 1.0f);
        list.window = {chest, feet.y, eased(wall_fade)};
    }

    void add_players(const Stage& stage) {
        for (std::size_t seat = 0; seat < stage.view.players.size(); ++seat) {
            const PlayerView& player = stage.view.players[seat];
            if (!player.body) {
                continue;
            }
            add_weave_beam(stage, player, list);
            add_claw_arm(stage, player, list);
            if (seat != stage.options.seat || !stage.options.aids) {
                continue;
            }
            fade_walls(stage, player);
            if (!player.takedown && player.claw == ClawPhase::idle) {
                add_weave_aids(stage, player, list);
                add_claw_marker(stage, player, list);
            }
        }
    }

    void add_webs(const Stage& stage) {
        for (const WebView& web : stage.view.webs) {
            if (stage.options.skinned_webs) {
                skinned_webs.add(web, list);
            } else {
                add_web(web, list);
            }
        }
        for (const std::vector<Pose>& strand : stage.view.strands) {
            add_strand(strand, list);
        }
    }
};

Renderer::Renderer() : state_(std::make_unique<State>()) {}

Renderer::~Renderer() = default;

void Renderer::observe(const View& view) { state_->effects.observe(view); }

void Renderer::reset() {
    state_->effects.clear();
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
    const Stage stage{game, view, options, (static_cast<float>(view.tick) - lag) * tick_seconds};
    state.list.begin(camera, affordable(size, options.quality));
    state.glows.assign(stage.entity_count(), 0);
    state.effects.add(stage, state.glows, state.list);
    add_entities(stage, state.glows, state.poser, state.list);
    state.add_webs(stage);
    state.add_players(stage);
    add_debug_views(stage, state.list);
    state.painter.paint(state.list, options.quality, size);
    state.last_time = stage.time;
}

}  // namespace spinneret::app
