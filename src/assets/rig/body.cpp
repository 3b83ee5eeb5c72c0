#include "assets/rig/body.hpp"

#include <algorithm>
#include <functional>

#include "assets/input_error.hpp"
#include "assets/rig/matrices.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

constexpr double patch_count = 8000;

/// One primitive, as it stands at rest.
struct Surface {
    const Primitive* primitive = nullptr;
    const Skin* skin = nullptr;  ///< Null for an attachment.
    int node = 0;
    int holder = -1;  ///< The joint that an attachment hangs from.
    std::vector<Vec3> points;

    /// Square to the triangle that starts at this index, and as long as its area.
    [[nodiscard]] Vec3 area_at(std::size_t first) const {
        const auto corner = [&](std::size_t k) { return points[primitive->indices[first + k]]; };
        const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0)) * 0.5f;
        return std::isfinite(length(area)) ? area : Vec3{};
    }

    /// At a point between three vertices, with these shares of each.
    [[nodiscard]] Patch patch(const std::array<std::uint32_t, 3>& vertices, const std::array<float, 3>& shares) const {
        Patch patch{{}, {}, holder, skin == nullptr ? node : -1};
        std::array<std::pair<float, int>, 12> pulls{};  // Weight and joint.
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = vertices[corner];
            patch.position += points[vertex] * shares[corner];
            for (int k = 0; k < 4 && skin != nullptr; ++k) {
                const float weight = primitive->weights[vertex][k] * shares[corner];
                if (weight > 0) {
                    const int joint = skin->joints[primitive->joints[vertex][k]];
                    auto& pull = *std::ranges::find_if(
                        pulls, [&](const auto& each) { return each.first == 0 || each.second == joint; });
                    pull = {pull.first + weight, joint};
                }
            }
        }
        if (skin != nullptr) {
            std::partial_sort(pulls.begin(), pulls.begin() + 2, pulls.end(), std::greater{});
            patch.bone = pulls[0].second;
            patch.rival = pulls[1].first > 0.1f ? pulls[1].second : -1;
        }
        return patch;
    }
};

std::vector<Vec3> skinned_points(const Model& model, const Skin& skin, const Primitive& primitive) {
    std::vector<glm::mat4> palette(skin.joints.size());
    for (std::size_t j = 0; j < palette.size(); ++j) {
        palette[j] = model.nodes[skin.joints[j]].world * skin.inverse_binds[j];
    }
    std::vector<Vec3> points(primitive.positions.size());
    for (std::size_t v = 0; v < points.size(); ++v) {
        for (int k = 0; k < 4; ++k) {
            if (const float weight = primitive.weights[v][k]; weight > 0) {
                points[v] += moved_by(palette[primitive.joints[v][k]], primitive.positions[v]) * weight;
            }
        }
    }
    return points;
}

/// For each node, the nearest joint at or above it, or -1.
std::vector<int> holders_of(const Model& model) {
    std::vector<int> holders(model.nodes.size(), -1);
    for (const Skin& skin : model.skins) {
        for (const int joint : skin.joints) {
            holders[joint] = joint;
        }
    }
    for (const int node : model.scene) {
        if (const int parent = model.nodes[node].parent; holders[node] < 0 && parent >= 0) {
            holders[node] = holders[parent];
        }
    }
    return holders;
}

std::vector<Surface> surfaces_of(const Model& model) {
    const std::vector<int> holders = holders_of(model);
    std::vector<Surface> surfaces;
    for (const int index : model.scene) {
        const Node& node = model.nodes[index];
        if (node.mesh < 0) {
            continue;
        }
        for (const Primitive& primitive : model.meshes[node.mesh].primitives) {
            if (node.skin >= 0 && !primitive.joints.empty() && !primitive.weights.empty()) {
                const Skin& skin = model.skins[node.skin];
                surfaces.push_back({&primitive, &skin, index, -1, skinned_points(model, skin, primitive)});
            } else if (holders[index] >= 0) {
                surfaces.push_back({&primitive, nullptr, index, holders[index], primitive.positions});
                for (Vec3& point : surfaces.back().points) {
                    point = moved_by(node.world, point);
                }
            }
        }
    }
    return surfaces;
}

/// Lays the triangles end to end, and takes a patch at every `step` of area.
void sprinkle(const Surface& surface, double step, std::vector<Patch>& patches) {
    const std::vector<std::uint32_t>& indices = surface.primitive->indices;
    double owed = step / 2;
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
        const Vec3 area = surface.area_at(first);
        for (owed += length(area); owed >= step; owed -= step) {
            // Multiples of these two irrational numbers spread evenly over a square.
            const auto count = static_cast<double>(patches.size());
            auto u = static_cast<float>(std::fmod(count * 0.7548776662, 1.0));
            auto v = static_cast<float>(std::fmod(count * 0.5698402910, 1.0));
            if (u + v > 1) {
                u = 1 - u;
                v = 1 - v;
            }
            patches.push_back(
                surface.patch({indices[first], indices[first + 1], indices[first + 2]}, {1 - u - v, u, v}));
            patches.back().normal = area / length(area);
        }
    }
}

}  // namespace

Body sample_body(const Model& model) {
    const std::vector<Surface> surfaces = surfaces_of(model);
    double skin_area = 0;
    double attached_area = 0;
    for (const Surface& surface : surfaces) {
        for (std::size_t first = 0; first + 2 < surface.primitive->indices.size(); first += 3) {
            (surface.skin != nullptr ? skin_area : attached_area) += length(surface.area_at(first));
        }
    }
    if (skin_area <= 0) {
        throw InputError(model.file, "", "a character needs a skinned mesh, and this model has none");
    }
    Body body{&model};
    for (const Surface& surface : surfaces) {
        const double area = surface.skin != nullptr ? skin_area : std::max(skin_area, attached_area / 4);
        sprinkle(surface, area / patch_count, body.patches);
        for (std::uint32_t v = 0; v < surface.points.size(); ++v) {
            body.corners.push_back(surface.patch({v, v, v}, {1, 0, 0}));
        }
    }
    for (const Node& node : model.nodes) {
        body.joints.push_back(xyz(node.world[3]));
    }
    body.flesh.resize(model.nodes.size());
    for (const Patch& patch : body.patches) {
        body.flesh[patch.bone] += patch.skinned() ? 1 : 0;
    }
    return body;
}

bool Body::under(int node, int root) const {
    while (node >= 0 && node != root) {
        node = parent(node);
    }
    return node >= 0;
}

int Body::fork(int a, int b) const {
    while (a >= 0 && !under(b, a)) {
        a = parent(a);
    }
    return a;
}

std::vector<int> Body::ancestry(int node) const {
    std::vector<int> line;
    for (; node >= 0; node = parent(node)) {
        line.push_back(node);
    }
    return {line.rbegin(), line.rend()};
}

std::vector<Patch> Body::skin_under(int root) const {
    std::vector<Patch> skin;
    std::ranges::copy_if(patches, std::back_inserter(skin),
                         [&](const Patch& patch) { return patch.skinned() && under(patch.bone, root); });
    return skin;
}

Vec3 Body::middle(int node) const {
    Vec3 sum;
    for (const Patch& patch : patches) {
        sum += patch.skinned() && patch.bone == node ? patch.position : Vec3{};
    }
    return flesh[node] > 0 ? sum / static_cast<float>(flesh[node]) : joints[node];
}

std::vector<int> Body::summed(std::vector<int> counts) const {
    std::for_each(model->scene.rbegin(), model->scene.rend(), [&](int node) {
        if (parent(node) >= 0) {
            counts[parent(node)] += counts[node];
        }
    });
    return counts;
}

Box Body::skin_bounds() const {
    Box bounds = empty_box;
    for (const Patch& patch : patches) {
        bounds = patch.skinned() ? grown(bounds, patch.position) : bounds;
    }
    return bounds;
}

void Body::move(const glm::mat4& matrix) {
    const glm::mat4 turn = matrix / length(xyz(matrix[0]));
    for (Vec3& joint : joints) {
        joint = moved_by(matrix, joint);
    }
    for (std::vector<Patch>* points : {&patches, &corners}) {
        for (Patch& patch : *points) {
            patch.position = moved_by(matrix, patch.position);
            patch.normal = xyz(turn * column(patch.normal, 0));
        }
    }
}

Vec3 centroid(std::span<const Patch> patches) {
    Vec3 sum;
    for (const Patch& patch : patches) {
        sum += patch.position;
    }
    return sum / std::max(1.0f, static_cast<float>(patches.size()));
}

float flatness(std::span<const Patch> patches) {
    float sum = 0;
    for (const Vec3 axis : unit_axes) {
        Vec3 row;
        for (const Patch& patch : patches) {
            row += patch.normal * (dot(patch.normal, axis) / static_cast<float>(patches.size()));
        }
        sum += dot(row, row);
    }
    return sum;
}

}  // namespace spinneret::rigging
