// Fits a sheet on colliders or on drawn meshes, whenever they have moved enough to show.
#include <utility>

#include "base/snapshot.hpp"
#include "drape/drawn_mesh.hpp"
#include "drape/mesh_scan.hpp"

namespace spinneret {
namespace {

/// On meshes the stalks converge this many times further away than the joints' rays do. A raised sword is then still
/// between them, and does not stick out at the side.
constexpr float straightening = 4;
/// A locked sheet is kept until a joint has shifted this far against the frame, m.
constexpr float tolerated_shift = 0.008f;
/// A sheet on meshes is kept until something has moved this far, m, or has come to rest somewhere else.
constexpr float tolerated_move = 0.005f;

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

/// Calls `visit` with each stalk's index and its ray's.
template <class Visit>
void for_rays(const Stalks& stalks, Visit visit) {
    const auto side = static_cast<int>(stalks.side);
    for (int row = 0; row < side; ++row) {
        const RaySlots slots(row, side);
        for (int column = 0; column < side; ++column) {
            visit(row * stalks.stride + column, slots[column]);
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
    points_.clear();
    Hasher hasher;
    hasher.mix(survey(meshes, points_));
    hasher.mix(side_);
    hasher.value(tuning.sheet_lift);
    for (const BlanketJoint& joint : blanket.joints()) {
        points_.push_back(joint.pose.position);
    }
    const auto is_near = [](Vec3 a, Vec3 b) { return dot(a - b, a - b) < tolerated_move * tolerated_move; };
    const std::uint64_t sight = points_ != landmarks_ ? checksum(std::as_bytes(std::span(points_))) : 0;
    const bool has_stopped = std::exchange(last_sight_, sight) == sight && sight != 0;
    if (digest_ != hasher.result() || has_stopped || !std::ranges::equal(points_, landmarks_, is_near)) {
        digest_ = hasher.result();
        landmarks_ = points_;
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
    const Stalks stalks(numbers_, side_);
    stalks.spread(blanket);
    for_rays(stalks, [&](std::size_t i, int slot) {
        const Vec3 way = blanket.frame.rotation * stalks.way[i];
        rays_[slot] = {blanket.frame * stalks.foot[i] + way * stalks.above[i], -way, stalks.above[i] + look_below};
    });
    queries.cast_rays(rays_, filter, hits_);
    std::fill_n(stalks.floor, stalks.count, no_surface);
    for_rays(stalks, [&, lift = tuning.sheet_lift](std::size_t i, int slot) {
        if (const Hit& hit = hits_[slot]; hit && hit.distance > 0) {
            const float squareness = std::max(-dot(rays_[slot].direction, hit.normal), 0.6f);
            stalks.floor[i] = stalks.above[i] - hit.distance + lift / squareness;
        }
    });
    stalks.raise_to_neighbours();
    stalks.tighten(false);
    stalks.write(blanket.frame, vertices_, normals_);

    fitted_joints_.clear();
    fitted_lift_ = tuning.sheet_lift;
    shown_frame_ = blanket.frame;
    if (blanket.locked != 0) {
        const Pose into_frame = inverse(blanket.frame);
        for (const BlanketJoint& joint : joints) {
            fitted_joints_.push_back(into_frame * joint.pose.position);
        }
        stalks.write({}, fitted_vertices_, fitted_normals_);
    }
}

/// The joints lie on colliders, which may be well outside the skin. So the sheet sinks below them where it can.
void Sheet::fit(const Blanket& blanket, std::span<const DrawnMesh> meshes, const WebTuning& tuning) {
    const Stalks stalks(numbers_, side_);
    stalks.spread(blanket);
    stalks.straighten(tuning.projector_height, 1 - 1 / straightening);
    const float width = distance(flat(blanket.joints().front().rest), flat(blanket.joints()[blanket.side - 1].rest));
    MeshScan{.frame = blanket.frame,
             .stalks = stalks,
             .spacing = std::max(width, 0.1f) / static_cast<float>(side_ - 1),
             .apex = tuning.projector_height * straightening,
             .lift = tuning.sheet_lift / 2,
             .points = points_,
             .numbers = scan_numbers_,
             .bins = bins_}
        .run(meshes);
    stalks.raise_to_neighbours();
    for (std::size_t i = 0; i < stalks.count; i += 4) {
        greater(Four::at(stalks.floor + i), Four::at(stalks.caught + i)).put(stalks.floor + i);
    }
    stalks.tighten(true);
    stalks.write(blanket.frame, vertices_, normals_);
}

}  // namespace spinneret
