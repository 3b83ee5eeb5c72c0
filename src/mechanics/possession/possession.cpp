#include "mechanics/possession/possession.hpp"

#include "control/aim.hpp"

namespace spinneret {

PartId Possession::aimed(const Actor& actor) const {
    const CharacterRecord* familiar = aimed_character(
        context_, actor, [&](const CharacterRecord& other) { return context_.kind(other.body) == PartKind::familiar; });
    return familiar != nullptr ? familiar->body : PartId{};
}

Reason Possession::refusal(const Actor& actor, PartId familiar) const {
    const CharacterRecord* target = context_.character(familiar);
    if (target == nullptr || !target->placed || context_.kind(familiar) != PartKind::familiar) {
        return Reason::no_target;
    }
    if (distance(target->state.feet, actor.body->feet) > actor.tuning.character.possess_reach) {
        return Reason::out_of_reach;
    }
    if (context_.claim_on(familiar, Claim::possession) != nullptr) {
        return Reason::taken;
    }
    return in_sight(context_, actor, place_character(*target)) ? Reason::none : Reason::out_of_sight;
}

void Possession::start(ActorId player, PartId familiar) {
    context_.claim(player, Claim::possession, familiar);
    context_.emit(player, EventType::possess_started, familiar);
}

void Possession::end(ActorId player, Reason reason) {
    if (const PartId familiar = familiar_of(player.part)) {
        context_.claim(player, Claim::possession, {});
        context_.emit(player, EventType::possess_ended, familiar, reason);
    }
}

void Possession::interrupt(const Involved& involved, Reason reason) {
    for (std::uint32_t seat = 0; seat < context_.seats.size(); ++seat) {
        if (const ActorId player{context_.seats[seat], {seat + 1}};
            involved(player) || involved(familiar_of(player.part))) {
            end(player, reason);
        }
    }
}

}  // namespace spinneret
