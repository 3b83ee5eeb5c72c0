#include "play/bench/placing.hpp"

#include <algorithm>

namespace spinneret::app {
namespace {

constexpr Vec3 up{0, 1, 0};
constexpr float elbow_room = 1.2f, drop = 0.05f, deepest_floor = 3;  // m.
constexpr float highest_floor = 0.8f;  // m below the chest: a slope will do, and the top of a crate will not.

struct AllBut final : Filter {
    PartId part;
    explicit AllBut(PartId left_out) : part(left_out) {}
    [[nodiscard]] bool accepts(PartId other) const override { return other != part; }
};

// Lowers a ball that is as wide as the thing. Whatever it passes on the way down, the thing clears too.
std::optional<Vec3> floor_for(const Queries& queries, const Filter& filter, Vec3 chest, Vec3 move, float radius) {
    const float way = length(move);
    if (queries.cast_sphere({chest, move / way, way + radius}, 0.2f, filter)) {
        return std::nullopt;
    }
    const Vec3 start = chest + move + up * radius;
    const Hit hit = queries.cast_sphere({start, -up, deepest_floor}, radius, filter);
    if (!hit || hit.distance <= 0 || hit.normal.y < 0.8f || hit.point.y > chest.y - highest_floor) {
        return std::nullopt;
    }
    return Vec3{start.x, hit.point.y + drop, start.z};
}

}  // namespace

Box bounds_of(std::span<const Entity> entities) {
    const Vec3 first = entities.front().pose * entities.front().geometry->bounds.min;
    Box all{first, first};
    for (const Entity& entity : entities) {
        const Box& own = entity.geometry->bounds;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const Vec3 at = entity.pose * Vec3{(corner & 1U) != 0 ? own.max.x : own.min.x,
                                               (corner & 2U) != 0 ? own.max.y : own.min.y,
                                               (corner & 4U) != 0 ? own.max.z : own.min.z};
            all.min = {std::min(all.min.x, at.x), std::min(all.min.y, at.y), std::min(all.min.z, at.z)};
            all.max = {std::max(all.max.x, at.x), std::max(all.max.y, at.y), std::max(all.max.z, at.z)};
        }
    }
    return all;
}

std::optional<Vec3> offset_to_room(const Session& session, const Box& bounds) {
    const Game& game = session.game();
    const PlayerStatus player = game.mechanics().player(session.player());
    const auto entity = game.entity_of(player.controlling);
    if (!entity) {
        return std::nullopt;
    }
    const Vec3 chest = game.entity(*entity).pose.position + up * game.mechanics().tuning().character.chest_height;
    const Vec3 half = (bounds.max - bounds.min) / 2;
    const Vec3 foot = bounds.min + Vec3{half.x, 0, half.z};
    const float radius = std::max(length({half.x, 0, half.z}), 0.1f);
    for (const float further : {0.0f, 1.5f, 3.0f}) {
        for (const float turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
            const Vec3 move =
                rotation_about(up, turn) * normalized(player.heading, {1, 0, 0}) * (elbow_room + radius + further);
            if (const auto floor = floor_for(game.queries(), AllBut(player.controlling), chest, move, radius)) {
                return *floor - foot;
            }
        }
    }
    return std::nullopt;
}

}  // namespace spinneret::app
