// One `World` played on several machines, with prediction and rollback. It is in `spinneret::net`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "spinneret/world.hpp"

namespace spinneret {

/// The transport chooses the value, and never uses one twice.
using ConnectionId = Id<struct ConnectionTag>;

/// Carries whole messages between a host and its guests. A guest's has one connection. No call may wait.
class Transport {
public:
    enum class Delivery : std::uint32_t {
        reliable,    ///< Once, and in order with the other reliable ones. It may be as large as a snapshot.
        unreliable,  ///< It may be lost, repeated or overtaken.
    };
    struct Arrival {
        enum class Kind : std::uint32_t { connected, message, disconnected };
        Kind kind = Kind::message;
        ConnectionId connection;
        std::span<const std::byte> message;  ///< Valid until the next `receive`.
    };

    virtual ~Transport() = default;
    /// The next thing that has happened, if any. Both ends are told `connected` before any message.
    virtual std::optional<Arrival> receive() = 0;
    /// Does nothing on a connection that has ended.
    virtual void send(ConnectionId connection, std::span<const std::byte> message, Delivery delivery) = 0;
    /// Ends the connection once its reliable messages have arrived.
    virtual void close(ConnectionId connection) = 0;
    /// Called after a step's last `send`.
    virtual void flush() {}
};

/// UDP over IPv4, through ENet. Its destructor waits up to 3 s for the last messages to arrive.
struct UdpTransport {
    std::unique_ptr<Transport> transport;  ///< Null on failure.
    std::string error;
    std::uint16_t port = 0;  ///< The host's.

    /// Port 0 takes any that is free. Only this machine can join, unless `address` is another of its own, or "0.0.0.0".
    static UdpTransport listen(std::uint16_t port, const std::string& address = "127.0.0.1");
    static UdpTransport connect(const std::string& host, std::uint16_t port);
};

struct MatchDef {
    std::string password;       ///< Optional. It is never sent.
    std::uint32_t players = 1;  ///< A host starts once this many are in, itself included. Others can join later.
    bool dedicated = false;     ///< The host takes no seat.
};

/// Why a peer is out of a match, or was not let in. Later releases add values at the end only.
enum class MatchEnd : std::uint32_t {
    none,
    left,
    host_left,
    no_host,
    connection_lost,
    wrong_version,
    wrong_password,
    wrong_level,
    wrong_tuning,
    full,
    malformed,
    too_frequent,
    desync,
};

/// A few words to show the player: "the password is wrong".
std::string_view describe(MatchEnd reason);

struct Departure {
    MatchEnd reason = MatchEnd::none;
    PlayerId player;         ///< Null for a guest who never had a seat.
    std::uint32_t tick = 0;  ///< For a desync, the first that differs.
};

struct MatchStatus {
    enum class Phase : std::uint32_t { connecting, waiting, playing, ended };
    Phase phase = Phase::connecting;
    PlayerId player;                   ///< This peer's. Null while it connects, and for a dedicated host.
    std::uint32_t missing = 0;         ///< Players that the host still waits for.
    std::uint32_t confirmed_tick = 0;  ///< No tick up to this one will change.
    std::uint64_t confirmed_hash = 0;  ///< `World::hash` at that tick.
    Departure end;                     ///< Once it has ended.
};

/// Each event comes exactly once as confirmed. A guest may get it earlier too, as predicted; a predicted one may
/// never be confirmed.
struct MatchEvent {
    Event event;
    std::uint32_t tick = 0;
    bool predicted = false;
};

/// The world and the transport are borrowed. The match alone steps and restores the world: a guest's runs ahead of the
/// confirmed tick, and is corrected as the host's word arrives.
class Match {
public:
    /// Null if `players` is 0, or more than the world's players or than 8, and for a world on Bullet.
    static std::unique_ptr<Match> host(World& world, Transport& transport, const MatchDef& def = {});
    /// The world must be loaded from the same level and tuning as the host's. Null for a world on Bullet.
    static std::unique_ptr<Match> join(World& world, Transport& transport, const MatchDef& def = {});
    /// Leaves.
    ~Match();
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;

    /// Call it 60 times a second, in every phase: it is the match's only clock. It mostly plays one tick, but a guest
    /// plays more or none to keep pace with the host. No press is lost once the match is playing.
    void step(const Intent& intent);
    /// For a host, this ends the match for everyone.
    void leave();

    [[nodiscard]] MatchStatus status() const;
    /// Those of the last `step`.
    [[nodiscard]] std::span<const MatchEvent> events() const;
    /// For a host: the guests who went, or were turned away, in the last `step`.
    [[nodiscard]] std::span<const Departure> departures() const;

private:
    struct Impl;
    explicit Match(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace spinneret
