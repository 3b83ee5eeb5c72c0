// What is done to a contraption as a whole.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

/// Does what `Mechanics::join` says.
Result join_as_they_stand(Structure& structure, Link parts, const JointDef& def);
bool is_valid(const JointDef& def);
/// How far its two sides are apart, in a way that the joint does not allow, m.
float gap_at(const Structure& structure, const PartJoint& joint);

/// Welds a loose contraption to `ground`, which may be null for the world. There must be room for a link and a joint.
void freeze(Structure& structure, PartId part, PartId ground);
/// Does nothing unless the contraption is frozen.
void thaw(Structure& structure, PartId part);

/// After the part has been moved at a stroke: moves what is joined to it, and takes away the joints that cannot follow
/// and the lines to what has stayed behind.
void bring_along(Structure& structure, PartId part, bool keep_lines = false);

/// After their joint has gone: if the two lie deep in each other, as a pressed spring may, moves the lighter one out.
void move_apart(Structure& structure, Link parts);

/// Takes away the links of these parts, which are sorted, that would not fit if each were at its home.
void keep_links_of_home(Structure& structure, std::span<const PartId> parts, Reason reason);

}  // namespace spinneret
