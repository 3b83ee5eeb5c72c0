// The calls of `Mechanics` that say what is in the world.
#include "mechanics/claw/slot.hpp"
#include "mechanics/weave/hold.hpp"
#include "mechanics/weave/targeting.hpp"
#include "runtime/impl.hpp"
#include "runtime/interrupt.hpp"
#include "structure/clusters.hpp"

namespace spinneret {
namespace {

Status can_add(const Context& context, PartId part) {
    if (!part || !context.queries.pose(part)) {
        return Status::unknown;
    }
    if (context.kind(part) != PartKind::surface) {
        return Status::duplicate;
    }
    return context.find(part) == nullptr && context.state.parts.full() ? Status::full : Status::ok;
}

Status add_part(Context& context, PartId part, PartKind kind) {
    const Status status = can_add(context, part);
    if (status == Status::ok) {
        PartRecord& record = *context.record(part);
        record.kind = kind;
        record.home = context.pose(part);
    }
    return status;
}

Status add_character(Context& context, PartId body, PartKind kind) {
    const Status status = context.state.characters.full() ? Status::full : add_part(context, body, kind);
    if (status == Status::ok) {
        context.state.characters.push({.body = body});
    }
    return status;
}

}  // namespace

WeaveableType Mechanics::add_weaveable_type(const WeaveableDef& def) {
    TypeRecord type{.snap_move = def.snap_move, .fixed = def.fixed, .hooks = def.hooks};
    for (SnapPoint point : def.snap_points) {
        if (!finite(point.position) || !finite(point.normal) || !finite(point.tangent)) {
            return {};
        }
        point.normal = normalized(point.normal, up);
        const Vec3 tangent = without(point.tangent, point.normal);
        point.tangent = length(tangent) > 1e-3f ? normalized(tangent) : perpendicular(point.normal);
        type.points.push_back(point);
        type.bounds = grown(type.bounds, point.position);
    }
    impl_->context.types.push_back(std::move(type));
    return {static_cast<std::uint32_t>(impl_->context.types.size())};
}

Status Mechanics::add_weaveable(PartId part, WeaveableType type) {
    Context& context = impl_->context;
    const Status status =
        type && type.value <= context.types.size() ? add_part(context, part, PartKind::weaveable) : Status::unknown;
    if (status == Status::ok) {
        PartRecord& record = *context.find(part);
        record.type = type;
        record.anchored = context.type(record).fixed;
    }
    return status;
}

Status Mechanics::add_collectible(PartId part) { return add_part(impl_->context, part, PartKind::collectible); }

Status Mechanics::add_pickup(PartId part, const PickupDef& def) {
    Table<PickupRecord>& pickups = impl_->context.state.pickups;
    if (!part || !def.ability || !finite(def.position) || !(def.respawn_seconds >= 0 && def.respawn_seconds < 1e6f)) {
        return Status::invalid;
    }
    if (std::ranges::count(pickups, part, &PickupRecord::id) > 0) {
        return Status::duplicate;
    }
    return pickups.push({part, def}) != nullptr ? Status::ok : Status::full;
}

Status Mechanics::add_player(PlayerId player, PartId body) {
    Context& context = impl_->context;
    if (!player || player.value > context.state.players.size()) {
        return player ? Status::full : Status::invalid;
    }
    const Status status =
        context.player(player) != nullptr ? Status::duplicate : add_character(context, body, PartKind::player);
    if (status == Status::ok) {
        context.state.players[player.value - 1] = {.id = player, .body = body, .controlling = body};
    }
    return status;
}

Status Mechanics::add_familiar(PartId body) { return add_character(impl_->context, body, PartKind::familiar); }

Status Mechanics::add_enemy(const EnemyDef& def) {
    Context& context = impl_->context;
    if (def.limbs.size() > max_limbs || def.chest >= def.limbs.size()) {
        return Status::invalid;
    }
    for (const PartId limb : def.limbs) {
        if (const Status status = std::ranges::count(def.limbs, limb) > 1 ? Status::duplicate : can_add(context, limb);
            status != Status::ok) {
            return status;
        }
    }
    if (context.state.characters.full() ||
        context.state.parts.size() + def.limbs.size() > context.state.parts.capacity()) {
        return Status::full;
    }
    for (std::size_t i = 0; i < def.limbs.size(); ++i) {
        PartRecord& limb = *context.record(def.limbs[i]);
        limb.kind = PartKind::limb;
        limb.leader = def.limbs[0];
        limb.next = i + 1 < def.limbs.size() ? def.limbs[i + 1] : PartId{};
    }
    context.state.characters.push({.body = def.limbs[0], .chest_limb = def.limbs[def.chest]});
    return Status::ok;
}

Status Mechanics::set_surface(PartId part, Surface surface) {
    PartRecord* record = part ? impl_->context.record(part) : nullptr;
    if (record == nullptr) {
        return part ? Status::full : Status::unknown;
    }
    record->no_weave = surface.no_weave;
    record->no_claw = surface.no_claw;
    return Status::ok;
}

void Mechanics::remove(PartId part) {
    if (part) {
        forget(impl_->context, part, Reason::removed);
    }
}

void Mechanics::remove_player(PlayerId player) {
    if (const PlayerRecord* record = impl_->context.player(player)) {
        forget(impl_->context, record->body, Reason::disconnected);
    }
}

void Mechanics::teleported(PartId part) { interrupt(impl_->context, part, Reason::teleported, true); }

Status Mechanics::reset(PartId part) {
    Context& context = impl_->context;
    if (PickupRecord* pickup = context.state.pickups.find_if([&](const PickupRecord& p) { return p.id == part; })) {
        pickup->taken = false;
    } else if (context.is_character(part)) {
        interrupt(context, part, Reason::reset, true);
    } else if (context.kind(part) != PartKind::surface) {
        send_home(context, part, Reason::reset);
    } else {
        return Status::unknown;
    }
    return Status::ok;
}

Status Mechanics::link(std::span<const Link> links) {
    Context& context = impl_->context;
    const Status status = link_as_they_stand(context, links);
    // One holder for each cluster: the first seat keeps it.
    for (PlayerRecord& player : context.state.players) {
        if (player.hold.part && claimant(context, player.hold.part) != &player) {
            release(context, player, Reason::taken);
        }
    }
    return status;
}

Blueprint Mechanics::blueprint(PartId part) const { return blueprint_of(impl_->context, part); }

Status Mechanics::build(const Blueprint& blueprint, std::span<const PartId> parts, const Pose& frame) {
    const Status status = build_blueprint(impl_->context, blueprint, parts, frame);
    if (status == Status::ok) {
        for (const PartId part : parts) {
            interrupt(impl_->context, part, Reason::teleported, false);
        }
    }
    return status;
}

Status Mechanics::give_ability(PlayerId player, AbilityId ability) {
    PlayerRecord* record = impl_->context.player(player);
    if (record == nullptr || record->slot.phase == AbilityPhase::active) {
        return record == nullptr ? Status::unknown : Status::invalid;
    }
    record->slot = {ability ? AbilityPhase::ready : AbilityPhase::empty, ability};
    return Status::ok;
}

Status Mechanics::end_ability(PlayerId player, bool spent) {
    PlayerRecord* record = impl_->context.player(player);
    if (record == nullptr || record->slot.phase != AbilityPhase::active || record->slot.ability == claw_ability) {
        return record == nullptr ? Status::unknown : Status::invalid;
    }
    finish_ability(*record, spent);
    return Status::ok;
}

}  // namespace spinneret
