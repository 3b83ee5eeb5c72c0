// Finds the heights at which a sheet's stalks meet drawn triangles, in one pass over those triangles.
#pragma once

#include "drape/stalks.hpp"

namespace spinneret {

/// It writes the stalks' `floor` for scenery, and their `caught`. Caught things also hold up the stalks that pass close
/// by them.
struct MeshScan {
    Pose frame;
    const Stalks& stalks;
    float spacing = 0;  ///< Between neighbouring stalks, m.
    float apex = 0;     ///< How far above the frame most of them would meet, m.
    float lift = 0;     ///< How far above a surface a vertex stays, m.
    // Work space.
    std::vector<Vec3>& points;
    std::vector<float>& numbers;
    std::vector<std::uint32_t>& bins;

    void run(std::span<const DrawnMesh> meshes) const;
};

}  // namespace spinneret
