#include "net/peer.hpp"

#include <utility>

namespace spinneret::net {
namespace {

/// So that a flood cannot keep a step from ending.
constexpr int most_arrivals_in_step = 4096;

}  // namespace

void Peer::step(const Intent& intent) {
    unplayed_buttons_ = intent.buttons | (status_.phase == MatchStatus::Phase::playing ? unplayed_buttons_ : 0);
    const auto controls = [&](std::uint32_t /*tick*/) {
        Intent next = intent;
        next.buttons = std::exchange(unplayed_buttons_, 0);
        return next;
    };
    step(controls, unplayed_buttons_ != 0);
}

void Peer::step(const Controls& controls, bool pressing) {
    ++clock_;
    events_.clear();
    departures_.clear();
    newcomers_.clear();
    // It goes on receiving after the end, because that is what sees the last messages off.
    for (int count = 0; count < most_arrivals_in_step; ++count) {
        const std::optional<Transport::Arrival> arrival = transport_.receive();
        if (!arrival) {
            break;
        }
        if (!ended()) {
            arrived(*arrival);
        }
    }
    if (!ended()) {
        play(controls, pressing);
    }
    transport_.flush();
}

void Peer::send(ConnectionId connection, Message message, Transport::Delivery delivery) {
    transport_.send(connection, encode(std::move(message)), delivery);
}

void Peer::seated(const Game& game) {
    status_.phase = MatchStatus::Phase::waiting;
    status_.confirmed_tick = game.tick();
    status_.confirmed_hash = game.hash();
    if (options_.on_seated) {
        options_.on_seated(game);
    }
}

void Peer::confirmed(const Game& game, const TickInput& input, std::uint64_t hash) {
    status_.phase = MatchStatus::Phase::playing;
    status_.confirmed_tick = game.tick();
    status_.confirmed_hash = hash;
    report_events(game, false);
    if (options_.on_confirmed) {
        options_.on_confirmed(input);
    }
}

void Peer::report_events(const Game& game, bool predicted) {
    for (const Event& event : game.events()) {
        events_.push_back({event, game.tick(), predicted});
    }
}

void Peer::end(MatchEnd reason, std::uint32_t tick) {
    status_.phase = MatchStatus::Phase::ended;
    status_.end = {reason, status_.player, tick};
    transport_.flush();
}

}  // namespace spinneret::net
