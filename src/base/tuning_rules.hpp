// What holds between tunables, for the mechanics and for the readers of files alike.
#pragma once

#include "spinneret/tuning.hpp"

namespace spinneret {

/// Always beyond the reach, or what was grabbed from afar would be dropped at once.
constexpr float break_distance_of(const WeaveTuning& tuning) {
    constexpr float usual_margin = WeaveTuning{}.break_distance - WeaveTuning{}.reach;
    return tuning.break_distance >= tuning.reach + 0.5f ? tuning.break_distance : tuning.reach + usual_margin;
}

/// Whether one actor can have a value of its own.
constexpr bool is_per_actor(const Tunable& tunable) { return tunable.group != "web" || tunable.name != "capacity"; }

}  // namespace spinneret
