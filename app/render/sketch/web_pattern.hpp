// The threads of a web, laid out flat.
#pragma once

#include <vector>

#include "spinneret/ids.hpp"
#include "spinneret/math.hpp"

namespace spinneret::app {

struct Thread {
    enum class Kind { spoke, frame, spiral, anchor, wisp };
    Kind kind = Kind::spoke;
    std::vector<Vec2> points;  ///< Like a sheet's texture coordinates, 0 to 1, and about as close as its vertices.
    float strength = 1;        ///< 0 to 1. The weakest give way first as a web expires.
};

struct WebPattern {
    std::vector<Thread> threads;
    std::vector<Vec2> feet;  ///< Where the spokes are stuck down, near the rim.
};

inline constexpr std::uint32_t web_pattern_count = 8;

/// Webs that follow one another differ.
const WebPattern& web_pattern(WebId id);

/// m.
float thickness(Thread::Kind kind);

}  // namespace spinneret::app
