#include "mechanics/claw/slot.hpp"

namespace spinneret {

Abilities::Abilities(Context& context, const Limits& limits)
    : context_(context), slots_(limits.players), pickups_(limits.pickups) {
    slots_.resize(limits.players);
}

Status Abilities::add_pickup(PartId id, const PickupDef& def) {
    if (!id || !def.ability || !finite(def.position) || !(def.respawn_seconds >= 0 && def.respawn_seconds < 1e6f)) {
        return Status::invalid;
    }
    if (pickup(id) != nullptr) {
        return Status::duplicate;
    }
    return pickups_.push({id, def}) != nullptr ? Status::ok : Status::full;
}

const PickupRecord* Abilities::pickup(PartId id) const {
    return pickups_.find_if([&](const PickupRecord& pickup) { return pickup.id == id; });
}

bool Abilities::put_back(PartId id) {
    PickupRecord* found = pickups_.find_if([&](const PickupRecord& pickup) { return pickup.id == id; });
    if (found != nullptr) {
        found->taken = false;
    }
    return found != nullptr;
}

void Abilities::forget(PartId id) {
    pickups_.erase_if([&](const PickupRecord& pickup) { return pickup.id == id; });
    if (const CharacterRecord* character = context_.character(id); character != nullptr && character->player) {
        give(character->player, {});
    }
}

void Abilities::take_away(PartId id, float seconds) {
    PickupRecord& pickup = *pickups_.find_if([&](const PickupRecord& record) { return record.id == id; });
    pickup = {id, pickup.def, true};
    pickup.absence.add(seconds);
}

void Abilities::give(PlayerId player, AbilityId ability) {
    slots_[player.value - 1] = {ability ? AbilityPhase::ready : AbilityPhase::empty, ability};
}

void Abilities::activate(const Actor& player) {
    Slot& own = slots_[player.player.value - 1];
    own.phase = AbilityPhase::active;
    if (own.ability != claw_ability) {
        emit(EventType::ability_activated, player.player);
    }
}

void Abilities::finish(PlayerId player, bool spent) {
    slots_[player.value - 1] = {spent ? AbilityPhase::ending : AbilityPhase::ready, slot(player).ability};
}

void Abilities::emit(EventType type, PlayerId player) {
    const Actor actor = context_.actor(context_.body_of(player));
    context_.emit(
        actor,
        {.type = type, .part = slot(player).pickup, .pose = {actor.origin}, .value = slot(player).ability.value});
}

/// Gives the pickup to the nearest player in range who has an empty slot.
void Abilities::offer(PickupRecord& pickup) {
    Slot* nearest = nullptr;
    float least = endless;
    for (std::size_t seat = 0; seat < slots_.size(); ++seat) {
        const bool wants = context_.seats[seat] && slots_[seat].phase == AbilityPhase::empty;
        const CharacterRecord* player = wants ? context_.character(context_.seats[seat]) : nullptr;
        if (player == nullptr || !player->placed) {
            continue;
        }
        const Box spine{player->state.feet, player->state.feet + up * player->state.height};
        const float apart = distance(pickup.def.position, nearest_in(spine, pickup.def.position));
        if (apart < std::min(least, context_.tuning_of(player->body).claw.pickup_radius)) {
            least = apart;
            nearest = &slots_[seat];
        }
    }
    if (nearest != nullptr) {
        *nearest = {AbilityPhase::picking_up, pickup.def.ability, pickup.id};
        pickup.taken = true;
        pickup.absence = {};
    }
}

void Abilities::before_physics() {
    const float dt = context_.dt;
    for (PickupRecord& pickup : pickups_) {
        if (!pickup.taken) {
            offer(pickup);
        } else if (pickup.def.respawn_seconds > 0) {
            pickup.absence.add(dt);
            pickup.taken = !pickup.absence.reached(pickup.def.respawn_seconds, dt);
        }
    }
    for (std::uint32_t seat = 0; seat < slots_.size(); ++seat) {
        Slot& own = slots_[seat];
        const ClawTuning& tuning = context_.tuning_of(context_.seats[seat]).claw;
        own.time.add_while(own.phase == AbilityPhase::picking_up || own.phase == AbilityPhase::ending, dt);
        if (own.phase == AbilityPhase::picking_up && own.time.passed(tuning.pickup_time, dt)) {
            emit(EventType::ability_picked_up, {seat + 1});
            own = {AbilityPhase::ready, own.ability};
        } else if (own.phase == AbilityPhase::ending && own.time.reached(tuning.empty_time, dt)) {
            emit(EventType::ability_emptied, {seat + 1});
            own = {};
        }
    }
}

void Abilities::interrupt(const Involved& involved, Reason /*reason*/) {
    for (std::uint32_t seat = 0; seat < slots_.size(); ++seat) {
        if (slots_[seat].phase == AbilityPhase::active && involved(ActorId{context_.seats[seat]})) {
            finish({seat + 1}, false);
        }
    }
}

}  // namespace spinneret
