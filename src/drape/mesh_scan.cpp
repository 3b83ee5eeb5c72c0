#include "drape/mesh_scan.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "drape/drawn_mesh.hpp"
#include "drape/picture.hpp"

namespace spinneret {
namespace {

/// In spacings: a caught point holds up in full the stalks that are this near, which are the corners of its cell. From
/// there its hold falls off ever more steeply, so that nothing jumps when the point moves.
constexpr float full_hold = 0.7f, last_hold = 1.9f;
/// On the rim it holds up only the stalks that are nearer than this share of the gap between them, or `full_hold`.
constexpr float rim_hold = 0.58f;
/// With this inradius, every point of a triangle is within `full_hold` of the points along its edges.
constexpr float narrow = 0.48f;

class Scanner {
public:
    explicit Scanner(const MeshScan& scan)
        : scan_(scan), stalks_(scan.stalks), picture_(stalks_, scan.apex, last_hold * scan.spacing) {}

    /// Scans those that are caught, or the others.
    void scan(std::span<const DrawnMesh> meshes, bool caught) {
        scan_.points.clear();
        scan_.numbers.clear();
        box_ = empty_box;
        for (const DrawnMesh& mesh : meshes) {
            mesh.caught == caught ? add(mesh) : void();
        }
        float* const result = caught ? stalks_.caught : stalks_.floor;
        std::fill_n(result, stalks_.count, no_surface);
        const std::size_t triangles = scan_.numbers.size();

        if (caught && !scan_.points.empty()) {
            hold_up_stalks();
        }
        if (triangles == 0) {
            return;
        }
        picture_.trace(padded(box_, 1e-3f), result, 2 * scan_.lift);
        const Lookup lookup(stalks_, picture_);
        for (std::size_t i = 0; i < triangles; i += 12) {
            const auto corner = [&](std::size_t k) { return point_in(Four::at(&scan_.numbers[k])); };
            intersect({corner(i), corner(i + 4), corner(i + 8)}, lookup, caught ? headroom : 0, result);
        }
    }

private:
    using Triangle = std::array<Vec3, 3>;

    /// Lists the triangles that stalks may meet, and the points of a caught mesh.
    void add(const DrawnMesh& mesh) {
        const Affine into_frame = Affine::of(mesh.transform.data()).then(inverse(scan_.frame));
        const bool skin = is_skinned(mesh);
        // Of scenery, only a few positions may be in use.
        const std::size_t first = scan_.points.size(), placed = skin || mesh.caught ? mesh.positions.size() : 0;
        scan_.points.resize(first + placed);
        for (std::size_t i = 0; i < placed; ++i) {
            scan_.points[first + i] = point_in(into_frame(skin ? skinned(mesh, i) : mesh.positions[i]));
        }
        const auto corner = [&](std::uint32_t i) {
            return placed > 0 ? lanes_of(scan_.points[first + i]) : into_frame(mesh.positions[i]);
        };
        // The corners of a small caught triangle hold up all the stalks that go through it.
        const float small = mesh.caught ? scan_.spacing * scan_.spacing : -1;

        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const std::uint32_t* const corners = &mesh.indices[i];
            if (std::max({corners[0], corners[1], corners[2]}) >= mesh.positions.size()) {
                continue;
            }
            const Four a = corner(corners[0]), b = corner(corners[1]), c = corner(corners[2]);
            const Four low = lesser(lesser(a, b), c), high = greater(greater(a, b), c),
                       size = (high - low) * (high - low);
            if (size[0] + size[1] + size[2] > small && touches({point_in(low), point_in(high)}, picture_.bounds) &&
                (!mesh.caught || add_edges(a, b, c))) {
                const std::size_t end = scan_.numbers.size();
                scan_.numbers.resize(end + 12, endless);
                a.put(&scan_.numbers[end]);
                b.put(&scan_.numbers[end + 4]);
                c.put(&scan_.numbers[end + 8]);
                box_ = grown(box_, Box{point_in(low), point_in(high)});
            }
        }
        std::size_t kept = first;
        for (std::size_t i = first; mesh.caught && i < scan_.points.size(); ++i) {
            const Vec3 point = scan_.points[kept] = scan_.points[i];
            kept += i >= first + placed || is_new(point) ? 1 : 0;
        }
        scan_.points.resize(kept);
    }

    /// Lets the listed points hold stalks up. It goes from the top down, in layers, so that a stalk need not look at
    /// what lies under a point that holds it up.
    void hold_up_stalks() {
        constexpr float layer_height = 0.35f, most_layers = 8;
        Four low = endless, high = -endless;
        for (const Vec3 point : scan_.points) {
            low = lesser(lanes_of(point), low);
            high = greater(lanes_of(point), high);
        }
        const Box box{highest(point_in(low), picture_.bounds.min), lowest(point_in(high), picture_.bounds.max)};
        if (!touches(box, box)) {
            return;
        }
        const auto layers =
            1 + static_cast<std::size_t>(std::min((box.max.y - box.min.y) / layer_height, most_layers - 1));
        const float thickness = (box.max.y - box.min.y + 1e-3f) / static_cast<float>(layers);
        const Columns3 points = sort_points(box, layers, thickness);
        const float reach = last_hold * scan_.spacing;
        for (std::size_t layer = 0; layer < layers; ++layer) {
            const float top = box.max.y - thickness * static_cast<float>(layer),
                        margin = 1.15f * reach * picture_.zoom(top);
            picture_.trace(padded({{box.min.x, top - thickness, box.min.z}, {box.max.x, top, box.max.z}}, reach),
                           stalks_.caught, scan_.lift);
            for (std::size_t i = 0; i < stalks_.count; ++i) {
                if (const Four outline = picture_.outline(i); outline[0] <= outline[1]) {
                    hold_up(i, points, &scan_.bins[layer * Picture::cells],
                            picture_.patch(outline + Four(-1, 1, -1, 1) * margin));
                }
            }
        }
    }

    /// False if it has been seen lately. Most edges belong to two triangles, and a flat-shaded mesh repeats its
    /// corners.
    bool is_new(Vec3 point) {
        const auto [x, y, z] = std::bit_cast<std::array<std::uint32_t, 3>>(point);
        const std::uint64_t key =
            ((std::uint64_t{x} << 32U | y) + 1) * 0x9E3779B97F4A7C15ULL + z * 0xC2B2AE3D27D4EB4FULL;
        return std::exchange(seen_[key >> 54U], key) != key;
    }

    void intersect(const Triangle& corners, const Lookup& lookup, Four extra, float* result) const {
        // Stalks must not slip between two triangles.
        constexpr float overlap = 1e-4f;

        const Vec3 square = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const Four3 origin = Four3::each(corners[0]), first = Four3::each(corners[1] - corners[0]),
                    second = Four3::each(corners[2] - corners[0]), normal = Four3::each(square);
        const Four lift = scan_.lift * length(square), most_lift = scan_.lift / 0.6f;
        const Picture::Patch near = lookup.stalks_in(picture_.patch(picture_.outline(corners)));
        for (std::size_t row = near.top; row < near.bottom; ++row) {
            for (std::size_t i = row * stalks_.stride + near.left, end = row * stalks_.stride + near.right; i < end;
                 i += 4) {
                const Four3 way = stalks_.way.at(i), offset = origin - stalks_.foot.at(i), turn = crosses(offset, way);
                const Four slowness = 1 / dots(way, normal), height = dots(offset, normal) * slowness;
                const Four u = dots(second, turn) * slowness, v = 0 - dots(first, turn) * slowness;
                const Four inside = lesser(lesser(lesser(u, v), 1 - u - v) + overlap,
                                           lesser(Four::at(stalks_.above + i) + extra - height, height + look_below));
                const Four raised = height + lesser(lift * greater(slowness, 0 - slowness), most_lift);
                greater(if_less(0, inside, raised, no_surface), Four::at(result + i)).put(result + i);
            }
        }
    }

    /// Adds points along those that are longer than the spacing. False if the triangle is so narrow that these and its
    /// corners hold up all the stalks that go through it.
    bool add_edges(Four a, Four b, Four c) {
        constexpr float most_steps = 512;
        const std::array corners{a, b, c, a};
        const Four3 edges{{b[0] - a[0], c[0] - b[0], a[0] - c[0], 0},
                          {b[1] - a[1], c[1] - b[1], a[1] - c[1], 0},
                          {b[2] - a[2], c[2] - b[2], a[2] - c[2], 0}};
        const Four spacings = square_root(dots(edges, edges)) / scan_.spacing;
        for (std::size_t i = 0; i < 3; ++i) {
            if (spacings[i] > 1 && is_new(point_in(corners[i] + corners[i + 1]))) {
                const int steps = 1 + static_cast<int>(std::min(spacings[i], most_steps));
                const Four step = (corners[i + 1] - corners[i]) / static_cast<float>(steps);
                for (int k = 1; k < steps; ++k) {
                    const Vec3 point = point_in(corners[i] + step * static_cast<float>(k));
                    steps < 8 || touches({point, point}, picture_.bounds) ? scan_.points.push_back(point) : void();
                }
            }
        }
        // The inradius is twice the area over the perimeter.
        const Vec3 square = cross(edges[0], edges[1]);
        const float limit = narrow * (spacings[0] + spacings[1] + spacings[2]) * scan_.spacing * scan_.spacing;
        return dot(square, square) > limit * limit;
    }

    /// A counting sort by layer and cell. `bins` starts with where each cell's points begin.
    [[nodiscard]] Columns3 sort_points(const Box& box, std::size_t layers, float thickness) const {
        const std::size_t cells = layers * Picture::cells, count = scan_.points.size(), column = count + 4;
        scan_.bins.assign(cells + 1 + count, 0);
        std::uint32_t *const starts = scan_.bins.data(), *const cell_of = starts + cells + 1;
        for (std::size_t i = 0; i < count; ++i) {
            std::size_t cell = cells;
            if (const Vec3 point = scan_.points[i]; touches({point, point}, box)) {
                const Picture::Patch patch = picture_.patch(picture_.outline(point));
                const auto layer = static_cast<std::size_t>(static_cast<int>((box.max.y - point.y) / thickness));
                cell = std::min(layer, layers - 1) * Picture::cells + patch.top * Picture::wide + patch.left;
            }
            ++starts[cell_of[i] = static_cast<std::uint32_t>(cell)];
        }
        std::partial_sum(starts, cell_of, starts);
        // The last four are read with the points before them, and hold nothing up.
        scan_.numbers.resize(scan_.numbers.size() + 3 * column, endless);
        float* const numbers = &scan_.numbers[scan_.numbers.size() - 3 * column];
        const Columns3 sorted{numbers, numbers + column, numbers + 2 * column};
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t place = --starts[cell_of[i]];
            sorted.x[place] = scan_.points[i].x;
            sorted.y[place] = scan_.points[i].y;
            sorted.z[place] = scan_.points[i].z;
        }
        return sorted;
    }

    /// How far a stalk on the rim is from the next there. The rim rises only for what it nearly touches.
    [[nodiscard]] float rim_gap(std::size_t i) const {
        const std::size_t last = stalks_.side - 1, row = i / stalks_.stride, column = i % stalks_.stride;
        const bool along_row = row == 0 || row == last;
        if (column > last || (!along_row && column > 0 && column < last)) {
            return endless;
        }
        const std::size_t step = along_row ? 1 : stalks_.stride, at = along_row ? column : row;
        return std::max(distance(stalks_.foot[i], stalks_.foot[at > 0 ? i - step : i]),
                        distance(stalks_.foot[i], stalks_.foot[at < last ? i + step : i]));
    }

    void hold_up(std::size_t stalk, const Columns3& points, const std::uint32_t* starts,
                 const Picture::Patch& patch) const {
        const float reach = std::clamp(rim_hold * rim_gap(stalk), full_hold * scan_.spacing, last_hold * scan_.spacing);
        const Four3 foot = Four3::each(stalks_.foot[stalk]), way = Four3::each(stalks_.way[stalk]);
        const Four top = stalks_.above[stalk] + headroom, widest = reach * reach;
        const Four full = full_hold * full_hold * scan_.spacing * scan_.spacing, steepness = full_hold / scan_.spacing;
        Four best = no_surface;
        for (std::size_t row = patch.top * Picture::wide; row <= patch.bottom * Picture::wide; row += Picture::wide) {
            for (std::size_t i = starts[row + patch.left], end = starts[row + patch.right + 1]; i < end; i += 4) {
                const Four3 offset = points.at(i) - foot;
                const Four height = dots(offset, way), aside = dots(offset, offset) - height * height;
                const Four held = height - greater(aside - full, 0) * steepness;
                best = greater(if_less(0, lesser(top - height, widest - aside), held, no_surface), best);
            }
        }
        if (const float height = most_of(best); height > -look_below) {
            stalks_.caught[stalk] = std::max(stalks_.caught[stalk], height + scan_.lift);
        }
    }

    const MeshScan& scan_;
    const Stalks& stalks_;
    Picture picture_;
    Box box_;  ///< Round the triangles that have been listed.
    std::array<std::uint64_t, 1024> seen_{};
};

}  // namespace

void MeshScan::run(std::span<const DrawnMesh> meshes) const {
    Scanner scanner(*this);
    scanner.scan(meshes, false);
    scanner.scan(meshes, true);
}

}  // namespace spinneret
