// Keeps each line's route, and for a tied one the joint and the link that it is.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

/// Why no further line can be tied, or `none`.
Reason tie_refusal(const Structure& structure, bool is_new);

/// Does what `Mechanics::tie_line` says.
Result tie_line(Structure& structure, const LineDef& def);
/// Makes a link of a line, between the two ends of its route, as long as that route. There must be room.
void tie_off(Structure& structure, Line& line, float strength);

/// A knot at the point that was hit. On a limb or a collectible, which lines pass through, it is at the centre.
RouteNode knot_at(const Structure& structure, const Hit& hit);

/// Finds a tied line's route afresh. If there is none within its length it says why, and the line is straight until
/// nothing is in its way.
Reason lay(Structure& structure, Line& line);
/// Call it before a snap moves the part's assembly. A taut line would throw it back through whatever is near.
void pay_out_for(Structure& structure, PartId part);
/// Brings the route up to date, `dt` after it last was. Returns why the line cannot go on, or `none`.
Reason follow(Structure& structure, Line& line, float dt);
/// Gives the back end the bends of a tied line.
void send_bends(Structure& structure, const Line& line);

/// How much longer its route is than the line itself, m. Negative while it is slack.
float stretch_of(const Structure& structure, const Line& line);
/// The force with which a line of unit tension pulls on one of its nodes.
Vec3 pull_at(const Route& route, std::size_t index);

/// Ends it, with its event. This moves the lines after it in the table.
void end_line(Structure& structure, Line& line, ActorId by, Reason reason);
/// An event at its last end.
void emit_line(Structure& structure, EventType type, const Line& line, ActorId by, Reason reason = Reason::none);

}  // namespace spinneret
