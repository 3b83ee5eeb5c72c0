#include "render/sketch/shapes.hpp"

#include "render/matrices.hpp"

namespace spinneret::app {
namespace {

/// A point of an outline that is spun about Y. In both, x is outward.
struct Profile {
    Vec2 at, normal;
};

Mesh cube() {
    Primitive made;
    for (std::size_t face = 0; face < 6; ++face) {
        const Vec3 normal = unit_axes[face % 3] * (face < 3 ? 1.0f : -1.0f);
        const Vec3 u = unit_axes[(face + 1) % 3], v = cross(normal, u);
        const auto first = static_cast<std::uint32_t>(made.positions.size());
        for (const Vec3 offset : {-u - v, u - v, u + v, v - u}) {
            made.positions.push_back((normal + offset) * 0.5f);
            made.normals.push_back(normal);
        }
        made.indices.insert(made.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return {{made}};
}

/// The outline runs from the bottom to the top.
Mesh spun(const std::vector<Profile>& outline, std::uint32_t sides) {
    Primitive made;
    for (std::uint32_t row = 0; row < outline.size(); ++row) {
        const Profile& point = outline[row];
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Vec2 around = unit_circle(360 * static_cast<float>(side) / static_cast<float>(sides));
            made.positions.push_back({around.x * point.at.x, point.at.y, around.y * point.at.x});
            made.normals.push_back({around.x * point.normal.x, point.normal.y, around.y * point.normal.x});
            if (row > 0) {
                const std::uint32_t a = row * sides + side, b = row * sides + (side + 1) % sides;
                made.indices.insert(made.indices.end(), {a - sides, a, b, a - sides, b, b - sides});
            }
        }
    }
    return {{made}};
}

Mesh sphere() {
    std::vector<Profile> outline;
    for (int step = -8; step <= 8; ++step) {
        const Vec2 normal = unit_circle(11.25f * static_cast<float>(step));
        outline.push_back({{normal.x / 2, normal.y / 2}, normal});
    }
    return spun(outline, 28);
}

std::shared_ptr<const Model> make_shapes() {
    const Profile bottom_middle{{0, -0.5f}, {0, -1}}, bottom_rim{{0.5f, -0.5f}, {0, -1}};
    const Vec2 slope{0.894f, 0.447f};
    const auto model = std::make_shared<Model>();
    model->meshes = {cube(), sphere(),
                     spun({bottom_middle,
                           bottom_rim,
                           {{0.5f, -0.5f}, {1, 0}},
                           {{0.5f, 0.5f}, {1, 0}},
                           {{0.5f, 0.5f}, {0, 1}},
                           {{0, 0.5f}, {0, 1}}},
                          32),
                     spun({bottom_middle, bottom_rim, {{0.5f, -0.5f}, slope}, {{0, 0.5f}, slope}}, 16)};
    return model;
}

}  // namespace

Solid shape(Shape which, const Pose& pose, Vec3 size, const Look& look) {
    static const std::shared_ptr<const Model> shapes = make_shapes();
    return {&shapes, static_cast<int>(which), matrix_of(pose, size), look};
}

Solid rod(Shape which, Vec3 from, Vec3 to, Vec2 section, const Look& look, Vec3 x_hint) {
    const Pose pose{lerp(from, to, 0.5f), rotation_from_axes(to - from, x_hint)};
    return shape(which, pose, {section.x, std::max(distance(from, to), 1e-3f), section.y}, look);
}

}  // namespace spinneret::app
