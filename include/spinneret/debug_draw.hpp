// What the mechanics see, as lines for a game's own debug renderer.
#pragma once

#include <cstdint>

#include "spinneret/math.hpp"

namespace spinneret {

/// Later releases add values at the end only.
enum class DebugLayer : std::uint32_t {
    snap_points,  ///< Along the normal of each.
    links,        ///< Between the middles of combined parts.
    ties,
    characters,  ///< From feet to head as the host gave them, and the heading.
    holds,       ///< From the actor to the held part and on to its goal, and the ghost's pair.
    claws,
    webs,   ///< The lattice of joints.
    lines,  ///< Each span, and the edge under each bend.
};

class DebugDraw {
public:
    virtual ~DebugDraw() = default;
    /// A layer that is not wanted costs nothing.
    [[nodiscard]] virtual bool wants(DebugLayer /*layer*/) const { return true; }
    virtual void line(Vec3 from, Vec3 to, DebugLayer layer) = 0;
};

}  // namespace spinneret
