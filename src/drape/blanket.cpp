// A blanket's frame, and its life from bunched to locked.
#include "spinneret/blanket.hpp"

#include "base/snapshot.hpp"
#include "drape/lattice.hpp"

namespace spinneret {
namespace {

/// The share of its size that a new blanket has.
constexpr float bunched = 0.04f;
/// Slower than this counts as still, m/s.
constexpr float still_speed = 0.05f;
/// How long all must be still before it locks, s.
constexpr float calm = 0.15f;
/// A locked joint that its part has carried this far from the rest looks for a new place, m.
constexpr float overstretched = 0.3f;

std::uint32_t digest_of_poses(const Blanket& blanket, const Queries& queries) {
    Hasher hasher;
    for (std::size_t i = 0; i < blanket.resting_on.size() && blanket.resting_on[i]; ++i) {
        const std::optional<Pose> pose = queries.pose(blanket.resting_on[i]);
        if (pose) {
            hasher.value(*pose);
        }
    }
    return static_cast<std::uint32_t>(hasher.result()) | 1U;
}

/// Lets later ticks be skipped, if every joint has arrived on one of a few parts.
void note_rest(Blanket& blanket, const Queries& queries) {
    blanket.resting_on = {};
    for (const BlanketJoint& joint : blanket.joints()) {
        const std::span<PartId> parts = blanket.resting_on;
        const auto slot = std::ranges::find_if(parts, [&](PartId id) { return !id || id == joint.part; });
        if (!joint.part || joint.lag != Vec3{} || slot == parts.end()) {
            return;
        }
        *slot = joint.part;
    }
    blanket.resting_digest = digest_of_poses(blanket, queries);
}

}  // namespace

Pose BlanketFrameJob::run() const {
    const Vec3 out = normalized(backing_normal, up);
    const Vec3 to_shooter = normalized(shooter - attach, out);
    const float degrees = std::min(lean, degrees_between(out, to_shooter));
    const Vec3 normal = rotation_about(normalized(cross(out, to_shooter), perpendicular(out)), degrees) * out;
    // With no spine to go by, rows lie level on a wall, and across the shot on a floor.
    const Vec3 usual = std::abs(normal.y) < 0.8f ? up : -to_shooter;
    const Vec3 lengthwise = length(without(normalized(spine), normal)) > 0.2f ? spine : usual;
    return {attach, rotation_from_axes(normal, cross(normal, lengthwise))};
}

Blanket make_blanket(const Pose& frame, const WebTuning& tuning, std::span<const Vec2> rest) {
    Blanket blanket{.frame = frame, .carried_frame = frame};
    blanket.side = static_cast<std::uint32_t>(std::clamp<int>(tuning.lattice, 2, Blanket::max_side));
    const std::span<BlanketJoint> joints = blanket.joints();
    const auto coordinate = [&](std::size_t index) { return (index / (blanket.side - 1.0f) - 0.5f) * tuning.size; };
    for (std::size_t i = 0; i < joints.size(); ++i) {
        BlanketJoint& joint = joints[i];
        const std::size_t row = i / blanket.side;
        joint.rest = rest.size() == joints.size() ? rest[i] : Vec2{coordinate(i % blanket.side), coordinate(row)};
        joint.scanned = flat(joint.rest) * bunched + up * tuning.joint_lift;
        joint.place = {joint.scanned};
        joint.pose = frame * joint.place;
        joint.ray_origin = up * tuning.joint_lift;
    }
    return blanket;
}

bool ease_blanket(Blanket& blanket, const Queries& queries, const WebTuning& tuning, float seconds) {
    if (blanket.resting_digest != 0 && blanket.resting_digest == digest_of_poses(blanket, queries)) {
        return true;
    }
    blanket.resting_digest = 0;
    PoseCache poses(queries);
    if (const std::optional<Pose> carrier = blanket.locked != 0 ? poses.of(blanket.carrier) : std::nullopt) {
        blanket.frame = *carrier * blanket.carried_frame;
    }
    const float share = seconds / (tuning.ease_time + seconds);
    bool intact = true;
    float fastest = 0;
    for (BlanketJoint& joint : blanket.joints()) {
        const std::optional<Pose> base = joint.part ? poses.of(joint.part) : blanket.frame;
        if (!base) {
            intact = false;
            continue;
        }
        const Pose place = *base * joint.place;
        const Vec3 moved = place.position - (joint.pose.position - joint.lag);
        fastest = std::max(fastest, dot(moved, moved));
        joint.lag = dot(joint.lag, joint.lag) > 1e-10f ? joint.lag * (1 - share) : Vec3{};
        joint.pose = {place.position + joint.lag,
                      blanket.locked != 0 ? place.rotation : lerp(joint.pose.rotation, place.rotation, share)};
        if (joint.part != blanket.carrier && distance(blanket.frame * joint.scanned, place.position) > overstretched) {
            intact = false;
        }
    }
    blanket.still_time = std::sqrt(fastest) > still_speed * seconds ? 0 : blanket.still_time + seconds;
    if (intact && blanket.locked != 0 && fastest == 0) {
        note_rest(blanket, queries);
    }
    return intact;
}

void update_blanket(Blanket& blanket, const Queries& queries, const Filter& filter, const WebTuning& tuning,
                    float seconds) {
    const bool intact = ease_blanket(blanket, queries, tuning, seconds);
    if (blanket.locked == 0 || !intact) {
        project_blanket(blanket, queries, filter, tuning);
    }
    blanket.age += seconds;
    const float age = blanket.age + seconds / 2;
    if (age >= tuning.settle_time && (blanket.still_time >= calm || age >= tuning.max_settle_time)) {
        blanket.locked = 1;
    }
}

}  // namespace spinneret
