// A network match as the window sees it.
#pragma once

#include <functional>
#include <vector>

#include "net/peer.hpp"
#include "play/session.hpp"

namespace spinneret::app {

class MatchSession final : public Session {
public:
    /// The game and the peer are borrowed, and the peer has a seat. `after_step` is called after each of its steps.
    MatchSession(const Game& game, net::Peer& peer, std::function<void()> after_step)
        : game_(game), peer_(peer), after_step_(std::move(after_step)) {}

    [[nodiscard]] const Game& game() const override { return game_; }
    [[nodiscard]] std::size_t seat() const override { return peer_.status().player.value - 1; }
    void advance(const Intent& intent) override;
    [[nodiscard]] std::span<const Event> events() const override { return events_; }
    [[nodiscard]] std::string status() const override;
    [[nodiscard]] bool over() const override { return peer_.ended(); }

private:
    const Game& game_;
    net::Peer& peer_;
    std::function<void()> after_step_;
    std::vector<Event> events_;
    std::vector<MatchEvent> shown_early_;  ///< As predicted, and not to be shown again when they are confirmed.
};

}  // namespace spinneret::app
