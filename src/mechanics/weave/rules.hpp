// What may be grabbed, and when a hold must end.
#pragma once

#include "mechanics/weave/hold.hpp"

namespace spinneret {

/// Whether the weaveable cannot move at all, and can only be uncombined.
bool is_anchored(const Context& context, PartId part);
/// Of all that a hold on the part would move.
float mass_to_lift(const Context& context, PartId part);

/// `thing` must be a weaveable.
Reason grab_refusal(const Context& context, const Actor& actor, const Placed& thing);

/// Why the hold must end now, or `none`. Also counts its time out of sight.
Reason breakage(const Context& context, const Actor& actor, Hold& hold);

/// Whether lifting the part's cluster would lift the actor: directly, through a stack, or through what another
/// character who stands on it holds.
bool stands_on(const Context& context, const Actor& actor, PartId part);

}  // namespace spinneret
