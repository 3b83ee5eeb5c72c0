// Where an actor's line goes.
#pragma once

#include "control/context.hpp"
#include "structure/line_table.hpp"

namespace spinneret {

/// What a line that is shot along this direction sticks to or bounces off; a miss if there is nothing in range.
Hit trace_line(const Context& context, const Actor& actor, Vec3 direction);
/// Whether a line sticks to the part.
bool takes_lines(const Context& context, PartId part);

/// The way that the `line` button shoots.
Vec3 shot_direction_for_line(const Context& context, const Actor& actor);
/// The way that the `fasten` button ties the end of this line.
Vec3 fasten_direction(const Context& context, const Actor& actor, const Line& line);
/// The tied line within reach that the actor aims at, and the place on it; null if there is none.
std::pair<const Line*, Vec3> aimed_line(const Context& context, const Actor& actor);

}  // namespace spinneret
