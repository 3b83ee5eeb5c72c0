#include "game/make_room.hpp"

#include "game/instances.hpp"

namespace spinneret {
namespace {

/// What only rests on something lies less deep in it than this, m.
constexpr float resting = 0.03f;

template <class Test>
bool any_part(const GameState& game, const Instance& instance, Test test) {
    for (std::uint32_t i = 0; i < part_count(game.entity(instance)); ++i) {
        if (test(PartId{instance.part.value + i})) {
            return true;
        }
    }
    return false;
}

bool lies_in(const GameState& game, const Instance& instance, Vec3 offset, const Filter& others) {
    return any_part(game, instance, [&](PartId part) {
        const Pose pose = game.pose(part);
        return game.simulation->bodies().overlap(part, {pose.position + offset, pose.rotation}, others) > resting;
    });
}

/// The shortest move, upward or level, to a free place that no other scenery hides.
std::optional<Vec3> way_out(GameState& game, const Instance& instance, PartId newcomer) {
    constexpr float step = 0.25f;
    constexpr int most_steps = 60;
    const FilterBy others([&](PartId id) { return game.instance_of(id) != &instance; });
    const FilterBy walls(
        [&](PartId id) { return id != newcomer && game.entity(*game.instance_of(id)).role == Role::terrain; });
    const Vec3 middle = game.pose(instance.part) * center(game.simulation->bodies().bounds(instance.part));
    for (int i = 1; i <= most_steps; ++i) {
        for (const Vec3 way : {up, unit_axes[0], -unit_axes[0], unit_axes[2], -unit_axes[2]}) {
            const Ray ray{middle, way, step * static_cast<float>(i)};
            if (!lies_in(game, instance, way * ray.length, others) &&
                !game.simulation->queries().cast_ray(ray, walls)) {
                return way * ray.length;
            }
        }
    }
    return std::nullopt;
}

void move_out(GameState& game, Instance& instance, const Instance& newcomer) {
    const Entity& entity = game.entity(instance);
    const bool character = is_character(entity.role);
    const bool anchored = !character && game.simulation->bodies().body(instance.part).mass == 0;
    const auto index = static_cast<std::uint32_t>(&instance - game.instances.begin());
    if (const std::optional<Vec3> way = anchored ? std::nullopt : way_out(game, instance, newcomer.part)) {
        const bool stands = character && !instance.ragdoll;
        const Vec3 from = stands ? game.simulation->character(instance.part).feet : game.pose(instance.part).position;
        apply(game, {Action::Kind::teleport, index, from + *way});
    } else {
        apply(game, {Action::Kind::reset, index});
    }
}

}  // namespace

void make_room_for(GameState& game, const Instance& newcomer) {
    const Bodies& bodies = game.simulation->bodies();
    if (!newcomer.exists || !game.definitions[newcomer.definition].shape || bodies.body(newcomer.part).mass > 0) {
        return;
    }
    const FilterBy movable([&](PartId id) {
        const Entity& entity = game.entity(*game.instance_of(id));
        const bool prop = entity.role == Role::weaveable || entity.role == Role::collectible;
        return id != newcomer.part && (is_character(entity.role) || (prop && !entity.fixed));
    });
    const FilterBy only_it([&](PartId id) { return id == newcomer.part; });
    const Box place = transformed(bodies.bounds(newcomer.part), game.pose(newcomer.part));
    std::vector<PartId> near(game.found.begin(), game.found.begin() + bodies.parts_in(place, movable, game.found));
    std::ranges::sort(near);
    for (const PartId part : near) {
        if (Instance& instance = *game.instance_of(part); instance.exists && lies_in(game, instance, {}, only_it)) {
            move_out(game, instance, newcomer);
        }
    }
}

void slip_out(GameState& game, const Instance& instance, Vec3 wish) {
    // A character keeps further than `pinching` from what it walks into.
    constexpr float pinching = 0.0195f, probe = 0.1f, above_ground = 0.05f;
    const Pose from{game.pose(instance.part).position + up * above_ground};
    const auto sweep = [&](Vec3 move) { return game.simulation->bodies().sweep(instance.part, from, move, {}); };
    for (const Vec3 side : {unit_axes[0], -unit_axes[0], unit_axes[2], -unit_axes[2]}) {
        const Hit one = sweep(side * (2 * pinching));
        const Hit other = one ? sweep(normalized(level(one.normal)) * (2 * pinching)) : Hit{};
        if (!other || one.distance + other.distance > 2 * pinching) {
            continue;
        }
        for (const Vec3 normal : {one.normal, other.normal}) {
            const Vec3 along = without(wish, normalized(level(normal)));
            if (length(along) > length(wish) / 2 && !sweep(normalized(along) * probe)) {
                const Vec3 feet = game.simulation->character(instance.part).feet;
                game.simulation->place_character(instance.part, feet + capped(along * tick_seconds, probe));
                return;
            }
        }
    }
}

void free_players(GameState& game) {
    const FilterBy unyielding([&](PartId id) {
        const Role role = game.entity(*game.instance_of(id)).role;
        return role != Role::terrain && !is_character(role) && game.simulation->bodies().body(id).mass == 0;
    });
    const auto free = [&](Instance& instance) {
        if (const std::optional<Vec3> way =
                lies_in(game, instance, {}, unyielding) ? way_out(game, instance, {}) : std::nullopt) {
            game.mechanics->teleported(instance.part);
            stand_at(game, instance, game.simulation->character(instance.part).feet + *way);
        }
    };
    game.for_role(Role::player, free);
    game.for_role(Role::familiar, free);
}

}  // namespace spinneret
