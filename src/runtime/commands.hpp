// Everything that an actor can do, for buttons and for the host alike. Each command checks that the actor is free to
// act, and returns `none`, or else the reason for its refusal, which is also sent as an event.
#pragma once

#include "runtime/runtime.hpp"

namespace spinneret::command {

Reason grab(Runtime& runtime, const Actor& actor, PartId part);
Reason set_goal(Runtime& runtime, const Actor& actor, const std::optional<Pose>& goal);
Reason release(Runtime& runtime, const Actor& actor, std::optional<Vec3> velocity);
Reason combine(Runtime& runtime, const Actor& actor, const std::optional<SnapPair>& pair);
Reason uncombine(Runtime& runtime, const Actor& actor);
Reason undo(Runtime& runtime, const Actor& actor);
Reason freeze(Runtime& runtime, const Actor& actor);

/// `target` may come with the reason why there is nothing to switch.
Reason power(Runtime& runtime, const Actor& actor, Verdict target, bool on);
Reason steer(Runtime& runtime, const Actor& actor, Vec3 direction);

Reason cast(Runtime& runtime, const Actor& actor, Vec3 from, Vec3 direction);
Reason cancel_cast(Runtime& runtime, const Actor& actor);
/// The actor must be a player.
Reason use_ability(Runtime& runtime, const Actor& actor);

/// `item` may come with the reason why there is none to pick up.
Reason pick_up(Runtime& runtime, const Actor& actor, Verdict item);
Reason put_down(Runtime& runtime, const Actor& actor);

/// The actor must be a player.
Reason possess(Runtime& runtime, const Actor& actor, PartId familiar);
Reason end_possession(Runtime& runtime, const Actor& actor);

Reason shoot_line(Runtime& runtime, const Actor& actor, Vec3 direction);
Reason reel(Runtime& runtime, const Actor& actor, float rate);
Reason fasten(Runtime& runtime, const Actor& actor, Vec3 direction);
/// `line` is null if there is none to cut.
Reason cut_line(Runtime& runtime, const Actor& actor, const Line* line);

Reason shoot_web(Runtime& runtime, const Actor& actor, Vec3 from, Vec3 direction);
Reason struggle(Runtime& runtime, const Actor& actor);

/// `victim` may come with the reason why there is none to take down.
Reason start_takedown(Runtime& runtime, const Actor& actor, Verdict victim);

}  // namespace spinneret::command
