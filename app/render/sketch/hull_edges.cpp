#include "render/sketch/hull_edges.hpp"

#include <map>

#include "assets/shape/hull.hpp"

namespace spinneret::app {

std::vector<std::pair<Vec3, Vec3>> hull_edges(std::span<const Vec3> points) {
    const Hull hull = convex_hull(points);
    std::vector<std::pair<Vec3, Vec3>> creases;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Vec3> normals;
    for (std::size_t i = 0; i < hull.corners.size(); ++i) {
        const std::uint32_t from = hull.corners[i], to = hull.corners[i - i % 3 + (i + 1) % 3];
        const Vec3 normal = hull.planes[i / 3].normal;
        const auto other = normals.find({to, from});
        if (other != normals.end() && dot(other->second, normal) < 0.9995f) {
            creases.emplace_back(points[from], points[to]);
        }
        normals[{from, to}] = normal;
    }
    return creases;
}

}  // namespace spinneret::app
