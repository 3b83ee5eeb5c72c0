#include "game/instances.hpp"

#include <fmt/format.h>

#include "assets/input_error.hpp"
#include "game/characters.hpp"
#include "game/make_room.hpp"

namespace spinneret {
namespace {

Mobility mobility_of(const Entity& entity) {
    if (entity.role == Role::platform || entity.role == Role::door) {
        return Mobility::kinematic;
    }
    const bool prop = entity.role == Role::weaveable || entity.role == Role::collectible;
    return prop && !entity.fixed ? Mobility::dynamic : Mobility::fixed;
}

template <class Map, class Make>
auto cached(Map& map, const typename Map::key_type& key, Make make) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : map[key] = make();
}

Definition define(GameState& game, const Entity& entity, std::size_t first) {
    Definition definition{&entity, static_cast<std::uint32_t>(first)};
    definition.sizes = clamped(entity.tuning.over(game.scene->tuning)).character;
    const Geometry* geometry = entity.geometry.get();
    if (is_solid(entity.role)) {
        definition.shape =
            cached(game.shapes, geometry, [&] { return game.simulation->add_shape(geometry->colliders); });
    }
    if (entity.role == Role::weaveable) {
        definition.weaveable =
            cached(game.weaveables,
                   {geometry, entity.snap_move, entity.fixed, entity.thrust.x, entity.thrust.y, entity.thrust.z}, [&] {
                       return game.mechanics->add_weaveable_type({geometry->snap_points, entity.snap_move, entity.fixed,
                                                                  nullptr, geometry->snap_joints, entity.thrust});
                   });
    }
    if (entity.role == Role::enemy) {
        definition.ragdoll = cached(game.ragdolls, entity.rig.get(),
                                    [&] { return game.simulation->add_ragdoll_type(entity.rig->limbs); });
    }
    return definition;
}

Status add_character(GameState& game, Instance& instance) {
    const Entity& entity = game.entity(instance);
    instance.facing = normalized(level(instance.home.rotation * unit_axes[2]), unit_axes[2]);
    add_capsule(game, instance, instance.home.position);
    if (entity.role == Role::familiar) {
        return game.mechanics->add_familiar(instance.part);
    }
    if (entity.role == Role::player) {
        const Status status = game.mechanics->add_player(instance.player, instance.part);
        return status == Status::ok ? game.mechanics->give_ability(instance.player, entity.ability) : status;
    }
    game.simulation->add_limbs(instance.part, game.definitions[instance.definition].ragdoll,
                               animated_limbs(game, instance));
    std::vector<PartId> limbs;
    for (std::uint32_t i = 0; i < part_count(entity); ++i) {
        limbs.push_back({instance.part.value + i});
    }
    return game.mechanics->add_enemy({limbs, entity.rig->chest});
}

Status add_to_world(GameState& game, Instance& instance) {
    const Definition& definition = game.definitions[instance.definition];
    const Entity& entity = *definition.entity;
    Mechanics& mechanics = *game.mechanics;
    if (definition.shape) {
        game.simulation->add_body(instance.part,
                                  {definition.shape, mobility_of(entity), instance.home, entity.mass, entity.friction,
                                   entity.restitution, entity.gravity_factor, entity.filter});
        game.simulation->bodies().set_velocity(instance.part, instance.home.rotation * entity.launch_velocity,
                                               instance.home.rotation * entity.launch_spin);
    }
    if (is_character(entity.role)) {
        return add_character(game, instance);
    }
    switch (entity.role) {
        case Role::weaveable: return mechanics.add_weaveable(instance.part, definition.weaveable);
        case Role::collectible: return mechanics.add_collectible(instance.part);
        case Role::pickup:
            return mechanics.add_pickup(
                instance.part,
                {instance.home.position, entity.ability ? entity.ability : claw_ability, entity.respawn});
        default: return Status::ok;
    }
}

/// Puts it at its home as new. Without room for it in the mechanics, it stays out.
void spawn(GameState& game, Instance& instance) {
    const Entity& entity = game.entity(instance);
    instance = {instance.definition, instance.part,         instance.player, true, false, false, 0, 0,
                instance.home,       instance.home.position};
    Status status = add_to_world(game, instance);
    for (std::uint32_t i = 0; i < part_count(entity) && status == Status::ok && (entity.no_weave || entity.no_claw);
         ++i) {
        status = game.mechanics->set_surface({instance.part.value + i}, {entity.no_weave, entity.no_claw});
    }
    for (const auto& [tunable, value] : entity.tuning.values) {
        status = status == Status::ok ? game.mechanics->tune(instance.part, *tunable, value) : status;
    }
    if (status != Status::ok) {
        despawn(game, instance);
    } else if (is_character(entity.role)) {
        describe_character(game, instance);
        if (entity.senses.any()) {
            game.watches.push({.guard = instance.part, .post = instance.home.position});
        }
    }
}

/// In a running game a prop's place may be taken, and a heavy one would press what is there into the ground.
void spawn_clear(GameState& game, Instance& instance) {
    spawn(game, instance);
    const Bodies& bodies = game.simulation->bodies();
    const FilterBy others([&](PartId id) { return game.entity(*game.instance_of(id)).role != Role::terrain; });
    if (instance.exists && bodies.body(instance.part).mass > 0 &&
        bodies.overlap(instance.part, instance.home, others) > game.mechanics->tuning().weave.snap_overlap) {
        game.mechanics->reset(instance.part);
    }
    make_room_for(game, instance);
}

Instance& new_instance(GameState& game, std::size_t definition, const Pose& home) {
    const Entity& entity = *game.definitions[definition].entity;
    if (is_lively(entity.role)) {
        game.lively.push_back(game.instances.size());
    }
    Instance& instance = *game.instances.push(
        {.definition = static_cast<std::uint32_t>(definition), .part = {game.next_part}, .home = home});
    game.next_part += part_count(entity);
    return instance;
}

void check_room(const GameState& game, const Scene& scene) {
    std::size_t parts = game.next_part - 1;
    std::size_t pickups = 0;
    std::size_t characters = 0;
    for (const Instance& instance : game.instances) {
        pickups += game.entity(instance).role == Role::pickup ? 1 : 0;
        characters += is_character(game.entity(instance).role) ? 1 : 0;
    }
    for (const Entity& entity : scene.entities) {
        const auto within = [&](std::size_t count, std::size_t most, std::string_view what) {
            if (count > most) {
                throw InputError(scene.file, fmt::format("entity \"{}\"", entity.name),
                                 fmt::format("a game holds at most {} {}", most, what));
            }
        };
        within(parts += part_count(entity), game.instances.capacity(), "parts, counting each limb of an enemy");
        within(pickups += entity.role == Role::pickup ? 1 : 0, Limits{}.pickups, "pickups");
        within(characters += is_character(entity.role) ? 1 : 0, Limits{}.characters, "characters");
    }
}

void link_up(GameState& game, const Scene& scene, std::size_t first, Vec3 offset) {
    const auto part = [&](std::size_t entity) { return game.instances[first + entity].part; };
    const auto require = [&](Status status) {
        if (status != Status::ok) {
            throw InputError(
                scene.file, "links",
                status == Status::unknown
                    ? "a part that is linked has no solid shape"
                    : fmt::format(
                          "there are too many; the limits are {} links, {} joints, and 512 joints in one contraption",
                          2 * SimulationDef{}.max_parts, Limits{}.joints));
        }
    };
    for (const Build& build : scene.builds) {
        std::vector<PartId> parts;
        std::ranges::transform(build.entities, std::back_inserter(parts), part);
        require(game.mechanics->build(build.blueprint, parts, {build.frame.position + offset, build.frame.rotation}));
    }
    std::vector<Link> links;
    std::ranges::transform(scene.links, std::back_inserter(links), [&](const auto& pair) {
        return Link{part(pair.first), part(pair.second)};
    });
    require(game.mechanics->link(links));
    for (SceneJoint joint : scene.joints) {
        const Link parts{joint.a ? part(*joint.a) : PartId{}, part(joint.b)};
        const JointDef def{joint.def.settings, joint.def.at + offset, joint.def.axis, joint.def.to + offset};
        std::ranges::for_each(joint.over, [&](Vec3& point) { point += offset; });
        const LineDef line{parts, def.at, def.to, def.settings.most, def.settings.strength, joint.over};
        const Result result = joint.over.empty() ? game.mechanics->join(parts, def) : game.mechanics->tie_line(line);
        if (result.reason == Reason::blocked || result.reason == Reason::out_of_reach) {
            throw InputError(
                scene.file, "links",
                fmt::format(R"(the line to "{}" cannot be laid "over" its points: {})", scene.entities[joint.b].name,
                            result.reason == Reason::blocked ? "something is in the way between them"
                                                             : R"(its "length" is too short)"));
        }
        require(result.status);
    }
}

void shift_limbs(GameState& game, const Instance& instance, Vec3 by) {
    for (std::uint32_t i = 0; i < part_count(game.entity(instance)); ++i) {
        const PartId limb{instance.part.value + i};
        game.simulation->bodies().set_pose(limb, {game.pose(limb).position + by, game.pose(limb).rotation});
        game.simulation->bodies().set_velocity(limb, {}, {});
    }
}

void teleport(GameState& game, Instance& instance, Vec3 to) {
    const Role role = game.entity(instance).role;
    const Pose pose = game.pose(instance.part);
    if (is_character(role)) {
        game.mechanics->teleported(instance.part);
    }
    if (instance.ragdoll) {
        shift_limbs(game, instance, to - pose.position);
    } else if (is_character(role)) {
        stand_at(game, instance, to);
    } else if (role == Role::pickup) {
        despawn(game, instance);
        instance.home.position = to;
        spawn(game, instance);
    } else {
        // What follows a fixed way takes its way along.
        instance.home.position = is_lively(role)
                                     ? to - (is_solid(role) ? pose.position - instance.home.position : Vec3{})
                                     : instance.home.position;
        game.simulation->bodies().set_pose(instance.part, {to, pose.rotation});
        game.simulation->bodies().set_velocity(instance.part, {}, {});
        game.mechanics->teleported(instance.part);
        if (!game.mechanics->cluster(instance.part) || game.entity(instance).fixed) {
            make_room_for(game, instance);
        }
    }
}

void reset(GameState& game, Instance& instance) {
    const Role role = game.entity(instance).role;
    const bool returned = instance.exists && game.mechanics->reset(instance.part) == Status::ok && !is_character(role);
    if (instance.exists && (role == Role::player || role == Role::familiar)) {
        stand_at(game, instance, instance.home.position);
    } else if (!returned) {
        despawn(game, instance);
        spawn_clear(game, instance);
    } else {
        make_room_for(game, instance);
    }
}

void knock(GameState& game, Instance& instance, Vec3 velocity) {
    const Entity& entity = game.entity(instance);
    if (entity.role == Role::enemy) {
        game.knock_down(instance.part);
    }
    instance.velocity = is_character(entity.role) ? velocity : Vec3{};
    instance.leaping = true;
    for (std::uint32_t i = 0; i < part_count(entity); ++i) {
        game.simulation->bodies().set_velocity({instance.part.value + i}, velocity, {});
    }
}

void spawn_copy(GameState& game, const Instance& original, Vec3 at) {
    if (!original.player && game.next_part - 1 + part_count(game.entity(original)) <= game.instances.capacity()) {
        Instance& instance = new_instance(game, original.definition, {at, original.home.rotation});
        spawn_clear(game, instance);
        if (!instance.exists) {
            game.next_part = instance.part.value;
            std::erase(game.lively, game.instances.size() - 1);
            game.instances.erase(&instance);
        }
    }
}

void seat(GameState& game, Instance& instance, bool present) {
    if (!instance.player || instance.exists == present) {
        return;
    }
    if (present) {
        spawn(game, instance);
    } else {
        game.mechanics->remove_player(instance.player);
        despawn(game, instance);
    }
    game.events.push_back({present ? EventType::player_joined : EventType::player_left,
                           Reason::none,
                           instance.player,
                           instance.part,
                           {},
                           instance.home});
}

}  // namespace

std::size_t populate(GameState& game, const Scene& scene, Vec3 offset) {
    check_room(game, scene);
    const std::size_t first = game.instances.size();
    const std::size_t first_definition = game.definitions.size();
    for (const Entity& entity : scene.entities) {
        game.definitions.push_back(define(game, entity, first));
        const bool prop = entity.role == Role::weaveable || entity.role == Role::collectible;
        if (prop && !game.definitions.back().shape) {
            throw InputError(scene.file, fmt::format("entity \"{}\"", entity.name),
                             "it has no solid shape, or is too small to have one");
        }
    }
    for (std::size_t i = 0; i < scene.entities.size(); ++i) {
        const Entity& entity = scene.entities[i];
        Instance& instance =
            new_instance(game, first_definition + i, {entity.pose.position + offset, entity.pose.rotation});
        if (entity.role == Role::player) {
            game.players.push_back(first + i);
            instance.player = {static_cast<std::uint32_t>(game.players.size())};
        }
        if (!entity.wiring.sources.empty() || !entity.wiring.targets.empty()) {
            game.wired.emplace_back(first_definition + i, first + i);
        }
        spawn(game, instance);
    }
    link_up(game, scene, first, offset);
    return first;
}

void apply(GameState& game, const Action& action) {
    constexpr float furthest = 1e6f;
    if (action.entity >= game.instances.size() || !(length(action.vector) < furthest)) {
        return;
    }
    Instance& instance = game.instances[action.entity];
    switch (action.kind) {
        case Action::Kind::remove: return despawn(game, instance);
        case Action::Kind::reset: return reset(game, instance);
        case Action::Kind::teleport: return instance.exists ? teleport(game, instance, action.vector) : void();
        case Action::Kind::knock: return instance.exists ? knock(game, instance, action.vector) : void();
        case Action::Kind::spawn: return spawn_copy(game, instance, action.vector);
        case Action::Kind::join: return seat(game, instance, true);
        case Action::Kind::leave: return seat(game, instance, false);
    }
}

void despawn(GameState& game, Instance& instance) {
    if (instance.exists) {
        game.mechanics->remove(instance.part);
        game.simulation->remove_character(instance.part);
        game.simulation->remove_body(instance.part);
        instance.exists = false;
        game.watches.erase_if([&](const Watch& watch) { return watch.guard == instance.part; });
    }
}

void stand_at(GameState& game, Instance& instance, Vec3 feet) {
    if (game.entity(instance).role == Role::enemy) {
        shift_limbs(game, instance, feet - game.simulation->character(instance.part).feet);
    }
    instance.velocity = instance.drift = {};
    game.simulation->place_character(instance.part, feet);
}

}  // namespace spinneret
