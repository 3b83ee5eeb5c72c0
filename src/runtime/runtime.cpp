// What one mechanic does to another.
#include "runtime/runtime.hpp"

namespace spinneret {

Runtime::Runtime(const MechanicsDef& def)
    : limits(def.limits),
      usual_dt(def.tick_seconds),
      context(def),
      weave(context, *this, limits),
      abilities(context, limits),
      claws(context, abilities, *this, limits),
      carrying(context, limits),
      takedowns(context, *this, limits, def.takedowns),
      possession(context),
      webs(context, *this, limits),
      power(context, limits),
      lines(context, *this, limits),
      rising(context, *this, limits),
      breaking(context, limits),
      held_buttons(limits.players),
      intents(limits.players),
      pulls(max_actors(limits)) {
    held_buttons.resize(limits.players);
    CapacityCounter largest;
    archive(largest);
    backup.reserve(largest.size() + limits.webs * sizeof(Blanket));
    intents.resize(limits.players);
}

bool Runtime::is_committed(PartId actor) const {
    return claws.cast_of(actor) != nullptr || context.claimed(actor, Claim::takedown);
}

Reason Runtime::occupied(const Actor& actor) const {
    if (possession.familiar_of(actor.part)) {
        return Reason::possessing;
    }
    if (const CharacterRecord* character = context.character(actor.part)) {
        if (character->chest_limb && context.dynamic(actor.part)) {
            return Reason::knocked_down;
        }
        if (webs.web_on(actor.part)) {
            return Reason::webbed;
        }
        if (!character->placed || rising.progress(actor.part) > 0 ||
            context.claim_on(actor.part, Claim::takedown) != nullptr) {
            return Reason::busy;
        }
    }
    return is_committed(actor.part) ? Reason::busy : Reason::none;
}

Reason Runtime::hands_full(const Actor& actor) const {
    return weave.hold_of(actor.part) != nullptr ? Reason::busy : occupied(actor);
}

void Runtime::stop(PartId actor, Reason reason) {
    const Involved involved(context, actor, Involved::Scope::actions);
    for_mechanics([&](auto& mechanic) { mechanic.interrupt(involved, reason); });
}

void Runtime::caught(PartId character) { stop(character, Reason::webbed); }

void Runtime::hangs_from_hold(PartId actor) { weave.release(actor, Reason::riding); }

void Runtime::free_for_snap(PartId part, PartId partner, ActorId by) { webs.tear_holding(part, partner, by); }

void Runtime::gripped(PartId part, Vec3 point, bool fetching, ActorId by) {
    webs.tear_at(part, point, by);
    if (!fetching) {
        return;
    }
    if (const Claim* carrier = context.claim_on(part, Claim::carry)) {
        carrying.drop(carrier->actor.part, Reason::stolen);
    }
    if (const Claim* holder = context.claim_on(part, Claim::hold)) {
        weave.release(holder->actor.part, Reason::stolen);
    }
}

void Runtime::throw_victim(PartId limb, Vec3 direction, const Actor& attacker) {
    // With no wall behind it an enemy flies at half the speed that it is thrown with.
    const float speed = 2 * attacker.tuning.takedown.throw_speed;
    webs.attach(attacker, attacker.origin, {limb, 0, context.pose(limb).position, -direction}, direction, speed);
}

void Runtime::hoist_victim(PartId limb, const Hang& hang, const Actor& attacker) {
    webs.hoist(attacker, attacker.origin, limb, hang.anchor, hang.pelvis);
}

}  // namespace spinneret
