#include "render/gl/model_cache.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include "base/geometry.hpp"

namespace spinneret::app::gl {
namespace {

/// Pixels along a side. A small file can claim any size.
constexpr int largest_texture = 8192;

GLint wrap_mode(TextureUse::Wrap wrap) {
    return wrap == TextureUse::Wrap::clamp    ? GL_CLAMP_TO_EDGE
           : wrap == TextureUse::Wrap::mirror ? GL_MIRRORED_REPEAT
                                              : GL_REPEAT;
}

std::optional<Texture> decode(const Image& image, const TextureUse& use) {
    const std::uint8_t* data = image.encoded.data();
    const int bytes = static_cast<int>(image.encoded.size());
    int width = 0, height = 0, channels = 0, most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    const bool is_webp = WebPGetInfo(data, bytes, &width, &height) != 0;
    if (bytes <= 0 || (!is_webp && stbi_info_from_memory(data, bytes, &width, &height, &channels) == 0) ||
        std::max(width, height) > std::min(most, largest_texture)) {
        return std::nullopt;
    }
    const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
        is_webp ? WebPDecodeRGBA(data, bytes, &width, &height)
                : stbi_load_from_memory(data, bytes, &width, &height, &channels, 4),
        is_webp ? WebPFree : stbi_image_free);
    if (!pixels) {
        return std::nullopt;
    }
    Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.get());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, use.nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(use.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(use.wrap_v));
    // Kits paint with one atlas of swatches, which run together in the smallest levels.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 4);
    return texture;
}

Surface upload(const Primitive& primitive) {
    Surface surface;
    glBindVertexArray(surface.vertices);
    const auto add = [&surface](GLuint location, int components, const auto& values, GLenum type = GL_FLOAT) {
        if (!values.empty()) {
            fill(GL_ARRAY_BUFFER, surface.buffers.emplace_back(), values, GL_STATIC_DRAW);
            attribute(location, components, 0, 0, type);
        }
    };
    add(0, 3, primitive.positions);
    add(1, 3, primitive.normals);
    add(2, 2, primitive.uvs);
    add(3, 4, primitive.colors);
    add(4, 4, primitive.joints, GL_UNSIGNED_SHORT);
    add(5, 4, primitive.weights);
    fill(GL_ELEMENT_ARRAY_BUFFER, surface.buffers.emplace_back(), primitive.indices, GL_STATIC_DRAW);
    glBindVertexArray(0);

    surface.index_count = static_cast<GLsizei>(primitive.indices.size());
    surface.has_colors = !primitive.colors.empty();
    surface.has_weights = !primitive.weights.empty() && !primitive.joints.empty();
    surface.bounds = empty_box;
    for (const Vec3 position : primitive.positions) {
        surface.bounds = grown(surface.bounds, position);
    }
    return surface;
}

}  // namespace

GLuint ModelCache::texture(Entry& entry, const Model& model, const TextureUse& use) {
    const auto [at, is_new] = entry.textures.try_emplace(use);
    std::optional<Texture>& texture = at->second;
    if (is_new) {
        texture = decode(model.images[use.image], use);
    }
    return texture ? static_cast<GLuint>(*texture) : 0;
}

const std::vector<Surface>& ModelCache::surfaces(const std::shared_ptr<const Model>& model, int mesh) {
    Entry& entry = entries_[model.get()];
    if (entry.model.expired()) {
        // A new model may have the address of one that has gone.
        entry = {model};
    }
    const auto [at, is_new] = entry.meshes.try_emplace(mesh);
    if (!is_new) {
        return at->second;
    }
    for (const Primitive& primitive : model->meshes[mesh].primitives) {
        if (primitive.indices.empty()) {
            continue;
        }
        Surface& surface = at->second.emplace_back(upload(primitive));
        surface.number = surface_count_++;
        if (primitive.material >= 0) {
            surface.has_material = !model->file.empty();
            surface.material = model->materials[primitive.material];
        }
        for (std::size_t map = 0; map < surface.maps.size(); ++map) {
            const TextureUse& use = surface.material.maps[map];
            surface.maps[map] = use.image >= 0 && !primitive.uvs.empty() ? texture(entry, *model, use) : 0;
        }
        if (surface.material.maps[Material::emissive_map].image >= 0 && surface.maps[Material::emissive_map] == 0) {
            surface.material.emissive = {};
        }
        surface.bare =
            surface.maps[Material::color_map] == 0 && !surface.has_colors && surface.material.color == glm::vec4(1);
    }
    return at->second;
}

void ModelCache::drop_unused() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.model.expired(); });
}

}  // namespace spinneret::app::gl
