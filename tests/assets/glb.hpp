// Small glTF files for tests, and a way to read what a reader refuses them with.
#pragma once

#include <algorithm>

#include "assets/input_error.hpp"
#include "assets/shape/shape.hpp"
#include "assets/transform.hpp"
#include "support/files.hpp"

namespace spinneret::test {

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string glb_of(const std::string& json, const std::string& binary) {
    const auto word = [](std::size_t value) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
    return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) + "JSON" + json +
           word(binary.size()) + std::string("BIN\0", 4) + binary;
}

/// `members` are those of the top object, but for "asset".
inline std::string glb(const std::string& members, const std::string& binary) {
    return glb_of(R"({"asset": {"version": "2.0"}, )" + members + "}", binary);
}

/// With a cube 1 m across as mesh 0.
inline std::string cube_glb(const std::string& members) {
    const Primitive& cube = unit_cube()->meshes[0].primitives[0];
    return glb(members + R"(, "buffers": [{"byteLength": 432}],
        "bufferViews": [{"buffer": 0, "byteLength": 288}, {"buffer": 0, "byteOffset": 288, "byteLength": 144}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 24, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5125, "count": 36, "type": "SCALAR"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])",
               bytes_of(cube.positions) + bytes_of(cube.indices));
}

inline std::string replaced(std::string text, const std::string& old, const std::string& with) {
    const std::size_t at = text.find(old);
    EXPECT_NE(at, std::string::npos) << old;
    return at == std::string::npos ? text : text.replace(at, old.size(), with);
}

inline std::string repeated(const std::string& item, std::size_t count, const std::string& between = ",") {
    std::string text = item;
    for (std::size_t i = 1; i < count; ++i) {
        text += between + item;
    }
    return text;
}

template <class Read>
testing::AssertionResult is_refused(Read read, const std::string& words) {
    try {
        read();
    } catch (const InputError& error) {
        if (std::string(error.what()).find(words) != std::string::npos) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure() << "no <" << words << "> in: " << error.what();
    }
    return testing::AssertionFailure() << "accepted; wanted <" << words << ">";
}

inline bool mentions(const std::vector<std::string>& lines, const std::string& words) {
    return std::ranges::any_of(lines, [&](const std::string& line) { return line.find(words) != std::string::npos; });
}

inline testing::AssertionResult is_near(Vec3 a, Vec3 b, float within = 1e-4f) {
    return testing::AssertionResult(distance(a, b) <= within) << a.x << ", " << a.y << ", " << a.z;
}

}  // namespace spinneret::test
