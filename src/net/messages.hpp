// What a host and a guest say to each other. docs/multiplayer.md tells the order.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "game/script.hpp"
#include "spinneret/match.hpp"

namespace spinneret::net {

/// Raise it with any change below. The first byte of each message, the `protocol` at the front of `Challenge` and
/// `Hello`, and all of `Bye` never change, so that any two builds can tell each other that they differ.
inline constexpr std::uint32_t protocol_version = 3;

inline constexpr std::size_t most_seats = 8;
/// Bytes. It holds the most inputs that a guest sends at once.
inline constexpr std::size_t largest_guest_message = 4096;

using Random = std::array<std::uint8_t, 16>;
using Digest = std::array<std::uint8_t, 32>;

/// What two peers must have in common to play the same game.
struct Identity {
    std::uint64_t release = 0, level = 0, tuning = 0;
};

struct Challenge {
    std::uint32_t protocol = protocol_version;
    Random salt{}, nonce{};
};

struct Hello {
    std::uint32_t protocol = protocol_version;
    Identity identity;
    Digest proof{};
};

struct Welcome {
    std::uint32_t seat = 0;
    std::uint32_t tick = 0;
    std::uint64_t hash = 0;
    std::vector<std::byte> snapshot;  ///< Empty at tick 0.
};

/// A guest has one intent for each tick. It does not say whose they are: the connection does.
struct Inputs {
    std::uint32_t clock = 0;  ///< The guest's count of its own steps.
    std::uint32_t first_tick = 0;
    std::vector<Intent> intents;
};

/// One tick, as the host played it.
struct Frame {
    TickInput input;
    std::vector<std::uint32_t> applied;  ///< By seat: the tick that its newest used intent was meant for.
    std::uint64_t hash = 0;
};

struct Frames {
    std::uint32_t missing = 0;  ///< Players still waited for.
    /// The host's tick less the guest's clock, when its newest `Inputs` arrived; nothing until the match is to start.
    std::optional<std::int32_t> offset;
    std::uint32_t first_tick = 0;
    std::vector<Frame> frames;
};

struct Bye {
    MatchEnd reason = MatchEnd::left;
    std::uint32_t tick = 0;
};

using Message = std::variant<Challenge, Hello, Bye, Welcome, Inputs, Frames>;

std::vector<std::byte> encode(Message message);
/// Nothing unless the bytes are exactly one message. Of another protocol's greeting, only `protocol` is read.
std::optional<Message> decode(std::span<const std::byte> bytes);

}  // namespace spinneret::net
