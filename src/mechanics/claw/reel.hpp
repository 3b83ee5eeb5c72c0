// What a claw does once it has a grip: fetch the catch, or pull the caster and mantle.
#pragma once

#include "mechanics/claw/cast.hpp"

namespace spinneret {

void start_reel(const Context& context, const Actor& actor, Cast& cast);

/// One tick of it. Returns why it is over, or `none`.
Reason reel(Context& context, const Actor& actor, Cast& cast);

}  // namespace spinneret
