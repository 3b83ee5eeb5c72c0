#include "render/picture.hpp"

#include <epoxy/gl.h>
#include <stb_image_write.h>
#include <webp/encode.h>

#include <algorithm>

#include "assets/files.hpp"
#include "assets/output_file.hpp"

namespace spinneret::app {

Picture read_framebuffer(Size size) {
    const std::ptrdiff_t row = std::ptrdiff_t{3} * size.width;
    Picture picture{size, std::vector<std::uint8_t>(row * size.height)};
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, picture.rgb.data());
    // OpenGL's rows run upward.
    for (int y = 0; y < size.height / 2; ++y) {
        const auto upper = picture.rgb.begin() + y * row;
        std::swap_ranges(upper, upper + row, picture.rgb.end() - (y + 1) * row);
    }
    return picture;
}

void write_picture(const Picture& picture, const std::filesystem::path& file) {
    std::string bytes;
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    const auto [width, height] = picture.size;
    const std::uint8_t* pixels = picture.rgb.data();
    constexpr int jpeg_quality = 92;
    if (const std::string ending = extension_of(file); ending == ".jpg" || ending == ".jpeg") {
        stbi_write_jpg_to_func(append, &bytes, width, height, 3, pixels, jpeg_quality);
    } else if (ending == ".bmp") {
        stbi_write_bmp_to_func(append, &bytes, width, height, 3, pixels);
    } else if (ending == ".tga") {
        stbi_write_tga_to_func(append, &bytes, width, height, 3, pixels);
    } else if (ending == ".webp") {
        std::uint8_t* encoded = nullptr;
        const std::size_t size = WebPEncodeLosslessRGB(pixels, width, height, 3 * width, &encoded);
        append(&bytes, encoded, static_cast<int>(size));
        WebPFree(encoded);
    } else {
        stbi_write_png_to_func(append, &bytes, width, height, 3, pixels, 0);
    }
    if (bytes.empty()) {
        throw RenderError(file.string() + ": there is no memory to encode the picture");
    }
    OutputFile output(file);
    output.write(bytes);
    output.finish();
}

}  // namespace spinneret::app
