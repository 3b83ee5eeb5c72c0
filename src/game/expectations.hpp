// Judges a run by its scene's `expect` lines.
#pragma once

#include <string>
#include <vector>

#include "game/game.hpp"

namespace spinneret {

class Expectations {
public:
    /// The game is borrowed.
    explicit Expectations(const Game& game);

    /// Call it after each step.
    void observe();
    /// A sentence for each line that does not hold now.
    [[nodiscard]] std::vector<std::string> failures() const;

private:
    const Game& game_;
    std::vector<bool> happened_;  ///< For each line.
};

}  // namespace spinneret
