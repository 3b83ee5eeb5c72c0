// What a button would do, from the same rules that decide it when it is pressed.
#include "mechanics/claw/claw_aim.hpp"
#include "mechanics/line/line_aim.hpp"
#include "runtime/runtime.hpp"

namespace spinneret {
namespace {

Purpose purpose_of(Button button) {
    switch (button) {
        case Button::ability: return Purpose::claw;
        case Button::grab: return Purpose::carry;
        case Button::possess: return Purpose::possession;
        case Button::line:
        case Button::fasten: return Purpose::line;
        case Button::web: return Purpose::web;
        case Button::takedown: return Purpose::takedown;
        default: return Purpose::weave;
    }
}

Preview preview_web(const Runtime& runtime, const Actor& player) {
    const Ray ray{player.origin, runtime.webs.direction(player), player.tuning.web.range};
    const Hit hit = runtime.webs.trace(player, ray);
    return {first_of(runtime.occupied(player), hit ? Reason::none : Reason::no_target),
            runtime.context.name_of(hit.part), hit ? hit.point : along(ray, ray.length)};
}

Preview preview_ability(const Runtime& runtime, const Actor& player) {
    const Slot& slot = runtime.abilities.slot(player.player);
    const Reason refusal = slot.phase == AbilityPhase::empty   ? Reason::no_ability
                           : slot.phase != AbilityPhase::ready ? Reason::busy
                                                               : runtime.hands_full(player);
    if (refusal != Reason::none || slot.ability != claw_ability) {
        return {refusal, {}, player.origin};
    }
    const ClawPreview cast = preview_claw(runtime.context, player);
    return {Reason::none, runtime.context.name_of(cast.part), cast.point};
}

Preview preview_line(const Runtime& runtime, const Actor& player, Button button) {
    const Context& context = runtime.context;
    const Grip* grip = runtime.lines.grip_of(player.part);
    const Line* held = grip != nullptr ? context.lines.find(grip->line) : nullptr;
    if (held != nullptr && button == Button::line) {
        return {Reason::none, context.name_of(held->route.end(1).part), held->route.end(1).at};
    }
    if (const Reason occupied = runtime.occupied(player); occupied != Reason::none) {
        return {occupied, {}, player.origin};
    }
    if (held != nullptr) {
        return runtime.lines.preview_fasten(player, fasten_direction(context, player, *held));
    }
    if (button == Button::line) {
        return runtime.lines.preview_shot(player, shot_direction_for_line(context, player));
    }
    const auto [line, point] = aimed_line(context, player);
    return line != nullptr ? Preview{runtime.lines.cut_refusal(player, *line), {}, point}
                           : Preview{Reason::no_target, {}, player.origin};
}

Verdict verdict_on(const Runtime& runtime, const Actor& player, Button button) {
    const auto unless = [](Reason unable, Verdict verdict) {
        return Verdict{first_of(unable, verdict.refusal), verdict.part};
    };
    const PartId held = runtime.context.claimed(player.part, Claim::hold);
    const PartId familiar = runtime.possession.familiar_of(player.part);
    const Reason occupied = runtime.occupied(player);
    switch (button) {
        case Button::weave: return held ? Verdict{Reason::none, held} : unless(occupied, runtime.weave.aimed(player));
        case Button::combine: return unless(occupied, runtime.weave.combine_refusal(player));
        case Button::freeze: return unless(occupied, runtime.weave.freeze_refusal(player));
        case Button::power: return unless(occupied, runtime.power.aimed(player));
        case Button::takedown: return unless(runtime.hands_full(player), runtime.takedowns.aimed(player));
        case Button::grab:
            return unless(occupied,
                          player.carrying ? Verdict{Reason::none, player.carrying} : runtime.carrying.nearest(player));
        case Button::possess: {
            const PartId aimed = runtime.possession.aimed(player);
            return familiar ? Verdict{Reason::none, familiar}
                            : unless(occupied, {runtime.possession.refusal(player, aimed), aimed});
        }
        default: return {occupied};
    }
}

}  // namespace

Preview Mechanics::preview(PlayerId player, Button button) const {
    const Context& context = impl_->context;
    if (!context.body_of(player)) {
        return {Reason::no_character};
    }
    const Actor actor = context.actor(context.body_of(player));
    const Asking asking(context, actor.part, purpose_of(button));
    if (button == Button::web || button == Button::ability) {
        return button == Button::web ? preview_web(*impl_, actor) : preview_ability(*impl_, actor);
    }
    if (button == Button::line || button == Button::fasten) {
        return preview_line(*impl_, actor, button);
    }
    const Verdict verdict = verdict_on(*impl_, actor, button);
    return {verdict.refusal, verdict.part, verdict.part ? context.pose(verdict.part).position : actor.origin};
}

}  // namespace spinneret
