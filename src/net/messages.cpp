#include "net/messages.hpp"

#include <bit>
#include <cstring>

#include "base/snapshot.hpp"

namespace spinneret::net {
namespace {

static_assert(std::endian::native == std::endian::little, "messages and snapshots are little-endian");

// Each message's layout is written once, as a `transfer` that both of these go through.

struct Encoder : ArchiveBase<Encoder> {
    void bytes(const void* data, std::size_t count) {
        out.resize(out.size() + count);
        std::memcpy(out.data() + out.size() - count, data, count);
    }
    template <class T>
    void size(std::vector<T>& items, std::size_t /*most*/) {
        auto count = static_cast<std::uint32_t>(items.size());
        value(count);
    }

    void skip_rest() {}

    std::vector<std::byte> out;
};

struct Decoder : SnapshotReader {
    using SnapshotReader::SnapshotReader;
    /// Every item takes at least a byte, so a short message cannot ask for much memory.
    template <class T>
    void size(std::vector<T>& items, std::size_t most) {
        std::uint32_t count = 0;
        value(count);
        require(count <= most && count <= rest().size());
        items.resize(failed() ? 0 : count);
    }
    void skip_rest() { take(rest().size()); }
};

constexpr std::size_t most_ticks_in_message = 100;
constexpr std::size_t no_limit = ~std::size_t{0};

template <class Visit>
void for_each_field(Intent& intent, const Intent& before, Visit visit) {
    visit(intent.move, before.move, 1U);
    visit(intent.stick, before.stick, 2U);
    visit(intent.aim, before.aim, 4U);
    visit(intent.steering, before.steering, 8U);
    visit(intent.view_yaw, before.view_yaw, 16U);
    visit(intent.buttons, before.buttons, 32U);
    visit(intent.eye, before.eye, 64U);
    visit(intent.held, before.held, 128U);
    visit(intent.reel, before.reel, 256U);
}

/// Only the fields whose bits differ from `before`.
template <class Archive>
void transfer(Archive& archive, Intent& intent, const Intent& before) {
    std::uint16_t changed = 0;
    for_each_field(intent, before, [&](const auto& field, const auto& old, unsigned bit) {
        using Bits = std::array<std::byte, sizeof field>;
        changed |= std::bit_cast<Bits>(field) != std::bit_cast<Bits>(old) ? bit : 0U;
    });
    archive.value(changed);

    for_each_field(intent, before, [&](auto& field, const auto& old, unsigned bit) {
        if ((changed & bit) != 0) {
            archive.value(field);
        } else {
            field = old;
        }
    });
}

template <class Archive>
void transfer(Archive& archive, Challenge& message) {
    archive.value(message.protocol);
    if (message.protocol != protocol_version) {
        archive.skip_rest();
        return;
    }
    archive.value(message.salt);
    archive.value(message.nonce);
}

template <class Archive>
void transfer(Archive& archive, Hello& message) {
    archive.value(message.protocol);
    if (message.protocol != protocol_version) {
        archive.skip_rest();
        return;
    }
    archive.value(message.identity);
    archive.value(message.proof);
}

template <class Archive>
void transfer(Archive& archive, Bye& message) {
    archive.value(message.reason);
    archive.value(message.tick);
    archive.require(message.reason != MatchEnd::none && message.reason <= MatchEnd::desync);
}

template <class Archive>
void transfer(Archive& archive, Welcome& message) {
    archive.value(message.seat);
    archive.value(message.tick);
    archive.value(message.hash);
    archive.size(message.snapshot, no_limit);
    archive.values(std::span(message.snapshot));
}

template <class Archive>
void transfer(Archive& archive, Inputs& message) {
    archive.value(message.clock);
    archive.value(message.first_tick);
    archive.size(message.intents, most_ticks_in_message);
    Intent before;
    for (Intent& intent : message.intents) {
        transfer(archive, intent, before);
        before = intent;
    }
}

template <class Archive>
void transfer(Archive& archive, Frame& frame, std::vector<Intent>& before) {
    archive.size(frame.input.intents, most_seats);
    frame.applied.resize(frame.input.intents.size());
    before.resize(frame.input.intents.size());
    for (std::size_t seat = 0; seat < before.size(); ++seat) {
        transfer(archive, frame.input.intents[seat], before[seat]);
    }
    before = frame.input.intents;
    archive.values(std::span(frame.applied));
    archive.size(frame.input.actions, no_limit);
    for (Action& action : frame.input.actions) {
        archive.value(action);
        archive.require(action.kind <= Action::Kind::leave && std::isfinite(length(action.vector)));
    }
    archive.value(frame.hash);
}

template <class Archive>
void transfer(Archive& archive, Frames& message) {
    std::uint8_t has_offset = message.offset ? 1 : 0;
    std::int32_t offset = message.offset.value_or(0);
    archive.value(message.missing);
    archive.value(has_offset);
    archive.value(offset);
    message.offset = has_offset != 0 ? std::optional(offset) : std::nullopt;
    archive.value(message.first_tick);
    archive.size(message.frames, most_ticks_in_message);
    std::vector<Intent> before;
    for (Frame& frame : message.frames) {
        transfer(archive, frame, before);
    }
}

template <std::size_t Index = 0>
std::optional<Message> blank_message(std::size_t kind) {
    if constexpr (Index < std::variant_size_v<Message>) {
        return kind == Index ? Message(std::in_place_index<Index>) : blank_message<Index + 1>(kind);
    } else {
        return std::nullopt;
    }
}

}  // namespace

std::vector<std::byte> encode(Message message) {
    Encoder encoder;
    auto kind = static_cast<std::uint8_t>(message.index());
    encoder.value(kind);
    std::visit([&](auto& body) { transfer(encoder, body); }, message);
    return std::move(encoder.out);
}

std::optional<Message> decode(std::span<const std::byte> bytes) {
    Decoder decoder(bytes);
    std::uint8_t kind = 0;
    decoder.value(kind);
    std::optional<Message> message = blank_message(kind);
    if (message) {
        std::visit([&](auto& body) { transfer(decoder, body); }, *message);
    }
    if (decoder.failed() || !decoder.rest().empty()) {
        return std::nullopt;
    }
    return message;
}

}  // namespace spinneret::net
