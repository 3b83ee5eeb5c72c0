// Typed arrays out of buffer views: strided, quantized or sparse.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "assets/gltf/reader.hpp"

namespace spinneret::gltf {
namespace {

struct Component {
    std::size_t code, size;
    double largest;  ///< What stands for 1 when normalized.
    bool can_index;
    double (*read)(const char*);
};

template <class T>
constexpr Component component(std::size_t code) {
    return {code, sizeof(T), std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1.0, std::is_unsigned_v<T>,
            [](const char* bytes) {
                T value{};
                std::memcpy(&value, bytes, sizeof value);
                return static_cast<double>(value);
            }};
}

const Component& component_of(const Field& type, bool as_index) {
    static constexpr std::array all{component<std::int8_t>(5120),   component<std::uint8_t>(5121),
                                    component<std::int16_t>(5122),  component<std::uint16_t>(5123),
                                    component<std::uint32_t>(5125), component<float>(5126)};
    const auto found = std::ranges::find(all, type.whole(), &Component::code);
    if (found == all.end() || (as_index && !found->can_index)) {
        type.must_be(as_index ? "an unsigned integer type" : "one of glTF's number types");
    }
    return *found;
}

std::size_t width_of(const Field& accessor, std::size_t least, std::size_t most) {
    constexpr std::array<std::size_t, 5> widths{1, 2, 3, 4, 16};
    const std::size_t width = widths[accessor["type"].choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"}, "type")];
    if (width < least || width > most) {
        accessor["type"].must_be("one with " + std::to_string(least) + " numbers");
    }
    return width;
}

/// `source` has the "bufferView" and the "byteOffset".
template <class T>
std::vector<T> unpack(Reader& reader, const Field& source, const Component& type, std::size_t count,
                      std::size_t width) {
    const std::string_view bytes = reader.view(source["bufferView"]);
    const Field given_stride = source["bufferView"].item_of(reader.root()["bufferViews"])["byteStride"];
    const std::size_t element = width * type.size;
    const std::size_t stride = given_stride && given_stride.whole(256) != 0 ? given_stride.whole() : element;
    if (stride < element) {
        given_stride.must_be("at least the " + std::to_string(element) + " bytes of one element");
    }
    const std::size_t offset = source["byteOffset"].whole_or(0);
    if (count > 0 && offset + (count - 1) * stride + element > bytes.size()) {
        source["bufferView"].fail("its " + std::to_string(count) + " elements run past the end of a buffer view of " +
                                  std::to_string(bytes.size()) + " bytes");
    }
    std::vector<T> values(count * width);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 0; k < width; ++k) {
            values[i * width + k] = static_cast<T>(type.read(bytes.data() + offset + i * stride + k * type.size));
        }
    }
    return values;
}

template <class T>
std::vector<T> read_accessor(Reader& reader, const Field& accessor, const Component& type, std::size_t width) {
    const std::size_t count = accessor["count"].whole();
    reader.reserve(accessor, count * width * sizeof(T));
    std::vector<T> values =
        accessor["bufferView"] ? unpack<T>(reader, accessor, type, count, width) : std::vector<T>(count * width);
    if (const Field sparse = accessor["sparse"]) {
        const std::size_t changed = sparse["count"].whole(count);
        const Component& index_type = component_of(sparse["indices"]["componentType"], true);
        const auto places = unpack<std::uint32_t>(reader, sparse["indices"], index_type, changed, 1);
        const auto changes = unpack<T>(reader, sparse["values"], type, changed, width);
        for (std::size_t i = 0; i < changed; ++i) {
            if (places[i] >= count) {
                sparse["indices"].fail("index " + std::to_string(places[i]) + " is past the " + std::to_string(count) +
                                       " elements");
            }
            std::copy_n(&changes[i * width], width, &values[places[i] * width]);
        }
    }
    return values;
}

}  // namespace

Numbers Reader::numbers(const Field& index, std::size_t least, std::size_t most) {
    const Field accessor = index.item_of(root()["accessors"]);
    const Component& type = component_of(accessor["componentType"], false);
    const std::size_t width = width_of(accessor, least, most);
    Numbers numbers{width, read_accessor<float>(*this, accessor, type, width)};
    const bool is_normalized = accessor["normalized"].flag_or(false) && type.largest > 1;
    for (float& value : numbers.values) {
        value = is_normalized ? std::max(static_cast<float>(value / type.largest), -1.0f) : value;
        if (!std::isfinite(value)) {
            // Exporters leave these in the normals and texture coordinates of degenerate faces.
            if (index.key() != "NORMAL" && !index.key().starts_with("TEXCOORD")) {
                accessor.fail("it holds a number that is not finite");
            }
            value = 0;
        }
    }
    return numbers;
}

std::vector<std::uint32_t> Reader::indices(const Field& index) {
    const Field accessor = index.item_of(root()["accessors"]);
    return read_accessor<std::uint32_t>(*this, accessor, component_of(accessor["componentType"], true),
                                        width_of(accessor, 1, 1));
}

}  // namespace spinneret::gltf
