// The curves that are drawn for lines.
#pragma once

#include <map>
#include <vector>

#include "game/game.hpp"

namespace spinneret {

struct LineView : LineStatus {
    std::vector<Vec3> curve;  ///< From a holder's hand, with its sag and its quiver.
};

/// Keeps how hard each line has lately been plucked.
class LineShaper {
public:
    /// Call it once after each tick, for each line. `first` is where its first end is drawn.
    void shape(const Game& game, Vec3 first, LineView& line);
    /// Forgets all other lines.
    void keep(std::span<const LineView> lines);

private:
    struct Pluck {
        float tension = 0, quiver = 0.12f;
    };
    std::map<LineId, Pluck> plucks_;
};

}  // namespace spinneret
