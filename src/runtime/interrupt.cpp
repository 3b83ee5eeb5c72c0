#include "runtime/interrupt.hpp"

#include "mechanics/carry/carry.hpp"
#include "mechanics/claw/claw.hpp"
#include "mechanics/claw/slot.hpp"
#include "mechanics/possession/possession.hpp"
#include "mechanics/takedown/move.hpp"
#include "mechanics/weave/combining.hpp"
#include "mechanics/weave/hold.hpp"
#include "mechanics/weave/targeting.hpp"
#include "mechanics/web/restraint.hpp"
#include "mechanics/web/webs.hpp"
#include "structure/clusters.hpp"

namespace spinneret {
namespace {

template <class Test>
void interrupt_player(Context& context, PlayerRecord& player, Reason reason, Test involved) {
    const bool self = involved(player.body);
    if (involved(player.hold.pairing.held) || involved(player.hold.pairing.other)) {
        cancel_snap(context, player, reason);
    }
    if (self || involved(player.hold.part)) {
        release(context, player, reason);
    }
    if (self || involved(player.target)) {
        clear_target(context, player);
    }
    if (self || involved(player.claw.anchor.part)) {
        end_claw(context, player, reason);
    }
    if (self || involved(player.carry.part)) {
        drop_carried(context, player, reason);
    }
    if (self || involved(player.takedown.victim)) {
        end_takedown(context, player, reason);
    }
    if (self || involved(player.controlling)) {
        end_possession(context, player, reason);
    }
    if (self) {
        player.claw = {};
    }
    if (self && player.slot.phase == AbilityPhase::active) {
        finish_ability(player, false);
    }
}

/// The start, or the first place above it that is not taken by something that has come there since.
Pose free_home(const Context& context, const PartRecord& part) {
    const auto newcomers = context.only([&](PartId id) {
        const PartRecord* other = context.find(id);
        return context.is_character(id) || context.loose(id) ||
               (other != nullptr && other->anchored && !context.type(*other).fixed);
    });
    constexpr float step = 0.25f;
    constexpr int most_steps = 40;
    for (int i = 0; i < most_steps && context.loose(part.id); ++i) {
        const Pose pose{part.home.position + up * (step * static_cast<float>(i)), part.home.rotation};
        if (context.bodies.overlap(part.id, pose, i == 0 ? newcomers : context.anything()) <=
            context.tuning.weave.snap_overlap) {
            return pose;
        }
    }
    return part.home;
}

PartId first_vanished(const Context& context) {
    const auto gone = [&](PartId id) { return id && !context.queries.pose(id); };
    for (const PlayerRecord& p : context.state.players) {
        for (const PartId id : {p.controlling, p.target, p.hold.part, p.hold.pairing.held, p.hold.pairing.other,
                                p.claw.anchor.part, p.carry.part, p.takedown.victim}) {
            if (gone(id)) {
                return id;
            }
        }
    }
    for (const WebRecord& web : context.state.webs) {
        if (gone(web.target)) {
            return web.target;
        }
        if (web.surface != web.target && gone(web.surface)) {
            return web.surface;
        }
    }
    return {};
}

}  // namespace

void interrupt(Context& context, PartId part, Reason reason, bool whole_cluster) {
    const bool all = whole_cluster || context.kind(part) == PartKind::limb;
    const PartId leader = context.leader(part);
    const auto involved = [&](PartId id) { return id && (id == part || (all && context.leader(id) == leader)); };
    for (PlayerRecord& player : context.state.players) {
        if (player.body) {
            interrupt_player(context, player, reason, involved);
        }
    }
    release_webs(context, {}, [&](const WebRecord& web) {
        const bool lost = involved(web.surface) && (web.prey == Prey::surface || !involved(web.target));
        return lost ? Reason::surface_lost : involved(web.target) ? reason : Reason::none;
    });
    for (WebRecord& web : context.state.webs) {
        untie_if(context, web, [&](Link tie) { return involved(tie.a) || involved(tie.b); });
    }
    if (CharacterRecord* character = context.character(leader)) {
        character->placed = false;
    }
}

void forget(Context& context, PartId part, Reason reason) {
    State& state = context.state;
    interrupt(context, part, reason, false);
    detach(context, part, {}, reason);
    const PartId leader = context.leader(part);
    for (PlayerRecord& player : state.players) {
        player = player.body == part ? PlayerRecord{} : player;
    }
    state.pickups.erase_if([&](const PickupRecord& pickup) { return pickup.id == part; });
    state.characters.erase_if([&](const CharacterRecord& character) { return character.body == leader; });
    state.parts.erase_if([&](const PartRecord& record) { return record.leader == leader; });
}

void send_home(Context& context, PartId part, Reason reason) {
    interrupt(context, part, reason, false);
    detach(context, part, {}, reason);
    const Pose home = free_home(context, *context.find(part));
    context.bodies.set_pose(part, home);
    context.bodies.set_velocity(part, {}, {});
    context.emit({EventType::weave_reset, reason, {}, part, {}, home});
    call_hooks(context, part, [&](WeaveHooks& hooks) { hooks.on_reset(part); });
}

void forget_vanished(Context& context) {
    while (const PartId part = first_vanished(context)) {
        forget(context, part, Reason::removed);
    }
}

void recover_fallen(Context& context) {
    const float limit = context.tuning.character.fall_limit;
    constexpr float far = 1e7f;
    const auto fallen = context.only([&](PartId id) {
        const PartKind kind = context.kind(id);
        return (kind == PartKind::weaveable || kind == PartKind::collectible) && context.pose(id).position.y < limit &&
               context.find(id)->home.position.y >= limit;
    });
    for (const PartId id : context.near({{-far, -far, -far}, {far, limit, far}}, fallen)) {
        if (fallen.accepts(id)) {
            // The whole cluster goes, since the rest of it is about to follow.
            Table<PartId>& members = context.scratch.stack;
            members.clear();
            context.for_members(id, [&](const PartRecord& member) { members.push(member.id); });
            dissolve(context, id, Reason::fell);
            for (const PartId member : members) {
                send_home(context, member, Reason::fell);
            }
        }
    }
}

}  // namespace spinneret
