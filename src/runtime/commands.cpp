#include "runtime/commands.hpp"

#include "mechanics/claw/claw_aim.hpp"

namespace spinneret::command {
namespace {

Purpose purpose_of(EventType refused) {
    switch (refused) {
        case EventType::power_refused:
        case EventType::weave_refused: return Purpose::weave;
        case EventType::carry_refused: return Purpose::carry;
        case EventType::possess_refused: return Purpose::possession;
        case EventType::line_refused: return Purpose::line;
        case EventType::web_refused: return Purpose::web;
        case EventType::takedown_refused: return Purpose::takedown;
        default: return Purpose::claw;
    }
}

/// Runs the action unless there is a reason against it already, and reports a refusal from either.
template <class Action>
Reason attempt(Runtime& runtime, const Actor& actor, EventType refused, Verdict so_far, Action action) {
    const Asking asking(runtime.context, actor.part, purpose_of(refused));
    const Verdict verdict = so_far.refusal != Reason::none ? so_far : action();
    if (verdict.refusal != Reason::none) {
        runtime.context.emit(actor, refused, verdict.part, verdict.refusal);
    }
    return verdict.refusal;
}

template <class Action>
Reason attempt_weave(Runtime& runtime, const Actor& actor, Action action) {
    const Verdict so_far{runtime.occupied(actor), runtime.context.claimed(actor.part, Claim::hold)};
    return attempt(runtime, actor, EventType::weave_refused, so_far, action);
}

Verdict held_by(const Runtime& runtime, const Actor& actor) {
    const Hold* hold = runtime.weave.hold_of(actor.part);
    return hold != nullptr ? Verdict{Reason::none, hold->part} : Verdict{Reason::not_holding};
}

Reason needs_character(const Actor& actor) { return actor.body != nullptr ? Reason::none : Reason::no_character; }

Reason needs_line(const Runtime& runtime, const Actor& actor) {
    return runtime.lines.grip_of(actor.part) != nullptr ? runtime.occupied(actor) : Reason::idle;
}

}  // namespace

Reason grab(Runtime& runtime, const Actor& actor, PartId part) {
    return attempt(runtime, actor, EventType::weave_refused, {runtime.hands_full(actor), part},
                   [&] { return runtime.weave.grab(actor, part); });
}

Reason set_goal(Runtime& runtime, const Actor& actor, const std::optional<Pose>& goal) {
    return attempt(runtime, actor, EventType::weave_refused, held_by(runtime, actor), [&] {
        runtime.weave.set_goal(actor, goal);
        return Verdict{};
    });
}

Reason release(Runtime& runtime, const Actor& actor, std::optional<Vec3> velocity) {
    const Verdict held = held_by(runtime, actor);
    return attempt(runtime, actor, EventType::weave_refused, held, [&] {
        if (velocity) {
            return Verdict{runtime.weave.throw_held(actor, *velocity), held.part};
        }
        runtime.weave.release(actor.part, Reason::let_go);
        return Verdict{};
    });
}

Reason combine(Runtime& runtime, const Actor& actor, const std::optional<SnapPair>& pair) {
    return attempt_weave(runtime, actor, [&] { return runtime.weave.combine(actor, pair); });
}

Reason uncombine(Runtime& runtime, const Actor& actor) {
    return attempt_weave(runtime, actor, [&] { return runtime.weave.uncombine(actor); });
}

Reason undo(Runtime& runtime, const Actor& actor) {
    return attempt_weave(runtime, actor, [&] { return runtime.weave.undo(actor); });
}

Reason freeze(Runtime& runtime, const Actor& actor) {
    return attempt_weave(runtime, actor, [&] { return runtime.weave.freeze(actor); });
}

Reason power(Runtime& runtime, const Actor& actor, Verdict target, bool on) {
    return attempt(runtime, actor, EventType::power_refused,
                   {first_of(runtime.occupied(actor), target.refusal), target.part},
                   [&] { return runtime.power.switch_to(actor, target.part, on); });
}

Reason steer(Runtime& runtime, const Actor& actor, Vec3 direction) {
    const bool steers = runtime.power.ride_of(actor.part) != nullptr || runtime.lines.grip_of(actor.part) != nullptr;
    const Reason refusal = steers ? Reason::none : Reason::idle;
    return attempt(runtime, actor, EventType::power_refused, {refusal}, [&] {
        runtime.power.steer(actor.part, direction);
        runtime.lines.steer(actor.part, direction);
        return Verdict{};
    });
}

Reason cast(Runtime& runtime, const Actor& actor, Vec3 from, Vec3 direction) {
    return attempt(runtime, actor, EventType::claw_refused, {runtime.hands_full(actor)}, [&] {
        return Verdict{runtime.claws.cast(actor, from, direction) ? Reason::none : Reason::over_capacity};
    });
}

Reason cancel_cast(Runtime& runtime, const Actor& actor) {
    const Reason refusal = runtime.claws.cast_of(actor.part) != nullptr ? Reason::none : Reason::idle;
    return attempt(runtime, actor, EventType::claw_refused, {refusal}, [&] {
        runtime.claws.end(actor.part, Reason::cancelled);
        return Verdict{};
    });
}

Reason use_ability(Runtime& runtime, const Actor& actor) {
    const Slot slot = runtime.abilities.slot(actor.player);
    const Reason refusal = slot.phase == AbilityPhase::empty ? Reason::no_ability : runtime.hands_full(actor);
    if (slot.phase != AbilityPhase::empty && slot.phase != AbilityPhase::ready) {
        // A press while the slot fills, is in use or empties is ignored, with no event.
        return Reason::busy;
    }
    return attempt(runtime, actor, EventType::ability_refused, {refusal}, [&] {
        if (slot.ability == claw_ability &&
            !runtime.claws.cast(actor, actor.origin, claw_direction(runtime.context, actor))) {
            return Verdict{Reason::over_capacity};
        }
        runtime.abilities.activate(actor);
        return Verdict{};
    });
}

Reason pick_up(Runtime& runtime, const Actor& actor, Verdict item) {
    const Verdict so_far{
        first_of(needs_character(actor), runtime.occupied(actor), actor.carrying ? Reason::busy : item.refusal)};
    return attempt(runtime, actor, EventType::carry_refused, so_far, [&] {
        return Verdict{runtime.carrying.pick_up(actor, item.part), item.part};
    });
}

Reason put_down(Runtime& runtime, const Actor& actor) {
    const Reason refusal = first_of(runtime.occupied(actor), actor.carrying ? Reason::none : Reason::not_holding);
    return attempt(runtime, actor, EventType::carry_refused, {refusal, actor.carrying}, [&] {
        runtime.carrying.put_down(actor.part);
        return Verdict{};
    });
}

Reason possess(Runtime& runtime, const Actor& actor, PartId familiar) {
    const Asking asking(runtime.context, actor.part, Purpose::possession);
    const Reason refusal = first_of(runtime.occupied(actor), runtime.possession.refusal(actor, familiar));
    return attempt(runtime, actor, EventType::possess_refused, {refusal, familiar}, [&] {
        runtime.weave.release(actor.part, Reason::possessing);
        runtime.possession.start(actor, familiar);
        return Verdict{};
    });
}

Reason end_possession(Runtime& runtime, const Actor& actor) {
    const Reason refusal = runtime.possession.familiar_of(actor.part) ? Reason::none : Reason::idle;
    return attempt(runtime, actor, EventType::possess_refused, {refusal}, [&] {
        runtime.possession.end(actor, Reason::let_go);
        return Verdict{};
    });
}

Reason shoot_line(Runtime& runtime, const Actor& actor, Vec3 direction) {
    const Reason unable = runtime.lines.grip_of(actor.part) != nullptr                ? Reason::busy
                          : !actor.player && !runtime.context.lines.has_shared_room() ? Reason::over_capacity
                                                                                      : Reason::none;
    Reason miss = Reason::none;
    const Reason refusal = attempt(runtime, actor, EventType::line_refused,
                                   {first_of(needs_character(actor), runtime.occupied(actor), unable)}, [&] {
                                       miss = runtime.lines.shoot(actor, direction);
                                       return Verdict{};
                                   });
    return first_of(refusal, miss);
}

Reason reel(Runtime& runtime, const Actor& actor, float rate) {
    return attempt(runtime, actor, EventType::line_refused, {needs_line(runtime, actor)}, [&] {
        runtime.lines.reel(actor.part, rate);
        return Verdict{};
    });
}

Reason fasten(Runtime& runtime, const Actor& actor, Vec3 direction) {
    return attempt(runtime, actor, EventType::line_refused, {needs_line(runtime, actor)},
                   [&] { return runtime.lines.fasten(actor, direction); });
}

Reason cut_line(Runtime& runtime, const Actor& actor, const Line* line) {
    const Reason refusal = line != nullptr ? runtime.lines.cut_refusal(actor, *line) : Reason::no_target;
    return attempt(runtime, actor, EventType::line_refused, {first_of(runtime.occupied(actor), refusal)}, [&] {
        runtime.lines.end(line->id, actor, Reason::cut);
        return Verdict{};
    });
}

Reason shoot_web(Runtime& runtime, const Actor& actor, Vec3 from, Vec3 direction) {
    bool hit = false;
    const Reason refusal = attempt(runtime, actor, EventType::web_refused, {runtime.occupied(actor)}, [&] {
        hit = runtime.webs.shoot(actor, from, direction);
        return Verdict{};
    });
    return first_of(refusal, hit ? Reason::none : Reason::no_target);
}

Reason struggle(Runtime& runtime, const Actor& actor) {
    return attempt(runtime, actor, EventType::web_refused, {},
                   [&] { return Verdict{runtime.webs.struggle_in_web(actor.part) ? Reason::none : Reason::idle}; });
}

Reason start_takedown(Runtime& runtime, const Actor& actor, Verdict victim) {
    const Verdict so_far{first_of(needs_character(actor), runtime.hands_full(actor), victim.refusal), victim.part};
    return attempt(runtime, actor, EventType::takedown_refused, so_far, [&] {
        return Verdict{runtime.takedowns.start(actor, victim.part), victim.part};
    });
}

}  // namespace spinneret::command
