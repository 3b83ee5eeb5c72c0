// Each vertex of the sheet starts between the joints, and slides along a ray that is blended from theirs.
#include "base/snapshot.hpp"
#include "drape/mesh_scan.hpp"

namespace spinneret {
namespace {

/// How far above and below its start a vertex looks for a surface, m.
constexpr float look_above = 1.0f;
constexpr float look_below = 0.7f;
/// How much higher it looks for what the web has caught, m.
constexpr float headroom = 0.8f;
/// On meshes the rays converge this many times further away than the joints' do. A raised sword is then still between
/// them, and does not stick out at the side.
constexpr float straightening = 4;
/// A locked sheet is kept until a joint has shifted this far against the frame, m.
constexpr float tolerated_shift = 0.008f;
constexpr int max_sheet_side = 256;
constexpr int tightening_passes = 12;
constexpr float no_surface = -1e3f;

/// A square of numbers, row by row.
struct Grid {
    std::span<float> cells;
    std::size_t side;
    float& operator()(std::size_t row, std::size_t column) const { return cells[row * side + column]; }
};

Grid grid_in(std::span<float> numbers, std::size_t side, std::size_t index) {
    return {numbers.subspan(index * side * side, side * side), side};
}

/// Each inner cell becomes the highest of the nine around it, so that no facet cuts through what lies between
/// vertices. The rim stays down on the surface.
void raise_to_neighbours(const Grid& floor, const Grid& work) {
    const std::size_t last = floor.side - 1;
    for (std::size_t row = 0; row <= last; ++row) {
        for (std::size_t column = 1; column < last; ++column) {
            work(row, column) = std::max({floor(row, column - 1), floor(row, column), floor(row, column + 1)});
        }
    }
    for (std::size_t row = 1; row < last; ++row) {
        for (std::size_t column = 1; column < last; ++column) {
            floor(row, column) = std::max({work(row - 1, column), work(row, column), work(row + 1, column)});
        }
    }
}

/// A stretched skin: each inner vertex is the mean of its neighbours, unless something holds it higher. The rim is
/// held between a floor and a ceiling that are the same, so that a pass is one plain loop for the compiler to
/// vectorize. `height` holds where it starts, and `bend` how far the neighbours' feet lie above each vertex's own.
void tighten(const Grid& floor, const Grid& ceiling, const Grid& bend, const Grid& height, const Grid& work) {
    const std::size_t side = floor.side;
    const std::size_t count = floor.cells.size();

    std::ranges::fill(ceiling.cells, -no_surface);
    for (std::size_t i = 0; i < side; ++i) {
        for (const std::size_t rim : {i, count - 1 - i, i * side, i * side + side - 1}) {
            floor.cells[rim] = floor.cells[rim] > no_surface ? floor.cells[rim] : 0;
            ceiling.cells[rim] = height.cells[rim] = work.cells[rim] = floor.cells[rim];
        }
    }
    const auto pass = [&](std::span<const float> from, std::span<float> to) {
        for (std::size_t i = side; i < count - side; ++i) {
            const float mean = (from[i - side] + from[i + side] + from[i - 1] + from[i + 1]) / 4 + bend.cells[i];
            const float low = floor.cells[i];
            const float high = ceiling.cells[i];
            const float raised = mean > low ? mean : low;
            to[i] = raised < high ? raised : high;
        }
    };
    for (int i = 0; i < tightening_passes; i += 2) {
        pass(height.cells, work.cells);
        pass(work.cells, height.cells);
    }
}

/// Where a row's rays are in the list. It snakes along two rows at a time, so that rays which follow each other in it
/// lie close together, and an engine can cast them together.
struct RaySlots {
    RaySlots(int row, int side) {
        const int rows = std::min(2, side - row / 2 * 2);
        const bool backward = row / 2 % 2 == 1;
        step = backward ? -rows : rows;
        first = row / 2 * 2 * side + row % 2 + (backward ? rows * (side - 1) : 0);
    }
    int operator[](int column) const { return first + step * column; }
    int first = 0, step = 0;
};

/// Calls `visit` with each vertex's index and its ray's.
template <class Visit>
void for_vertices(int side, Visit visit) {
    for (int row = 0; row < side; ++row) {
        const RaySlots slots(row, side);
        for (int column = 0; column < side; ++column) {
            visit(row * side + column, slots[column]);
        }
    }
}

/// Where one of `count` evenly spaced things lies among `side` joints: after which, and how far on to the next.
std::pair<int, float> place_among(int index, int count, int side) {
    const float at = static_cast<float>(index * (side - 1)) / static_cast<float>(count - 1);
    const int before = std::min(static_cast<int>(at), side - 2);
    return {before, at - static_cast<float>(before)};
}

/// Puts each vertex between its four joints, with a ray down through it.
void spread(const Blanket& blanket, int side, std::span<Vec3> vertices, std::span<Ray> rays) {
    struct Stalk {
        Vec3 foot, rise;
        [[nodiscard]] Stalk toward(const Stalk& other, float share) const {
            return {lerp(foot, other.foot, share), lerp(rise, other.rise, share)};
        }
    };
    const auto joints = static_cast<int>(blanket.side);
    std::array<Stalk, max_joints> stalks;
    std::ranges::transform(blanket.joints(), stalks.begin(), [](const BlanketJoint& joint) {
        return Stalk{joint.pose.position, capped(joint.pose.rotation * joint.ray_origin, look_above)};
    });
    std::array<std::pair<int, float>, max_sheet_side> places;
    for (int i = 0; i < side; ++i) {
        places[i] = place_among(i, side, joints);
    }
    const Vec3 down = blanket.frame.rotation * -up;
    std::array<Stalk, Blanket::max_side> line;
    for (int row = 0; row < side; ++row) {
        for (int i = 0, first = places[row].first * joints; i < joints; ++i) {
            line[i] = stalks[first + i].toward(stalks[first + joints + i], places[row].second);
        }
        const RaySlots slots(row, side);
        for (int column = 0; column < side; ++column) {
            const auto [before, share] = places[column];
            const Stalk stalk = line[before].toward(line[before + 1], share);
            const float above = length(stalk.rise);
            vertices[row * side + column] = stalk.foot;
            rays[slots[column]] = {stalk.foot + stalk.rise, above > 1e-4f ? stalk.rise * (-1 / above) : down,
                                   above + look_below};
        }
    }
}

void compute_normals(std::span<const Vec3> vertices, std::size_t side, Vec3 fallback, std::span<Vec3> normals) {
    for (std::size_t row = 0; row < side; ++row) {
        const Vec3* here = &vertices[row * side];
        const Vec3* before = row > 0 ? here - side : here;
        const Vec3* after = row + 1 < side ? here + side : here;
        for (std::size_t column = 0; column < side; ++column) {
            const Vec3 along_row = here[std::min(column + 1, side - 1)] - here[column > 0 ? column - 1 : 0];
            const Vec3 normal = cross(after[column] - before[column], along_row);
            const float size = length(normal);
            normals[row * side + column] = size > 1e-9f ? normal * (1 / size) : fallback;
        }
    }
}

}  // namespace

void Sheet::update(const Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning) {
    digest_ = 0;
    if (resize(blanket, tuning) && (fitted_lift_ != tuning.sheet_lift || !follow(blanket))) {
        fit(blanket, queries, filter, tuning);
        place_joints(blanket);
    }
}

void Sheet::update(const Blanket& blanket, std::span<const DrawnMesh> meshes, const WebTuning& tuning) {
    if (!resize(blanket, tuning)) {
        return;
    }
    Hasher hasher;
    hasher.mix(digest_of(meshes));
    hasher.mix(side_);
    hasher.value(tuning.sheet_lift);
    for (const BlanketJoint& joint : blanket.joints()) {
        hasher.value(joint.pose);
    }
    if (digest_ != hasher.result()) {
        digest_ = hasher.result();
        fitted_joints_.clear();
        fit(blanket, meshes, tuning);
        place_joints(blanket);
    }
}

void Sheet::place_joints(const Blanket& blanket) {
    joints_.clear();
    for (std::uint32_t i = 0; i < blanket.joints().size(); ++i) {
        const std::uint32_t row = i / blanket.side;
        const Vec2 uv{i % blanket.side / (blanket.side - 1.0f), row / (blanket.side - 1.0f)};
        const Quat own = blanket.joints()[i].pose.rotation;
        joints_.push_back(
            {sample_grid(vertices_, side_, uv),
             rotation_from_axes(normalized(sample_grid(normals_, side_, uv), own * up), own * unit_axes[0])});
    }
}

bool Sheet::resize(const Blanket& blanket, const WebTuning& tuning) {
    const bool whole = blanket.side >= 2 && blanket.side <= Blanket::max_side;
    const std::uint32_t side = whole ? static_cast<std::uint32_t>(std::clamp(tuning.sheet_side, 2, max_sheet_side)) : 0;
    if (side == side_) {
        return whole;
    }
    digest_ = 0;
    joints_.clear();
    joints_.reserve(max_joints);
    side_ = side;
    const std::size_t count = std::size_t{side} * side;
    for (std::vector<Vec3>* list : {&vertices_, &normals_, &fitted_vertices_, &fitted_normals_}) {
        list->resize(count);
    }
    rays_.resize(count);
    hits_.resize(count);
    numbers_.resize(5 * count);
    fitted_joints_.clear();
    fitted_joints_.reserve(max_joints);
    coordinates_.clear();
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            coordinates_.push_back({column / (side - 1.0f), row / (side - 1.0f)});
        }
    }
    return whole;
}

bool Sheet::follow(const Blanket& blanket) {
    const std::span<const BlanketJoint> joints = blanket.joints();
    if (blanket.locked == 0 || fitted_joints_.size() != joints.size()) {
        return false;
    }
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Vec3 shift = blanket.frame * fitted_joints_[i] - joints[i].pose.position;
        if (dot(shift, shift) > tolerated_shift * tolerated_shift) {
            return false;
        }
    }
    if (blanket.frame != shown_frame_) {
        shown_frame_ = blanket.frame;
        for (std::size_t i = 0; i < vertices_.size(); ++i) {
            vertices_[i] = blanket.frame * fitted_vertices_[i];
            normals_[i] = blanket.frame.rotation * fitted_normals_[i];
        }
        place_joints(blanket);
    }
    return true;
}

void Sheet::fit(const Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning) {
    const std::span<const BlanketJoint> joints = blanket.joints();
    const auto side = static_cast<int>(side_);
    spread(blanket, side, vertices_, rays_);
    queries.cast_rays(rays_, filter, hits_);

    const auto grid = [&](std::size_t index) { return grid_in(numbers_, side_, index); };
    const Grid floor = grid(0), height = grid(1), bend = grid(4);
    for_vertices(side, [&, lift = tuning.sheet_lift](int vertex, int slot) {
        const Ray& ray = rays_[slot];
        const Hit& hit = hits_[slot];
        const float squareness = std::max(-dot(ray.direction, hit.normal), 0.6f);
        floor.cells[vertex] =
            hit && hit.distance > 0 ? ray.length - look_below - hit.distance + lift / squareness : no_surface;
    });
    raise_to_neighbours(floor, height);
    std::ranges::transform(floor.cells, height.cells.begin(), [](float surface) { return std::max(surface, 0.0f); });
    std::ranges::fill(bend.cells, 0.0f);
    tighten(floor, grid(2), bend, height, grid(3));
    for_vertices(side,
                 [&](int vertex, int slot) { vertices_[vertex] -= rays_[slot].direction * height.cells[vertex]; });
    compute_normals(vertices_, side_, blanket.frame.rotation * up, normals_);

    fitted_joints_.clear();
    fitted_lift_ = tuning.sheet_lift;
    shown_frame_ = blanket.frame;
    if (blanket.locked != 0) {
        const Pose into_frame = inverse(blanket.frame);
        for (const BlanketJoint& joint : joints) {
            fitted_joints_.push_back(into_frame * joint.pose.position);
        }
        for (std::size_t i = 0; i < vertices_.size(); ++i) {
            fitted_vertices_[i] = into_frame * vertices_[i];
            fitted_normals_[i] = into_frame.rotation * normals_[i];
        }
    }
}

/// The joints lie on colliders, which may be well outside the skin. So the sheet sinks below them where it can.
void Sheet::fit(const Blanket& blanket, std::span<const DrawnMesh> meshes, const WebTuning& tuning) {
    const auto side = static_cast<int>(side_);
    spread(blanket, side, vertices_, rays_);
    const Pose into_frame = inverse(blanket.frame);
    for_vertices(side, [&](int vertex, int slot) {
        Ray& ray = rays_[slot];
        const Vec3 foot = into_frame * vertices_[vertex], rise = into_frame.rotation * -ray.direction;
        // Those that wrap round something keep their way.
        const Vec3 straight = normalized(up * (tuning.projector_height - foot.y) - level(foot), up);
        const float share = std::clamp(dot(rise, straight) * 10 - 9, 0.0f, 1.0f) * (1 - 1 / straightening);
        const Vec3 way = normalized(rise - level(rise) * share, up);
        ray = {foot + way * (ray.length - look_below + headroom), -way, ray.length + headroom};
    });
    const auto grid = [&](std::size_t index) { return grid_in(numbers_, side_, index); };
    const Grid floor = grid(0), height = grid(1), bend = grid(4);
    const std::span<float> to_scenery = grid(2).cells, to_caught = grid(3).cells;
    const float width = distance(flat(blanket.joints().front().rest), flat(blanket.joints()[blanket.side - 1].rest));
    const float spacing = std::max(width, 0.1f) / static_cast<float>(side - 1);
    for_vertices(side, [&](int vertex, int slot) {
        const int row = vertex / side, column = vertex % side;
        const int step = row == 0 || row == side - 1 ? 1 : side, at = step == 1 ? column : row;
        const auto gap = [&](int way) {
            return at + way >= 0 && at + way < side ? distance(vertices_[vertex], vertices_[vertex + way * step]) : 0;
        };
        bend.cells[slot] = step == 1 || column == 0 || column == side - 1 ? std::max({spacing, gap(-1), gap(1)}) : 0;
    });
    MeshScan{.frame = blanket.frame,
             .rays = rays_,
             .rim_gaps = bend.cells,
             .spacing = spacing,
             .apex = tuning.projector_height * straightening,
             .lift = tuning.sheet_lift / 2,
             .headroom = headroom,
             .to_scenery = to_scenery,
             .to_caught = to_caught,
             .points = points_,
             .bins = bins_}
        .run(meshes);

    const auto level_of = [&](std::span<const float> distances, int slot) {
        return std::max(rays_[slot].length - look_below - distances[slot], no_surface);
    };
    for_vertices(side, [&](int vertex, int slot) { floor.cells[vertex] = level_of(to_scenery, slot); });
    raise_to_neighbours(floor, height);
    for_vertices(side, [&](int vertex, int slot) {
        const float surface = floor.cells[vertex] = std::max(floor.cells[vertex], level_of(to_caught, slot));
        height.cells[vertex] = surface > no_surface ? surface : 0;
        normals_[vertex] = blanket.frame.rotation * -rays_[slot].direction;
    });
    for (std::size_t i = side_; i + side_ < vertices_.size(); ++i) {
        const Vec3 around = (vertices_[i - side_] + vertices_[i + side_] + vertices_[i - 1] + vertices_[i + 1]) / 4;
        bend.cells[i] = dot(around - vertices_[i], normals_[i]);
    }
    tighten(floor, grid(2), bend, height, grid(3));
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        vertices_[i] += normals_[i] * height.cells[i];
    }
    compute_normals(vertices_, side_, blanket.frame.rotation * up, normals_);
}

}  // namespace spinneret
