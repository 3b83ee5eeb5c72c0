// Finds how far a sheet's rays go before they meet drawn triangles, in one pass over those triangles.
#pragma once

#include "drape/lattice.hpp"

namespace spinneret {

struct MeshScan {
    Pose frame;
    std::span<const Ray> rays;  ///< In the frame.
    /// For a ray on the rim, how far it is to the next there; otherwise 0. The rim stops only for what it nearly
    /// touches.
    std::span<const float> rim_gaps;
    float spacing = 0;   ///< Between neighbouring rays, m.
    float apex = 0;      ///< How far above the frame most of them would meet, m.
    float lift = 0;      ///< How far short of a surface they stop, m.
    float headroom = 0;  ///< How far they go before scenery counts, m.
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
