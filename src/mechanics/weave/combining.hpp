// The snap, from the start of a combine to the link, and the ways of taking links away.
#pragma once

#include "mechanics/weave/hold.hpp"

namespace spinneret {

/// Why the hold's ghost cannot be made real now, or `none`.
Reason snap_refusal(const Context& context, const Actor& actor, const Hold& hold);
/// `snap_refusal` must be `none`.
void start_snap(Context& context, WeaveEffects& effects, const Actor& actor, Hold& hold);
/// Before the step: moves one side toward the other.
void drive_snap(Context& context, const Actor& actor, Hold& hold);
/// After the step: links the two if they have met, and forces or cancels a snap whose time is up. True if it linked.
bool finish_snap(Context& context, WeaveEffects& effects, const Actor& actor, Hold& hold);
/// Also clears the ghost.
void cancel_snap(Context& context, Hold& hold, Reason reason);

void slow_to_release_speed(Context& context, const Hold& hold, PartId part);

Verdict uncombine(Context& context, const Actor& actor, PartId part);
/// Takes away the latest of the actor's links that still exists.
Verdict undo(Context& context, const Actor& actor);

}  // namespace spinneret
