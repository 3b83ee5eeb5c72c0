// The peer that orders the inputs. It never predicts: each tick that it plays is confirmed.
#pragma once

#include <map>

#include "net/admission.hpp"
#include "net/outbox.hpp"
#include "net/peer.hpp"
#include "net/seats.hpp"

namespace spinneret::net {

/// Whether a game has the seats for a match that waits for this many.
bool can_host(const Game& game, std::uint32_t players);

class Host final : public Peer {
public:
    /// The game and the transport are borrowed, and `can_host` must hold.
    Host(Game& game, Transport& transport, PeerOptions options);
    ~Host() override { leave(); }

    void leave() override;
    /// Those who have a seat.
    [[nodiscard]] std::size_t guest_count() const;

private:
    struct Connection {
        Challenge challenge;
        std::optional<std::size_t> seat;
        std::uint32_t deadline = 0;   ///< The step by which it must next be heard from.
        std::uint32_t allowance = 0;  ///< Messages that it may still send.
        std::uint32_t guest_clock = 0;
        std::optional<std::int32_t> offset;  ///< As in `Frames`.
    };

    void arrived(const Transport::Arrival& arrival) override;
    void play(const Controls& controls, bool pressing) override;

    /// Each of these returns why the connection must go, or `none`.
    MatchEnd admit(ConnectionId id, Connection& connection, const Hello& hello);
    MatchEnd take_inputs(Connection& connection, const Inputs& inputs);

    void read(ConnectionId id, Connection& connection, std::span<const std::byte> bytes);
    void drop(ConnectionId id, MatchEnd reason, std::uint32_t tick);
    void watch_connections();
    void play_tick(const Controls& controls);
    void broadcast(bool last);

    Game& game_;
    Admission admission_;
    Seats seats_;
    std::map<ConnectionId, Connection> connections_;
    Outbox<Frame> outbox_;
    std::optional<std::uint32_t> countdown_;  ///< Steps until the first tick; nothing while players are missing.
};

}  // namespace spinneret::net
