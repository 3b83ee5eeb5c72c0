// Flat buffers and hashing for state that has no pointers and no padding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <span>
#include <type_traits>

namespace spinneret {

/// A bool without padding.
struct Flag {
    std::uint32_t bits = 0;
    constexpr Flag() = default;
    constexpr Flag(bool value) : bits(value ? 1 : 0) {}
    constexpr operator bool() const { return bits != 0; }
};

/// What all the archives below offer on top of their own `bytes`.
template <class Archive>
struct ArchiveBase {
    /// Fails a reader unless what it has read is valid.
    void require(bool /*valid*/) {}
    template <class T>
    void value(T& item) {
        static_assert(std::is_trivially_copyable_v<T>);
        static_cast<Archive*>(this)->bytes(&item, sizeof(T));
    }
    template <class T>
    void values(std::span<T> items) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (!items.empty()) {
            static_cast<Archive*>(this)->bytes(items.data(), items.size_bytes());
        }
    }
};

/// Counts every byte, and keeps those that fit.
class SnapshotWriter : public ArchiveBase<SnapshotWriter> {
public:
    explicit SnapshotWriter(std::span<std::byte> buffer) : buffer_(buffer) {}
    void bytes(const void* data, std::size_t count) {
        if (size_ + count <= buffer_.size()) {
            std::memcpy(buffer_.data() + size_, data, count);
        }
        size_ += count;
    }
    /// The room that is left, for a nested snapshot; then `skip` its size.
    [[nodiscard]] std::span<std::byte> rest() const {
        return size_ < buffer_.size() ? buffer_.subspan(size_) : std::span<std::byte>{};
    }
    void skip(std::size_t count) { size_ += count; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::span<std::byte> buffer_;
    std::size_t size_ = 0;
};

/// Reading past the end gives zeros, and makes `failed` true.
class SnapshotReader : public ArchiveBase<SnapshotReader> {
public:
    explicit SnapshotReader(std::span<const std::byte> buffer) : rest_(buffer) {}
    void bytes(void* data, std::size_t count) {
        const std::span<const std::byte> source = take(count);
        if (source.empty()) {
            std::memset(data, 0, count);
        } else {
            std::memcpy(data, source.data(), count);
        }
    }
    std::span<const std::byte> take(std::size_t count) {
        if (failed_ || count > rest_.size()) {
            failed_ = true;
            return {};
        }
        const std::span<const std::byte> taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }
    void fail() { failed_ = true; }
    void require(bool valid) { failed_ = failed_ || !valid; }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::span<const std::byte> rest() const { return rest_; }

private:
    std::span<const std::byte> rest_;
    bool failed_ = false;
};

/// Adds up the most that tables could hold.
class CapacityCounter : public ArchiveBase<CapacityCounter> {
public:
    void bytes(const void* /*data*/, std::size_t count) { size_ += count; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t size_ = 0;
};

/// Tells states apart; it is no defence against someone who wants a collision.
class Hasher : public ArchiveBase<Hasher> {
public:
    void bytes(const void* data, std::size_t count) {
        const auto* at = static_cast<const unsigned char*>(data);
        std::uint64_t word = 0;
        for (; count >= sizeof word; count -= sizeof word, at += sizeof word) {
            std::memcpy(&word, at, sizeof word);
            mix(word);
        }
        if (count > 0) {
            word = 0;
            std::memcpy(&word, at, count);
            mix(word + (std::uint64_t{count} << 56U));
        }
    }
    void mix(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15ULL;
        state_ ^= state_ >> 29U;
    }
    [[nodiscard]] std::uint64_t result() const { return state_; }

private:
    std::uint64_t state_ = 0x5370696E6E657265ULL;
};

/// Fletcher's checksum on four lanes of 64-bit words, which is about as fast as copying.
inline std::uint64_t checksum(std::span<const std::byte> bytes) {
    using Lanes = std::array<std::uint64_t, 4>;
    Lanes sums{}, weighted{};
    const auto add = [&](const Lanes& words) {
        sums = {sums[0] + words[0], sums[1] + words[1], sums[2] + words[2], sums[3] + words[3]};
        weighted = {weighted[0] + sums[0], weighted[1] + sums[1], weighted[2] + sums[2], weighted[3] + sums[3]};
    };
    for (Lanes words; bytes.size() >= sizeof words; bytes = bytes.subspan(sizeof words)) {
        std::memcpy(words.data(), bytes.data(), sizeof words);
        add(words);
    }
    Hasher hasher;
    hasher.values(bytes);
    hasher.value(sums);
    hasher.value(weighted);
    return hasher.result();
}

/// Comes before the bytes of a snapshot, so that damage is found before anything is restored.
struct Seal {
    std::uint64_t size = 0, checksum = 0;
};

/// Calls `write` with a `SnapshotWriter`. Returns the size of the result, which is whole if the buffer is that large.
template <class Write>
std::size_t write_sealed(std::span<std::byte> buffer, Write write) {
    SnapshotWriter out(buffer);
    out.skip(sizeof(Seal));
    write(out);
    if (out.size() <= buffer.size()) {
        const std::span<const std::byte> body = buffer.first(out.size()).subspan(sizeof(Seal));
        const Seal seal{body.size(), checksum(body)};
        std::memcpy(buffer.data(), &seal, sizeof seal);
    }
    return out.size();
}

/// A reader of what `write_sealed` wrote at the start of `bytes`. It has failed if that is cut short or damaged.
inline SnapshotReader read_sealed(std::span<const std::byte> bytes) {
    SnapshotReader in(bytes);
    Seal seal;
    in.value(seal);
    SnapshotReader body(in.take(seal.size));
    body.require(!in.failed() && checksum(body.rest()) == seal.checksum);
    return body;
}

}  // namespace spinneret
