#include "mechanics/takedown/moves.hpp"

#include <tuple>

namespace spinneret {
namespace {

Hit cast_at_scenery(const Context& context, const Ray& ray) {
    return context.queries.cast_ray(
        ray, context.only([&](PartId id) { return !context.is_character(id) && !context.dynamic(id); }));
}

/// How far it is to the nearer side, from between the two, up to `most`.
float room_beside(const Context& context, Vec3 attacker_feet, const CharacterState& victim, float most) {
    const Vec3 middle = level(lerp(attacker_feet, victim.feet, 0.5f)) +
                        up * (std::max(attacker_feet.y, victim.feet.y) + victim.height / 2);
    const Vec3 aside = normalized(cross(up, victim.feet - attacker_feet), unit_axes[0]);
    for (const Vec3 way : {aside, -aside}) {
        const Hit wall = cast_at_scenery(context, {middle, way, most});
        most = wall ? wall.distance : most;
    }
    return most;
}

}  // namespace

std::optional<Hang> find_hang(const Context& context, Vec3 attacker_feet, const CharacterState& victim) {
    constexpr float highest_roof = 8, shortest_thread = 0.4f, from_the_face = 0.22f, below_the_edge = 0.05f;
    const Vec3 lifted = victim.feet + up * (1.05f * victim.height);
    if (const Hit roof = cast_at_scenery(context, {victim.chest, up, highest_roof});
        roof && roof.point.y > lifted.y + shortest_thread) {
        return Hang{roof, lifted};
    }
    const Vec3 edge = attacker_feet - up * below_the_edge;
    Hit face = cast_at_scenery(context, ray_between(level(victim.feet) + up * edge.y, edge));
    if (!face || face.distance == 0 || std::abs(face.normal.y) > 0.5f || edge.y < victim.feet.y + victim.height / 2) {
        return std::nullopt;
    }
    return Hang{face, face.point + face.normal * from_the_face};
}

std::uint32_t choose_move(const Context& context, std::span<const TakedownMove> moves, Vec3 attacker_feet,
                          const CharacterState& victim) {
    const float rise = victim.feet.y - attacker_feet.y;
    const float most = std::ranges::max(moves, {}, &TakedownMove::room).room;
    const float room = most > 0 ? room_beside(context, attacker_feet, victim, most) : 0;
    const auto misfit = [&](const TakedownMove& move) {
        const bool impossible = move.finish == TakedownFinish::hoisted && !find_hang(context, attacker_feet, victim);
        const float miss =
            std::max({move.least_rise - rise, rise - move.most_rise, 0.0f}) + std::max(move.room - room, 0.0f);
        return std::tuple(impossible, miss, -move.room, move.most_rise - move.least_rise);
    };
    return static_cast<std::uint32_t>(std::ranges::min_element(moves, {}, misfit) - moves.begin());
}

TakedownMove timed(TakedownMove move, const TakedownTuning& tuning) {
    if (move.duration == 0) {
        move.sync_time = tuning.sync_time;
        move.release_time = tuning.release_time;
        move.duration = tuning.duration;
    }
    return move;
}

}  // namespace spinneret
