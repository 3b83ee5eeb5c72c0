// Drawing between ticks.
#pragma once

#include "game/view.hpp"

namespace spinneret::app {

/// The view at `t`, from 0 at `earlier` to 1 at `later`. Whatever appeared, changed its state or jumped at a stroke
/// between the two is as in `later`. It reuses the memory of `out`, which must be neither of the others.
void blend(const View& earlier, const View& later, float t, View& out);

}  // namespace spinneret::app
