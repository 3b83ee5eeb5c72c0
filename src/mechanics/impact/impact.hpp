// A prop that hits a standing enemy hard enough knocks it down. This mechanic has no state.
#pragma once

#include "control/context.hpp"

namespace spinneret {

/// Looks one tick ahead, so that the enemy is a ragdoll already when the prop arrives, and takes its momentum.
void knock_down_struck_enemies(Context& context);

}  // namespace spinneret
