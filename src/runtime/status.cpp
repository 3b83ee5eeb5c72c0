// The calls of `Mechanics` that only look.
#include "mechanics/claw/claw_aim.hpp"
#include "mechanics/weave/pairing.hpp"
#include "runtime/impl.hpp"

namespace spinneret {
namespace {

HoldStatus hold_status(const Context& context, const Hold& hold) {
    return {hold.part,
            context.place(hold.part).middle(),
            hold.goal,
            hold.snapping,
            context.find(hold.part)->anchored,
            is_paired(context, hold) ? std::optional(ghost_of(context, hold.pairing)) : std::nullopt};
}

}  // namespace

Vec3 Mechanics::pick(PlayerId player, const Ray& pointer) const {
    const Context& context = impl_->context;
    const PlayerRecord* record = context.player(player);
    const PartId held = record != nullptr ? context.leader(record->hold.part) : PartId{};
    const auto pointable = context.only([&](PartId id) {
        const PartRecord* part = context.find(id);
        const bool own = record != nullptr && (id == record->body || id == record->carry.part);
        // During a hold the pointer says where to go, and a passer-by should not change that.
        return part == nullptr ||
               !(own || part->no_weave || part->leader == held || (held && context.is_character(id)));
    });
    // A held cluster keeps its height over a gap. The gap's floor and far side lie well beyond it on the pointer's ray,
    // and going by them would leave no way to point at the gap itself.
    const auto in_a_gap = [&](const Hit& hit) {
        const float level = std::min(record->hold.elevation.holder_level, record->hold.goal.y);
        return hit.point.y < level - (hit.normal.y > 0.5f ? context.tuning.weave.ground_step : 0.01f);
    };
    if (const Hit hit = context.queries.cast_ray(pointer, pointable); hit && !(held && in_a_gap(hit))) {
        return hit.point;
    }
    const float height = record == nullptr ? 0 : held ? record->hold.goal.y : context.body_of(*record).chest.y;
    const float to_plane =
        std::abs(pointer.direction.y) > 1e-4f ? (height - pointer.origin.y) / pointer.direction.y : -1;
    return along(pointer, to_plane > 0 ? std::min(to_plane, pointer.length) : pointer.length);
}

PlayerStatus Mechanics::player(PlayerId player) const {
    const Context& context = impl_->context;
    const PlayerRecord* record = context.player(player);
    if (record == nullptr) {
        return {};
    }
    const Slot& slot = record->slot;
    PlayerStatus status{.body = record->body,
                        .controlling = record->controlling,
                        .heading = record->heading,
                        .target = record->target,
                        .target_refusal = record->target_refusal,
                        .ability = slot.phase == AbilityPhase::picking_up ? AbilityId{} : slot.ability,
                        .ability_phase = slot.phase,
                        .claw = record->claw.phase,
                        .claw_head = record->claw.head,
                        .carrying = record->carry.part};
    if (record->hold.part) {
        status.hold = hold_status(context, record->hold);
    }
    if (record->claw.anchor.part) {
        status.claw_head = context.pose(record->claw.anchor.part) * record->claw.anchor.local;
    }
    if (const Takedown& move = record->takedown; move.victim) {
        status.takedown = {move.victim, context.character(move.victim)->chest_limb,
                           static_cast<float>(move.ticks - 1) * context.dt, move.attacker_feet, move.victim_feet};
    }
    return status;
}

Hit Mechanics::landing(PlayerId player) const {
    const Context& context = impl_->context;
    const PlayerRecord* record = context.player(player);
    if (record == nullptr || !record->hold.part) {
        return {};
    }
    constexpr float deepest = 50;
    return context.bodies.sweep(record->hold.part, context.pose(record->hold.part), -up * deepest, context.anything());
}

ClawPreview Mechanics::claw_preview(PlayerId player) const {
    const PlayerRecord* record = impl_->context.player(player);
    return record != nullptr ? preview_claw(impl_->context, *record) : ClawPreview{};
}

PartId Mechanics::cluster(PartId part) const {
    return impl_->context.kind(part) == PartKind::weaveable ? impl_->context.leader(part) : PartId{};
}

PartId Mechanics::next_in_cluster(PartId part) const {
    return cluster(part) ? impl_->context.find(part)->next : PartId{};
}

std::size_t Mechanics::link_count() const { return impl_->context.state.links.size(); }

Link Mechanics::link_at(std::size_t index) const {
    const Table<LinkRecord>& links = impl_->context.state.links;
    return index < links.size() ? Link{links[index].a, links[index].b} : Link{};
}

bool Mechanics::pickup_available(PartId part) const {
    return std::ranges::any_of(impl_->context.state.pickups,
                               [&](const PickupRecord& p) { return p.id == part && !p.taken; });
}

std::size_t Mechanics::web_count() const { return impl_->context.state.webs.size(); }

WebStatus Mechanics::web_at(std::size_t index) const {
    const Context& context = impl_->context;
    if (index >= web_count()) {
        return {};
    }
    const WebRecord& web = context.state.webs[index];
    const auto ties = std::ranges::count_if(web.ties, [](Link tie) { return static_cast<bool>(tie.a); });
    return {web.id,
            web.shooter,
            web.target,
            web.surface,
            static_cast<std::uint32_t>(ties),
            context.tuning.web.lifetime - static_cast<float>(web.ticks) * context.dt,
            &context.state.blankets[web.slot]};
}

const Filter& Mechanics::web_filter() const { return impl_->web_filter; }

}  // namespace spinneret
