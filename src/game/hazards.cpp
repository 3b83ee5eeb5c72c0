#include "game/hazards.hpp"

#include "game/instances.hpp"

namespace spinneret {
namespace {

/// What starts in it is left alone, or it would be returned for ever.
void return_from(GameState& game, const Instance& hazard) {
    // A flat one lies on the ground, and things that rest there must count.
    constexpr float margin = 0.05f;
    const Box zone = padded(game.entity(hazard).geometry->bounds, margin);
    const auto holds = [&](Vec3 point) { return is_in_zone(zone, hazard.home, point); };
    const auto reaches = [&](Vec3 low, Vec3 high) {
        return holds(nearest_in({low, high}, hazard.home * center(zone)));
    };
    for (const Role role : {Role::player, Role::familiar}) {
        game.for_role(role, [&](Instance& character) {
            const auto stands_in_it = [&](Vec3 feet) {
                return holds(feet) || reaches(feet, feet + up * game.entity(character).height);
            };
            if (stands_in_it(game.simulation->character(character.part).feet) && !stands_in_it(character.respawn)) {
                send_back(game, character);
            }
        });
    }
    const FilterBy caught([&](PartId id) {
        const Instance& prop = *game.instance_of(id);
        const auto lies_in_it = [&](const Pose& pose) {
            const Box box = transformed(game.entity(prop).geometry->bounds, pose);
            const Vec3 below = level(center(box));
            return reaches(below + up * box.min.y, below + up * box.max.y);
        };
        return !is_lively(game.entity(prop).role) && game.simulation->bodies().body(id).mass > 0 &&
               lies_in_it(game.pose(id)) && !lies_in_it(prop.home);
    });
    const std::span<PartId> props =
        std::span(game.found)
            .first(game.simulation->bodies().parts_in(transformed(zone, hazard.home), caught, game.found));
    std::ranges::sort(props);
    for (const PartId prop : props) {
        // An earlier one may have taken it along.
        if (caught.accepts(prop)) {
            game.mechanics->reset(prop);
        }
    }
}

void catch_fall(GameState& game, Instance& instance) {
    const Vec3 position =
        instance.ragdoll ? game.pose(instance.part).position : game.simulation->character(instance.part).feet;
    if (position.y >=
        std::min(game.mechanics->tuning_of(instance.part).character.fall_limit, instance.home.position.y - 1)) {
        return;
    }
    if (game.entity(instance).role == Role::enemy) {
        despawn(game, instance);
        return;
    }
    send_back(game, instance);
}

}  // namespace

void send_back(GameState& game, Instance& character, Reason reason) {
    game.mechanics->reset(character.part);
    stand_at(game, character, character.respawn);
    game.events.push_back(
        {EventType::player_respawned, reason, character.player, character.part, {}, {character.respawn}});
}

void apply_hazards(GameState& game) {
    for (const Role role : {Role::player, Role::familiar, Role::enemy}) {
        game.for_role(role, [&](Instance& instance) { catch_fall(game, instance); });
    }
    game.for_role(Role::hazard, [&](const Instance& hazard) { return_from(game, hazard); });
}

}  // namespace spinneret
