// A character's hold on one end of a line.
#pragma once

#include "control/context.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

struct Grip {
    ActorId actor;
    LineId line;  ///< Null in the one tick after letting go, in which the character is given its velocity.

    // What the holder wants.
    Vec3 wish;       ///< Level, and at most 1 long.
    float reel = 0;  ///< From -1, out, to 1, in.
    Flag jumping;    ///< Off the ground, in this tick.

    Flag hanging;       ///< In the air, and the line has been taut since the ground was left.
    Flag driven;        ///< The character was given `asked` in the last tick.
    Vec3 velocity;      ///< Its own, in the last tick.
    Vec3 asked;         ///< The same, with what takes up a stretch.
    float winding = 0;  ///< How fast the line is getting shorter, m/s.

    // A light thing that is wedged or hangs from something acts like a heavy one. See `FarSide`.
    float yield = 1;     ///< How much of the last pull it has given way to.
    float expected = 0;  ///< How much faster that pull should have made it come, m/s.
    float coasting = 0;  ///< How fast it would have come without it, m/s.

    [[nodiscard]] bool active() const { return line || hanging; }
};

#pragma GCC diagnostic pop

/// How the character moves now: as it was asked to, less what it has run into.
Vec3 velocity_of(const Context& context, const CharacterRecord& character, const Grip& grip);

/// One tick of a line that is held: finds its tension, pulls on what it touches, and tells the character how to move.
void haul(Context& context, Grip& grip, Line& line);

}  // namespace spinneret
