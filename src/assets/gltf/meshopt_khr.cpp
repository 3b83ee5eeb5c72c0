#include "assets/gltf/meshopt_khr.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

namespace spinneret::gltf {
namespace {

constexpr std::size_t group_size = 16, largest_block = 256;

/// One byte of each vertex in a block.
using Plane = std::array<std::uint8_t, largest_block>;

/// Gives zeros past its end.
struct Stream {
    std::string_view bytes;
    std::size_t at = 0;

    [[nodiscard]] std::uint8_t byte(std::size_t index) const { return index < bytes.size() ? bytes[index] : 0; }
    std::uint8_t next() { return byte(at++); }
    /// Passes over that many bytes, and returns where they begin.
    std::size_t skip(std::size_t count) { return (at += count) - count; }
    [[nodiscard]] unsigned two_bits(std::size_t start, std::size_t index) const {
        return byte(start + index / 4) >> (index % 4 * 2) & 3U;
    }
};

/// A value with all its bits set stands for a whole byte, which follows the group.
void read_group(Stream& in, unsigned bits, std::span<std::uint8_t> group) {
    const std::size_t start = in.skip(group_size * bits / 8);
    const unsigned all_set = (1U << bits) - 1;
    for (std::size_t i = 0; i < group_size; ++i) {
        const std::size_t offset = i * bits % 8;
        const unsigned value = in.byte(start + i * bits / 8) >> (bits == 1 ? offset : 8 - bits - offset) & all_set;
        group[i] = value == all_set && bits % 8 != 0 ? in.next() : static_cast<std::uint8_t>(value);
    }
}

Plane read_plane(Stream& in, unsigned control, std::size_t count) {
    constexpr std::array widths{0U, 1U, 2U, 4U, 8U};
    constexpr unsigned zeros = 2, literal = 3;
    Plane plane{};
    if (control == literal) {
        std::generate_n(plane.begin(), count, [&] { return in.next(); });
    } else if (control != zeros) {
        const std::size_t groups = (count + group_size - 1) / group_size;
        const std::size_t header = in.skip((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group) {
            read_group(in, widths[control + in.two_bits(header, group)], std::span(plane).subspan(group * group_size));
        }
    }
    return plane;
}

/// Four bytes of a vertex are those of the one before, with zigzag differences of 8 or 16 bits or with bits flipped.
std::uint32_t changed(std::uint32_t before, std::uint32_t change, std::uint8_t channel) {
    if (channel % 4 == 2) {
        return before ^ std::rotr(change, channel / 16);
    }
    const unsigned bits = channel % 4 == 0 ? 8 : 16, mask = (1U << bits) - 1;
    std::uint32_t after = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        const std::uint32_t zigzag = change >> shift & mask;
        after |= (((before >> shift) + ((zigzag >> 1U) ^ (0U - (zigzag & 1U)))) & mask) << shift;
    }
    return after;
}

template <class T>
void undo_color(char* bytes) {
    std::array<T, 4> color{};
    std::memcpy(color.data(), bytes, sizeof color);
    // The highest bit of the alpha says how many bits each value has.
    const unsigned largest = std::max(std::bit_floor<unsigned>(color[3]) * 2, 2U) - 1;
    const int luma = color[0], orange = +std::bit_cast<std::make_signed_t<T>>(color[1]),
              green = +std::bit_cast<std::make_signed_t<T>>(color[2]);
    const auto alpha = static_cast<int>((color[3] * 2U & largest) | (color[3] & 1U));
    const float scale = static_cast<float>(std::numeric_limits<T>::max()) / static_cast<float>(largest);
    std::ranges::transform(std::array{luma + orange - green, luma + green, luma - orange - green, alpha}, color.begin(),
                           [&](int value) { return static_cast<T>(std::lround(static_cast<float>(value) * scale)); });
    std::memcpy(bytes, color.data(), sizeof color);
}

}  // namespace

bool decode_vertices(std::string_view packed, std::size_t stride, std::string& vertices) {
    // The data ends with the vertex that the first is coded against, and then the way that each word is coded.
    const std::size_t words = stride / 4, tail = std::max<std::size_t>(stride + words, 24);
    if (packed.size() <= tail) {
        return false;
    }
    std::array<std::uint32_t, 64> last{};
    std::memcpy(last.data(), &packed[packed.size() - words - stride], stride);
    const std::string_view channels = packed.substr(packed.size() - words);
    Stream in{packed.substr(1, packed.size() - 1 - tail)};
    const std::size_t total = vertices.size() / stride;
    const std::size_t block = std::min(largest_block, 8192 / stride / group_size * group_size);
    for (std::size_t first = 0; first < total && in.at <= in.bytes.size(); first += block) {
        const std::size_t count = std::min(block, total - first), controls = in.skip(words);
        for (std::size_t word = 0; word < words; ++word) {
            std::array<std::uint32_t, largest_block> changes{};
            for (std::size_t byte = 0; byte < 4; ++byte) {
                const Plane plane = read_plane(in, in.two_bits(controls, 4 * word + byte), count);
                std::ranges::transform(changes, plane, changes.begin(), [&](std::uint32_t change, std::uint32_t part) {
                    return change | part << (8 * byte);
                });
            }
            for (std::size_t i = 0; i < count; ++i) {
                last[word] = changed(last[word], changes[i], channels[word]);
                std::memcpy(&vertices[(first + i) * stride + 4 * word], &last[word], 4);
            }
        }
    }
    return in.at == in.bytes.size() &&
           std::ranges::none_of(channels, [](std::uint8_t channel) { return channel % 4 == 3; });
}

void undo_color_filter(std::string& colors, std::size_t stride) {
    for (std::size_t at = 0; at < colors.size(); at += stride) {
        stride == 4 ? undo_color<std::uint8_t>(&colors[at]) : undo_color<std::uint16_t>(&colors[at]);
    }
}

}  // namespace spinneret::gltf
