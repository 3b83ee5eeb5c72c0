// The last minute of a game, to scrub through.
#pragma once

#include <deque>
#include <vector>

#include "game/game.hpp"

namespace spinneret::app {

/// Keeps a snapshot now and then, and what it takes to play on from there exactly.
class Timeline {
public:
    static constexpr std::uint32_t ticks_kept = 60 * ticks_per_second;

    /// Steps the game. Whatever had happened after its present tick is forgotten.
    void step(Game& game, std::span<const Intent> intents, std::span<const Action> actions);
    /// Puts the game at that tick, or as near as is kept. The game keeps its present tuning.
    void seek(Game& game, std::uint32_t tick) const;
    /// Plays the tick that came after the game's present one, with the tuning that it had. It must be before `last`.
    void replay(Game& game) const;
    /// Starts again from the game as it is. For a change that no step made.
    void restart(const Game& game);

    [[nodiscard]] std::uint32_t first() const { return stretches_.front().tick; }
    [[nodiscard]] std::uint32_t last() const;

private:
    struct Step {
        GameTuning tuning;
        std::vector<Intent> intents;
        std::vector<Action> actions;
    };
    struct Stretch {
        std::uint32_t tick = 0;
        std::vector<std::byte> snapshot;
        std::vector<Step> steps;
    };

    void begin_stretch(const Game& game);

    std::deque<Stretch> stretches_;
};

}  // namespace spinneret::app
