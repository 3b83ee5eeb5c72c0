// The built-in meshes, and measures of any.
#include "assets/input_error.hpp"
#include "assets/limits.hpp"
#include "assets/shape/shape.hpp"
#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

std::shared_ptr<const Model> model_of(Primitive primitive) {
    auto model = std::make_shared<Model>();
    model->meshes.push_back({{std::move(primitive)}});
    model->nodes.emplace_back().mesh = 0;
    model->scene = {0};
    return model;
}

Primitive cube() {
    Primitive cube;
    for (std::size_t side = 0; side < 6; ++side) {
        const Vec3 normal = unit_axes[side % 3] * (side < 3 ? 1.0f : -1.0f);
        const Vec3 a = unit_axes[(side + 1) % 3];
        const Vec3 b = cross(normal, a);
        const auto first = static_cast<std::uint32_t>(cube.positions.size());
        for (const Vec3 corner : {-a - b, a - b, a + b, b - a}) {
            cube.positions.push_back((normal + corner) / 2);
            cube.normals.push_back(normal);
        }
        cube.indices.insert(cube.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return cube;
}

Primitive sphere() {
    constexpr std::uint32_t rings = 12;
    constexpr std::uint32_t sides = 24;
    Primitive sphere;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        const Vec2 down = unit_circle(180.0f * ring / rings);
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Vec2 round = unit_circle(360.0f * side / sides);
            sphere.positions.push_back({down.y * round.x, down.x, down.y * round.y});
            const std::uint32_t here = ring * sides + side;
            const std::uint32_t next = ring * sides + (side + 1) % sides;
            if (ring > 0 && ring < rings) {
                sphere.indices.insert(sphere.indices.end(), {here, next, here + sides, here, next - sides, next});
            }
        }
    }
    sphere.normals = sphere.positions;
    return sphere;
}

Primitive cylinder() {
    constexpr std::uint32_t sides = 32;
    Primitive made;
    // From the bottom up: the rim of a cap, the two ends of the side, and the rim of the other cap.
    for (std::uint32_t ring = 0; ring < 4; ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Vec2 round = unit_circle(360.0f * side / sides);
            const Vec3 out{round.x, 0, round.y}, end = up * (ring < 2 ? -1.0f : 1.0f);
            made.positions.push_back(out + end / 2);
            made.normals.push_back(ring % 3 == 0 ? end : out);
        }
    }
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t here = sides + side, next = sides + (side + 1) % sides;
        made.indices.insert(made.indices.end(), {here, here + sides, next + sides, here, next + sides, next});
        if (side > 0 && side + 1 < sides) {
            made.indices.insert(made.indices.end(),
                                {0, side, side + 1, 3 * sides, 3 * sides + side + 1, 3 * sides + side});
        }
    }
    return made;
}

std::vector<Vec3> used_points(const Mesh& mesh) {
    std::vector<Vec3> points;
    for (const Primitive& primitive : mesh.primitives) {
        std::vector<bool> is_taken(primitive.positions.size());
        for (const std::uint32_t index : primitive.indices) {
            if (!is_taken[index]) {
                is_taken[index] = true;
                points.push_back(primitive.positions[index]);
            }
        }
    }
    return points;
}

void append(Triangles& triangles, const Primitive& primitive, const glm::mat4& transform) {
    constexpr std::uint32_t unused = UINT32_MAX;
    const std::size_t swap = mirrors(transform) ? 1 : 0;
    std::vector<std::uint32_t> renumbered(primitive.positions.size(), unused);
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        const std::array from{primitive.indices[i], primitive.indices[i + 1 + swap], primitive.indices[i + 2 - swap]};
        const auto corner = [&](std::size_t k) { return moved_by(transform, primitive.positions[from[k]]); };
        const std::array corners{corner(0), corner(1), corner(2)};
        if (cross(corners[1] - corners[0], corners[2] - corners[0]) == Vec3{}) {
            continue;
        }
        for (std::size_t k = 0; k < 3; ++k) {
            if (renumbered[from[k]] == unused) {
                renumbered[from[k]] = static_cast<std::uint32_t>(triangles.points.size());
                triangles.points.push_back(corners[k]);
            }
            triangles.indices.push_back(renumbered[from[k]]);
        }
    }
}

}  // namespace

const std::shared_ptr<const Model>& unit_cube() {
    static const std::shared_ptr<const Model> model = model_of(cube());
    return model;
}

const std::shared_ptr<const Model>& unit_sphere() {
    static const std::shared_ptr<const Model> model = model_of(sphere());
    return model;
}

const std::shared_ptr<const Model>& unit_cylinder() {
    static const std::shared_ptr<const Model> model = model_of(cylinder());
    return model;
}

std::size_t triangles_in(const Mesh& mesh) {
    std::size_t count = 0;
    for (const Primitive& primitive : mesh.primitives) {
        count += primitive.indices.size() / 3;
    }
    return count;
}

std::size_t triangles_in(const std::vector<Visual>& visuals) {
    std::size_t count = 0;
    for (const Visual& visual : visuals) {
        count += triangles_in(visual.model->meshes[visual.mesh]);
    }
    return count;
}

std::size_t collider_triangles_in(const Shape& shape) {
    std::size_t count = 0;
    for (const GivenCollider& collider : shape.colliders) {
        count += triangles_in(collider.meshes);
    }
    return count;
}

std::size_t triangles_in(const Model& model) {
    std::size_t count = 0;
    for (const int index : model.scene) {
        if (const Node& node = model.nodes[index]; node.mesh >= 0) {
            count += triangles_in(model.meshes[node.mesh]) * std::max<std::size_t>(node.instances.size(), 1);
        }
    }
    return count;
}

glm::mat4 mesh_frame(const Model& model, const Node& node) {
    if (node.skin < 0 || model.skins[node.skin].joints.empty()) {
        return node.world;
    }
    if (node.posed_mesh >= 0) {
        return glm::mat4(1);
    }
    const Skin& skin = model.skins[node.skin];
    return model.nodes[skin.joints[0]].world * skin.inverse_binds[0];
}

std::optional<Box> bounds_of(const Model& model) {
    if (triangles_in(model) > file_limits::model_triangles) {
        throw InputError(model.file, "",
                         "it has " + std::to_string(triangles_in(model)) + " triangles, and the limit is " +
                             std::to_string(file_limits::model_triangles));
    }
    Box box = empty_box;
    for (const int index : model.scene) {
        const Node& node = model.nodes[index];
        const std::vector<Vec3> points =
            node.mesh >= 0 ? used_points(model.meshes[resting_mesh(node)]) : std::vector<Vec3>{};
        const glm::mat4 frame = mesh_frame(model, node);
        for (std::size_t i = 0; i < std::max<std::size_t>(node.instances.size(), 1); ++i) {
            const glm::mat4 transform = node.instances.empty() ? frame : frame * node.instances[i];
            for (const Vec3 point : points) {
                box = grown(box, moved_by(transform, point));
            }
        }
    }
    return box.min.x <= box.max.x && finite(box.min) && finite(box.max) ? std::optional(box) : std::nullopt;
}

Triangles triangles_of(const std::vector<Visual>& visuals) {
    Triangles triangles;
    for (const Visual& visual : visuals) {
        for (const Primitive& primitive : visual.model->meshes[visual.mesh].primitives) {
            append(triangles, primitive, visual.transform);
        }
    }
    return triangles;
}

}  // namespace spinneret
