// Convex hulls, by exact arithmetic, so that flat and repeated points are no trouble.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "spinneret/math.hpp"

namespace spinneret {

struct Triangles {
    std::vector<Vec3> points;
    std::vector<std::uint32_t> indices;  ///< Anticlockwise from outside.
};

struct Plane {
    Vec3 normal;
    float offset = 0;
    [[nodiscard]] float height_of(Vec3 point) const { return dot(normal, point) - offset; }
};

struct Hull {
    std::vector<Vec3> points;   ///< Some of those it was made from. None if they enclose no volume.
    std::vector<Plane> planes;  ///< One for each triangle, facing out.
    float volume = 0;
    std::vector<std::uint32_t> corners;  ///< Three for each plane: indices into the points that it was made from.
};

/// No hull is thinner than this, m.
inline constexpr float min_thickness = 0.02f;
inline constexpr std::size_t max_hull_points = 200;

/// Takes the outermost points first, so a hull that reaches `max_points` lies just inside the true one.
Hull convex_hull(std::span<const Vec3> points, std::size_t max_points = max_hull_points);

/// The same, thickened about its middle wherever it is thinner than `min_thickness`, but kept inside `outer`.
Hull solid_hull(std::span<const Vec3> points, const Hull& outer = {});

Box bounds_of(std::span<const Vec3> points);

}  // namespace spinneret
