// Pixels in memory and in files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "render/gl_context.hpp"

namespace spinneret::app {

struct Picture {
    Size size{0, 0};
    std::vector<std::uint8_t> rgb;  ///< sRGB, row by row from the top.
};

/// What the bound framebuffer holds: call it before `GlContext::swap`.
Picture read_framebuffer(Size size);

/// As JPEG, BMP, TGA or WebP if its name says so, and otherwise as PNG.
/// Replaces the file only once the new one is whole. Throws `InputError`.
void write_picture(const Picture& picture, const std::filesystem::path& file);

}  // namespace spinneret::app
