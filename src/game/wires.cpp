#include "game/wires.hpp"

#include "game/goals.hpp"

namespace spinneret {
namespace {

/// A lever that is on stays so until it is this far short of its angle, degrees.
constexpr float lever_play = 2;

/// How it has turned since the level began.
Quat turn_of(GameState& game, PartId part) {
    const Instance* instance = part ? game.instance_of(part) : nullptr;
    return instance != nullptr ? game.pose(part).rotation * inverse(instance->home.rotation) : Quat{};
}

/// One that has been taken off its hinge is not.
bool is_thrown(GameState& game, const Instance& lever) {
    for (std::size_t i = 0; i < game.mechanics->link_count(); ++i) {
        const Link link = game.mechanics->link_at(i);
        const JointDef joint =
            link.a == lever.part || link.b == lever.part ? game.mechanics->link_status(i).joint : JointDef{};
        if (joint.settings.kind == JointKind::hinge) {
            const Quat turn =
                turn_of(game, lever.part) * inverse(turn_of(game, link.a == lever.part ? link.b : link.a));
            const float angle = game.entity(lever).wiring.lever_angle;
            const float half_sine = dot({turn.x, turn.y, turn.z}, joint.axis) * (turn.w * angle < 0 ? -1.0f : 1.0f);
            return half_sine >= unit_circle((std::abs(angle) - (lever.active ? lever_play : 0)) / 2).y;
        }
    }
    return false;
}

/// As it is now. A source's `active` is how it was when the last tick began, except that a plate keeps its own.
bool is_on(GameState& game, const Instance& source, std::size_t first) {
    const Entity& entity = game.entity(source);
    switch (entity.role) {
        case Role::enemy: return !source.exists || source.ragdoll;
        case Role::weaveable: return is_thrown(game, source);
        case Role::collectible:
            return source.active ||
                   (source.exists && has_reached(game, source, game.instances[first + entity.wiring.deliver_to]));
        default: return source.active;
    }
}

/// A copy of a plate does what the first does.
bool feeds(GameState& game, const Instance& source) {
    bool on = source.active && game.entity(source).role != Role::plate;
    game.for_role(Role::plate,
                  [&](const Instance& plate) { on = on || (plate.active && plate.definition == source.definition); });
    return on;
}

void switch_target(GameState& game, Instance& target, std::size_t first) {
    const Wiring& wiring = game.entity(target).wiring;
    const auto source_is_on = [&](int source) { return feeds(game, game.instances[first + source]); };
    const bool on = wiring.needs_all ? std::ranges::all_of(wiring.sources, source_is_on)
                                     : std::ranges::any_of(wiring.sources, source_is_on);
    // Only a change is passed on, so that players can still switch a motor themselves.
    if (on != target.active && game.entity(target).role == Role::weaveable) {
        game.mechanics->power({}, target.part, on);
    }
    target.active = on;
}

}  // namespace

void follow_wires(GameState& game) {
    const auto for_wired = [&](auto visit) {
        for (const auto& [definition, index] : game.wired) {
            // A rewind may have taken back what was added to the game.
            if (index < game.instances.size() && game.instances[index].definition == definition) {
                visit(game.instances[index], *game.definitions[definition].entity, game.definitions[definition].first);
            }
        }
    };
    for_wired([&](Instance& source, const Entity& entity, std::size_t first) {
        if (!entity.wiring.targets.empty() && is_on(game, source, first) != source.active) {
            source.active = !source.active;
            game.events.push_back({source.active ? EventType::wire_on : EventType::wire_off,
                                   Reason::none,
                                   {},
                                   source.part,
                                   {},
                                   game.pose(source.part)});
        }
    });
    for_wired([&](Instance& target, const Entity& entity, std::size_t first) {
        entity.wiring.sources.empty() || !target.exists ? void() : switch_target(game, target, first);
    });
}

}  // namespace spinneret
