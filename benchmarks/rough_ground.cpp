#include "rough_ground.hpp"

namespace spinneret::bench {
namespace {

/// Cuts the longest edge in two, in all the triangles that have it, until there are so many.
void refine(Primitive& skin, std::size_t triangles) {
    std::vector<std::uint32_t>& indices = skin.indices;
    const auto next = [](std::size_t i) { return i % 3 == 2 ? i - 2 : i + 1; };
    const auto edge = [&](std::size_t i) { return skin.positions[indices[i]] - skin.positions[indices[next(i)]]; };
    while (indices.size() < 3 * triangles) {
        std::size_t longest = 0;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            longest = dot(edge(i), edge(i)) > dot(edge(longest), edge(longest)) ? i : longest;
        }
        const std::uint32_t a = indices[longest], b = indices[next(longest)];
        const auto middle = static_cast<std::uint32_t>(skin.positions.size());
        skin.positions.push_back(lerp(skin.positions[a], skin.positions[b], 0.5f));
        skin.joints.push_back(skin.joints[a]);
        skin.weights.push_back(skin.weights[a]);
        for (std::size_t i = indices.size(); i-- > 0;) {
            if (std::minmax(indices[i], indices[next(i)]) == std::minmax(a, b)) {
                indices.insert(indices.end(), {middle, indices[next(i)], indices[next(next(i))]});
                indices[next(i)] = middle;
            }
        }
    }
}

/// The built-in figure, finer, and with four joints weighing on each vertex as in a smooth skin.
std::shared_ptr<const Rig> detailed(const Rig& plain) {
    auto model = std::make_shared<Model>(*plain.model);
    std::size_t indices = 0;
    for (const Mesh& mesh : model->meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            indices += primitive.indices.size();
        }
    }
    const std::size_t joints = model->skins.at(0).joints.size();
    for (Mesh& mesh : model->meshes) {
        for (Primitive& primitive : mesh.primitives) {
            refine(primitive, 1 + 10'000 * primitive.indices.size() / indices);
            for (std::size_t i = 0; i < primitive.joints.size(); ++i) {
                for (std::size_t k = 1; k < 4; ++k) {
                    primitive.joints[i][k] = static_cast<std::uint16_t>((primitive.joints[i][0] + k) % joints);
                }
                primitive.weights[i] = {0.97f, 0.01f, 0.01f, 0.01f};
            }
        }
    }
    auto rig = std::make_shared<Rig>(plain);
    rig->model = model;
    return rig;
}

}  // namespace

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
    auto model = std::make_shared<Model>();
    model->meshes.push_back({{{.positions = mesh.points, .indices = mesh.indices}}});
    scene.entities[0].visuals = {{model}};
    static const std::shared_ptr<const Rig> rig = detailed(*scene.entities[1].rig);
    scene.entities[1].rig = rig;
    return scene;
}

}  // namespace spinneret::bench
