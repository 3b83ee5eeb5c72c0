// Each player's ability slot, and the pickups that fill it.
#pragma once

#include "base/timer.hpp"
#include "control/context.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

struct Slot {
    AbilityPhase phase = AbilityPhase::empty;
    AbilityId ability;
    PartId pickup;
    Timer time;  ///< In this phase.
};

struct PickupRecord {
    PartId id;
    PickupDef def;
    Flag taken;
    Timer absence;
};

#pragma GCC diagnostic pop

class Abilities {
public:
    Abilities(Context& context, const Limits& limits);

    Status add_pickup(PartId id, const PickupDef& def);
    /// Null if there is none.
    [[nodiscard]] const PickupRecord* pickup(PartId id) const;
    [[nodiscard]] const Table<PickupRecord>& pickups() const { return pickups_; }
    /// As if it had been taken this many seconds ago. It must exist.
    void take_away(PartId id, float seconds);
    /// False if there is no such pickup.
    bool put_back(PartId id);
    /// Forgets a pickup, or empties the slot of the player whose body it is.
    void forget(PartId id);

    // The seat must not be empty in these.
    [[nodiscard]] const Slot& slot(PlayerId player) const { return slots_[player.value - 1]; }
    void give(PlayerId player, AbilityId ability);
    /// The ability must be ready. A game's own ability is announced by an event; the claw is the caller's to cast.
    void activate(const Actor& player);
    /// The slot empties shortly, or the ability is ready again.
    void finish(PlayerId player, bool spent);

    void before_physics();

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] bool is_valid() const { return slots_.full(); }
    void shift(Vec3 move) {
        for (PickupRecord& pickup : pickups_) {
            pickup.def.position += move;
        }
    }
    template <class Visit>
    void for_parts(Visit /*visit*/) const {}
    template <class Archive>
    void archive(Archive& archive) {
        slots_.archive(archive);
        pickups_.archive(archive);
    }

private:
    void offer(PickupRecord& pickup);
    void emit(EventType type, PlayerId player);

    Context& context_;
    Table<Slot> slots_;  ///< By seat.
    Table<PickupRecord> pickups_;
};

}  // namespace spinneret
