// How a figure is drawn leaning, and reaching for its line. It is derived, and eases from tick to tick.
#pragma once

#include "game/game.hpp"

namespace spinneret {

class PostureEaser {
public:
    /// Call it once after each tick. `line` is null unless the character holds one.
    Posture update(const PlayerStatus& status, const LineStatus* line, Vec3 feet);

private:
    Posture posture_;
    std::optional<Vec3> last_feet_;
};

}  // namespace spinneret
