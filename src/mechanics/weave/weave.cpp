#include "mechanics/weave/weave.hpp"

#include "control/aim.hpp"
#include "mechanics/weave/combining.hpp"
#include "mechanics/weave/pairing.hpp"
#include "mechanics/weave/rules.hpp"
#include "mechanics/weave/steering.hpp"

namespace spinneret {
namespace {

bool is_weaveable(const Context& context, PartId id) {
    const PartRecord* part = context.find(id);
    return part != nullptr && part->kind == PartKind::weaveable && !part->no_weave;
}

}  // namespace

Weave::Weave(Context& context, WeaveEffects& effects, const Limits& limits)
    : context_(context), effects_(effects), targets_(limits.players), holds_(limits) {
    targets_.resize(limits.players);
}

Verdict Weave::aimed(const Actor& actor) const {
    const auto weaveable = context_.only([&](PartId id) { return is_weaveable(context_, id); });
    return aimed_part(context_, actor, weaveable, actor.tuning.weave.reach, grab_refusal);
}

void Weave::hover(ActorId player, Verdict target) {
    const PartId before = std::exchange(targets_[player.player.value - 1], target).part;
    if (target.part != before) {
        context_.call_hooks(before, [&](WeaveHooks& hooks) { hooks.on_hover(before, player.player, false); });
        context_.call_hooks(target.part, [&](WeaveHooks& hooks) { hooks.on_hover(target.part, player.player, true); });
        context_.emit(player, EventType::weave_hovered, target.part, target.part ? target.refusal : Reason::none);
    }
}

Verdict Weave::grab(const Actor& actor, PartId part) {
    const Reason refusal =
        is_weaveable(context_, part) ? grab_refusal(context_, actor, context_.place(part)) : Reason::no_target;
    if (refusal != Reason::none) {
        return {refusal, part};
    }
    Hold* hold = holds_.start({.actor = actor, .part = part});
    if (hold == nullptr) {
        return {Reason::over_capacity, part};
    }
    context_.claim(actor, Claim::hold, part);
    start_steering(context_, actor, *hold, actor.tuning.weave.lift);
    context_.emit(actor, EventType::weave_grabbed, part);
    context_.call_hooks(part, [&](WeaveHooks& hooks) { hooks.on_select(part, actor.player, true); });
    return {Reason::none, part};
}

void Weave::release(PartId actor, Reason reason) {
    if (Hold* hold = holds_.of(actor)) {
        release(*hold, reason);
    }
}

void Weave::release(Hold& hold, Reason reason) {
    const ActorId actor = hold.actor;
    const PartId part = hold.part;
    cancel_snap(context_, hold, reason);
    slow_to_release_speed(context_, hold, part);
    hold = {};
    context_.claim(actor, Claim::hold, {});
    context_.emit(actor, EventType::weave_released, part, reason);
    context_.call_hooks(part, [&](WeaveHooks& hooks) { hooks.on_select(part, actor.player, false); });
}

void Weave::step(PartId actor, Steps steps) {
    if (Hold* hold = holds_.of(actor)) {
        hold->steps.raise += steps.raise;
        hold->steps.turn_left += steps.turn_left;
        hold->steps.tilt_back += steps.tilt_back;
    }
}

Verdict Weave::link_refusal(const Actor& actor, bool needs_hold) const {
    const Hold* hold = holds_.of(actor.part);
    if (hold == nullptr) {
        return {needs_hold ? Reason::not_holding : Reason::none};
    }
    return {hold->snapping ? Reason::busy : Reason::none, hold->part};
}

Verdict Weave::combine(const Actor& actor) {
    Verdict verdict = link_refusal(actor, true);
    if (verdict.refusal == Reason::none) {
        Hold& hold = *holds_.of(actor.part);
        verdict.refusal = snap_refusal(context_, actor, hold);
        if (verdict.refusal == Reason::none) {
            start_snap(context_, effects_, actor, hold);
        }
    }
    return verdict;
}

Verdict Weave::uncombine(const Actor& actor) {
    const Verdict verdict = link_refusal(actor, true);
    return verdict.refusal != Reason::none ? verdict : spinneret::uncombine(context_, actor, verdict.part);
}

Verdict Weave::undo(const Actor& actor) {
    const Verdict verdict = link_refusal(actor, false);
    return verdict.refusal != Reason::none ? verdict : spinneret::undo(context_, actor);
}

void Weave::settle_holders() {
    holds_.for_active([&](Hold& hold) {
        const PartId cluster = context_.leader(hold.part);
        const Hold* first = holds_.find_if([&](const Hold& other) { return context_.leader(other.part) == cluster; });
        if (first != &hold || context_.claim_on(cluster, Claim::fetch) != nullptr) {
            release(hold, Reason::taken);
        }
    });
}

HoldStatus Weave::status(const Hold& hold) const {
    return {hold.part,
            context_.place(hold.part).middle(),
            hold.goal,
            hold.snapping,
            context_.find(hold.part)->anchored,
            is_paired(context_, hold) ? std::optional(ghost_of(context_, hold.pairing)) : std::nullopt};
}

void Weave::before_physics() {
    holds_.for_active([&](Hold& hold) {
        const Actor actor = context_.actor(hold.actor.part);
        if (const Reason reason = breakage(context_, actor, hold); reason != Reason::none) {
            release(hold, reason);
            return;
        }
        if (hold.snapping) {
            drive_snap(context_, actor, hold);
        }
        if (!hold.snapping && context_.dynamic(hold.part)) {
            steer(context_, actor, hold);
        }
        hold.steps = {};
        if (CharacterRecord* holder = context_.character(actor.part)) {
            holder->demands.facing = normalized(level(context_.place(hold.part).middle() - holder->state.feet));
        }
    });
}

void Weave::after_physics() {
    holds_.for_active([&](Hold& hold) {
        const Actor actor = context_.actor(hold.actor.part);
        const bool linked = hold.snapping && finish_snap(context_, effects_, actor, hold);
        if (hold.snapping) {
            return;
        }
        const bool anchored = context_.find(hold.part)->anchored;
        if (linked && anchored) {
            release(hold, Reason::anchored);
        } else if (anchored) {
            hold.pairing = {};
            hold.no_pairing = Reason::anchored;
        } else if (context_.joiner != nullptr) {
            update_pairing(context_, actor, hold);
        }
    });
}

void Weave::interrupt(const Involved& involved, Reason reason) {
    holds_.for_active([&](Hold& hold) {
        if (involved(hold.actor.part) || involved(hold.part)) {
            release(hold, reason);
        } else if (involved(hold.pairing.held) || involved(hold.pairing.other)) {
            cancel_snap(context_, hold, reason);
        }
    });
    for (std::uint32_t seat = 0; seat < targets_.size(); ++seat) {
        if (involved(context_.seats[seat]) || involved(targets_[seat].part)) {
            hover({context_.seats[seat], {seat + 1}}, {Reason::no_target});
        }
    }
}

}  // namespace spinneret
