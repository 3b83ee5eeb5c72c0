// Weave: targeting, holding and combining.
#pragma once

#include "control/actions.hpp"
#include "mechanics/weave/hold.hpp"

namespace spinneret {

class Weave {
public:
    Weave(Context& context, WeaveEffects& effects, const Limits& limits);

    /// The weaveable that the actor aims at, and why it could not be grabbed.
    [[nodiscard]] Verdict aimed(const Actor& actor) const;
    /// Sets what is highlighted for a player.
    void hover(ActorId player, Verdict target);
    [[nodiscard]] Verdict hovered(PlayerId player) const { return targets_[player.value - 1]; }

    /// The actor must not be holding.
    Verdict grab(const Actor& actor, PartId part);
    /// Does nothing unless the actor is holding, as does `step`.
    void release(PartId actor, Reason reason);
    void step(PartId actor, Steps steps);
    /// These two need a hold.
    Reason throw_held(const Actor& actor, Vec3 velocity);
    void set_goal(const Actor& actor, const std::optional<Pose>& goal);
    /// Why the ghost could not be made real now.
    [[nodiscard]] Verdict combine_refusal(const Actor& actor) const;
    Verdict combine(const Actor& actor, const std::optional<SnapPair>& pair);
    Verdict uncombine(const Actor& actor);
    Verdict undo(const Actor& actor);
    [[nodiscard]] Verdict freeze_refusal(const Actor& actor) const;
    Verdict freeze(const Actor& actor);
    /// After clusters have been linked from outside: of several who now hold the same one, only the first keeps it.
    void settle_holders();

    /// Null unless the actor is holding.
    [[nodiscard]] const Hold* hold_of(PartId actor) const { return holds_.of(actor); }
    [[nodiscard]] const Table<Hold>& holds() const { return holds_; }
    [[nodiscard]] HoldStatus status(const Hold& hold) const;
    [[nodiscard]] std::optional<Ghost> nearest_pair(const Actor& actor, float reach) const;

    void before_physics();
    void after_physics();

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] bool is_valid() const;
    void shift(Vec3 move) {
        for (Hold& hold : holds_) {
            hold.goal += move;
            hold.command.position += move;
            hold.elevation.height += move.y;
            hold.elevation.holder_level += move.y;
        }
    }
    template <class Visit>
    void for_parts(Visit visit) const {
        for (const Verdict& target : targets_) {
            visit(target.part);
        }
        for (const Hold& hold : holds_) {
            visit(hold.part);
            visit(hold.pairing.held);
            visit(hold.pairing.other);
        }
    }
    template <class Archive>
    void archive(Archive& archive) {
        targets_.archive(archive);
        holds_.archive(archive);
    }

private:
    void release(Hold& hold, Reason reason);
    /// Why the actor cannot change links just now.
    [[nodiscard]] Verdict link_refusal(const Actor& actor, bool needs_hold) const;

    Context& context_;
    WeaveEffects& effects_;
    Table<Verdict> targets_;  ///< By seat.
    Actions<Hold> holds_;
};

}  // namespace spinneret
