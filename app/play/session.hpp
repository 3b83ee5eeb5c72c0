// A game that the window can show and steer, wherever it is simulated.
#pragma once

#include <span>
#include <string>

#include "game/game.hpp"

namespace spinneret::app {

class Session {
public:
    virtual ~Session() = default;

    /// The state to show. It is the same object for as long as the session lasts.
    [[nodiscard]] virtual const Game& game() const = 0;
    /// The local player's index into `Game::players`.
    [[nodiscard]] virtual std::size_t seat() const = 0;
    /// Called 60 times a second. It need not play a tick, as while a match waits for its players.
    virtual void advance(const Intent& intent) = 0;
    /// What the last `advance` gave to show and sound: each event once, however often it is played again.
    [[nodiscard]] virtual std::span<const Event> events() const = 0;
    /// A line for the top of the screen, such as "Waiting for 2 players". May be empty.
    [[nodiscard]] virtual std::string status() const { return {}; }
    /// Once true, the window closes.
    [[nodiscard]] virtual bool over() const { return false; }

    [[nodiscard]] PlayerId player() const { return {static_cast<std::uint32_t>(seat() + 1)}; }
};

}  // namespace spinneret::app
