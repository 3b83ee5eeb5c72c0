// Aims and fires a web.
#pragma once

#include "registry/context.hpp"

namespace spinneret {

void shoot_web(Context& context, const PlayerRecord& player);

}  // namespace spinneret
