// The nearest pairs of snap points between two sets of parts.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

/// Ordered by distance, and then by id.
struct PointPair {
    float distance_squared = -1;
    PartId held, other;
    std::uint32_t held_point = 0, other_point = 0;
    // NOLINTNEXTLINE(modernize-use-nullptr): the zero is the compiler's own, in the defaulted comparison.
    friend auto operator<=>(const PointPair&, const PointPair&) = default;
};

/// Writes, in order, the first pairs of matching kind that come after `after` and are at most `reach` apart, and
/// returns how many it wrote. The `bounds` of each part must be those of its snap points, in the world.
std::size_t nearest_pairs(const Structure& structure, std::span<const Placed> held, std::span<const Placed> others,
                          float reach, const PointPair& after, std::span<PointPair> out);

}  // namespace spinneret
