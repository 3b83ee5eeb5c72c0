// Who plays each of a match's seats, and whose character is in the world.
#pragma once

#include <optional>
#include <vector>

#include "game/game.hpp"
#include "net/intent_queue.hpp"
#include "net/messages.hpp"

namespace spinneret::net {

class Seats {
public:
    enum class Use {
        free,      ///< A bot plays it if the scene says so. Otherwise its character is away.
        host,      ///< The host's own.
        reserved,  ///< For a guest who has not yet taken in the world; as good as free until then.
        guest,
    };
    struct Seat {
        Use use = Use::free;
        IntentQueue intents;
        bool present = true;
        bool abandoned =
            false;  ///< Its character must leave, which ends all that it was doing, before it is played again.
    };

    /// The game is borrowed.
    explicit Seats(const Game& game);

    /// The first free seat. Nothing if the match is full.
    std::optional<std::size_t> take(Use use);
    void release(std::size_t seat);
    /// The people who are playing, or ready to.
    [[nodiscard]] std::size_t people() const;
    Seat& operator[](std::size_t seat) { return seats_[seat]; }

    /// Adds every seat's intent for the game's next tick to the frame, and the actions that bring characters in and
    /// out.
    void fill(const Intent& host_intent, Frame& frame);

private:
    const Game& game_;
    std::vector<Seat> seats_;
};

}  // namespace spinneret::net
