// Finds how far a sheet's rays go before they meet drawn triangles, in one pass over those triangles.
#pragma once

#include "drape/lattice.hpp"

namespace spinneret {

struct MeshScan {
    Pose frame;
    std::span<const Ray> rays;      ///< In the frame.
    std::span<const float> on_rim;  ///< For each ray, 1 or 0. One on the rim stops only for what it nearly touches.
    float spacing = 0;              ///< Between neighbouring rays, m.
    float apex = 0;                 ///< How far above the frame most of them would meet, m.
    float lift = 0;                 ///< How far short of a surface they stop, m.
    /// The results, one for each ray: `endless` for a miss. A ray also stops for caught things that it passes close by.
    std::span<float> to_scenery, to_caught;
    // Work space.
    std::vector<Vec3>& points;
    std::vector<std::uint32_t>& bins;

    void run(std::span<const DrawnMesh> meshes) const;
};

/// It changes when a mesh moves.
std::uint64_t digest_of(std::span<const DrawnMesh> meshes);

}  // namespace spinneret
