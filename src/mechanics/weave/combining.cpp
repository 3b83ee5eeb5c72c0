#include "mechanics/weave/combining.hpp"

#include "control/drive.hpp"
#include "mechanics/weave/hold.hpp"
#include "mechanics/weave/pairing.hpp"
#include "mechanics/weave/steering.hpp"
#include "mechanics/weave/targeting.hpp"
#include "mechanics/web/webs.hpp"
#include "structure/clusters.hpp"

namespace spinneret {
namespace {

/// A snap is over when no part is further than this from its place, m.
constexpr float arrived = 0.01f;

/// The furthest that any of the moving cluster still has to go.
float distance_left(const Context& context, const Ghost& ghost) {
    const Pose present = context.pose(ghost.moving);
    const Pose rest_of_move = ghost.pose * inverse(present);
    const float turn = degrees_between(present.rotation, ghost.pose.rotation) * radians_per_degree;
    float furthest = 0;
    for (const Placed& part : place_cluster(context, ghost.moving, present)) {
        const float shift = distance(rest_of_move * part.middle(), part.middle());
        furthest = std::max(furthest, shift + turn * length(half_size(part.bounds)));
    }
    return furthest;
}

/// Whether the rest of the move, turn included, passes through nothing but what it is joining.
bool way_is_clear(const Context& context, const Ghost& ghost) {
    const PartId staying = context.leader(ghost.staying);
    const auto third = context.only([&](PartId id) { return context.leader(id) != staying; });
    const float depth = context.tuning.weave.snap_overlap;
    const Pose from = context.pose(ghost.moving);
    const int steps = std::min(1 + static_cast<int>(distance_left(context, ghost) / depth), 256);
    for (int step = 1; step < steps; ++step) {
        if (context.bodies.overlap(ghost.moving, lerp(from, ghost.pose, static_cast<float>(step) / steps), third) >
            depth) {
            return false;
        }
    }
    // Two sheets can pass through each other without ever lying deep in each other.
    const Vec3 move = ghost.pose.position - from.position;
    const Hit hit = context.bodies.sweep(ghost.moving, from, move, third);
    return !hit || -dot(normalized(move), hit.normal) * (length(move) - hit.distance) <= depth;
}

void link_up(Context& context, PlayerRecord& player, const Ghost& ghost) {
    const Pairing pairing = player.hold.pairing;
    // One may have landed during the snap, and its ties would yank the whole cluster back.
    tear_webs_holding(context, ghost.moving, player.id);
    const BodyState staying = context.bodies.body(ghost.staying);
    context.bodies.set_velocity(ghost.moving, velocity_at(staying, ghost.to), staying.spin);
    const std::uint32_t serial = merge(context, pairing);
    if (serial == 0) {
        cancel_snap(context, player, Reason::over_capacity);
        return;
    }
    std::shift_right(player.undo.begin(), player.undo.end(), 1);
    player.undo[0] = serial;
    player.hold.snapping = false;
    player.hold.pairing = {};
    context.emit({EventType::weave_combined,
                  Reason::none,
                  player.id,
                  pairing.held,
                  pairing.other,
                  {ghost.to, ghost.pose.rotation}});
    call_hooks(context, pairing.held, [&](WeaveHooks& hooks) { hooks.on_combine(pairing.held, pairing.other); });
    call_hooks(context, pairing.other, [&](WeaveHooks& hooks) { hooks.on_combine(pairing.other, pairing.held); });
    if (context.find(pairing.held)->anchored) {
        release(context, player, Reason::anchored);
    } else {
        start_steering(context, player, pairing.other_moves ? 0 : context.tuning.weave.lift);
    }
}

void emit_snap(Context& context, EventType type, const PlayerRecord& player, Reason reason) {
    const Pairing& pairing = player.hold.pairing;
    context.emit({type, reason, player.id, pairing.held, pairing.other, context.pose(pairing.held)});
}

}  // namespace

void start_snap(Context& context, PlayerRecord& player) {
    Hold& hold = player.hold;
    // The ghost that the player saw is what counts, if it can still be done.
    const Reason refusal = is_paired(context, hold) ? pairing_refusal(context, player, hold.pairing) : hold.no_pairing;
    if (refusal != Reason::none) {
        context.emit(EventType::weave_refused, player, hold.part, refusal);
        return;
    }
    const Ghost ghost = ghost_of(context, hold.pairing);
    hold.snapping = true;
    hold.snap_ticks = 0;
    hold.goal = context.place(hold.part).middle();
    hold.rotation = hold.pairing.other_moves ? context.pose(hold.part).rotation : hold.rotation;
    hold.snap_start = inverse(context.pose(ghost.staying)) * context.pose(ghost.moving);
    emit_snap(context, EventType::weave_snap_started, player, Reason::none);
    tear_webs_holding(context, ghost.moving, player.id);
}

void drive_snap(Context& context, PlayerRecord& player) {
    Hold& hold = player.hold;
    if (!is_paired(context, hold)) {
        cancel_snap(context, player, Reason::cancelled);
        return;
    }
    const Ghost ghost = ghost_of(context, hold.pairing);
    const Placed moving = context.place(ghost.moving);

    const float progress = eased(static_cast<float>(++hold.snap_ticks) * context.dt / context.tuning.weave.snap_time);
    const Pose start = context.pose(ghost.staying) * hold.snap_start;
    const Vec3 goal = lerp(start * center(moving.bounds), ghost.pose * center(moving.bounds), progress);
    const Quat rotation = lerp(start.rotation, ghost.pose.rotation, progress);
    chase(context, moving, goal, rotation, velocity_at(context.bodies.body(ghost.staying), goal), 0);
    if (hold.pairing.other_moves) {
        chase(context, context.place(hold.part), hold.goal, hold.rotation, {}, 0);
    }
}

void finish_snap(Context& context, PlayerRecord& player) {
    const Hold& hold = player.hold;
    if (!is_paired(context, hold)) {
        cancel_snap(context, player, Reason::cancelled);
        return;
    }
    const Ghost ghost = ghost_of(context, hold.pairing);
    const bool met = distance_left(context, ghost) <= arrived;
    if (!met && hold.snap_ticks < context.ticks(context.tuning.weave.max_time_to_snap)) {
        return;
    }
    Reason refusal = pairing_refusal(context, player, hold.pairing);
    if (refusal == Reason::none && !met) {
        const bool escaped = distance(ghost.from, ghost.to) > context.tuning.weave.snap_distance;
        refusal = escaped ? Reason::out_of_reach : way_is_clear(context, ghost) ? Reason::none : Reason::blocked;
    }
    if (refusal == Reason::none) {
        link_up(context, player, ghost);
    } else {
        cancel_snap(context, player, refusal);
    }
}

void cancel_snap(Context& context, PlayerRecord& player, Reason reason) {
    Hold& hold = player.hold;
    if (hold.snapping) {
        emit_snap(context, EventType::weave_snap_cancelled, player, reason);
        if (hold.pairing.other_moves) {
            slow_to_release_speed(context, hold.pairing.other);
        }
    }
    hold.snapping = false;
    hold.pairing = {};
    hold.no_pairing = Reason::no_snap;
}

void uncombine(Context& context, PlayerRecord& player) {
    const PartId part = player.hold.part;
    if (!allowed(context, WeaveAction::uncombine, player.id, part)) {
        context.emit(EventType::weave_refused, player, part, Reason::vetoed);
    } else if (!detach(context, part, player.id, Reason::none)) {
        context.emit(EventType::weave_refused, player, part, Reason::not_combined);
    }
}

void undo(Context& context, PlayerRecord& player) {
    for (std::uint32_t& serial : player.undo) {
        LinkRecord* link = context.state.links.find_if([&](const LinkRecord& l) { return l.serial == serial; });
        if (link == nullptr) {
            continue;
        }
        if (claimant(context, link->a, player.id) != nullptr) {
            context.emit(EventType::weave_refused, player, link->a, Reason::taken);
        } else if (!allowed(context, WeaveAction::uncombine, player.id, link->a, link->b)) {
            context.emit(EventType::weave_refused, player, link->a, Reason::vetoed);
        } else {
            unlink(context, *link, player.id, Reason::undone);
            std::shift_left(&serial, player.undo.data() + player.undo.size(), 1);
            player.undo.back() = 0;
        }
        return;
    }
    context.emit(EventType::weave_refused, player, {}, Reason::nothing_to_undo);
}

}  // namespace spinneret
