// Lines: shooting one, swinging and hauling on it, and tying it to something else.
#pragma once

#include "control/actions.hpp"
#include "mechanics/line/grip.hpp"

namespace spinneret {

class LineEffects {
public:
    virtual ~LineEffects() = default;
    /// The actor hangs from what it holds with Weave.
    virtual void hangs_from_hold(PartId actor) = 0;
};

/// Actors here are characters.
class Lines {
public:
    Lines(Context& context, LineEffects& effects, const Limits& limits)
        : context_(context), effects_(effects), grips_(limits) {}

    /// Null unless the actor holds a line.
    [[nodiscard]] const Grip* grip_of(PartId actor) const;
    /// What a shot along this direction would do.
    [[nodiscard]] Preview preview_shot(const Actor& actor, Vec3 direction) const;
    /// The same for tying the end that the actor holds.
    [[nodiscard]] Preview preview_fasten(const Actor& actor, Vec3 direction) const;
    /// Why the actor may not cut a tied line, or `none`.
    [[nodiscard]] Reason cut_refusal(const Actor& actor, const Line& line) const;

    /// The actor must hold no line. A miss is an event of its own.
    Reason shoot(const Actor& actor, Vec3 direction);
    // The actor must hold one.
    Verdict fasten(const Actor& actor, Vec3 direction);
    /// `jump` is the upward speed that is added if the actor hangs.
    void let_go(PartId actor, float jump);

    // These do nothing unless the actor holds a line.
    void reel(PartId actor, float rate);
    void steer(PartId actor, Vec3 wish);
    /// Lets go if the actor hangs. Otherwise the character is left to the host in this tick.
    void jump(const Actor& actor);

    /// False if there is no such line.
    bool end(LineId id, ActorId by, Reason reason);
    /// For a line from a saved game, which is in the table already.
    void put_back(const Grip& grip) { grips_.start(grip); }

    void before_physics();
    void after_physics();

    void interrupt(const Involved& involved, Reason reason);
    void shift(Vec3 move);
    [[nodiscard]] bool is_valid() const;
    template <class Visit>
    void for_parts(Visit visit) const {
        for (const Line& line : context_.lines) {
            visit(line.joint == 0 ? line.route.end(1).part : PartId{});
            visit(line.joint == 0 && !line.actor.player ? line.actor.part : PartId{});
        }
    }
    template <class Archive>
    void archive(Archive& archive) {
        grips_.archive(archive);
    }

private:
    /// Ends each line for which `why` gives a reason.
    template <class Why>
    void end_if(Why why);
    void release(Grip& grip, float jump);
    Reason update(Grip& grip, Line& line);
    Reason check_load(Line& line);

    Context& context_;
    LineEffects& effects_;
    Actions<Grip> grips_;
};

}  // namespace spinneret
