#include "assets/shape/hull.hpp"

#include <algorithm>
#include <numeric>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// On a grid so coarse that a triple product of differences fits.
using Exact = std::array<std::int64_t, 3>;
constexpr double grid = 1U << 19U;

Exact operator-(const Exact& a, const Exact& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
std::int64_t dot(const Exact& a, const Exact& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Exact cross(const Exact& a, const Exact& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

template <class Score>
std::uint32_t best_of(std::size_t count, Score score) {
    std::uint32_t best = 0;
    auto most = score(best);
    for (std::uint32_t i = 1; i < count; ++i) {
        if (const auto value = score(i); value > most) {
            most = value;
            best = i;
        }
    }
    return best;
}

/// Three points that lie far apart.
std::array<std::uint32_t, 3> wide_triangle(std::span<const Vec3> points) {
    const auto a = best_of(points.size(), [&](std::uint32_t i) { return distance(points[i], points[0]); });
    const auto b = best_of(points.size(), [&](std::uint32_t i) { return distance(points[i], points[a]); });
    return {a, b, best_of(points.size(), [&](std::uint32_t i) {
                return length(spinneret::cross(points[b] - points[a], points[i] - points[a]));
            })};
}

class Quickhull {
public:
    explicit Quickhull(std::span<const Vec3> points) : points_(points) {
        const Box box = bounds_of(points);
        const Vec3 size = highest(box.max - box.min, {1e-9f, 1e-9f, 1e-9f});
        cells_per_metre_ = {grid / size.x, grid / size.y, grid / size.z};
        tolerance_ = std::min(2e-4f, length(size) * 1e-4f);
        exact_.reserve(points.size());
        for (const Vec3 point : points) {
            const Vec3 at = point - box.min;
            exact_.push_back({std::llround(at.x * cells_per_metre_[0]), std::llround(at.y * cells_per_metre_[1]),
                              std::llround(at.z * cells_per_metre_[2])});
        }
    }

    Hull run(std::size_t max_points) {
        if (!start()) {
            return {};
        }
        for (std::size_t count = 4; count < max_points; ++count) {
            const Face& face = *std::ranges::max_element(faces_, {}, &Face::reach);
            if (face.reach <= tolerance_) {
                break;
            }
            add(face.furthest);
        }
        return result();
    }

private:
    struct Face {
        std::array<std::uint32_t, 3> corners{};
        Exact normal{};
        double size = 0;  ///< Divides a height to give metres.
        std::vector<std::uint32_t> outside;
        std::uint32_t furthest = 0;
        double reach = 0;
    };

    [[nodiscard]] std::array<double, 3> true_normal(const Exact& normal) const {
        return {normal[0] * cells_per_metre_[0], normal[1] * cells_per_metre_[1], normal[2] * cells_per_metre_[2]};
    }

    [[nodiscard]] Face face_of(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        Face face{{a, b, c}, cross(exact_[b] - exact_[a], exact_[c] - exact_[a])};
        const auto n = true_normal(face.normal);
        face.size = std::sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        return face;
    }

    [[nodiscard]] std::int64_t height(const Face& face, std::uint32_t point) const {
        return dot(face.normal, exact_[point] - exact_[face.corners[0]]);
    }

    /// Gives each point to the face that it is highest above, if any.
    void share_out(const std::vector<std::uint32_t>& points, std::span<Face> faces) const {
        for (const std::uint32_t point : points) {
            const auto reach_over = [&](std::uint32_t i) { return height(faces[i], point) / faces[i].size; };
            const std::uint32_t best = best_of(faces.size(), reach_over);
            if (const double reach = reach_over(best); reach > 0) {
                Face& face = faces[best];
                face.outside.push_back(point);
                face.furthest = reach > face.reach ? point : face.furthest;
                face.reach = std::max(face.reach, reach);
            }
        }
    }

    bool start() {
        std::array<std::uint32_t, 3> base = wide_triangle(points_);
        const Face first = face_of(base[0], base[1], base[2]);
        const auto tip = best_of(points_.size(), [&](std::uint32_t i) { return std::abs(height(first, i)); });
        if (height(first, tip) == 0) {
            return false;
        }
        if (height(first, tip) > 0) {
            std::swap(base[0], base[1]);
        }
        faces_ = {face_of(base[0], base[1], base[2]), face_of(base[1], base[0], tip), face_of(base[2], base[1], tip),
                  face_of(base[0], base[2], tip)};
        std::vector<std::uint32_t> all(points_.size());
        std::iota(all.begin(), all.end(), 0);
        share_out(all, faces_);
        return true;
    }

    void add(std::uint32_t point) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
        std::vector<std::uint32_t> orphans;
        const auto is_seen = [&](const Face& face) { return height(face, point) > 0; };
        for (const Face& face : faces_) {
            if (is_seen(face)) {
                orphans.insert(orphans.end(), face.outside.begin(), face.outside.end());
                for (std::size_t i = 0; i < 3; ++i) {
                    edges.emplace_back(face.corners[i], face.corners[(i + 1) % 3]);
                }
            }
        }
        std::erase_if(faces_, is_seen);
        const std::size_t kept = faces_.size();
        for (const auto& edge : edges) {
            if (std::ranges::find(edges, std::pair(edge.second, edge.first)) == edges.end()) {
                faces_.push_back(face_of(edge.first, edge.second, point));
            }
        }
        share_out(orphans, std::span(faces_).subspan(kept));
    }

    [[nodiscard]] Hull result() const {
        Hull hull;
        std::vector<std::uint32_t> used;
        double volume = 0;
        for (const Face& face : faces_) {
            used.insert(used.end(), face.corners.begin(), face.corners.end());
            volume -= static_cast<double>(height(face, faces_[0].corners[0])) / 6;
            const auto n = true_normal(face.normal);
            const Vec3 normal{static_cast<float>(n[0] / face.size), static_cast<float>(n[1] / face.size),
                              static_cast<float>(n[2] / face.size)};
            hull.planes.push_back({normal, spinneret::dot(normal, points_[face.corners[0]])});
        }
        hull.corners = used;
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (const std::uint32_t index : used) {
            hull.points.push_back(points_[index]);
        }
        hull.volume = static_cast<float>(volume / cells_per_metre_[0] / cells_per_metre_[1] / cells_per_metre_[2]);
        return hull;
    }

    std::span<const Vec3> points_;
    std::vector<Exact> exact_;
    std::array<double, 3> cells_per_metre_{};
    double tolerance_ = 0;
    std::vector<Face> faces_;
};

struct Slab {
    Plane middle;
    float thickness = endless;
};

Slab thinnest_slab(std::span<const Vec3> points, const Hull& hull) {
    const auto wide = wide_triangle(points);
    const Vec3 along = normalized(points[wide[1]] - points[wide[0]], up);
    std::vector<Vec3> directions(unit_axes.begin(), unit_axes.end());
    directions.push_back(normalized(spinneret::cross(along, points[wide[2]] - points[wide[0]]), perpendicular(along)));
    for (const Plane& plane : hull.planes) {
        directions.push_back(plane.normal);
    }
    Slab best;
    for (const Vec3 direction : directions) {
        const auto height = [&](Vec3 point) { return spinneret::dot(point, direction); };
        const auto ends = std::ranges::minmax(points, {}, height);
        if (const float thickness = height(ends.max) - height(ends.min); thickness < best.thickness - 1e-5f) {
            best = {{direction, (height(ends.max) + height(ends.min)) / 2}, thickness};
        }
    }
    return best;
}

/// As far from `from` toward `to` as lies within the hull.
Vec3 kept_inside(const Hull& hull, Vec3 from, Vec3 to) {
    float share = 1;
    for (const Plane& plane : hull.planes) {
        const float rise = plane.height_of(to) - plane.height_of(from);
        if (plane.height_of(to) > 1e-4f && rise > 1e-4f) {
            share = std::min(share, std::max(0.0f, -plane.height_of(from) / rise));
        }
    }
    return lerp(from, to, share);
}

}  // namespace

Box bounds_of(std::span<const Vec3> points) {
    Box box = empty_box;
    for (const Vec3 point : points) {
        box = grown(box, point);
    }
    return box;
}

Hull convex_hull(std::span<const Vec3> points, std::size_t max_points) {
    return points.size() < 4 ? Hull{} : Quickhull(points).run(max_points);
}

Hull solid_hull(std::span<const Vec3> points, const Hull& outer) {
    Hull hull = convex_hull(points);
    std::vector<Vec3> thickened(points.begin(), points.end());
    for (int pass = 0; pass < 3 && !points.empty(); ++pass) {
        const std::vector<Vec3> thin = hull.points.empty() ? thickened : hull.points;
        const Slab slab = thinnest_slab(thin, hull);
        if (slab.thickness > min_thickness * 0.99f) {
            break;
        }
        thickened.clear();
        for (const Vec3 point : thin) {
            for (const float side : {-min_thickness / 2, min_thickness / 2}) {
                const Vec3 moved = point + slab.middle.normal * (side - slab.middle.height_of(point));
                thickened.push_back(kept_inside(outer, point, moved));
            }
        }
        hull = convex_hull(thickened);
    }
    return hull;
}

}  // namespace spinneret
