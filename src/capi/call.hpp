// What every call of the C API does with its arguments and its failures.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "spinneret/spinneret.h"

namespace spinneret::capi {

/// Ends the call in progress, which returns `status`.
[[noreturn]] void fail(SpnStatus status, std::string_view cause);
/// Fails with `SPN_INVALID`: "`name` `cause`".
[[noreturn]] void refuse(std::string_view name, std::string_view cause);

/// For messages. The npm package has its own, since printf would add 4 kB to its download.
std::string number_text(double number);
/// Keeps the message for `spn_last_error`, and returns the status.
SpnStatus remember(SpnStatus status, const char* function, const char* cause) noexcept;
/// Turns the exception being handled into a status and a message.
SpnStatus report(const char* function) noexcept;

template <class Work>
SpnStatus guarded(const char* function, Work work) noexcept {
    try {
        work();
        return SPN_OK;
    } catch (...) {
        return report(function);
    }
}

template <class T>
T& need(T* pointer, const char* name) {
    if (pointer == nullptr) {
        refuse(name, "is null");
    }
    return *pointer;
}

inline std::string_view text_of(const char* text, const char* name) { return &need(text, name); }

template <class T>
std::span<T> array_of(T* items, std::uint32_t count, const char* name) {
    return count == 0 ? std::span<T>{} : std::span<T>{&need(items, name), count};
}

/// Sets `count`, and gives that much of the caller's buffer.
template <class T>
std::span<T> room_for(std::size_t needed, T* items, std::uint32_t capacity, std::uint32_t* count) {
    need(count, "count") = static_cast<std::uint32_t>(needed);
    if (needed > capacity) {
        fail(SPN_BUFFER_TOO_SMALL,
             "the buffer holds " + std::to_string(capacity) + " and " + std::to_string(needed) + " are needed");
    }
    return array_of(items, *count, "the buffer");
}

/// Fails unless `index` is below `count`.
void check_index(std::uint32_t index, std::size_t count);

template <class T>
T or_default(T value, T initial) {
    return value != T{} ? value : initial;
}

/// The checked `size` that a struct begins with.
std::size_t size_of(const void* sized, std::size_t alignment, const char* name);

/// The caller's struct in our layout, whichever of the two is newer.
/// Fields that a release adds must bring no padding with them, because a caller's padding need not be zero.
template <class T>
T read_sized(const T* sized, const char* name) {
    const std::size_t size = size_of(sized, alignof(T), name);
    T own{};
    std::memcpy(&own, sized, std::min(size, sizeof own));
    const auto* bytes = reinterpret_cast<const unsigned char*>(sized);
    if (size > sizeof own && std::any_of(bytes + sizeof own, bytes + size, [](auto byte) { return byte != 0; })) {
        fail(SPN_NOT_IN_THIS_BUILD, std::string(name) + " sets a field that is newer than this library");
    }
    return own;
}

template <class T>
void write_sized(T* sized, const char* name, T own) {
    own.size = static_cast<std::uint32_t>(size_of(sized, alignof(T), name));
    std::memset(sized, 0, own.size);
    std::memcpy(sized, &own, std::min<std::size_t>(own.size, sizeof own));
}

template <class Source>
void save_snapshot(const Source& source, void* bytes, std::uint32_t capacity, std::uint32_t* count) {
    std::ignore = source.save(room_for(source.save({}), static_cast<std::byte*>(bytes), capacity, count));
}

inline std::span<const std::byte> bytes_of(const void* bytes, std::uint32_t count) {
    return array_of(static_cast<const std::byte*>(bytes), count, "bytes");
}

}  // namespace spinneret::capi
