// The snap, from the press of `combine` to the link, and the ways of taking links away.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

void start_snap(Context& context, PlayerRecord& player);
/// Before the step: moves one side toward the other.
void drive_snap(Context& context, PlayerRecord& player);
/// After the step: links the two if they have met, and forces or cancels a snap whose time is up.
void finish_snap(Context& context, PlayerRecord& player);
/// Also clears the ghost.
void cancel_snap(Context& context, PlayerRecord& player, Reason reason);

void uncombine(Context& context, PlayerRecord& player);
void undo(Context& context, PlayerRecord& player);

}  // namespace spinneret
