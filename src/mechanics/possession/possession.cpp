#include "mechanics/possession/possession.hpp"

#include "control/aim.hpp"
#include "mechanics/weave/hold.hpp"

namespace spinneret {
namespace {

Reason possess_refusal(const Context& context, const PlayerRecord& player, const CharacterRecord* familiar) {
    if (familiar == nullptr) {
        return Reason::no_target;
    }
    if (distance(familiar->state.feet, context.body_of(player).feet) > context.tuning.character.possess_reach) {
        return Reason::out_of_reach;
    }
    if (std::ranges::count(context.state.players, familiar->body, &PlayerRecord::controlling) > 0) {
        return Reason::taken;
    }
    return in_sight(context, player, place_character(*familiar)) ? Reason::none : Reason::out_of_sight;
}

}  // namespace

void press_possess(Context& context, PlayerRecord& player, Reason refusal) {
    if (player.controlling != player.body) {
        end_possession(context, player, Reason::let_go);
        return;
    }
    const CharacterRecord* familiar = aimed_character(
        context, player, [&](const CharacterRecord& other) { return context.kind(other.body) == PartKind::familiar; });
    const Reason reason = refusal != Reason::none ? refusal : possess_refusal(context, player, familiar);
    if (reason != Reason::none || familiar == nullptr) {
        context.emit(EventType::possess_refused, player, familiar != nullptr ? familiar->body : PartId{}, reason);
        return;
    }
    release(context, player, Reason::possessing);
    player.controlling = familiar->body;
    context.emit(EventType::possess_started, player, familiar->body);
}

void end_possession(Context& context, PlayerRecord& player, Reason reason) {
    if (player.controlling != player.body) {
        context.emit(EventType::possess_ended, player, player.controlling, reason);
        player.controlling = player.body;
    }
}

}  // namespace spinneret
