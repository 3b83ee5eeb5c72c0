// Where the positions of a drawn mesh are, and whether they have moved.
#pragma once

#include "base/four.hpp"
#include "drape/lattice.hpp"

namespace spinneret {

inline constexpr std::size_t matrix_size = 16;

/// A matrix. It gives a point in the first three lanes.
struct Affine {
    Four x, y, z, origin;

    static Affine of(const float* matrix) {
        return {Four::at(matrix), Four::at(matrix + 4), Four::at(matrix + 8), Four::at(matrix + 12)};
    }
    [[nodiscard]] Affine then(const Pose& pose) const {
        const auto turned = [&](Four axis) { return lanes_of(pose.rotation * point_in(axis)); };
        return {turned(x), turned(y), turned(z), lanes_of(pose * point_in(origin))};
    }
    Four operator()(Vec3 point) const { return x * point.x + y * point.y + (z * point.z + origin); }
};

inline bool is_skinned(const DrawnMesh& mesh) {
    return !mesh.palette.empty() && std::min(mesh.joints.size(), mesh.weights.size()) >= 4 * mesh.positions.size();
}

inline Vec3 skinned(const DrawnMesh& mesh, std::size_t vertex) {
    const Vec3 position = mesh.positions[vertex];
    Four sum = 0;
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        if (mesh.weights[i] != 0 && mesh.joints[i] < mesh.palette.size() / matrix_size) {
            sum = sum + Affine::of(&mesh.palette[matrix_size * mesh.joints[i]])(position) * mesh.weights[i];
        }
    }
    return point_in(sum);
}

/// A digest that tells one set of meshes from another, wherever they are. It also appends points to `landmarks`, some
/// of which move when any part of a mesh does.
std::uint64_t survey(std::span<const DrawnMesh> meshes, std::vector<Vec3>& landmarks);

}  // namespace spinneret
