// The calls of `Mechanics` that only look.
#include "mechanics/claw/claw_aim.hpp"
#include "runtime/runtime.hpp"
#include "structure/clusters.hpp"
#include "structure/joints.hpp"

namespace spinneret {
namespace {

/// Null for an empty seat, and for a player who holds nothing.
const Hold* hold_of(const Runtime& runtime, PlayerId player) {
    const PartId body = runtime.context.body_of(player);
    return body ? runtime.weave.hold_of(body) : nullptr;
}

}  // namespace

CharacterControl Mechanics::control(PartId body) const {
    const Context& context = impl_->context;
    const CharacterRecord* character = context.character(body);
    if (character == nullptr) {
        return {};
    }
    const Claim* possessor = context.claim_on(body, Claim::possession);
    const PlayerId own = impl_->possession.familiar_of(body) ? PlayerId{} : character->player;
    const Demands& demands = character->demands;
    return {possessor != nullptr ? possessor->actor.player : own,
            demands.locked,
            demands.driven,
            demands.gravity_off,
            demands.velocity,
            demands.facing,
            context.claimed(body, Claim::carry),
            impl_->rising.progress(body)};
}

Vec3 Mechanics::pick(PlayerId player, const Ray& pointer) const {
    const Context& context = impl_->context;
    const Actor actor = context.actor(context.body_of(player));
    const Asking asking(context, actor.part, Purpose::aim);
    const Hold* hold = hold_of(*impl_, player);
    const PartId held = hold != nullptr ? context.assembly(hold->part) : PartId{};
    const auto pointable = context.only([&](PartId id) {
        const PartRecord* part = context.find(id);
        // During a hold the pointer says where to go, and a passer-by should not change that.
        return part == nullptr || !(context.is_own(actor, id) || part->no_weave || context.assembly(id) == held ||
                                    (held && context.is_character(id)));
    });
    // A held cluster keeps its height over a gap. The ray meets the gap's floor or far side well beyond the cluster, so
    // those hits are ignored: otherwise there would be no way to point at the gap itself.
    const auto in_a_gap = [&](const Hit& hit) {
        const float level = std::min(hold->elevation.holder_level, hold->goal.y);
        return hit.point.y < level - (hit.normal.y > 0.5f ? actor.tuning.weave.ground_step : 0.01f);
    };
    if (const Hit hit = context.queries.cast_ray(pointer, pointable); hit && !(hold != nullptr && in_a_gap(hit))) {
        return hit.point;
    }
    const float height = hold != nullptr ? hold->goal.y : actor.origin.y;
    const float to_plane =
        std::abs(pointer.direction.y) > 1e-4f ? (height - pointer.origin.y) / pointer.direction.y : -1;
    return along(pointer, to_plane > 0 ? std::min(to_plane, pointer.length) : pointer.length);
}

PlayerStatus Mechanics::player(PlayerId player) const {
    const PartId body = impl_->context.body_of(player);
    return body ? status_of(body) : PlayerStatus{};
}

PlayerStatus Mechanics::status_of(PartId actor) const {
    const Runtime& runtime = *impl_;
    const Actor own = runtime.context.actor(actor);
    const PartId body = own.part;
    const PartId familiar = runtime.possession.familiar_of(body);
    const Slot slot = own.player ? runtime.abilities.slot(own.player) : Slot{};
    const Verdict target = own.player ? runtime.weave.hovered(own.player) : Verdict{};
    PlayerStatus status{.body = body,
                        .controlling = familiar ? familiar : body,
                        .heading = own.aim.heading,
                        .target = target.part,
                        .target_refusal = target.refusal,
                        .ability = slot.phase == AbilityPhase::picking_up ? AbilityId{} : slot.ability,
                        .ability_phase = slot.phase,
                        .carrying = own.carrying,
                        .takedown = runtime.takedowns.status(body),
                        .chest = own.origin,
                        .webbed = runtime.webs.web_on(body)};
    if (const Hold* hold = runtime.weave.hold_of(body)) {
        status.hold = runtime.weave.status(*hold);
    }
    if (const Ride* ride = runtime.power.ride_of(body)) {
        status.riding = ride->part;
    }
    if (const Grip* grip = runtime.lines.grip_of(body)) {
        status.line = grip->line;
        status.swinging = grip->hanging;
    }
    if (const Cast* cast = runtime.claws.cast_of(body)) {
        status.claw = cast->phase;
        status.claw_head = runtime.claws.head_of(*cast);
    }
    return status;
}

std::optional<Ghost> Mechanics::nearest_pair(PartId actor, float reach) const {
    const Asking asking(impl_->context, impl_->context.name_of(actor), Purpose::weave);
    return reach > 0 ? impl_->weave.nearest_pair(impl_->context.actor(actor), std::min(reach, 1e4f)) : std::nullopt;
}

Hit Mechanics::landing(PlayerId player) const {
    const Context& context = impl_->context;
    const Hold* hold = hold_of(*impl_, player);
    const Asking asking(context, context.body_of(player), Purpose::weave);
    constexpr float deepest = 50;
    return hold != nullptr ? context.sweep(hold->part, context.pose(hold->part), -up * deepest, context.anything())
                           : Hit{};
}

ClawPreview Mechanics::claw_preview(PlayerId player) const {
    const Context& context = impl_->context;
    const PartId body = context.body_of(player);
    const Asking asking(context, body, Purpose::claw);
    return body ? preview_claw(context, context.actor(body)) : ClawPreview{};
}

PartId Mechanics::cluster(PartId part) const {
    return impl_->context.kind(part) == PartKind::weaveable ? impl_->context.leader(part) : PartId{};
}

PartId Mechanics::next_in_cluster(PartId part) const {
    return cluster(part) ? impl_->context.find(part)->next : PartId{};
}

std::size_t Mechanics::link_count() const { return impl_->context.links.size(); }

Link Mechanics::link_at(std::size_t index) const {
    const Table<LinkRecord>& links = impl_->context.links;
    return index < links.size() ? Link{links[index].a, links[index].b} : Link{};
}

LinkStatus Mechanics::link_status(std::size_t index) const {
    const Context& context = impl_->context;
    if (index >= context.links.size()) {
        return {};
    }
    const LinkRecord& link = context.links[index];
    if (link.joint == 0) {
        const Vec3 at = meeting_point(context, link);
        return {{link.a, link.b}, {.at = at, .to = at}};
    }
    const JointRecord& record = context.joints[link.joint - 1];
    const PartJoint& joint = record.joint;
    return {{joint.a, joint.b},
            describe(joint, context.pose(joint.a), context.pose(joint.b)),
            record.strain,
            record.running,
            record.frozen};
}

PartId Mechanics::contraption(PartId part) const { return cluster(part) ? impl_->context.tied_whole(part) : PartId{}; }

PartId Mechanics::next_in_contraption(PartId part) const {
    const Context& context = impl_->context;
    if (const PartId next = next_in_cluster(part); next || !cluster(part)) {
        return next;
    }
    const PartRecord& leader = *context.find(cluster(part));
    if (leader.next_cluster || !leader.tied) {
        return leader.next_cluster;
    }
    const PartRecord* next = context.parts.find_if([&, own = context.contraption(part)](const PartRecord& other) {
        return other.id > own && other.tied == leader.tied && context.contraption(other.id) == other.id;
    });
    return next != nullptr ? next->id : PartId{};
}

bool Mechanics::is_powered(PartId part) const { return cluster(part) && impl_->power.is_on(part); }

bool Mechanics::pickup_available(PartId part) const {
    const PickupRecord* pickup = impl_->abilities.pickup(part);
    return pickup != nullptr && !pickup->taken;
}

std::size_t Mechanics::web_count() const { return impl_->webs.count(); }

WebStatus Mechanics::web_at(std::size_t index) const {
    return index < web_count() ? impl_->webs.status(index) : WebStatus{};
}

std::size_t Mechanics::line_count() const { return impl_->context.lines.size(); }

LineStatus Mechanics::line_at(std::size_t index) const {
    static_assert(LineStatus::max_points == Route::max_bends + 2);
    if (index >= line_count()) {
        return {};
    }
    const Context& context = impl_->context;
    const Line& line = context.lines[index];
    const float strength = line.joint != 0 ? context.joints[line.joint - 1].joint.settings.strength
                                           : context.tuning_of(line.actor.part).line.strength;
    LineStatus status{line.id,     line.actor.part, line.joint == 0, {line.route.end(0).part, line.route.end(1).part},
                      line.length, line.tension,    strength,        line.route.count};
    std::ranges::transform(line.route.nodes(), status.storage.begin(), &RouteNode::at);
    return status;
}

const Filter& Mechanics::web_filter() const { return impl_->webs; }

}  // namespace spinneret
