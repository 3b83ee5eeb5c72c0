// The sounds that events make. All are computed: there are no sound files.
#pragma once

#include <vector>

#include "spinneret/events.hpp"

namespace spinneret::app {

inline constexpr int sample_rate = 44100;

/// Mono samples within -1 to 1, which start and end in silence. Empty for an event that makes no sound.
std::vector<float> synthesize(EventType type);

/// Half a second of a motor. Begun every quarter of a second, these add up to a steady hum.
std::vector<float> synthesize_hum();
std::vector<float> synthesize_creak();

}  // namespace spinneret::app
