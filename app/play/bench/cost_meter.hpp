// What each mechanic has cost over the last two seconds.
#pragma once

#include <array>

#include "game/game.hpp"

namespace spinneret::app {

class CostMeter {
public:
    /// Call it after each tick.
    void observe(const Game& game);
    void draw() const;

private:
    static constexpr std::size_t ticks_kept = 2 * ticks_per_second;
    using History = std::array<float, ticks_kept>;  ///< Microseconds, round and round.

    std::array<History, 7> histories_{};
    std::size_t count_ = 0;
};

}  // namespace spinneret::app
