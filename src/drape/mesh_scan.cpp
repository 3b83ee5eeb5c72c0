#include "drape/mesh_scan.hpp"

#include <numeric>

#include "base/snapshot.hpp"

namespace spinneret {
namespace {

constexpr int bin_side = 32;
constexpr std::size_t bin_count = std::size_t{bin_side} * bin_side;
constexpr std::size_t matrix_size = 16;
/// In spacings: a caught point holds up in full the rays that are this near, which are the corners of its cell. From
/// there its hold falls off, first gently and then steeply, so that nothing jumps when the point moves.
constexpr float full_hold = 0.7f, gentle_hold = 1.2f, last_hold = 1.9f;
/// Every point of a triangle with no edge longer than the spacing is this near to one of its corners.
constexpr float rim_hold = 0.58f;

Vec3 column(const float* matrix, int index) {
    return {matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]};
}

struct Affine {
    Vec3 x, y, z, origin;

    static Affine of(const float* matrix) {
        return {column(matrix, 0), column(matrix, 1), column(matrix, 2), column(matrix, 3)};
    }
    [[nodiscard]] Affine then(const Pose& pose) const {
        return {pose.rotation * x, pose.rotation * y, pose.rotation * z, pose * origin};
    }
    Vec3 operator()(Vec3 point) const { return x * point.x + y * point.y + z * point.z + origin; }
};

bool is_skinned(const DrawnMesh& mesh) {
    return !mesh.palette.empty() && std::min(mesh.joints.size(), mesh.weights.size()) >= 4 * mesh.positions.size();
}

Vec3 skinned(const DrawnMesh& mesh, std::size_t vertex) {
    Vec3 sum;
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
        if (const std::size_t first = matrix_size * mesh.joints[i];
            mesh.weights[i] != 0 && first + matrix_size <= mesh.palette.size()) {
            sum += Affine::of(&mesh.palette[first])(mesh.positions[vertex]) * mesh.weights[i];
        }
    }
    return sum;
}

/// The rays, sorted into a grid by where they appear from the apex. Most of them appear as one point.
class RayBins {
public:
    explicit RayBins(const MeshScan& scan) : rays_(scan.rays), bins_(scan.bins) {
        for (const Ray& ray : rays_) {
            bounds = grown(grown(bounds, ray.origin), along(ray, ray.length));
        }
        bounds = padded(bounds, last_hold * scan.spacing);
        apex_ = std::max(scan.apex, bounds.max.y + 0.3f);
        for (const Ray& ray : rays_) {
            picture_ = grown(picture_, picture_of(ray));
        }
        const Vec3 size = highest(picture_.max - picture_.min, {1e-3f, 1, 1e-3f});
        scale_ = {bin_side / size.x, 0, bin_side / size.z};
        // A counting sort. The list starts with where each bin begins in it.
        bins_.assign(bin_count + 1, 0);
        bins_[0] = bin_count + 1;
        for_bins([&](std::size_t bin, std::uint32_t) { ++bins_[bin]; });
        std::partial_sum(bins_.begin(), bins_.end(), bins_.begin());
        bins_.resize(bins_.back());
        for_bins([&](std::size_t bin, std::uint32_t ray) { bins_[--bins_[bin]] = ray; });
    }

    /// The point must be no higher than `bounds`.
    [[nodiscard]] float zoom(Vec3 point) const { return apex_ / (apex_ - point.y); }
    [[nodiscard]] Vec3 seen(Vec3 point) const { return level(point) * zoom(point); }

    template <class Visit>
    void for_all(Visit visit) const {
        for (std::uint32_t ray = 0; ray < rays_.size(); ++ray) {
            visit(ray);
        }
    }

    /// Visits at least the rays that appear in the box, some of them more than once.
    template <class Visit>
    void for_those_in(const Box& box, Visit visit) const {
        if (!touches(box, picture_)) {
            return;
        }
        const Cells cells = cells_of(box);
        if (2 * (cells.right - cells.left + 1) * (cells.bottom - cells.top + 1) > bin_count) {
            for_all(visit);
            return;
        }
        for (std::size_t row = cells.top; row <= cells.bottom; ++row) {
            const std::uint32_t end = bins_[row * bin_side + cells.right + 1];
            for (std::uint32_t i = bins_[row * bin_side + cells.left]; i < end; ++i) {
                visit(bins_[i]);
            }
        }
    }

    Box bounds = empty_box;  ///< Of all that a ray can meet.

private:
    struct Cells {
        std::size_t left, right, top, bottom;
    };

    [[nodiscard]] Box picture_of(const Ray& ray) const {
        return grown(box_around(seen(ray.origin), 0), seen(along(ray, ray.length)));
    }

    [[nodiscard]] Cells cells_of(const Box& box) const {
        const auto cell = [](float at) { return static_cast<std::size_t>(at > 0 ? std::min(at, bin_side - 1.0f) : 0); };
        const Vec3 low = box.min - picture_.min, high = box.max - picture_.min;
        return {cell(low.x * scale_.x), cell(high.x * scale_.x), cell(low.z * scale_.z), cell(high.z * scale_.z)};
    }

    template <class Visit>
    void for_bins(Visit visit) const {
        for_all([&](std::uint32_t ray) {
            const Cells cells = cells_of(picture_of(rays_[ray]));
            for (std::size_t row = cells.top; row <= cells.bottom; ++row) {
                for (std::size_t cell = cells.left; cell <= cells.right; ++cell) {
                    visit(row * bin_side + cell, ray);
                }
            }
        });
    }

    std::span<const Ray> rays_;
    std::vector<std::uint32_t>& bins_;
    float apex_ = 0;
    Box picture_ = empty_box;
    Vec3 scale_;
};

class Scanner {
public:
    explicit Scanner(const MeshScan& scan) : scan_(scan), bins_(scan) {}

    void add(const DrawnMesh& mesh) {
        const Affine into_frame = Affine::of(mesh.transform.data()).then(inverse(scan_.frame));
        const bool skin = is_skinned(mesh);
        // Of scenery, only a few positions may be in use.
        scan_.points.resize(skin || mesh.caught ? mesh.positions.size() : 0);
        for (std::size_t i = 0; i < scan_.points.size(); ++i) {
            scan_.points[i] = into_frame(skin ? skinned(mesh, i) : mesh.positions[i]);
        }
        const auto corner = [&](std::size_t i) {
            return scan_.points.empty() ? into_frame(mesh.positions[mesh.indices[i]]) : scan_.points[mesh.indices[i]];
        };
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            if (std::max({mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]}) < mesh.positions.size()) {
                add_triangle({corner(i), corner(i + 1), corner(i + 2)}, mesh.caught);
            }
        }
        for (std::size_t i = 0; mesh.caught && i < scan_.points.size(); ++i) {
            add_point(scan_.points[i]);
        }
    }

private:
    using Triangle = std::array<Vec3, 3>;

    void add_triangle(const Triangle& corners, bool caught) {
        const Box box = grown(grown(box_around(corners[0], 0), corners[1]), corners[2]);
        // The corners of a small one hold up all the rays that go through it.
        if (!touches(box, bins_.bounds) || (caught && !add_edges(corners))) {
            return;
        }
        const Vec3 first = corners[1] - corners[0], second = corners[2] - corners[0], normal = cross(first, second);
        const std::span<float> nearest = caught ? scan_.to_caught : scan_.to_scenery;
        const float first_seen = caught ? 0 : scan_.headroom;
        const auto intersect = [&](std::uint32_t index) {
            // Rays must not slip between two triangles.
            constexpr float overlap = 1e-4f;
            const Ray& ray = scan_.rays[index];
            const float rate = -dot(ray.direction, normal);
            const Vec3 offset = ray.origin - corners[0], turn = cross(offset, ray.direction);
            const float u = dot(second, turn) / rate, v = -dot(first, turn) / rate, away = dot(offset, normal) / rate;
            if (u > -overlap && v > -overlap && u + v < 1 + overlap && away > first_seen && away < ray.length) {
                const float squareness = std::max(std::abs(rate) / length(normal), 0.6f);
                nearest[index] = std::min(nearest[index], away - scan_.lift / squareness);
            }
        };
        if (box.max.y > bins_.bounds.max.y) {
            bins_.for_all(intersect);
        } else {
            bins_.for_those_in(
                grown(grown(box_around(bins_.seen(corners[0]), 0), bins_.seen(corners[1])), bins_.seen(corners[2])),
                intersect);
        }
    }

    /// Adds points along those that are longer than the spacing. False if none is.
    bool add_edges(const Triangle& corners) {
        constexpr float most_steps = 512;
        bool any = false;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 from = corners[i], to = corners[(i + 1) % 3];
            const float spacings = distance(from, to) / scan_.spacing;
            const int steps = spacings > 1 ? 1 + static_cast<int>(std::min(spacings, most_steps)) : 1;
            for (int step = 1; step < steps; ++step) {
                add_point(lerp(from, to, static_cast<float>(step) / static_cast<float>(steps)));
            }
            any = any || steps > 1;
        }
        return any;
    }

    void add_point(Vec3 point) {
        if (nearest_in(bins_.bounds, point) != point) {
            return;
        }
        const float spacing = scan_.spacing, reach = last_hold * spacing;
        bins_.for_those_in(box_around(bins_.seen(point), 1.15f * reach * bins_.zoom(point)), [&](std::uint32_t index) {
            const Ray& ray = scan_.rays[index];
            const Vec3 offset = point - ray.origin;
            const float away = dot(offset, ray.direction), squared = dot(offset, offset) - away * away;
            float& nearest = scan_.to_caught[index];
            const float most = scan_.rim_gaps[index] > 0 ? std::min(rim_hold * scan_.rim_gaps[index], reach) : reach;
            if (away - scan_.lift < nearest && squared < most * most && away > 0 && away < ray.length) {
                const float aside = std::sqrt(std::max(squared, 0.0f));
                const float drop =
                    std::max(aside - full_hold * spacing, 0.0f) + 2 * std::max(aside - gentle_hold * spacing, 0.0f);
                nearest = std::min(nearest, away - scan_.lift + drop);
            }
        });
    }

    const MeshScan& scan_;
    RayBins bins_;
};

}  // namespace

void MeshScan::run(std::span<const DrawnMesh> meshes) const {
    std::ranges::fill(to_scenery, endless);
    std::ranges::fill(to_caught, endless);
    Scanner scanner(*this);
    for (const DrawnMesh& mesh : meshes) {
        scanner.add(mesh);
    }
}

std::uint64_t digest_of(std::span<const DrawnMesh> meshes) {
    Hasher hasher;
    for (const DrawnMesh& mesh : meshes) {
        // A sample tells one mesh from another, also where a game fills the same buffer with each.
        constexpr std::size_t samples = 128;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 1 + mesh.indices.size() / samples) {
            hasher.value(mesh.indices[i] < mesh.positions.size() ? mesh.positions[mesh.indices[i]] : Vec3{});
        }
        hasher.mix(2 * mesh.indices.size() + (mesh.caught ? 1 : 0));
        hasher.value(mesh.transform);
        hasher.values(mesh.palette);
        // A game may skin its characters itself.
        hasher.values(mesh.caught && !is_skinned(mesh) ? mesh.positions : std::span<const Vec3>{});
    }
    return hasher.result();
}

}  // namespace spinneret
