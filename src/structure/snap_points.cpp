// Generates snap points from triangles.
#include <map>

#include "base/geometry.hpp"
#include "spinneret/weaveable.hpp"

namespace spinneret {
namespace {

/// Faces this far below the outermost, as a share of the shape's thickness, still count as part of that side.
constexpr float recess = 0.2f;
/// A side is flat when its faces cover this share of the shape's outline. An octagon's do, a barrel's staves do not.
constexpr float flat_share = 0.33f;
constexpr float parallel = 0.9995f;
constexpr std::size_t most_directions = 24;
constexpr int longest_row = 8;

struct Triangle {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    float area = 0;
};

struct Range {
    float low = endless, high = -endless;
    void add(float value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    [[nodiscard]] float size() const { return high - low; }
    [[nodiscard]] float middle() const { return (low + high) / 2; }
};

/// The shape as seen from one direction.
struct Side {
    Vec3 normal, tangent;
    float height = 0;  ///< Of its outermost point, along the normal.
    Range along, across;
    std::vector<const Triangle*> faces;
    float area = 0;
};

Range range_of(std::span<const Vec3> points, Vec3 direction) {
    Range range;
    for (const Vec3 point : points) {
        range.add(dot(point, direction));
    }
    return range;
}

float outline_area(std::span<const Vec3> points, Vec3 normal, Vec3 tangent) {
    return range_of(points, tangent).size() * range_of(points, cross(normal, tangent)).size();
}

bool covers(const Triangle& triangle, Vec3 point) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 edge = triangle.corners[(i + 1) % 3] - triangle.corners[i];
        if (dot(cross(edge, point - triangle.corners[i]), triangle.normal) < -1e-6f) {
            return false;
        }
    }
    return true;
}

/// Cell centres, the outer ones half a cell from the ends, so that pieces line up with each other's edges.
std::vector<float> row(const Range& range, float spacing) {
    const float cell = spacing * std::max(1.0f, std::ceil(range.size() / spacing / longest_row - 0.05f));
    const auto count = static_cast<int>(std::floor(range.size() / cell + 0.25f));
    if (count < 2) {
        return {range.middle()};
    }
    std::vector<float> places;
    places.reserve(count);
    for (int i = 0; i < count; ++i) {
        places.push_back(range.low + cell / 2 + (range.size() - cell) * i / (count - 1.0f));
    }
    return places;
}

class Generator {
public:
    explicit Generator(const SnapPointJob& job) : job_(job) {
        for (std::size_t i = 0; i + 2 < job.indices.size(); i += 3) {
            add_triangle(job.indices.subspan(i, 3));
        }
    }

    std::vector<SnapPoint> run() {
        if (vertices_.empty()) {
            return {};
        }
        for (const Vec3 direction : common_directions()) {
            add_if_flat(direction);
            add_if_flat(-direction);
        }
        const Quat frame = natural_frame();
        add_extremes(frame, 0.8f);
        if (points_.size() < 6) {
            add_extremes(frame, parallel);
        }
        return std::move(points_);
    }

private:
    void add_triangle(std::span<const std::uint32_t> indices) {
        Triangle triangle;
        for (std::size_t k = 0; k < 3; ++k) {
            if (indices[k] >= job_.vertices.size() || !finite(job_.vertices[indices[k]])) {
                return;
            }
            triangle.corners[k] = job_.vertices[indices[k]];
        }
        vertices_.insert(vertices_.end(), triangle.corners.begin(), triangle.corners.end());
        const Vec3 spread = cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]);
        triangle.area = length(spread) / 2;
        if (triangle.area > 1e-12f) {
            triangle.normal = spread / (2 * triangle.area);
            triangles_.push_back(triangle);
        }
    }

    /// The normals that most of the surface has, up to their sign.
    [[nodiscard]] std::vector<Vec3> common_directions() const {
        std::map<std::array<long, 3>, Vec3> bins;
        for (const Triangle& triangle : triangles_) {
            const Vec3 n = dot(triangle.normal, {0.53f, 0.71f, 0.29f}) < 0 ? -triangle.normal : triangle.normal;
            bins[{std::lround(n.x * 64), std::lround(n.y * 64), std::lround(n.z * 64)}] += n * triangle.area;
        }
        std::vector<Vec3> sums;
        sums.reserve(bins.size());
        for (const auto& bin : bins) {
            sums.push_back(bin.second);
        }
        for (std::size_t i = 0; i < std::min(sums.size(), most_directions); ++i) {
            const auto next = sums.begin() + static_cast<std::ptrdiff_t>(i);
            const auto largest =
                std::max_element(next, sums.end(), [](Vec3 a, Vec3 b) { return dot(a, a) < dot(b, b); });
            std::rotate(next, largest, largest + 1);
        }
        sums.resize(std::min(sums.size(), most_directions));
        for (Vec3& sum : sums) {
            sum = sum / length(sum);
            for (const Vec3 axis : unit_axes) {
                sum = std::abs(dot(sum, axis)) > parallel ? axis : sum;
            }
        }
        return sums;
    }

    /// `depth` is the share of the thickness that counts as this side.
    [[nodiscard]] Side side(Vec3 normal, float depth) const {
        const Range heights = range_of(vertices_, normal);
        const bool thin = heights.size() < job_.min_thickness;
        const float floor = thin ? -endless : heights.high - heights.size() * depth;
        Side side{normal, perpendicular(normal), thin ? heights.middle() + job_.min_thickness / 2 : heights.high};
        for (const Triangle& triangle : triangles_) {
            if (std::abs(dot(triangle.normal, normal)) > parallel && dot(triangle.corners[0], normal) >= floor) {
                side.faces.push_back(&triangle);
                side.area += triangle.area;
            }
        }
        std::vector<Vec3> outer;
        std::ranges::copy_if(vertices_, std::back_inserter(outer), [&](Vec3 v) { return dot(v, normal) >= floor; });
        side.tangent = tightest_edge(side, outer);
        side.along = range_of(outer, side.tangent);
        side.across = range_of(outer, cross(normal, side.tangent));
        return side;
    }

    /// The direction in which a rectangle fits the side best; the shape's own axis unless an edge is clearly better.
    static Vec3 tightest_edge(const Side& side, std::span<const Vec3> outer) {
        Vec3 best = side.tangent;
        if (side.faces.empty()) {
            return best;
        }
        float least = 0.95f * outline_area(outer, side.normal, best);
        const Triangle* largest = *std::ranges::max_element(side.faces, {}, &Triangle::area);
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 edge = without(largest->corners[(i + 1) % 3] - largest->corners[i], side.normal);
            const float area = outline_area(outer, side.normal, normalized(edge, best));
            if (area < least) {
                least = area * 0.999f;
                best = normalized(edge, best);
            }
        }
        return best;
    }

    [[nodiscard]] bool has_direction(Vec3 normal, float likeness) const {
        return std::ranges::any_of(points_, [&](const SnapPoint& p) { return dot(p.normal, normal) > likeness; });
    }

    static Vec3 place(const Side& side, float along, float across) {
        return side.normal * side.height + side.tangent * along + cross(side.normal, side.tangent) * across;
    }

    Vec3 add_center(const Side& side) {
        points_.push_back({place(side, side.along.middle(), side.across.middle()), side.normal, side.tangent});
        return points_.back().position;
    }

    /// A point over a hole is of no use, but one over a groove or a bevel is.
    [[nodiscard]] bool near_a_face(const Side& side, Vec3 point) const {
        const Vec3 a = side.tangent * (job_.spacing / 5);
        const Vec3 b = cross(side.normal, a);
        return std::ranges::any_of(side.faces, [&](const Triangle* face) {
            return std::ranges::any_of(std::array{Vec3{}, a, -a, b, -b},
                                       [&](Vec3 d) { return covers(*face, point + d); });
        });
    }

    void add_if_flat(Vec3 normal) {
        if (has_direction(normal, 0.99f)) {
            return;
        }
        const Side flat = side(normal, recess);
        if (flat.faces.empty() || flat.area < flat_share * outline_area(vertices_, normal, flat.tangent)) {
            return;
        }
        const Vec3 middle = add_center(flat);
        const float spacing = std::max(job_.spacing, 0.05f);
        for (const float along : row(flat.along, spacing)) {
            for (const float across : row(flat.across, spacing)) {
                const Vec3 point = place(flat, along, across);
                if (distance(point, middle) > 0.1f * spacing && near_a_face(flat, point)) {
                    points_.push_back({point, normal, flat.tangent});
                }
            }
        }
    }

    /// The shape's own axes, unless its flat sides show that it was modelled askew.
    [[nodiscard]] Quat natural_frame() const {
        const bool square = std::ranges::any_of(points_, [](const SnapPoint& p) {
            return std::max({std::abs(p.normal.x), std::abs(p.normal.y), std::abs(p.normal.z)}) > parallel &&
                   std::abs(dot(p.tangent, perpendicular(p.normal))) > parallel;
        });
        return square || points_.empty() ? Quat{} : rotation_from_axes(points_[0].normal, points_[0].tangent);
    }

    void add_extremes(Quat frame, float likeness) {
        for (const Vec3 axis : unit_axes) {
            for (const Vec3 normal : {frame * axis, -(frame * axis)}) {
                if (!has_direction(normal, likeness)) {
                    add_center(side(normal, 0.02f));
                }
            }
        }
    }

    const SnapPointJob& job_;
    std::vector<Vec3> vertices_;
    std::vector<Triangle> triangles_;
    std::vector<SnapPoint> points_;
};

}  // namespace

std::vector<SnapPoint> SnapPointJob::run() const { return Generator(*this).run(); }

std::uint32_t snap_kind(std::string_view name) {
    std::uint32_t hash = 2166136261U;  // FNV-1a
    for (const char letter : name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    }
    return name.empty() ? 0 : std::max(hash, 1U);
}

}  // namespace spinneret
