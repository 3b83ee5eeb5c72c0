#include "assets/rig/joints.hpp"

#include "assets/rig/playback.hpp"
#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

constexpr Vec3 left{1, 0, 0};
constexpr Vec3 forward{0, 0, 1};

Vec3 square_to(Vec3 axis, Vec3 hint) { return normalized(without(hint, axis), perpendicular(axis)); }

void set_cone(LimbDef& limb, Vec3 middle, float bend, float side, float twist) {
    limb.bend_axis = square_to(limb.twist_axis, left);
    limb.middle = rotation_between(limb.twist_axis, normalized(middle));
    limb.bend = bend;
    limb.side = side;
    limb.twist = twist;
}

/// From straight to folded. It folds `towards` a direction, unless it is bent enough at rest to show its own.
void set_hinge(LimbDef& limb, Vec3 upper, Vec3 towards, float twist) {
    constexpr float half_range = 70;
    const Vec3 lower = limb.twist_axis;
    const Vec3 axis = degrees_between(upper, lower) > 30 ? cross(upper, lower) : cross(upper, towards);
    limb.bend_axis = square_to(lower, normalized(axis, left));
    const float sign = dot(cross(upper, lower), limb.bend_axis) < 0 ? -1.0f : 1.0f;
    const float folded = sign * degrees_between(without(upper, limb.bend_axis), lower);
    limb.middle = rotation_about(limb.bend_axis, half_range - folded);
    limb.bend = half_range + 2;
    limb.side = 8;
    limb.twist = twist;
}

void admit(LimbDef& limb, Quat turn) {
    constexpr float most = 170;
    constexpr float snug = 0.99f;
    for (int step = 0; step < 360; ++step) {
        const Strain strain = strain_of(limb, turn);
        if (strain.within(snug)) {
            return;
        }
        if (std::abs(strain.twist) > snug) {
            limb.twist = std::min(most, limb.twist + 1);
        } else if (strain.side * strain.side * limb.bend > strain.bend * strain.bend * limb.side) {
            limb.side = std::min(most, limb.side + 1);
        } else {
            // Only at the end that needs it: a knee that folds further must not also bend backwards.
            limb.bend = std::min(most, limb.bend + 0.5f);
            limb.middle = normalized(limb.middle * rotation_about(limb.bend_axis, strain.bend > 0 ? 0.5f : -0.5f));
        }
    }
}

void admit_pose(Rig& rig, std::span<const Pose> poses) {
    const auto turn_of = [&](std::size_t i) { return poses[i].rotation * inverse(rig.limbs[i].rest.rotation); };
    for (std::size_t i = 1; i < rig.limbs.size(); ++i) {
        admit(rig.limbs[i], inverse(turn_of(rig.limbs[i].parent)) * turn_of(i));
    }
}

}  // namespace

void set_range(LimbDef& limb, const LimbDef& parent, const Slot& slot) {
    const Vec3 along = limb.twist_axis;
    switch (slot.kind) {
        case Kind::pelvis: set_cone(limb, along, 0, 0, 0); break;
        case Kind::belly:
        case Kind::chest: set_cone(limb, along + forward * 0.15f, 25, 18, 20); break;
        case Kind::head: set_cone(limb, along + forward * 0.1f, 40, 30, 50); break;
        case Kind::upper_arm: set_cone(limb, {0.8f * slot.side, -0.45f, 0.35f}, 90, 90, 55); break;
        case Kind::lower_arm: set_hinge(limb, parent.twist_axis, forward, 25); break;
        case Kind::upper_leg: set_cone(limb, {0.2f * slot.side, -1, 0.6f}, 65, 38, 30); break;
        case Kind::lower_leg: set_hinge(limb, parent.twist_axis, -forward, 8); break;
        case Kind::foot: set_cone(limb, rotation_about(left, 8) * along, 30, 15, 12); break;
    }
}

void set_plain_range(LimbDef& limb) { set_cone(limb, limb.twist_axis, 35, 35, 15); }

Strain strain_of(const LimbDef& limb, Quat turn) {
    const Quat off = inverse(limb.middle) * turn;
    const float sign = off.w < 0 ? -1.0f : 1.0f;
    const Vec3 about = limb.twist_axis * (sign * dot({off.x, off.y, off.z}, limb.twist_axis));
    const Quat twist = normalized(Quat{about.x, about.y, about.z, sign * off.w});
    const Quat swing = off * inverse(twist);
    const Vec3 swung = Vec3{swing.x, swing.y, swing.z} * sign;
    return {dot(swung, limb.bend_axis) / unit_circle(limb.bend / 2).y,
            dot(swung, cross(limb.twist_axis, limb.bend_axis)) / unit_circle(limb.side / 2).y,
            degrees_between(Quat{}, twist) / limb.twist};
}

void admit_poses(Rig& rig) {
    constexpr int samples = 60;
    std::vector<Transform> locals(rig.model->nodes.size());
    std::vector<glm::mat4> worlds(locals.size());
    std::vector<Pose> poses;
    for (const LimbDef& limb : rig.limbs) {
        poses.push_back(limb.rest);
    }
    admit_pose(rig, poses);
    for (const Motion motion : {Motion::idle, Motion::walk}) {
        for (int sample = 0; sample < samples; ++sample) {
            sample_motion(rig, motion, duration_of(rig, motion) * sample / samples, Extent::limbs, locals);
            place_nodes(rig, Extent::limbs, locals, worlds);
            for (std::size_t i = 0; i < poses.size(); ++i) {
                poses[i] = limb_pose(rig, i, worlds);
            }
            admit_pose(rig, poses);
        }
    }
}

}  // namespace spinneret::rigging
