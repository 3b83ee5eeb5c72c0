#include "game/movers.hpp"

#include "assets/track.hpp"
#include "game/make_room.hpp"

namespace spinneret {
namespace {

/// Something that a mover has squeezed this deep has nowhere to go, m.
constexpr float crushing = 0.015f;
constexpr int longest_row = 16;
/// How high a pile on a plate is weighed, m.
constexpr float tallest_load = 6;

Pose pose_at(const Entity& entity, const Instance& instance, std::uint32_t clock) {
    const std::uint32_t leg = travel_ticks(entity);
    const std::uint32_t phase = clock % (2 * leg);
    if (const Track* track = entity.track.get()) {
        const double seconds = entity.role == Role::door
                                   ? static_cast<double>(track->seconds_to_open()) * clock / leg
                                   : static_cast<double>(track->seconds() / entity.seconds) * clock / ticks_per_second;
        const Pose pose = instance.home * (inverse(track->pose(0)) * track->pose(seconds));
        return {pose.position, normalized(pose.rotation)};
    }
    const float share = eased(static_cast<float>(std::min(phase, 2 * leg - phase)) / static_cast<float>(leg));
    const Vec3 offset =
        entity.travel == Vec3{} ? entity.velocity * (static_cast<float>(clock) * tick_seconds) : entity.travel * share;
    const auto degrees =
        static_cast<float>(std::fmod(static_cast<double>(entity.spin) * clock / ticks_per_second, 360));
    return {instance.home.position + offset,
            degrees != 0 ? rotation_about(up, degrees) * instance.home.rotation : instance.home.rotation};
}

/// Nobody is pushed aside by what comes down on their head, and they need room to walk out from under it.
bool comes_down_on_someone(GameState& game, const Instance& mover, Vec3 move) {
    constexpr float headroom = 0.15f;  // Enough to climb out of a dip.
    const Bodies& bodies = game.simulation->bodies();
    const FilterBy characters([&](PartId id) {
        const Instance& owner = *game.instance_of(id);
        return is_character(game.entity(owner).role) && !owner.ragdoll;
    });
    const Hit head = bodies.sweep(mover.part, game.pose(mover.part), move - up * headroom, characters);
    if (head.normal.y < 0.7f) {
        return false;
    }
    const FilterBy floors([&](PartId id) { return !characters.accepts(id); });
    const auto [feet, ground] = game.simulation->character(game.instance_of(head.part)->part);
    return ground ||
           game.simulation->queries().cast_sphere({feet + up * 0.3f, -up, 0.1f + headroom - move.y}, 0.2f, floors);
}

/// It pushes what can give way. It waits for what players have anchored in its way, and for what it would crush.
bool is_obstructed(GameState& game, const Instance& instance, const Pose& next) {
    const Bodies& bodies = game.simulation->bodies();
    const FilterBy built([&](PartId id) {
        return game.mechanics->cluster(id) && bodies.body(id).mass == 0 && !game.entity(*game.instance_of(id)).fixed;
    });
    const FilterBy yielding(
        [&](PartId id) { return bodies.body(id).mass > 0 || is_character(game.entity(*game.instance_of(id)).role); });
    const Pose now = game.pose(instance.part);
    const Vec3 move = next.position - now.position;
    // A turn is not swept, so it goes by how deep things would lie in it.
    const auto digs_into = [&](const Filter& others) {
        return bodies.overlap(instance.part, next, others) >
               std::max(crushing, bodies.overlap(instance.part, now, others) + 1e-4f);
    };
    const bool turn_blocked =
        (game.entity(instance).spin != 0 ||
         (game.entity(instance).track && degrees_between(now.rotation, next.rotation) > 0.01f)) &&
        (digs_into(built) || (bodies.overlap(instance.part, now, yielding) > crushing && digs_into(yielding)));
    if (turn_blocked || bodies.sweep(instance.part, now, move, built)) {
        return true;
    }
    if (move.y < 0 && comes_down_on_someone(game, instance, move)) {
        return true;
    }
    const Hit first = bodies.sweep(instance.part, now, move, yielding);
    // Each thing in a row passes on what is left of the push.
    const Vec3 way = normalized(move);
    const FilterBy others([&](PartId id) { return id != instance.part; });
    float push = length(move) + crushing;
    Hit pushed = first;
    for (int i = 0; pushed && i < longest_row; ++i) {
        push -= pushed.distance;
        pushed = bodies.sweep(pushed.part, game.pose(pushed.part), way * push, others);
        if (pushed && !yielding.accepts(pushed.part)) {
            if (dot(pushed.normal, way) < -0.7f) {
                return true;
            }
            break;
        }
    }
    // What is jammed in some other way shows only by being squeezed.
    // Someone who has just landed on a rising deck is in it for a tick, and is not jammed.
    const FilterBy not_riding([&](PartId id) {
        return yielding.accepts(id) && game.simulation->character(game.instance_of(id)->part).ground != instance.part;
    });
    return first && bodies.overlap(instance.part, now, not_riding) > crushing;
}

void advance_to(GameState& game, Instance& instance, std::uint32_t clock) {
    const Entity& entity = game.entity(instance);
    if (clock != instance.clock && !is_obstructed(game, instance, pose_at(entity, instance, clock))) {
        instance.clock = clock;
    } else if (clock != instance.clock) {
        free_players(game);
    }
    if (game.definitions[instance.definition].shape) {
        game.simulation->move_kinematic(instance.part, pose_at(entity, instance, instance.clock));
    }
}

PartId body_name(const GameState& game, PartId part) {
    const PartId cluster = game.mechanics->cluster(part);
    return cluster ? cluster : part;
}

bool is_loaded(const GameState& game, PartId part) {
    return part && std::ranges::count(game.loaded, body_name(game, part)) > 0;
}

/// Adds the part to the load, and returns the mass added. A cart weighs on what its wheels stand on; what it tows does
/// not.
float add_load(GameState& game, PartId part) {
    const Mechanics& mechanics = *game.mechanics;
    const PartId whole = mechanics.contraption(part);
    game.loaded.push_back(body_name(game, part));
    float mass = game.simulation->bodies().body(part).mass;
    const bool jointed = whole && (whole != body_name(game, part) || mechanics.next_in_contraption(whole));
    for (std::size_t known = 0; jointed && known != game.loaded.size();) {
        known = game.loaded.size();
        for (std::size_t i = 0; i < mechanics.link_count(); ++i) {
            const Link link = mechanics.link_at(i);
            if (mechanics.contraption(link.a) == whole && mechanics.contraption(link.b) == whole &&
                is_loaded(game, link.a) != is_loaded(game, link.b) &&
                mechanics.link_status(i).joint.settings.kind != JointKind::line) {
                game.loaded.push_back(body_name(game, is_loaded(game, link.a) ? link.b : link.a));
                mass += game.simulation->bodies().body(game.loaded.back()).mass;
            }
        }
    }
    return mass;
}

/// The mass of all that rests on the plate, directly or in a pile.
float load_on(GameState& game, const Instance& plate) {
    const Bodies& bodies = game.simulation->bodies();
    const Box top = padded(transformed(bodies.bounds(plate.part), game.pose(plate.part)), 0.05f);
    const FilterBy loose([&](PartId id) { return bodies.body(id).mass > 0; });
    const std::span<PartId> near =
        std::span(game.found).first(bodies.parts_in(grown(top, top.max + up * tallest_load), loose, game.found));
    std::ranges::sort(near);

    game.loaded.assign(1, plate.part);
    const auto carries = [&](PartId id) { return is_loaded(game, id); };
    float load = 0;
    for (std::size_t known = 0; known != game.loaded.size();) {
        known = game.loaded.size();
        for (const PartId part : near) {
            std::array<PartId, 16> below{};
            if (!carries(part) && std::ranges::any_of(std::span(below).first(bodies.supports(part, below)), carries)) {
                load += add_load(game, part);
            }
        }
    }
    for (const std::size_t index : game.lively) {
        const Instance& instance = game.instances[index];
        const Entity& entity = game.entity(instance);
        if (instance.exists && is_character(entity.role) && carries(game.simulation->character(instance.part).ground)) {
            load += game.sizes(instance).mass * entity.height / game.sizes(instance).height;
        }
    }
    return load;
}

}  // namespace

std::uint32_t travel_ticks(const Entity& entity) {
    return static_cast<std::uint32_t>(std::max(std::lround(entity.seconds * ticks_per_second), 1L));
}

void move_platforms_and_doors(GameState& game) {
    game.for_role(Role::platform, [&](Instance& platform) {
        const bool runs = platform.active || game.entity(platform).wiring.sources.empty();
        advance_to(game, platform, platform.clock + (runs ? 1 : 0));
    });
    game.for_role(Role::door, [&](Instance& door) {
        advance_to(
            game, door,
            door.active ? std::min(door.clock + 1, travel_ticks(game.entity(door))) : std::max(door.clock, 1U) - 1);
    });
}

void weigh_plates(GameState& game) {
    game.for_role(Role::plate, [&](Instance& plate) {
        // With a little slack, since a mass comes back from the engine as the inverse of its inverse.
        const float load = load_on(game, plate);
        const bool pressed = load > 0 && load >= 0.999f * game.entity(plate).min_mass;
        if (pressed != plate.active) {
            plate.active = pressed;
            game.events.push_back({pressed ? EventType::plate_pressed : EventType::plate_released,
                                   Reason::none,
                                   {},
                                   plate.part,
                                   {},
                                   plate.home});
        }
    });
}

}  // namespace spinneret
