// Owns the mechanics, and is the only place that knows of more than one.
#pragma once

#include "mechanics/breaking/breaking.hpp"
#include "mechanics/carry/carry.hpp"
#include "mechanics/claw/claw.hpp"
#include "mechanics/line/line.hpp"
#include "mechanics/possession/possession.hpp"
#include "mechanics/power/power.hpp"
#include "mechanics/rising/rising.hpp"
#include "mechanics/takedown/takedown.hpp"
#include "mechanics/weave/weave.hpp"
#include "mechanics/web/webs.hpp"
#include "runtime/held_buttons.hpp"

namespace spinneret {

inline constexpr float longest_tick = 0.1f;  ///< s.

/// The first that is not `none`.
constexpr Reason first_of(Reason first, Reason second, Reason third = Reason::none) {
    return first != Reason::none ? first : second != Reason::none ? second : third;
}

class Runtime : WeaveEffects, ClawEffects, TakedownEffects, WebEffects, LineEffects, RisingEffects {
public:
    explicit Runtime(const MechanicsDef& def);

    Limits limits;
    float usual_dt;
    Context context;
    Weave weave;
    Abilities abilities;
    Claws claws;
    Carrying carrying;
    Takedowns takedowns;
    Possession possession;
    Webs webs;
    Power power;
    Lines lines;
    Rising rising;
    Breaking breaking;

    Table<HeldButtons> held_buttons;  ///< By seat.

    // Work space.
    Table<Intent> intents;  ///< This tick's, by seat.
    Table<Pull> pulls;
    std::vector<std::byte> backup;  ///< The state from before a restore. It has room reserved for the largest.

    Profiler* profiler = nullptr;

    /// Visits every mechanic. Each has `interrupt`, `for_parts`, `shift`, `archive` and `is_valid`: see
    /// docs/development.md.
    template <class Visit>
    void for_mechanics(Visit visit) {
        visit(weave);
        visit(claws);
        visit(carrying);
        visit(takedowns);
        visit(possession);
        visit(abilities);
        visit(webs);
        visit(power);
        visit(lines);
        visit(rising);
    }

    /// Why the actor cannot begin anything just now, or `none`.
    [[nodiscard]] Reason occupied(const Actor& actor) const;
    /// The same for what takes both hands.
    [[nodiscard]] Reason hands_full(const Actor& actor) const;
    /// Whether the actor is in the middle of a cast or a takedown.
    [[nodiscard]] bool is_committed(PartId actor) const;

    /// Ends all that the actor is doing.
    void stop(PartId actor, Reason reason);

    template <class Archive>
    void archive(Archive& archive) {
        context.archive(archive);
        held_buttons.archive(archive);
        for_mechanics([&](auto& mechanic) { mechanic.archive(archive); });
    }

private:
    void free_for_snap(PartId part, PartId partner, ActorId by) override;
    void gripped(PartId part, Vec3 point, bool fetching, ActorId by) override;
    void throw_victim(PartId limb, Vec3 direction, const Actor& attacker) override;
    void hoist_victim(PartId limb, const Hang& hang, const Actor& attacker) override;
    [[nodiscard]] bool is_in_a_web(PartId enemy) const override { return webs.holds(enemy); }
    void caught(PartId character) override;
    void hangs_from_hold(PartId actor) override;
};

struct Mechanics::Impl final : Runtime {
    using Runtime::Runtime;
};

}  // namespace spinneret
