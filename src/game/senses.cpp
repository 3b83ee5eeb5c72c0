#include "game/senses.hpp"

namespace spinneret {
namespace {

/// How steeply a guard looks up or down, as a rise over the run. What is higher is a safe ledge.
constexpr float steepest_sight = 0.45f;
/// It notices a player this near from any side, m.
constexpr float touch_distance = 0.85f;
/// The speed that a prop must lose in one step to be heard, m/s. That is a drop of half a metre.
constexpr float crash_speed = 3;

Vec3 feet_of(const GameState& game, const Instance& character) {
    return game.simulation->character(character.part).feet;
}

}  // namespace

bool is_on_duty(const GameState& game, const Instance& guard) {
    const CharacterControl control = game.mechanics->control(guard.part);
    return guard.exists && !guard.ragdoll && !control.locked && !control.driven && control.getting_up == 0;
}

bool can_see(GameState& game, const Instance& guard, Vec3 point, bool all_round) {
    const Entity& entity = game.entity(guard);
    const Vec3 eyes = feet_of(game, guard) + up * (0.9f * entity.height), way = point - eyes;
    const bool in_cone = degrees_between(level(way), guard.facing) <= entity.senses.sight_angle / 2 &&
                         way.y <= steepest_sight * length(level(way)) + 0.3f;
    const FilterBy opaque([&](PartId id) {
        const Role role = game.entity(*game.instance_of(id)).role;
        return !is_character(role) && role != Role::collectible;
    });
    return length(way) <= entity.senses.sight && (in_cone || all_round) &&
           !game.simulation->queries().cast_ray(ray_between(eyes, point), opaque);
}

Instance* player_seen_by(GameState& game, const Instance& guard, bool all_round) {
    Instance* nearest = nullptr;
    float least = endless;
    game.for_role(Role::player, [&](Instance& player) {
        const Vec3 feet = feet_of(game, player);
        const float away = distance(feet, feet_of(game, guard));
        const Vec3 chest = feet + up * (0.7f * game.entity(player).height);
        if (!player.active && away < least && can_see(game, guard, chest, all_round || away < touch_distance)) {
            nearest = &player;
            least = away;
        }
    });
    return nearest;
}

void note_flying_props(GameState& game) {
    game.flying.clear();
    const auto listens = [&](const Watch& watch) {
        return game.entity(*game.instance_of(watch.guard)).senses.hearing > 0;
    };
    if (std::ranges::none_of(game.watches, listens)) {
        return;
    }
    game.flying.reserve(game.instances.capacity());
    for (const Instance& instance : game.instances) {
        const Role role = game.entity(instance).role;
        if (instance.exists && (role == Role::weaveable || role == Role::collectible)) {
            if (const Vec3 velocity = game.simulation->bodies().body(instance.part).velocity;
                length(velocity) > crash_speed) {
                game.flying.emplace_back(instance.part, velocity);
            }
        }
    }
}

std::optional<Vec3> crash_heard_by(GameState& game, const Instance& guard) {
    std::optional<Vec3> nearest;
    float range = game.entity(guard).senses.hearing;
    for (const auto& [part, before] : game.flying) {
        const Vec3 after = game.simulation->bodies().body(part).velocity, at = game.pose(part).position;
        if (distance(before, after) > crash_speed && length(after) < length(before) &&
            distance(at, feet_of(game, guard)) < range) {
            range = distance(at, feet_of(game, guard));
            nearest = at;
        }
    }
    return nearest;
}

}  // namespace spinneret
