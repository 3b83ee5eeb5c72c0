#include "game/obstacle.hpp"

#include <algorithm>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

std::optional<Obstacle> as_obstacle(const Hit& hit) {
    return hit ? std::optional(Obstacle{hit.part, hit.point}) : std::nullopt;
}

/// What lies deepest in the place that the combine would fill, or else what is between the two.
std::optional<Obstacle> in_the_way_of(const Game& game, const Ghost& ghost) {
    const Mechanics& mechanics = game.mechanics();
    const Bodies& bodies = game.bodies();
    const Pose now = game.queries().pose(ghost.moving).value_or(ghost.pose);
    Box place = empty_box;
    for (PartId part = mechanics.cluster(ghost.moving); part; part = mechanics.next_in_cluster(part)) {
        const Pose pose = ghost.pose * inverse(now) * game.queries().pose(part).value_or(now);
        place = grown(place, transformed(bodies.bounds(part), pose));
    }
    const FilterBy others([&](PartId id) { return mechanics.contraption(id) != mechanics.contraption(ghost.moving); });
    std::array<PartId, 64> room{};
    const std::span<PartId> near = std::span(room).first(bodies.parts_in(place, others, room));
    std::ranges::sort(near);
    std::optional<Obstacle> deepest;
    float most = 0.005f;
    for (const PartId part : near) {
        if (const float depth =
                bodies.overlap(ghost.moving, ghost.pose, FilterBy([&](PartId id) { return id == part; }));
            depth > most) {
            most = depth;
            const Pose pose = game.queries().pose(part).value_or(Pose{});
            deepest = {part, between_boxes(bodies.bounds(ghost.moving), ghost.pose, bodies.bounds(part), pose)};
        }
    }
    const FilterBy between([&](PartId id) { return others.accepts(id) && id != ghost.staying; });
    const Hit wall = game.queries().cast_ray(ray_between(ghost.from, ghost.to), between);
    return deepest ? deepest
                   : as_obstacle(wall ? wall : bodies.sweep(ghost.moving, now, ghost.to - ghost.from, between));
}

}  // namespace

std::optional<Obstacle> obstacle_of(const Game& game, const Event& event) {
    if (!event.player || (event.reason != Reason::blocked && event.reason != Reason::out_of_sight)) {
        return std::nullopt;
    }
    const Mechanics& mechanics = game.mechanics();
    const PlayerStatus player = mechanics.player(event.player);
    if (event.reason == Reason::blocked && player.hold) {
        const std::optional<Ghost> ghost =
            mechanics.nearest_pair(player.body, mechanics.tuning_of(player.body).weave.snap_distance);
        return ghost ? in_the_way_of(game, *ghost) : std::nullopt;
    }
    const std::optional<Pose> target = game.queries().pose(event.part);
    const PartId whole = mechanics.contraption(event.part);
    const FilterBy others([&](PartId id) {
        return !game.definition(game.entity_of(id).value_or(0)).rig && id != event.part && id != player.carrying &&
               (!whole || mechanics.contraption(id) != whole);
    });
    const Ray sight = target && event.reason == Reason::out_of_sight
                          ? ray_between(player.chest, *target * center(game.bodies().bounds(event.part)))
                          : Ray{player.chest, player.heading, 2};
    return as_obstacle(game.queries().cast_ray(sight, others));
}

}  // namespace spinneret
