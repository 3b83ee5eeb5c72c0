#include "mechanics/weave/weave.hpp"

#include "control/aim.hpp"
#include "control/drive.hpp"
#include "mechanics/weave/combining.hpp"
#include "mechanics/weave/pairing.hpp"
#include "mechanics/weave/rules.hpp"
#include "mechanics/weave/steering.hpp"
#include "structure/contraptions.hpp"
#include "structure/joints.hpp"

namespace spinneret {
namespace {

bool is_weaveable(const Context& context, PartId id) {
    const PartRecord* part = context.find(id);
    return part != nullptr && part->kind == PartKind::weaveable && !part->no_weave;
}

void find_ghost(const Context& context, const Actor& actor, Hold& hold, const std::optional<SnapPair>& pair) {
    if (context.loose_mass(hold.part) == 0) {
        hold.pairing = {};
        hold.no_pairing = Reason::anchored;
    } else if (context.joiner != nullptr && pair) {
        choose_pairing(context, actor, hold, *pair);
    } else if (context.joiner != nullptr) {
        update_pairing(context, actor, hold);
    }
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
    thaw(context_, part);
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
        hold->steps.further += steps.further;
    }
}

Reason Weave::throw_held(const Actor& actor, Vec3 velocity) {
    Hold& hold = *holds_.of(actor.part);
    const PartId part = hold.part;
    if (context_.loose_mass(part) == 0) {
        return Reason::anchored;
    }
    release(hold, Reason::thrown);
    set_motion(context_, part, velocity, {});
    context_.emit(actor, EventType::weave_thrown, part);
    return Reason::none;
}

Verdict Weave::freeze_refusal(const Actor& actor) const {
    const auto [refusal, part] = link_refusal(actor, true);
    if (refusal != Reason::none || !actor.tuning.weave.allow_freezing) {
        return {refusal != Reason::none ? refusal : Reason::vetoed, part};
    }
    if (context_.loose_mass(part) == 0) {
        return {Reason::anchored, part};
    }
    return {context_.links.full() ? Reason::over_capacity : joint_refusal(context_, 1), part};
}

Verdict Weave::freeze(const Actor& actor) {
    const Verdict verdict = freeze_refusal(actor);
    if (verdict.refusal == Reason::none) {
        // On a lift or a ferry, it stays where it is on that.
        const PartId ground = actor.body != nullptr ? actor.body->ground : PartId{};
        const bool rides = context_.kind(ground) == PartKind::surface &&
                           (actor.footing.velocity != Vec3{} || actor.footing.spin != Vec3{});
        release(actor.part, Reason::frozen);
        set_down(context_, actor, verdict.part);
        spinneret::freeze(context_, verdict.part, rides ? ground : PartId{});
        context_.emit(actor, EventType::weave_frozen, verdict.part);
    }
    return verdict;
}

void Weave::set_goal(const Actor& actor, const std::optional<Pose>& goal) {
    Hold& hold = *holds_.of(actor.part);
    if (goal) {
        hold.commanded = true;
        hold.command = *goal;
    } else if (std::exchange(hold.commanded, false)) {
        start_steering(context_, actor, hold, 0);
    }
}

Verdict Weave::link_refusal(const Actor& actor, bool needs_hold) const {
    const Hold* hold = holds_.of(actor.part);
    if (hold == nullptr) {
        return {needs_hold ? Reason::not_holding : Reason::none};
    }
    return {hold->snapping ? Reason::busy : Reason::none, hold->part};
}

Verdict Weave::combine_refusal(const Actor& actor) const {
    const Verdict verdict = link_refusal(actor, true);
    return verdict.refusal != Reason::none
               ? verdict
               : Verdict{snap_refusal(context_, actor, *holds_.of(actor.part)), verdict.part};
}

Verdict Weave::combine(const Actor& actor, const std::optional<SnapPair>& pair) {
    if (const Verdict unable = link_refusal(actor, true); unable.refusal != Reason::none) {
        return unable;
    }
    Hold& hold = *holds_.of(actor.part);
    const PartId cluster = context_.assembly(hold.part);
    if (pair && context_.assembly(pair->held) != cluster) {
        return {Reason::not_holding, pair->held};
    }
    if (pair && (context_.kind(pair->other) != PartKind::weaveable || context_.assembly(pair->other) == cluster)) {
        return {Reason::no_target, pair->other};
    }
    const Hold before = hold;
    // A player gets the ghost that was on the screen. Nobody else has seen one, so theirs is brought up to date.
    if (pair || !actor.player) {
        find_ghost(context_, actor, hold, pair);
    }
    Reason refusal = snap_refusal(context_, actor, hold);
    if (refusal == Reason::none && context_.joiner != nullptr &&
        !(context_.joiner->can_join(hold.pairing.held) && context_.joiner->can_join(hold.pairing.other))) {
        refusal = Reason::vetoed;
    }
    if (refusal == Reason::none) {
        start_snap(context_, effects_, actor, hold);
    } else if (pair) {
        hold = before;
    }
    return {refusal, hold.part};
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
        const PartId cluster = context_.assembly(hold.part);
        const Hold* first = holds_.find_if([&](const Hold& other) { return context_.assembly(other.part) == cluster; });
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
            is_anchored(context_, hold.part),
            is_paired(context_, hold) ? std::optional(ghost_of(context_, hold.pairing)) : std::nullopt};
}

std::optional<Ghost> Weave::nearest_pair(const Actor& actor, float reach) const {
    const Hold* hold = holds_.of(actor.part);
    const std::optional<Pairing> pairing =
        hold != nullptr ? nearest_free_pairing(context_, actor, *hold, reach) : std::nullopt;
    return pairing ? std::optional(ghost_of(context_, *pairing)) : std::nullopt;
}

void Weave::before_physics() {
    holds_.for_active([&](Hold& hold) {
        const Actor actor = context_.actor(hold.actor.part);
        const Asking asking(context_, actor.part, Purpose::weave);
        if (const Reason reason = breakage(context_, actor, hold); reason != Reason::none) {
            release(hold, reason);
            return;
        }
        if (hold.snapping) {
            drive_snap(context_, actor, hold);
        }
        if (!hold.snapping && context_.dynamic(hold.part) && context_.mount(hold.part) < Mount::welded) {
            steer(context_, actor, hold);
        }
        carry_goal(context_, actor, hold);
        hold.steps = {};
        if (CharacterRecord* holder = context_.character(actor.part)) {
            holder->demands.facing = normalized(level(context_.place(hold.part).middle() - holder->state.feet));
        }
    });
}

void Weave::after_physics() {
    holds_.for_active([&](Hold& hold) {
        const Actor actor = context_.actor(hold.actor.part);
        const Asking asking(context_, actor.part, Purpose::weave);
        const bool linked = hold.snapping && finish_snap(context_, effects_, actor, hold);
        if (linked && context_.loose_mass(hold.part) == 0) {
            release(hold, Reason::anchored);
        } else if (context_.claim_on(hold.part, Claim::hold, actor.part) != nullptr) {
            // Each cluster of an anchored contraption can have a holder, but this one has come loose.
            release(hold, Reason::taken);
        } else if (!hold.snapping) {
            find_ghost(context_, actor, hold, {});
        }
    });
}

void Weave::interrupt(const Involved& involved, Reason reason) {
    holds_.for_active([&](Hold& hold) {
        if (involved(hold.actor) || involved(hold.part)) {
            release(hold, reason);
        } else if (involved(hold.pairing.held) || involved(hold.pairing.other)) {
            cancel_snap(context_, hold, reason);
        }
    });
    for (std::uint32_t seat = 0; seat < targets_.size(); ++seat) {
        if (const ActorId player{context_.seats[seat], {seat + 1}}; involved(player) || involved(targets_[seat].part)) {
            hover(player, {Reason::no_target});
        }
    }
}

bool Weave::is_valid() const {
    return targets_.full() && holds_.all_valid(context_, [&](const Hold& hold) {
        const Pairing& pairing = hold.pairing;
        return context_.kind(hold.part) == PartKind::weaveable && hold.no_pairing != Reason::none &&
               (!pairing.held || (context_.has_point(pairing.held, pairing.held_point) &&
                                  context_.has_point(pairing.other, pairing.other_point)));
    });
}

}  // namespace spinneret
