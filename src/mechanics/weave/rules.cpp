#include "mechanics/weave/rules.hpp"

#include "base/sort.hpp"
#include "base/tuning_rules.hpp"
#include "control/aim.hpp"

namespace spinneret {
namespace {

constexpr std::size_t tallest_stack = 64;

/// An actor that is no character reaches any distance.
bool is_beyond(const Actor& actor, const Placed& thing, float limit) {
    return actor.body != nullptr && distance(thing.nearest(actor.origin), actor.origin) > limit;
}

}  // namespace

bool is_anchored(const Context& context, PartId part) {
    return context.find(part)->anchored || context.mount(part) == Mount::welded;
}

float mass_to_lift(const Context& context, PartId part) {
    float mass = 0;
    const auto add = [&](PartId cluster) { mass += context.bodies.body(cluster).mass; };
    context.mount(part) == Mount::frozen ? context.for_clusters(part, add) : context.for_assembly(part, add);
    return context.mount(part) == Mount::welded ? 0 : mass;
}

Reason grab_refusal(const Context& context, const Actor& actor, const Placed& thing) {
    const WeaveTuning& tuning = actor.tuning.weave;
    const PartRecord& part = *context.find(thing.id);
    if (context.type(part).fixed || (!part.anchored && !context.dynamic(part.id))) {
        return Reason::fixed;
    }
    if (is_beyond(actor, thing, tuning.reach)) {
        return Reason::out_of_reach;
    }
    if (context.claim_on(part.id, Claim::moving) != nullptr) {
        return Reason::taken;
    }
    if (mass_to_lift(context, part.id) > tuning.max_mass) {
        return Reason::too_heavy;
    }
    if (!tuning.allow_riding && !is_anchored(context, part.id) && stands_on(context, actor, part.id)) {
        return Reason::riding;
    }
    if (!in_sight(context, actor, thing)) {
        return Reason::out_of_sight;
    }
    return context.allows(WeaveAction::grab, actor.player, part.id) ? Reason::none : Reason::vetoed;
}

Reason breakage(const Context& context, const Actor& actor, Hold& hold) {
    const WeaveTuning& tuning = actor.tuning.weave;
    const Placed held = context.place(hold.part);
    if (is_beyond(actor, held, break_distance_of(tuning))) {
        return Reason::out_of_reach;
    }
    hold.unseen.add_while(!in_sight(context, actor, held), context.dt);
    if (hold.unseen.passed(tuning.sight_time, context.dt)) {
        return Reason::out_of_sight;
    }
    const float mass = mass_to_lift(context, hold.part);
    if (mass > tuning.max_mass) {
        return Reason::too_heavy;
    }
    return mass > 0 && !tuning.allow_riding && stands_on(context, actor, hold.part) ? Reason::riding : Reason::none;
}

bool stands_on(const Context& context, const Actor& actor, PartId part) {
    Table<PartId>& stack = context.scratch.stack;
    stack.clear();
    const auto add = [&](PartId below) {
        const PartId leader = context.kind(below) == PartKind::limb ? below : context.assembly(below);
        if (below && stack.size() < tallest_stack && std::ranges::find(stack, leader) == stack.end()) {
            stack.push(leader);
        }
    };
    const auto add_ground_of = [&](PartId body) {
        const CharacterRecord* character = context.character(body);
        add(character != nullptr ? character->state.ground : PartId{});
    };
    add(actor.body != nullptr ? actor.body->ground : PartId{});
    // NOLINTNEXTLINE(modernize-loop-convert): the stack grows inside the loop.
    for (const PartId* thing = stack.begin(); thing < stack.end(); ++thing) {
        if (*thing == context.assembly(part) ||
            (context.mount(part) == Mount::frozen && context.contraption(*thing) == context.contraption(part))) {
            return true;
        }
        if (!context.dynamic(*thing)) {
            add_ground_of(*thing);
            continue;
        }
        context.for_assembly(*thing, [&](PartId cluster) {
            std::array<PartId, 16> room{};
            const std::span<PartId> below = std::span(room).first(
                context.bodies.supports(context.kind(*thing) == PartKind::limb ? *thing : cluster, room));
            sort_by(below);
            std::ranges::for_each(below, add);
        });
        if (const Claim* lifter = context.claim_on(*thing, Claim::lifting)) {
            add_ground_of(lifter->actor.part);
        }
    }
    return false;
}

}  // namespace spinneret
