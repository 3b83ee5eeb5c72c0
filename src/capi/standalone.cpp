// What works without the mechanics: a blanket, the takedown camera, strands, getting up, snap points, aim assist and
// a line's curve.
#include <array>

#include "capi/handles.hpp"
#include "spinneret/get_up.hpp"
#include "spinneret/line.hpp"

using namespace spinneret;
using namespace spinneret::capi;

namespace {

constexpr std::size_t longest_strand = 256, most_limbs = 64;

class Ignoring final : public Filter {
public:
    Ignoring() = default;
    explicit Ignoring(std::span<const SpnPart> parts) : parts_(parts.begin(), parts.end()) {}
    [[nodiscard]] bool accepts(PartId part) const override {
        return std::ranges::find(parts_, part.value) == parts_.end();
    }

private:
    std::vector<SpnPart> parts_;
};

}  // namespace

struct SpnBlanket : Handle<Kind::blanket> {
    std::shared_ptr<PhysicsSource> physics;
    Ignoring filter;
    WebTuning tuning;
    Blanket state;
};

struct SpnCamera : Handle<Kind::camera> {
    std::vector<CameraPose> track;
    TakedownShot shot;
    TakedownCameraPlan plan;
};

void capi::write_joints(const Blanket& blanket, SpnPose* joints, std::uint32_t capacity, std::uint32_t* count) {
    std::ranges::transform(blanket.joints(), room_for(blanket.joints().size(), joints, capacity, count).begin(),
                           [](const BlanketJoint& joint) { return to_c(joint.pose); });
}

SpnStatus spn_blanket_frame(const SpnBlanketFrameDef* def, SpnPose* frame) {
    return guarded(__func__, [&] {
        const SpnBlanketFrameDef given = read_sized(def, "def");
        const BlanketFrameJob job{
            checked(given.attach, "attach"), normalized(checked(given.backing_normal, "backing_normal"), {0, 1, 0}),
            checked(given.shooter, "shooter"), checked(given.spine, "spine"), tuning_of(given.tuning).web.lean};
        need(frame, "frame") = to_c(job.run());
    });
}

SpnStatus spn_blanket_create(const SpnBlanketDef* def, SpnBlanket** blanket) {
    return create(__func__, blanket, [&](SpnBlanket& made) {
        const SpnBlanketDef given = read_sized(def, "def");
        made.physics = open(given.physics, "physics").source;
        made.filter = Ignoring(array_of(given.ignore, given.ignore_count, "ignore"));
        made.tuning = tuning_of(given.tuning).web;
        const auto joints = static_cast<uint32_t>(made.tuning.lattice * made.tuning.lattice);
        if (given.rest_count != 0 && given.rest_count != joints) {
            refuse("rest_count", "must be 0, or web.lattice squared, which is " + std::to_string(joints));
        }
        made.state = make_blanket(checked(given.frame, "frame"), made.tuning,
                                  checked_array(given.rest, given.rest_count, "rest"));
    });
}

SpnStatus spn_blanket_destroy(SpnBlanket* blanket) { return destroy(__func__, blanket); }

SpnStatus spn_blanket_set_frame(SpnBlanket* blanket, const SpnPose* frame) {
    return guarded(__func__, [&] {
        Blanket& state = open(blanket, "blanket").state;
        const Pose wanted = checked(need(frame, "frame"), "frame");
        if (state.locked == 0) {
            state.frame = wanted;
        }
    });
}

SpnStatus spn_blanket_update(SpnBlanket* blanket, float seconds) {
    return guarded(__func__, [&] {
        const Use own(blanket, "blanket");
        update_blanket(own->state, own->physics->queries(), own->filter, own->tuning, amount(seconds, "seconds"));
    });
}

SpnStatus spn_blanket_status(const SpnBlanket* blanket, SpnBlanketStatus* status) {
    return guarded(__func__, [&] {
        const Blanket& state = open(blanket, "blanket").state;
        write_sized(status, "status", {0, to_c(state.frame), state.side, state.locked});
    });
}

SpnStatus spn_blanket_joints(const SpnBlanket* blanket, SpnPose* joints, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] { write_joints(open(blanket, "blanket").state, joints, capacity, count); });
}

SpnStatus spn_blanket_sheet(const SpnBlanket* blanket, SpnSheet* sheet) {
    return guarded(__func__, [&] {
        const Use own(blanket, "blanket");
        fit_sheet(sheet, own->state, own->physics->queries(), own->filter, own->tuning);
    });
}

SpnStatus spn_blanket_sheet_on(const SpnBlanket* blanket, const SpnDrawnMesh* meshes, uint32_t count, SpnSheet* sheet) {
    return guarded(__func__, [&] {
        const SpnBlanket& own = open(blanket, "blanket");
        fit_sheet(sheet, own.state, array_of(meshes, count, "meshes"), own.tuning);
    });
}

SpnStatus spn_camera_create(const SpnCameraDef* def, SpnCamera** camera) {
    return create(__func__, camera, [&](SpnCamera& made) {
        const SpnCameraDef given = read_sized(def, "def");
        const Use physics(given.physics, "physics");
        if (!physics->source->casts_spheres()) {
            refuse("physics", "lacks cast_sphere, which the camera needs");
        }
        made.track = checked_array(given.track, given.track_count, "track");
        if (made.track.empty()) {
            refuse("track", "is empty");
        }
        TakedownShot& shot = made.shot;
        shot.track = made.track;
        shot.play = checked(given.play, "play");
        shot.attacker_feet = checked(given.attacker_feet, "attacker_feet");
        shot.victim_feet = checked(given.victim_feet, "victim_feet");
        shot.sync_time = or_default(amount(given.sync_time, "sync_time"), shot.sync_time);
        shot.release_time = or_default(amount(given.release_time, "release_time"), shot.release_time);
        shot.duration = or_default(amount(given.duration, "duration"), shot.duration);
        shot.field_of_view = or_default(amount(given.field_of_view, "field_of_view"), shot.field_of_view);
        shot.radius = or_default(amount(given.radius, "radius"), shot.radius);
        shot.attacker_height = amount(given.attacker_height, "attacker_height");
        shot.victim_height = amount(given.victim_height, "victim_height");
        if (shot.sync_time > shot.release_time || shot.release_time > shot.duration) {
            refuse("sync_time, release_time and duration", "must come in that order");
        }
        made.plan = plan_takedown_camera(shot, physics->source->queries(),
                                         Ignoring(array_of(given.ignore, given.ignore_count, "ignore")));
    });
}

SpnStatus spn_camera_destroy(SpnCamera* camera) { return destroy(__func__, camera); }

SpnStatus spn_camera_at(const SpnCamera* camera, float time, SpnCameraPose* pose) {
    return guarded(__func__, [&] {
        const SpnCamera& own = open(camera, "camera");
        const CameraPose now = takedown_camera(own.shot, own.plan, time);
        need(pose, "pose") = {to_c(now.position), to_c(now.target)};
    });
}

SpnStatus spn_strand_warp(const SpnPose* animated, uint32_t count, const SpnPose* root, const SpnPose* end,
                          float end_weight, SpnPose* warped) {
    return guarded(__func__, [&] {
        std::array<Pose, longest_strand> storage;
        const std::span<Pose> joints = std::span(storage).first(count <= storage.size() ? count : 0);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            joints[i] = checked(array_of(animated, count, "animated")[i], "animated");
        }
        const StrandJob job{joints, checked(need(root, "root"), "root"), checked(need(end, "end"), "end"),
                            amount(end_weight, "end_weight"), joints};
        if (!job.run()) {
            refuse("a strand", "has 2 to 256 joints");
        }
        std::ranges::transform(joints, &need(warped, "warped"), [](const Pose& joint) { return to_c(joint); });
    });
}

SpnStatus spn_get_up(const SpnGetUpLimb* limbs, const SpnPose* lying, const SpnPose* animated, uint32_t count,
                     float share, SpnPose* blended) {
    return guarded(__func__, [&] {
        std::array<GetUpLimb, most_limbs> own;
        std::array<Pose, most_limbs> from, to;
        const std::size_t used = count <= most_limbs ? count : 0;
        for (std::size_t i = 0; i < used; ++i) {
            const SpnGetUpLimb& limb = array_of(limbs, count, "limbs")[i];
            own[i] = {limb.parent, checked(limb.joint, "joint"), amount(limb.radius, "radius"),
                      amount(limb.half_length, "half_length")};
            from[i] = checked(array_of(lying, count, "lying")[i], "lying");
            to[i] = checked(array_of(animated, count, "animated")[i], "animated");
        }
        const std::span<Pose> out = std::span(from).first(used);
        if (used == 0 ||
            !GetUpJob{std::span(own).first(used), out, std::span(to).first(used), amount(share, "share"), out}.run()) {
            refuse("limbs", "must be 1 to 64, each but the first with an earlier one as its parent");
        }
        std::ranges::transform(out, &need(blended, "blended"), [](const Pose& pose) { return to_c(pose); });
    });
}

SpnStatus spn_snap_points(const SpnShape* shape, SpnSnapPoint* points, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const SpnShape given = read_sized(shape, "shape");
        const std::vector<Vec3> vertices = checked_array(given.vertices, given.vertex_count, "vertices");
        SnapPointJob job{vertices, array_of(given.indices, given.index_count, "indices")};
        job.spacing = or_default(amount(given.spacing, "spacing"), job.spacing);
        if (job.indices.size() % 3 != 0 ||
            std::ranges::any_of(job.indices, [&](uint32_t index) { return index >= vertices.size(); })) {
            refuse("indices", "must come in threes, and be below vertex_count");
        }
        const std::vector<SnapPoint> found = job.run();
        std::ranges::transform(found, room_for(found.size(), points, capacity, count).begin(), [](const SnapPoint& p) {
            return SpnSnapPoint{to_c(p.position), to_c(p.normal), to_c(p.tangent), p.kind};
        });
    });
}

uint32_t spn_snap_kind(const char* name) { return name != nullptr ? snap_kind(name) : 0; }

SpnStatus spn_find_anchor(const SpnAnchorSearch* search, SpnHit* anchor) {
    return guarded(__func__, [&] {
        const SpnAnchorSearch given = read_sized(search, "search");
        const Use physics(given.physics, "physics");
        const Tuning tuning = given.tuning != nullptr ? open(given.tuning, "tuning").values : Tuning{};
        const AnchorSearch job{checked(given.chest, "chest"),     checked(given.velocity, "velocity"),
                               checked(given.heading, "heading"), tuning.line.range,
                               tuning.character.chest_height,     tuning.line.gravity};
        need(anchor, "anchor") =
            to_c(job.run(physics->source->queries(), Ignoring(array_of(given.ignore, given.ignore_count, "ignore")),
                         Ignoring(array_of(given.slippery, given.slippery_count, "slippery"))));
    });
}

SpnStatus spn_line_curve(const SpnLineCurveDef* def, SpnVec3* curve, uint32_t capacity, uint32_t* count) {
    return guarded(__func__, [&] {
        const SpnLineCurveDef given = read_sized(def, "def");
        const Use physics(given.physics, "physics");
        const std::vector<Vec3> points = checked_array(given.points, given.point_count, "points");
        if (points.size() < 2) {
            refuse("points", "must be two or more");
        }
        static_assert(sizeof(Vec3) == sizeof(SpnVec3));
        room_for(points.size(), curve, capacity, count);
        const LineCurveJob job{.points = points,
                               .length = amount(given.length, "length"),
                               .quiver = amount(given.quiver, "quiver"),
                               .time = amount(given.time, "time"),
                               .out = {reinterpret_cast<Vec3*>(curve), capacity}};
        *count = static_cast<uint32_t>(
            job.run(physics->source->queries(), Ignoring(array_of(given.ignore, given.ignore_count, "ignore"))));
    });
}
