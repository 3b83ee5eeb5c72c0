// Tests rollback: after every tick it goes back, and plays the same ticks again.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "game/game.hpp"
#include "game/script.hpp"

namespace spinneret::app {

class Rewinder {
public:
    /// The game is borrowed. With a `depth` of 0 it only steps.
    Rewinder(Game& game, std::uint32_t depth) : game_(game), depth_(depth) {}

    /// Steps, goes back `depth` ticks and plays them again. Returns the first tick that then came out differently.
    std::optional<std::uint32_t> step(const TickInput& input);

private:
    struct Played {
        std::vector<std::byte> before;
        TickInput input;
        std::uint64_t hash = 0;
        std::vector<Event> events;
    };

    Game& game_;
    std::uint32_t depth_;
    std::deque<Played> history_;
};

}  // namespace spinneret::app
