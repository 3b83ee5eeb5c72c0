// What a host and a guest have in common. Time is counted in calls of `step`, 60 to a second.
#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "game/game.hpp"
#include "net/messages.hpp"

namespace spinneret::net {

struct PeerOptions {
    MatchDef def;
    std::uint32_t last_tick = std::numeric_limits<std::uint32_t>::max();  ///< The peer leaves once it is confirmed.
    const Script* script = nullptr;  ///< Optional, and borrowed. A host plays its actions.
    /// Optional. Called once, with the game that holds the confirmed state, when that has its first tick.
    std::function<void(const Game&)> on_seated;
    /// Optional. Called while that game is at each later tick.
    std::function<void(const TickInput&)> on_confirmed;
};

/// Gives the local player's intent for a tick. It is asked once for each, in order.
using Controls = std::function<Intent(std::uint32_t tick)>;

class Peer {
public:
    virtual ~Peer() = default;
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;

    /// For a device: a press goes into the next tick that is played.
    void step(const Intent& intent);
    /// For a script or a bot.
    void step(const Controls& controls) { step(controls, false); }
    virtual void leave() = 0;

    [[nodiscard]] const MatchStatus& status() const { return status_; }
    [[nodiscard]] bool ended() const { return status_.phase == MatchStatus::Phase::ended; }
    [[nodiscard]] std::span<const MatchEvent> events() const { return events_; }
    [[nodiscard]] std::span<const Departure> departures() const { return departures_; }
    /// For a host: the guests who were given a seat in the last step.
    [[nodiscard]] std::span<const PlayerId> newcomers() const { return newcomers_; }

protected:
    Peer(Transport& transport, PeerOptions options) : transport_(transport), options_(std::move(options)) {}

    virtual void arrived(const Transport::Arrival& arrival) = 0;
    /// Plays and sends, after all arrivals. `pressing` asks for a tick even if the pace would skip one.
    virtual void play(const Controls& controls, bool pressing) = 0;

    void send(ConnectionId connection, Message message, Transport::Delivery delivery = Transport::Delivery::reliable);
    /// Takes the game's present tick as the first confirmed one.
    void seated(const Game& game);
    /// Takes the step that the game has just played, and whose hash that is, as confirmed.
    void confirmed(const Game& game, const TickInput& input, std::uint64_t hash);
    void report_events(const Game& game, bool predicted);
    void end(MatchEnd reason, std::uint32_t tick);

    static constexpr std::uint32_t seconds(std::uint32_t count) { return count * ticks_per_second; }

    Transport& transport_;
    PeerOptions options_;
    MatchStatus status_;
    std::vector<Departure> departures_;
    std::vector<PlayerId> newcomers_;
    std::uint32_t clock_ = 0;  ///< Steps so far.

private:
    void step(const Controls& controls, bool pressing);

    std::vector<MatchEvent> events_;
    std::uint32_t unplayed_buttons_ = 0;
};

constexpr PlayerId player_in(std::size_t seat) { return PlayerId{static_cast<std::uint32_t>(seat + 1)}; }

}  // namespace spinneret::net
