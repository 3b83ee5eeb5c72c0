// Carrying a collectible overhead. The actor must be a character.
#pragma once

#include "base/timer.hpp"
#include "control/actions.hpp"
#include "control/context.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
struct Carry {
    ActorId actor;
    PartId part;
    Timer behind;   ///< How long it has been left too far behind.
    Flag lowering;  ///< It is being put down.
    Timer lowered;

    [[nodiscard]] bool active() const { return static_cast<bool>(part); }
};
#pragma GCC diagnostic pop

class Carrying {
public:
    Carrying(Context& context, const Limits& limits) : context_(context), carries_(limits) {}

    /// The nearest collectible that the actor can pick up, or why there is none.
    [[nodiscard]] Verdict nearest(const Actor& actor) const;
    /// The actor must not be carrying.
    Reason pick_up(const Actor& actor, PartId item);
    /// Starts to lower it. These two do nothing unless the actor is carrying.
    void put_down(PartId actor);
    void drop(PartId actor, Reason reason);

    void before_physics();

    void interrupt(const Involved& involved, Reason reason);
    [[nodiscard]] bool is_valid() const;
    void shift(Vec3 /*move*/) {}
    template <class Visit>
    void for_parts(Visit visit) const {
        for (const Carry& carry : carries_) {
            visit(carry.part);
        }
    }
    template <class Archive>
    void archive(Archive& archive) {
        carries_.archive(archive);
    }

private:
    Context& context_;
    Actions<Carry> carries_;
};

}  // namespace spinneret
