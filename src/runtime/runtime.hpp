// Owns the mechanics, and is the only place that knows of more than one.
#pragma once

#include "mechanics/carry/carry.hpp"
#include "mechanics/claw/claw.hpp"
#include "mechanics/possession/possession.hpp"
#include "mechanics/takedown/takedown.hpp"
#include "mechanics/weave/weave.hpp"
#include "mechanics/web/webs.hpp"

namespace spinneret {

class Runtime : WeaveEffects, ClawEffects, TakedownEffects {
public:
    explicit Runtime(const MechanicsDef& def);

    Limits limits;
    Context context;
    Weave weave;
    Abilities abilities;
    Claws claws;
    Carrying carrying;
    Takedowns takedowns;
    Possession possession;
    Webs webs;

    Table<Intent> intents;   ///< This tick's, by seat.
    Table<Pull> pulls;       ///< Work space.
    Table<Event> delivered;  ///< What `after_physics` last returned.
    Profiler* profiler = nullptr;

    /// Visits every mechanic. Each has `interrupt`, `for_parts` and `archive`: see docs/development.md.
    template <class Visit>
    void for_mechanics(Visit visit) {
        visit(weave);
        visit(claws);
        visit(carrying);
        visit(takedowns);
        visit(possession);
        visit(abilities);
        visit(webs);
    }

    /// Why the actor cannot begin anything just now, or `none`.
    [[nodiscard]] Reason occupied(const Actor& actor) const;
    /// The same for what takes both hands.
    [[nodiscard]] Reason hands_full(const Actor& actor) const;
    /// Whether the actor is in the middle of a cast or a takedown.
    [[nodiscard]] bool is_committed(PartId actor) const;

private:
    void free_for_snap(PartId part, ActorId by) override;
    void gripped(PartId part, Vec3 point, bool fetching, ActorId by) override;
    void throw_victim(PartId limb, Vec3 direction, const Actor& attacker) override;
};

struct Mechanics::Impl final : Runtime {
    using Runtime::Runtime;
};

}  // namespace spinneret
