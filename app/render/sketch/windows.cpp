#include "render/sketch/windows.hpp"

#include "base/geometry.hpp"

namespace spinneret::app {
namespace {

constexpr float fade_seconds = 0.2f;

bool is_hidden(const Subject& subject, Vec3 point, bool by_props, const DrawList& list) {
    const FilterBy walls([&](PartId part) {
        const std::optional<std::size_t> entity = subject.entity_of(part);
        return entity && look_of(subject.game.definition(*entity)).wall &&
               (by_props || subject.game.definition(*entity).role != Role::weaveable);
    });
    // From the camera's side, since rays pass through the backs of faces.
    const Vec3 to_eye = list.strokes.toward_eye(point);
    const float range = distance(point, list.camera.pose.position);
    return static_cast<bool>(subject.game.queries().cast_ray({point + to_eye * range, -to_eye, range - 0.1f}, walls));
}

}  // namespace

void Windows::add(const Subject& subject, const PlayerView& player, DrawList& list) {
    const std::optional<std::size_t> character = subject.entity_of(player.controlling);
    if (!character || list.camera.near_player) {
        return;
    }
    // The camera can turn while the game is paused, so a frame always counts for something.
    const float step = last_time_ ? std::max(std::abs(subject.time - *last_time_), 0.004f) / fade_seconds : 1;
    last_time_ = subject.time;
    const auto ease = [&](Window& window, bool open) {
        window.strength = std::clamp(window.strength + (open ? step : -step), 0.0f, 1.0f);
        if (window.strength > 0) {
            list.windows.push_back(window);
            list.windows.back().strength = eased(window.strength);
        }
    };
    auto& [on_player, on_held, roof] = windows_;
    const Vec3 feet = subject.view.entities[*character].pose.position;
    const Vec3 chest = feet + up * (0.65f * subject.game.definition(*character).height);
    on_player = {chest, feet.y, on_player.strength};
    // A prop has to hide the chest, and a wall only the knees.
    ease(on_player, is_hidden(subject, chest, true, list) || is_hidden(subject, lerp(feet, chest, 0.4f), false, list));

    if (player.hold) {
        on_held = {player.hold->center, player.landing ? player.landing.point.y : feet.y, on_held.strength};
    }
    ease(on_held, player.hold && is_hidden(subject, on_held.center, false, list));

    const std::optional<float> ceiling = subject.view.camera.ceiling;
    roof = {chest, ceiling ? *ceiling - 0.45f : roof.floor, roof.strength, roof_window_radius, 2 * roof_window_radius};
    ease(roof, ceiling.has_value());
}

}  // namespace spinneret::app
