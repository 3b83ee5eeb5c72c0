// The state of one cast of a claw.
#pragma once

#include "base/timer.hpp"
#include "control/context.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"
struct Cast {
    ActorId actor;
    ClawPhase phase = ClawPhase::idle;
    Timer retracted;  ///< How long it has been retracting.
    Timer stalled;    ///< How long a fetch, a pull or a mantle has made no progress.
    Vec3 head, direction;
    Vec3 source;  ///< Where it was cast from, in the frame of the actor's part. A character's returns to its chest
                  ///< instead.
    float extended = 0;
    Anchor anchor;                 ///< What the head grips.
    Vec3 normal;                   ///< Of the surface there, in its part's frame.
    Vec3 stand;                    ///< Where a mantle ends, in the same frame.
    float speed = 0;               ///< Of a fetch or a pull.
    float nearest = 0;             ///< The least distance left so far.
    Vec3 velocity;                 ///< Given to the caster in the last tick.
    Vec3 anchor_velocity;          ///< The share of that which only keeps up with the anchor.
    Flag letting_go;               ///< A pull has ended, and the caster has yet to be slowed to `velocity`.
    Flag gripped;                  ///< It has caught or latched, and so the cast was no miss.
    Flag bodied;                   ///< The actor had a body, which the head returns to.
    Flag rides;                    ///< The head moves with the caster's footing, as does what it was aimed at.
    Reason reason = Reason::none;  ///< Why it is retracting.

    [[nodiscard]] bool is_out() const { return phase != ClawPhase::idle; }
    [[nodiscard]] bool is_pulling() const { return phase == ClawPhase::pulling || phase == ClawPhase::mantling; }
    [[nodiscard]] bool active() const { return is_out() || letting_go; }
};
#pragma GCC diagnostic pop

/// Where the head returns to.
inline Vec3 home_of(const Context& context, const Actor& actor, const Cast& cast) {
    return actor.body != nullptr ? actor.origin : context.pose(actor.part) * cast.source;
}

}  // namespace spinneret
