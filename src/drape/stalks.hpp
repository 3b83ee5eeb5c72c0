// Each vertex of a sheet slides along a stalk, which is blended from the rays that found the joints round it.
#pragma once

#include "base/four.hpp"
#include "drape/lattice.hpp"

namespace spinneret {

/// How far below its foot a vertex looks for a surface, m.
inline constexpr float look_below = 0.7f;
inline constexpr float no_surface = -1e3f;
inline constexpr int max_sheet_side = 256;

/// A view of a sheet's work space, in the blanket's frame. Rows are padded to a multiple of four with copies of their
/// last stalk. Heights are measured along a stalk from its foot.
struct Stalks {
    Stalks(std::vector<float>& room, std::size_t stalks_in_a_row);

    std::size_t side, stride, count;
    Columns3 foot, way;
    float* above = nullptr;   ///< How high it looks for a surface.
    float* floor = nullptr;   ///< The least height of its vertex, or `no_surface`.
    float* caught = nullptr;  ///< The same for caught things, before it joins `floor`.
    std::array<float*, 4> work{};

    /// Puts each foot between its four joints.
    void spread(const Blanket& blanket) const;
    /// Takes this share of the lean out of the stalks that point at `apex`. Those that wrap round something keep it.
    void straighten(float apex, float share) const;
    /// Each inner floor becomes the highest of the nine around it, so that no facet cuts through what lies between
    /// vertices. The rim stays down on the surface.
    void raise_to_neighbours() const;
    /// Moves the feet to a stretched skin: each inner vertex is the mean of its neighbours, unless its floor holds it
    /// higher. It sinks below its foot only if `may_sink`.
    void tighten(bool may_sink) const;
    /// The feet and their normals in the world, row by row.
    void write(const Pose& frame, std::span<Vec3> vertices, std::span<Vec3> normals) const;
};

}  // namespace spinneret
