#include "mechanics/weave/hold.hpp"

#include "control/aim.hpp"
#include "mechanics/weave/combining.hpp"
#include "mechanics/weave/pairing.hpp"
#include "mechanics/weave/steering.hpp"
#include "mechanics/weave/targeting.hpp"
#include "structure/clusters.hpp"

namespace spinneret {
namespace {

void grab(Context& context, PlayerRecord& player) {
    const PartId part = player.target;
    if (player.target_refusal != Reason::none) {
        context.emit(EventType::weave_refused, player, part, player.target_refusal);
        return;
    }
    player.hold = {.part = part};
    start_steering(context, player, context.tuning.weave.lift);
    context.emit(EventType::weave_grabbed, player, part);
    call_hooks(context, part, [&](WeaveHooks& hooks) { hooks.on_select(part, player.id, true); });
}

/// Why the hold must end now, or `none`.
Reason breakage(const Context& context, PlayerRecord& player) {
    const WeaveTuning& tuning = context.tuning.weave;
    Hold& hold = player.hold;
    const Placed held = context.place(hold.part);
    const Vec3 chest = context.body_of(player).chest;
    if (distance(held.nearest(chest), chest) > tuning.break_distance) {
        return Reason::out_of_reach;
    }
    hold.unseen_ticks = in_sight(context, player, held) ? 0 : hold.unseen_ticks + 1;
    if (hold.unseen_ticks > context.ticks(tuning.sight_time)) {
        return Reason::out_of_sight;
    }
    const float mass = context.bodies.body(hold.part).mass;
    if (mass > tuning.max_mass) {
        return Reason::too_heavy;
    }
    return mass > 0 && !tuning.allow_riding && stands_on(context, player, hold.part) ? Reason::riding : Reason::none;
}

void press_link_buttons(Context& context, PlayerRecord& player, Reason refusal) {
    const Hold& hold = player.hold;
    const Reason unable = refusal == Reason::none && hold.snapping ? Reason::busy : refusal;
    const auto press = [&](Button button, bool needs_hold, void (*action)(Context&, PlayerRecord&)) {
        if (!player.intent.pressed(button)) {
            return;
        }
        if (unable != Reason::none || (needs_hold && !hold.part)) {
            context.emit(EventType::weave_refused, player, hold.part,
                         unable != Reason::none ? unable : Reason::not_holding);
        } else {
            action(context, player);
        }
    };
    press(Button::undo, false, undo);
    press(Button::uncombine, true, uncombine);
    press(Button::combine, true, start_snap);
}

}  // namespace

void weave_before_physics(Context& context, PlayerRecord& player, Reason refusal) {
    Hold& hold = player.hold;
    const bool pressed = player.intent.pressed(Button::weave);
    if (refusal != Reason::none) {
        clear_target(context, player);
        if (pressed) {
            context.emit(EventType::weave_refused, player, {}, refusal);
        }
    } else if (!hold.part) {
        update_target(context, player);
        if (pressed) {
            grab(context, player);
        }
    } else if (pressed) {
        release(context, player, Reason::let_go);
    }
    press_link_buttons(context, player, refusal);
    if (!hold.part) {
        return;
    }
    if (const Reason reason = breakage(context, player); reason != Reason::none) {
        release(context, player, reason);
        return;
    }
    if (hold.snapping) {
        drive_snap(context, player);
    }
    if (!hold.snapping && context.loose(hold.part)) {
        steer(context, player);
    }
}

void weave_after_physics(Context& context, PlayerRecord& player) {
    Hold& hold = player.hold;
    if (hold.snapping) {
        finish_snap(context, player);
    }
    if (!hold.part || hold.snapping) {
        return;
    }
    if (context.find(hold.part)->anchored) {
        hold.pairing = {};
        hold.no_pairing = Reason::anchored;
    } else if (context.links != nullptr) {
        update_pairing(context, player);
    }
}

void release(Context& context, PlayerRecord& player, Reason reason) {
    const PartId part = player.hold.part;
    if (!part) {
        return;
    }
    cancel_snap(context, player, reason);
    player.hold = {};
    slow_to_release_speed(context, part);
    context.emit(EventType::weave_released, player, part, reason);
    call_hooks(context, part, [&](WeaveHooks& hooks) { hooks.on_select(part, player.id, false); });
}

void slow_to_release_speed(Context& context, PartId part) {
    const BodyState body = context.bodies.body(part);
    if (body.mass > 0) {
        // The turn was the hold's and ends with it: kept, it would fling the ends of anything long.
        context.bodies.set_velocity(part, capped(body.velocity, context.tuning.weave.release_speed), {});
    }
}

}  // namespace spinneret
