#include "drape/drawn_mesh.hpp"

#include "base/snapshot.hpp"

namespace spinneret {

std::uint64_t survey(std::span<const DrawnMesh> meshes, std::vector<Vec3>& landmarks) {
    Hasher hasher;
    for (const DrawnMesh& mesh : meshes) {
        const bool skin = is_skinned(mesh);
        const Affine transform = Affine::of(mesh.transform.data());
        // A sample tells one mesh from another, also where a game fills the same buffer with each. It
        // takes each corner of a triangle in turn, since all the first ones may be the hub of a fan.
        constexpr std::size_t samples = 32;
        Box box = empty_box;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 1 + mesh.indices.size() / samples / 3 * 3) {
            if (const std::uint32_t vertex = mesh.indices[i]; vertex < mesh.positions.size()) {
                hasher.value(mesh.positions[vertex]);
                box = grown(box, mesh.positions[vertex]);
                landmarks.push_back(point_in(transform(skin ? skinned(mesh, vertex) : mesh.positions[vertex])));
            }
        }
        hasher.mix(2 * mesh.indices.size() + (mesh.caught ? 1 : 0));
        // A game may skin its characters itself.
        hasher.values(mesh.caught && !skin ? mesh.positions : std::span<const Vec3>{});
        // A joint may carry none of the sample. It counts by how it would move the box, which overstates its turning.
        constexpr float overstated = 5;
        for (std::size_t i = 0; skin && i + matrix_size <= mesh.palette.size(); i += matrix_size) {
            for (const Vec3 corner : {box.min, box.max, Vec3{box.min.x, box.max.y, box.min.z}}) {
                landmarks.push_back(point_in(transform(point_in(Affine::of(&mesh.palette[i])(corner)))) / overstated);
            }
        }
    }
    return hasher.result();
}

}  // namespace spinneret
