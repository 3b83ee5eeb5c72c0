// What KHR_meshopt_compression has added to the format since meshoptimizer 0.18, which is the one that Debian has.
#pragma once

#include <string>
#include <string_view>

namespace spinneret::gltf {

/// The first byte of such vertex data.
inline constexpr char vertex_codec_1 = '\xA1';

/// Fills `vertices`, whose size is a multiple of the stride. False if the data is damaged.
bool decode_vertices(std::string_view packed, std::size_t stride, std::string& vertices);

/// From YCoCg with alpha to RGBA, in place. The stride is 4 or 8.
void undo_color_filter(std::string& colors, std::size_t stride);

}  // namespace spinneret::gltf
