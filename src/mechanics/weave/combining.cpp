#include "mechanics/weave/combining.hpp"

#include "control/drive.hpp"

#include "mechanics/weave/pairing.hpp"
#include "mechanics/weave/steering.hpp"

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
    for (const Placed& part : place_assembly(context, ghost.moving, present)) {
        const float shift = distance(rest_of_move * part.middle(), part.middle());
        furthest = std::max(furthest, shift + turn * length(half_size(part.bounds)));
    }
    return furthest;
}

/// Whether the rest of the move, turn included, passes through nothing but what it is joining.
bool way_is_clear(const Context& context, const Ghost& ghost, float depth) {
    const PartId staying = context.assembly(ghost.staying);
    const auto third = context.only([&](PartId id) { return context.assembly(id) != staying; });

    const Pose from = context.pose(ghost.moving);
    const int steps = std::min(1 + static_cast<int>(distance_left(context, ghost) / depth), 256);
    for (int step = 1; step < steps; ++step) {
        if (context.overlap(ghost.moving, lerp(from, ghost.pose, static_cast<float>(step) / steps), third) > depth) {
            return false;
        }
    }
    // Two thin plates can pass through each other without ever lying deep in each other.
    const Vec3 move = ghost.pose.position - from.position;
    const Hit hit = context.sweep(ghost.moving, from, move, third);
    return !hit || -dot(normalized(move), hit.normal) * (length(move) - hit.distance) <= depth;
}

void end_snap(Context& context, Hold& hold) {
    context.claim(hold.actor, Claim::snap, {});
    hold.snapping = false;
    hold.pairing = {};
    hold.no_pairing = Reason::no_snap;
}

bool link_up(Context& context, WeaveEffects& effects, const Actor& actor, Hold& hold, const Ghost& ghost) {
    const Pairing pairing = hold.pairing;
    // A web may have landed during the snap, and its ties would pull the whole cluster back.
    effects.free_for_snap(ghost.moving, ghost.staying, actor);
    const BodyState staying = context.bodies.body(ghost.staying);
    set_motion(context, ghost.moving, velocity_at(staying, ghost.to), staying.spin);
    if (!merge(context, pairing, actor.part)) {
        cancel_snap(context, hold, Reason::over_capacity);
        return false;
    }
    end_snap(context, hold);
    context.emit(actor, {.type = EventType::weave_combined,
                         .part = pairing.held,
                         .other = pairing.other,
                         .pose = {ghost.to, ghost.pose.rotation}});
    context.call_hooks(pairing.held, [&](WeaveHooks& hooks) { hooks.on_combine(pairing.held, pairing.other); });
    context.call_hooks(pairing.other, [&](WeaveHooks& hooks) { hooks.on_combine(pairing.other, pairing.held); });
    start_steering(context, actor, hold, pairing.other_moves ? 0 : actor.tuning.weave.lift);
    return true;
}

void emit_snap(Context& context, EventType type, const Hold& hold, Reason reason) {
    const Pairing& pairing = hold.pairing;
    context.emit(hold.actor, {type, reason, {}, pairing.held, pairing.other, context.pose(pairing.held)});
}

}  // namespace

Reason snap_refusal(const Context& context, const Actor& actor, const Hold& hold) {
    // The ghost that the player saw is what counts, if it can still be done.
    return is_paired(context, hold) ? pairing_refusal(context, actor, hold.pairing) : hold.no_pairing;
}

void start_snap(Context& context, WeaveEffects& effects, const Actor& actor, Hold& hold) {
    const Ghost ghost = ghost_of(context, hold.pairing);
    context.claim(actor, Claim::snap, hold.pairing.other);
    hold.snapping = true;
    hold.snap_time = {};
    hold.goal = context.place(hold.part).middle();
    hold.rotation = hold.pairing.other_moves ? context.pose(hold.part).rotation : hold.rotation;
    hold.snap_start = inverse(context.pose(ghost.staying)) * context.pose(ghost.moving);
    emit_snap(context, EventType::weave_snap_started, hold, Reason::none);
    effects.free_for_snap(ghost.moving, ghost.staying, actor);
}

void drive_snap(Context& context, const Actor& actor, Hold& hold) {
    if (!is_paired(context, hold)) {
        cancel_snap(context, hold, Reason::cancelled);
        return;
    }
    const Ghost ghost = ghost_of(context, hold.pairing);
    const Placed moving = context.place(ghost.moving);

    const WeaveTuning& tuning = actor.tuning.weave;
    hold.snap_time.add(context.dt);
    const float progress = eased(hold.snap_time.seconds() / tuning.snap_time);
    const Pose start = context.pose(ghost.staying) * hold.snap_start;
    const Vec3 goal = lerp(start * center(moving.bounds), ghost.pose * center(moving.bounds), progress);
    const Quat rotation = lerp(start.rotation, ghost.pose.rotation, progress);
    chase(context, tuning, moving, goal, rotation, context.bodies.body(ghost.staying), 0);
    if (hold.pairing.other_moves) {
        chase(context, tuning, context.place(hold.part), hold.goal, hold.rotation, frame_of(context, actor, hold), 0);
    }
}

bool finish_snap(Context& context, WeaveEffects& effects, const Actor& actor, Hold& hold) {
    if (!is_paired(context, hold)) {
        cancel_snap(context, hold, Reason::cancelled);
        return false;
    }
    const Ghost ghost = ghost_of(context, hold.pairing);
    const bool met = distance_left(context, ghost) <= arrived;
    if (!met && !hold.snap_time.reached(actor.tuning.weave.max_time_to_snap, context.dt)) {
        return false;
    }
    Reason refusal = pairing_refusal(context, actor, hold.pairing);
    if (refusal == Reason::none && !met) {
        const bool escaped = distance(ghost.from, ghost.to) > actor.tuning.weave.snap_distance;
        refusal = escaped                                                         ? Reason::out_of_reach
                  : way_is_clear(context, ghost, actor.tuning.weave.snap_overlap) ? Reason::none
                                                                                  : Reason::blocked;
    }
    if (refusal != Reason::none) {
        cancel_snap(context, hold, refusal);
        return false;
    }
    return link_up(context, effects, actor, hold, ghost);
}

void cancel_snap(Context& context, Hold& hold, Reason reason) {
    if (hold.snapping) {
        emit_snap(context, EventType::weave_snap_cancelled, hold, reason);
        if (hold.pairing.other_moves) {
            slow_to_release_speed(context, hold, hold.pairing.other);
        }
    }
    end_snap(context, hold);
}

void slow_to_release_speed(Context& context, const Hold& hold, PartId part) {
    const BodyState body = context.bodies.body(part);
    if (body.mass > 0) {
        // The angular velocity is dropped too, because it would fling the ends of anything long.
        const Actor actor = context.actor(hold.actor.part);
        const Vec3 ground = velocity_at(actor.footing, body.center);
        set_motion(context, part, ground + capped(body.velocity - ground, actor.tuning.weave.release_speed),
                   actor.footing.spin);
    }
}

Verdict uncombine(Context& context, const Actor& actor, PartId part) {
    if (!context.allows(WeaveAction::uncombine, actor.player, part)) {
        return {Reason::vetoed, part};
    }
    return {detach(context, part, actor, Reason::none) ? Reason::none : Reason::not_combined, part};
}

Verdict undo(Context& context, const Actor& actor) {
    LinkRecord latest;
    for (const LinkRecord& link : context.links) {
        latest = link.undoable && link.maker == actor.part ? link : latest;
    }
    if (!latest.a) {
        return {Reason::nothing_to_undo};
    }
    if (context.claim_on(latest.a, Claim::moving, actor.part) != nullptr) {
        return {Reason::taken, latest.a};
    }
    if (!context.allows(WeaveAction::uncombine, actor.player, latest.a, latest.b)) {
        return {Reason::vetoed, latest.a};
    }
    unlink(context, latest, actor, Reason::undone);
    return {Reason::none, latest.a};
}

}  // namespace spinneret
