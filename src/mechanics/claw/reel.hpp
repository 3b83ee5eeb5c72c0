// What a claw does once it has a grip: fetch the catch, or pull the player and mantle.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

void start_reel(const Context& context, PlayerRecord& player);

/// One tick of it. Returns why it is over, or `none`.
Reason reel(Context& context, PlayerRecord& player);

}  // namespace spinneret
