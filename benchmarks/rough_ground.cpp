#include "rough_ground.hpp"

namespace spinneret::bench {

Scene guard_on_rough_ground(std::uint32_t vertices) {
    Collider mesh{.kind = Collider::Kind::mesh};
    for (std::uint32_t row = 0; row < vertices; ++row) {
        for (std::uint32_t column = 0; column < vertices; ++column) {
            const float x = 40.0f * column / (vertices - 1);
            const float z = 40.0f * row / (vertices - 1);
            const float height =
                0.1f * unit_circle(235 * z).x * unit_circle(305 * x).y + 0.03f * unit_circle(685 * z + 865 * x).x;
            mesh.points.push_back({x - 20, height, z - 20});
        }
    }
    for_triangles(vertices, [&](auto... corners) { (mesh.indices.push_back(corners), ...); });
    Scene scene = scene_of(entity(R"("box": [1, 1, 1])", {}) + entity(R"("role": "enemy")", {0, 0.2f, 0}));
    scene.entities[0].geometry = std::make_shared<const Geometry>(Geometry{{mesh}});
    return scene;
}

}  // namespace spinneret::bench
