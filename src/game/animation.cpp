#include "game/animation.hpp"

#include <algorithm>

#include "assets/rig/matrices.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

using rigging::Extent;

constexpr float fade_seconds = 0.15f;
/// How far a clip may take the pelvis from its place, as shares of the character's height.
constexpr float most_sway = 0.2f, most_rise = 0.06f;

/// How far the feet are in the floor, beyond what a rolling step needs. A ragdoll must not start there.
float sinking(const Rig& rig, std::span<const glm::mat4> worlds) {
    float lowest = endless;
    for (std::size_t i = 0; i < rig.limbs.size(); ++i) {
        const glm::mat4& world = worlds[rig.limb_nodes[i]];
        const float middle = (world * rig.limb_offsets[i][3]).y;
        const float reach = std::abs((world * rig.limb_offsets[i][1]).y) * rig.limbs[i].half_length;
        lowest = std::min(lowest, middle - reach - rig.limbs[i].radius);
    }
    return -lowest - 0.01f * rig.height;
}

}  // namespace

void advance(Animation& animation, Motion wanted, float seconds) {
    if (wanted != animation.motion) {
        if (wanted == animation.previous && animation.blend < 1) {
            // Turning back halfway through a fade just runs it the other way. Only a cycle goes on where it was.
            animation = {wanted, animation.motion, wanted <= Motion::walk ? animation.previous_time : 0, animation.time,
                         1 - animation.blend};
        } else if (animation.blend < 0.5f) {
            animation = {wanted, animation.previous, 0, animation.previous_time, animation.blend};
        } else {
            animation = {wanted, animation.motion, 0, animation.time, 0};
        }
    }
    animation.time += seconds;
    if (animation.blend < 1) {
        animation.previous_time += seconds;
        animation.blend = std::min(1.0f, animation.blend + seconds / fade_seconds);
    }
}

Vec3 Poser::blend(const Rig& rig, const Animation& animation, Extent extent) {
    if (const std::size_t count = rig.model->nodes.size(); locals_.size() < count) {
        locals_.resize(count);
        fading_.resize(count);
        worlds_.resize(count, glm::mat4{1});
    }
    const Vec3 travel = rigging::sample_motion(rig, animation.motion, animation.time, extent, locals_);
    if (animation.blend >= 1) {
        return travel;
    }
    const Vec3 before = rigging::sample_motion(rig, animation.previous, animation.previous_time, extent, fading_);
    const float share = eased(animation.blend);
    for (const int node : rigging::nodes_in(rig, extent)) {
        const Transform& from = fading_[node];
        Transform& to = locals_[node];
        to = {lerp(from.translation, to.translation, share), lerp(from.rotation, to.rotation, share),
              lerp(from.scale, to.scale, share)};
    }
    return lerp(before, travel, share);
}

void Poser::point_limb(const Rig& rig, std::size_t limb, Vec3 way, float share, Extent extent) {
    const int joint = rig.limb_nodes[limb];
    const Vec3 at{worlds_[joint][3].x, worlds_[joint][3].y, worlds_[joint][3].z};
    const Quat turn = lerp(Quat{}, rotation_between(rigging::limb_pose(rig, limb, worlds_).rotation * up, way), share);
    const glm::mat4 change = matrix_of(Pose{at - turn * at, turn});
    for (const int node : rigging::nodes_in(rig, extent)) {
        int above = node;
        while (above >= 0 && above != joint) {
            above = rig.model->nodes[above].parent;
        }
        worlds_[node] = above == joint ? change * worlds_[node] : worlds_[node];
    }
}

Pose Poser::place(const Rig& rig, const Animation& animation, const Pose& root, const Posture& posture, Extent extent) {
    const Vec3 travel = blend(rig, animation, extent);
    rigging::place_nodes(rig, extent, locals_, worlds_);
    // Steady travel is known beforehand. What is left of a leap or a dash is reined in.
    const Vec3 off = rigging::limb_pose(rig, 0, worlds_).position - rig.limbs[0].rest.position;
    const float lift = std::max(std::min(0.0f, most_rise * rig.height - off.y), sinking(rig, worlds_));
    const Vec3 pivot = root.position + up * posture.pivot;
    const Pose leaning = posture.lean == Quat{} ? root : Pose{pivot - posture.lean * pivot, posture.lean} * root;
    if (const std::size_t forearm = rig.forearms[1]; posture.reaching > 0 && rig.humanoid) {
        for (const std::size_t limb : {static_cast<std::size_t>(rig.limbs[forearm].parent), forearm}) {
            point_limb(rig, limb, inverse(leaning.rotation) * posture.reach, posture.reaching, extent);
        }
    }
    return {leaning * (capped(level(off - travel), most_sway * rig.height) - level(off) + up * lift), leaning.rotation};
}

void Poser::pose_limbs(const Rig& rig, const Animation& animation, const Pose& root, std::span<Pose> limbs,
                       const Posture& posture) {
    const Pose frame = place(rig, animation, root, posture, Extent::limbs);
    for (std::size_t i = 0; i < std::min(limbs.size(), rig.limbs.size()); ++i) {
        limbs[i] = frame * rigging::limb_pose(rig, i, worlds_);
    }
}

std::span<const glm::mat4> Poser::pose_nodes(const Rig& rig, const Animation& animation, const Pose& root,
                                             const Posture& posture) {
    const glm::mat4 frame = matrix_of(place(rig, animation, root, posture, Extent::everything));
    for (const int node : rig.model->scene) {
        worlds_[node] = frame * worlds_[node];
    }
    return {worlds_.data(), rig.model->nodes.size()};
}

std::span<const glm::mat4> Poser::pose_nodes(const Rig& rig, const Animation& animation, std::span<const Pose> limbs) {
    blend(rig, animation, Extent::everything);
    for (const int index : rig.model->scene) {
        const Node& node = rig.model->nodes[index];
        // The ragdoll's joints were placed at rest, so any other pose between them would stretch the skin.
        if (const int limb = rig.carriers[index]; limb >= 0) {
            worlds_[index] = matrix_of(limbs[limb] * inverse(rig.limbs[limb].rest)) * rig.to_character * node.world;
        } else {
            worlds_[index] = worlds_[node.parent] * matrix_of(locals_[index]);
        }
    }
    return {worlds_.data(), rig.model->nodes.size()};
}

std::span<const glm::mat4> Poser::pose_nodes(const Rig& rig, const Animation& animation, std::span<const Pose> limbs,
                                             const Pose& root, float share) {
    pose_nodes(rig, animation, limbs);
    limp_ = worlds_;
    pose_nodes(rig, animation, root);
    for (const int node : rig.model->scene) {
        worlds_[node] = limp_[node] * (1 - share) + worlds_[node] * share;
    }
    return {worlds_.data(), rig.model->nodes.size()};
}

}  // namespace spinneret
