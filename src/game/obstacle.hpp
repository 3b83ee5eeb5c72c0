// Finds what a refusal was about, so that it can be shown.
#pragma once

#include "game/game.hpp"

namespace spinneret {

struct Obstacle {
    PartId part;
    Vec3 point;
};

/// What was in the way, in the tick that has just been played. Nothing for any other event.
std::optional<Obstacle> obstacle_of(const Game& game, const Event& event);

}  // namespace spinneret
