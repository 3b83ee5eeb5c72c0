// The claw's states, from the cast to the clean-up.
#pragma once

#include "control/actions.hpp"
#include "mechanics/claw/cast.hpp"
#include "mechanics/claw/slot.hpp"

namespace spinneret {

/// What a claw does to other mechanics.
class ClawEffects {
public:
    virtual ~ClawEffects() = default;
    /// The head has gripped the part at this point. With `fetching`, it is about to take the part away.
    virtual void gripped(PartId part, Vec3 point, bool fetching, ActorId by) = 0;
};

class Claws {
public:
    Claws(Context& context, Abilities& abilities, ClawEffects& effects, const Limits& limits)
        : context_(context), abilities_(abilities), effects_(effects), casts_(limits) {}

    /// The actor's claw must not be out. False if there is no room for another.
    bool cast(const Actor& actor, Vec3 from, Vec3 direction);
    /// Does nothing unless the actor's claw is out.
    void end(PartId actor, Reason reason);
    /// Null unless the actor's claw is out.
    [[nodiscard]] const Cast* cast_of(PartId actor) const;
    [[nodiscard]] Vec3 head_of(const Cast& cast) const;
    [[nodiscard]] const Table<Cast>& casts() const { return casts_; }

    /// Moves all claws together, so that a contest does not depend on the order of seats.
    void before_physics();

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] bool is_valid() const;
    void shift(Vec3 move) {
        for (Cast& cast : casts_) {
            cast.head += move;
            // Without a body, its frame is the world.
            cast.source += cast.bodied ? Vec3{} : move;
        }
    }
    template <class Visit>
    void for_parts(Visit visit) const {
        for (const Cast& cast : casts_) {
            visit(cast.anchor.part);
            visit(cast.is_out() && cast.bodied ? cast.actor.part : PartId{});
        }
    }
    template <class Archive>
    void archive(Archive& archive) {
        archive.value(contests_);
        casts_.archive(archive);
    }

private:
    void end(Cast& cast, Reason reason);
    void settle_contests();
    void grip(const Actor& actor, Cast& cast);
    void advance(const Actor& actor, Cast& cast);

    Context& context_;
    Abilities& abilities_;
    ClawEffects& effects_;
    Actions<Cast> casts_;
    std::uint32_t contests_ = 0;  ///< How many there have been, which varies the lots.
};

}  // namespace spinneret
