// Each vertex of the sheet starts between the joints, and slides along a ray that is blended from theirs.
#include "web/lattice.hpp"

namespace spinneret {
namespace {

/// How far above and below its start a vertex looks for a surface, m.
constexpr float look_above = 1.0f;
constexpr float look_below = 0.7f;
/// A locked sheet is kept until a joint has shifted this far against the frame, m.
constexpr float tolerated_shift = 0.008f;
constexpr int tightening_passes = 6;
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

/// A stretched skin: each inner vertex is the mean of its neighbours, unless something holds it higher.
void tighten(const Grid& floor, const Grid& height) {
    const std::size_t last = floor.side - 1;
    for (std::size_t row = 0; row <= last; ++row) {
        for (std::size_t column = 0; column <= last; ++column) {
            const bool rim = row == 0 || column == 0 || row == last || column == last;
            const float surface = floor(row, column);
            height(row, column) = rim && surface > no_surface ? surface : std::max(surface, 0.0f);
        }
    }
    // Like the squares of a chessboard, so that no cell waits for the one before it.
    for (std::size_t pass = 0; pass < 2 * tightening_passes; ++pass) {
        for (std::size_t row = 1; row < last; ++row) {
            for (std::size_t column = 1 + (row + pass) % 2; column < last; column += 2) {
                const float around = height(row - 1, column) + height(row + 1, column) + height(row, column - 1) +
                                     height(row, column + 1);
                height(row, column) = std::max(floor(row, column), around / 4);
            }
        }
    }
}

void compute_normals(std::span<const Vec3> vertices, std::size_t side, Vec3 fallback, std::span<Vec3> normals) {
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const std::size_t i = row * side + column;
            const Vec3 along_row = vertices[column + 1 < side ? i + 1 : i] - vertices[column > 0 ? i - 1 : i];
            const Vec3 down_rows = vertices[row + 1 < side ? i + side : i] - vertices[row > 0 ? i - side : i];
            normals[i] = normalized(cross(down_rows, along_row) * 1e3f, fallback);
        }
    }
}

}  // namespace

void Sheet::update(const Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning) {
    const bool whole = blanket.side >= 2 && blanket.side <= Blanket::max_side;
    resize(whole ? static_cast<std::uint32_t>(std::clamp(tuning.sheet_side, 2, 256)) : 0);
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
    numbers_.resize(2 * count);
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
    const Vec3 out = blanket.frame.rotation * up;
    const std::size_t cells = blanket.side - 1;
    std::array<Vec3, max_joints> outward{};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        outward[i] = capped(joints[i].pose.rotation * joints[i].ray_origin, look_above);
    }
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        const Vec2 at{coordinates_[i].x * cells, coordinates_[i].y * cells};
        const std::size_t column = std::min(static_cast<std::size_t>(at.x), cells - 1);
        const std::size_t row = std::min(static_cast<std::size_t>(at.y), cells - 1);
        const auto blend = [&, first = row * blanket.side + column](auto of) {
            return lerp(lerp(of(first), of(first + 1), at.x - column),
                        lerp(of(first + blanket.side), of(first + blanket.side + 1), at.x - column), at.y - row);
        };
        vertices_[i] = blend([&](std::size_t joint) { return joints[joint].pose.position; });
        const Vec3 rise = blend([&](std::size_t joint) { return outward[joint]; });
        const float above = length(rise);
        rays_[i] = {vertices_[i] + rise, above > 1e-4f ? rise * (-1 / above) : -out, above + look_below};
    }
    queries.cast_rays(rays_, filter, hits_);

    const Grid floor{std::span(numbers_).first(vertices_.size()), side_};
    const Grid height{std::span(numbers_).last(vertices_.size()), side_};
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        const float squareness = std::max(-dot(rays_[i].direction, hits_[i].normal), 0.6f);
        const float above = rays_[i].length - look_below;
        floor.cells[i] =
            hits_[i] && hits_[i].distance > 0 ? above - hits_[i].distance + tuning.sheet_lift / squareness : no_surface;
    }
    raise_to_neighbours(floor, height);
    tighten(floor, height);
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
        vertices_[i] -= rays_[i].direction * height.cells[i];
    }
    compute_normals(vertices_, side_, out, normals_);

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
