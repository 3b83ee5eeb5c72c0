// Each vertex of the sheet starts between the joints, and slides along a ray that is blended from theirs.
#include "drape/lattice.hpp"

namespace spinneret {
namespace {

/// How far above and below its start a vertex looks for a surface, m.
constexpr float look_above = 1.0f;
constexpr float look_below = 0.7f;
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
/// vectorize.
void tighten(const Grid& floor, const Grid& ceiling, const Grid& height, const Grid& work) {
    const std::size_t side = floor.side;
    const std::size_t count = floor.cells.size();
    std::ranges::transform(floor.cells, height.cells.begin(), [](float surface) { return std::max(surface, 0.0f); });
    std::ranges::fill(ceiling.cells, -no_surface);
    for (std::size_t i = 0; i < side; ++i) {
        for (const std::size_t rim : {i, count - 1 - i, i * side, i * side + side - 1}) {
            floor.cells[rim] = floor.cells[rim] > no_surface ? floor.cells[rim] : 0;
            ceiling.cells[rim] = height.cells[rim] = work.cells[rim] = floor.cells[rim];
        }
    }
    const auto pass = [&](std::span<const float> from, std::span<float> to) {
        for (std::size_t i = side; i < count - side; ++i) {
            const float mean = (from[i - side] + from[i + side] + from[i - 1] + from[i + 1]) / 4;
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
    const bool whole = blanket.side >= 2 && blanket.side <= Blanket::max_side;
    resize(whole ? static_cast<std::uint32_t>(std::clamp(tuning.sheet_side, 2, max_sheet_side)) : 0);
    if (whole && (fitted_lift_ != tuning.sheet_lift || !follow(blanket))) {
        fit(blanket, queries, filter, tuning);
    }
}

void Sheet::resize(std::uint32_t side) {
    if (side == side_) {
        return;
    }
    side_ = side;
    const std::size_t count = std::size_t{side} * side;
    for (std::vector<Vec3>* list : {&vertices_, &normals_, &fitted_vertices_, &fitted_normals_}) {
        list->resize(count);
    }
    rays_.resize(count);
    hits_.resize(count);
    numbers_.resize(4 * count);
    fitted_joints_.clear();
    fitted_joints_.reserve(max_joints);
    coordinates_.clear();
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            coordinates_.push_back({column / (side - 1.0f), row / (side - 1.0f)});
        }
    }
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
    }
    return true;
}

void Sheet::fit(const Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning) {
    const std::span<const BlanketJoint> joints = blanket.joints();
    const auto side = static_cast<int>(side_);
    spread(blanket, side, vertices_, rays_);
    queries.cast_rays(rays_, filter, hits_);

    const auto grid = [&](std::size_t index) {
        return Grid{std::span(numbers_).subspan(index * vertices_.size(), vertices_.size()), side_};
    };
    const Grid floor = grid(0);
    const Grid height = grid(1);
    for_vertices(side, [&, lift = tuning.sheet_lift](int vertex, int slot) {
        const Ray& ray = rays_[slot];
        const Hit& hit = hits_[slot];
        const float squareness = std::max(-dot(ray.direction, hit.normal), 0.6f);
        floor.cells[vertex] =
            hit && hit.distance > 0 ? ray.length - look_below - hit.distance + lift / squareness : no_surface;
    });
    raise_to_neighbours(floor, height);
    tighten(floor, grid(2), height, grid(3));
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

}  // namespace spinneret
