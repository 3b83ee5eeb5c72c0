// Cuts a prop with planes until no piece's hull holds open air, and then joins the pieces that need not be apart.
#include <map>

#include "assets/shape/shape.hpp"
#include "assets/shape/space.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

constexpr std::size_t max_pieces = 48;
/// Of the hulls that only score a cut.
constexpr std::size_t rough_points = 32;
/// A prop is cut only if a ball fits into its hollows with this radius, as a share of its longest side.
constexpr float roomy = 0.07f;
/// Once it is cut, hollows with this radius are kept open.
constexpr float narrow = 0.02f;
/// In a large prop both shrink, so that a crate still fits where it looks as if it does, m.
constexpr float roomy_at_most = 0.25f;
/// The places for the ball's centre must fill this share of the hull.
constexpr float least_hollow = 0.001f;
/// A spindly prop is cut even without room for the ball, if this share of its hull is air.
constexpr float mostly_air = 0.45f;

Vec3 area_of(const Corners& t) { return cross(t[1] - t[0], t[2] - t[0]) / 2; }

float thickness_of(const Hull& hull) {
    float thickness = endless;
    for (const Plane& plane : hull.planes) {
        const Vec3 deepest = std::ranges::min(hull.points, {}, [&](Vec3 point) { return plane.height_of(point); });
        thickness = std::min(thickness, -plane.height_of(deepest));
    }
    return thickness;
}

bool holds(const Hull& hull, Vec3 point, float depth = 0) {
    return !hull.planes.empty() &&
           std::ranges::all_of(hull.planes, [&](const Plane& plane) { return plane.height_of(point) < -depth; });
}

struct Cut {
    std::size_t axis = 0;
    float at = 0;
    float area = 0;  ///< Of the faces that lie in it.
};

/// Adds the part of the triangle on one side of the cut: -1 for below and 1 for above.
void clip(const Corners& triangle, const Cut& cut, float side, float slack, std::vector<Corners>& kept) {
    std::array<float, 3> heights{};
    for (std::size_t i = 0; i < 3; ++i) {
        const float height = (coordinate(triangle[i], cut.axis) - cut.at) * side;
        heights[i] = std::abs(height) < slack ? 0 : height;
    }
    if (std::ranges::max(heights) <= 0) {
        // A face in the cut goes with the solid behind it.
        if (std::ranges::min(heights) == 0 && coordinate(area_of(triangle), cut.axis) * side < 0) {
            kept.push_back(triangle);
        }
        return;
    }
    std::array<Vec3, 4> polygon;
    std::size_t count = 0;
    for (std::size_t i = 0, next = 1; i < 3; ++i, next = (i + 1) % 3) {
        if (heights[i] >= 0) {
            polygon[count++] = triangle[i];
        }
        if (heights[i] * heights[next] < 0) {
            polygon[count++] = lerp(triangle[i], triangle[next], heights[i] / (heights[i] - heights[next]));
        }
    }
    for (std::size_t i = 2; i < count; ++i) {
        kept.push_back({polygon[0], polygon[i - 1], polygon[i]});
    }
}

/// Enough of the triangles to score cuts by: the largest, and an even spread of the others.
std::vector<Corners> few_of(std::vector<Corners> triangles) {
    constexpr std::size_t half = 150;
    if (triangles.size() > 2 * half) {
        std::ranges::stable_sort(triangles, std::greater{},
                                 [](const Corners& t) { return dot(area_of(t), area_of(t)); });
        for (std::size_t i = 0; i < half; ++i) {
            triangles[half + i] = triangles[half + i * (triangles.size() - half) / half];
        }
        triangles.resize(2 * half);
    }
    return triangles;
}

struct Piece {
    Box cell;
    std::vector<Corners> triangles;
    Hull hull;
    std::vector<Vec3> air;  ///< Inside the hull.
};

class Cutter {
public:
    Cutter(const Space& space, const Hull& outer, float size) : space_(space), outer_(outer), size_(size) {}

    std::vector<Hull> run(const Piece& whole) const {
        std::vector<Piece> pieces{whole};
        for (std::size_t cuts = 1; cuts < max_pieces; ++cuts) {
            const auto worst =
                std::ranges::max_element(pieces, {}, [](const Piece& piece) { return piece.air.size(); });
            if (worst == pieces.end() || worst->air.size() <= tolerated_air) {
                break;
            }
            const Piece old = std::move(*worst);
            pieces.erase(worst);
            const Cut cut = best_cut(old);
            for (const float side : {-1.0f, 1.0f}) {
                Piece piece = half_of(old.cell, old.triangles, cut, side);
                piece.hull = solid_hull(points_of(piece), outer_);
                std::ranges::copy_if(old.air, std::back_inserter(piece.air),
                                     [&](Vec3 p) { return holds(piece.hull, p); });
                if (!piece.hull.points.empty()) {
                    pieces.push_back(std::move(piece));
                }
            }
        }
        return joined(std::move(pieces), whole.air);
    }

private:
    static constexpr std::size_t tolerated_air = 2;

    [[nodiscard]] Piece half_of(const Box& cell, const std::vector<Corners>& triangles, const Cut& cut,
                                float side) const {
        Piece piece{cell};
        Vec3& end = side < 0 ? piece.cell.max : piece.cell.min;
        end = with_coordinate(end, cut.axis, cut.at);
        for (const Corners& triangle : triangles) {
            clip(triangle, cut, side, size_ * 2e-4f, piece.triangles);
        }
        return piece;
    }

    [[nodiscard]] std::vector<Vec3> points_of(const Piece& piece) const {
        std::vector<Vec3> points;
        for (const Corners& triangle : piece.triangles) {
            points.insert(points.end(), triangle.begin(), triangle.end());
        }
        for (unsigned i = 0; i < 8; ++i) {
            const auto end = [&](unsigned bit) { return (i & bit) != 0 ? piece.cell.max : piece.cell.min; };
            if (const Vec3 corner{end(1).x, end(2).y, end(4).z}; space_.is_buried(corner) && holds(outer_, corner)) {
                points.push_back(corner);
            }
        }
        return points;
    }

    /// The planes of the largest faces across the axis, and some evenly spaced ones.
    [[nodiscard]] std::vector<Cut> cuts_across(const Piece& piece, std::size_t axis) const {
        const Box box = bounds_of(piece.hull.points);
        const float low = coordinate(box.min, axis);
        const float high = coordinate(box.max, axis);
        std::map<long, Cut> faces;
        for (const Corners& triangle : piece.triangles) {
            const float at = coordinate(triangle[0], axis);
            const Vec3 area = area_of(triangle);
            if (std::min(at - low, high - at) > size_ * 0.005f &&
                std::abs(coordinate(area, axis)) > 0.99999f * length(area)) {
                faces.try_emplace(std::lround((at - low) / size_ * 2000), Cut{axis, at}).first->second.area +=
                    length(area);
            }
        }
        std::vector<Cut> cuts;
        cuts.reserve(faces.size());
        for (const auto& face : faces) {
            cuts.push_back(face.second);
        }
        std::ranges::stable_sort(cuts, std::greater{}, &Cut::area);
        cuts.resize(std::min<std::size_t>(cuts.size(), 4));
        for (const float share : {0.5f, 0.3f, 0.7f, 0.12f, 0.88f}) {
            cuts.push_back({axis, low + (high - low) * share});
        }
        return cuts;
    }

    [[nodiscard]] Cut best_cut(const Piece& piece) const {
        const std::vector<Corners> few = few_of(piece.triangles);
        const Vec3 extent = half_size(bounds_of(piece.hull.points)) * 2;
        Cut best;
        float least = endless;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float reach = coordinate(extent, axis) / 12;
            // Or a round thing would be sliced into ever thinner discs.
            const float shortness = 1 - coordinate(extent, axis) / std::max({extent.x, extent.y, extent.z});
            for (const Cut& cut : cuts_across(piece, axis)) {
                // The first cut through a ring frees no air, so passing through air or along a face earns credit.
                const auto near_air = std::ranges::count_if(
                    piece.air, [&](Vec3 p) { return std::abs(coordinate(p, axis) - cut.at) < reach; });
                float cost = 0.1f * shortness * piece.hull.volume - 0.3f * near_air * space_.sample_volume() -
                             size_ / 6 * cut.area;
                for (const float side : {-1.0f, 1.0f}) {
                    cost += convex_hull(points_of(half_of(piece.cell, few, cut, side)), rough_points).volume;
                }
                best = cost < least ? cut : best;
                least = std::min(least, cost);
            }
        }
        return best;
    }

    /// Empty if the two do not touch, or would together take in air that they leave open now.
    [[nodiscard]] Hull union_of(const Piece& a, const Piece& b, const std::vector<Vec3>& air) const {
        if (!touches(padded(bounds_of(a.hull.points), size_ * 0.01f), bounds_of(b.hull.points))) {
            return {};
        }
        std::vector<Vec3> points = a.hull.points;
        points.insert(points.end(), b.hull.points.begin(), b.hull.points.end());
        const Hull both = convex_hull(points);
        const Box box = bounds_of(points);
        const auto is_lost = [&](Vec3 p) {
            return touches(box, {p, p}) && holds(both, p) && !holds(a.hull, p) && !holds(b.hull, p);
        };
        return both.volume > 1.15f * (a.hull.volume + b.hull.volume) || std::ranges::any_of(air, is_lost) ? Hull{}
                                                                                                          : both;
    }

    [[nodiscard]] std::vector<Hull> joined(std::vector<Piece> pieces, const std::vector<Vec3>& air) const {
        std::vector<Hull> hulls;
        while (!pieces.empty()) {
            Piece growing = std::move(pieces.back());
            pieces.pop_back();
            for (std::size_t before = SIZE_MAX; pieces.size() < before;) {
                before = pieces.size();
                std::erase_if(pieces, [&](const Piece& other) {
                    const Hull both = union_of(growing, other, air);
                    growing.hull = both.points.empty() ? growing.hull : both;
                    return !both.points.empty();
                });
            }
            hulls.push_back(std::move(growing.hull));
        }
        return hulls;
    }

    const Space& space_;
    const Hull& outer_;
    float size_;
};

/// A quick answer for plain boxes and the like: the mesh lies on its hull and encloses as much.
bool is_plainly_convex(const std::vector<Corners>& triangles, const Hull& hull, float slack) {
    float volume = 0;
    for (const Corners& triangle : triangles) {
        const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3;
        if (std::ranges::none_of(hull.planes, [&](const Plane& plane) { return plane.height_of(middle) > -slack; })) {
            return false;
        }
        volume += dot(area_of(triangle), middle - hull.points[0]) / 3;
    }
    return std::abs(volume - hull.volume) < 0.01f * hull.volume;
}

}  // namespace

std::vector<Hull> decompose(const Triangles& triangles) {
    const Hull outer = solid_hull(triangles.points);
    if (outer.points.empty()) {
        return {};
    }
    Piece whole{grown(bounds_of(outer.points), bounds_of(triangles.points)), {}, outer};
    const Vec3 extent = whole.cell.max - whole.cell.min;
    const float size = std::max({extent.x, extent.y, extent.z});
    for (std::size_t i = 0; i < triangles.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return triangles.points[triangles.indices[i + k]]; };
        whole.triangles.push_back({corner(0), corner(1), corner(2)});
    }
    if (size < 5 * min_thickness || is_plainly_convex(whole.triangles, outer, size * narrow)) {
        return {outer};
    }
    const Space space(whole.triangles, whole.cell);
    const float step = size / Space::samples_along_longest_side;
    const float middle_side = extent.x + extent.y + extent.z - size - std::min({extent.x, extent.y, extent.z});
    const float ball = std::max(std::min({size * roomy, middle_side * 0.3f, roomy_at_most}), step);
    // In a thin frame the ball need not be all inside the hull, or no hole would count.
    const float depth = std::min(ball, 0.3f * thickness_of(outer));
    float hollow = 0;
    for (const Space::Air& air : space.air(std::max({ball * narrow / roomy, 0.6f * step, min_thickness}))) {
        if (holds(outer, air.point)) {
            whole.air.push_back(air.point);
            hollow += air.clearance > ball && holds(outer, air.point, depth) ? space.sample_volume() : 0;
        }
    }
    if (hollow < least_hollow * outer.volume && whole.air.size() * space.sample_volume() < mostly_air * outer.volume) {
        return {outer};
    }
    const std::vector<Hull> pieces = Cutter(space, outer, size).run(whole);
    return pieces.size() > 1 ? pieces : std::vector{outer};
}

}  // namespace spinneret
