// Finds a way on foot by feeling for the ground, so that a level needs no navigation mesh and may change at any time.
#pragma once

#include <optional>
#include <vector>

#include "spinneret/physics.hpp"

namespace spinneret {

struct Walker {
    const Queries& queries;
    const Filter& ground;     ///< What it can stand on.
    const Filter& obstacles;  ///< What it cannot walk through.
    float radius = 0, height = 0, step_height = 0;
};

/// It keeps nothing but work space from one call to the next.
class Pathfinder {
public:
    /// A point at most a few steps away that the walker can go straight to, on its way to `goal` or as near to that as
    /// it can get. Nothing if it can get no nearer. It does not jump, drop off a ledge, or plan to pass over its own
    /// way.
    std::optional<Vec3> next_waypoint(const Walker& walker, Vec3 feet, Vec3 goal);

private:
    struct Cell {
        int parent = -1;  ///< -1 until it has been reached.
        float cost = 0;
        Vec3 feet;
    };
    struct Try {
        float estimate = 0;
        int cell = 0, parent = 0;
        // NOLINTNEXTLINE(modernize-use-nullptr): the zero is the compiler's own, in the defaulted comparison.
        friend auto operator<=>(const Try&, const Try&) = default;
    };

    /// The reached cell that is nearest to the goal.
    int search(const Walker& walker, Vec3 feet, Vec3 goal);

    std::vector<Cell> cells_;
    std::vector<Try> tries_;  ///< A heap.
};

}  // namespace spinneret
