#include "mechanics/claw/slot.hpp"

#include "mechanics/claw/claw.hpp"

namespace spinneret {
namespace {

float distance_to(const CharacterState& body, Vec3 point) {
    return distance(point, nearest_in({body.feet, body.feet + up * body.height}, point));
}

void emit_slot(Context& context, EventType type, const PlayerRecord& player) {
    context.emit({type,
                  Reason::none,
                  player.id,
                  player.slot.pickup,
                  {},
                  {context.body_of(player).chest},
                  player.slot.ability.value});
}

void activate(Context& context, PlayerRecord& player, Reason refusal) {
    Slot& slot = player.slot;
    if (player.claw.phase != ClawPhase::idle) {
        end_claw(context, player, Reason::cancelled);
    } else if (slot.phase == AbilityPhase::empty) {
        context.emit(EventType::ability_refused, player, {}, Reason::no_ability);
    } else if (slot.phase == AbilityPhase::ready && refusal != Reason::none) {
        context.emit(EventType::ability_refused, player, {}, refusal);
    } else if (slot.phase == AbilityPhase::ready) {
        slot.phase = AbilityPhase::active;
        if (slot.ability == claw_ability) {
            cast_claw(context, player);
        } else {
            emit_slot(context, EventType::ability_activated, player);
        }
    }
}

}  // namespace

void update_pickups(Context& context) {
    for (PickupRecord& pickup : context.state.pickups) {
        if (pickup.taken) {
            pickup.taken =
                pickup.def.respawn_seconds <= 0 || ++pickup.ticks < context.ticks(pickup.def.respawn_seconds);
            continue;
        }
        PlayerRecord* nearest = nullptr;
        float least = context.tuning.claw.pickup_radius;
        for (PlayerRecord& player : context.state.players) {
            const bool able =
                player.body && player.slot.phase == AbilityPhase::empty && context.character(player.body)->placed;
            if (const float apart = able ? distance_to(context.body_of(player), pickup.def.position) : endless;
                apart < least) {
                least = apart;
                nearest = &player;
            }
        }
        if (nearest != nullptr) {
            nearest->slot = {AbilityPhase::picking_up, pickup.def.ability, pickup.id};
            pickup.taken = true;
            pickup.ticks = 0;
        }
    }
}

void update_slot(Context& context, PlayerRecord& player, Reason refusal) {
    const ClawTuning& tuning = context.tuning.claw;
    Slot& slot = player.slot;
    if (slot.phase == AbilityPhase::picking_up && slot.ticks++ >= context.ticks(tuning.pickup_time)) {
        emit_slot(context, EventType::ability_picked_up, player);
        slot = {AbilityPhase::ready, slot.ability};
    } else if (slot.phase == AbilityPhase::ending && ++slot.ticks >= context.ticks(tuning.empty_time)) {
        emit_slot(context, EventType::ability_emptied, player);
        slot = {};
    }
    if (player.intent.pressed(Button::ability)) {
        activate(context, player, refusal);
    }
}

void finish_ability(PlayerRecord& player, bool spent) {
    player.slot = {spent ? AbilityPhase::ending : AbilityPhase::ready, player.slot.ability};
}

}  // namespace spinneret
