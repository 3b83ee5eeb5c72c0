// Models on the graphics card. Each mesh goes there when it is first drawn.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "assets/model.hpp"
#include "render/gl/objects.hpp"

namespace spinneret::app::gl {

/// One primitive, ready to draw.
struct Surface {
    std::size_t number = 0;  ///< In order of arrival: sorting by it draws the same picture on every run.
    VertexArray vertices;
    std::vector<Buffer> buffers;
    GLsizei index_count = 0;
    Box bounds;
    Material material;
    std::array<GLuint, Material::map_count> maps{};  ///< 0 for none.
    bool has_colors = false, has_weights = false, has_material = false;
    bool bare = false;  ///< It has no colour of its own, or only a texture that cannot be decoded.
};

class ModelCache {
public:
    /// Valid until `drop_unused`.
    const std::vector<Surface>& surfaces(const std::shared_ptr<const Model>& model, int mesh);
    /// Forgets the models that nobody else holds.
    void drop_unused();

private:
    struct Entry {
        std::weak_ptr<const Model> model;
        std::map<int, std::vector<Surface>> meshes;
        std::map<TextureUse, std::optional<Texture>> textures;
    };

    static GLuint texture(Entry& entry, const Model& model, const TextureUse& use);

    std::map<const Model*, Entry> entries_;
    std::size_t surface_count_ = 0;
};

}  // namespace spinneret::app::gl
