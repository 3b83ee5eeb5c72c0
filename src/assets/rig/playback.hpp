// Chooses a rig's clips and samples them. Arrays of nodes are as long as the model's, and belong to the caller.
#pragma once

#include <span>

#include "assets/rig.hpp"

namespace spinneret::rigging {

/// Which nodes to work on: those that limbs need, or all of the scene.
enum class Extent { limbs, everything };

inline std::span<const int> nodes_in(const Rig& rig, Extent extent) {
    return extent == Extent::limbs ? rig.limb_ancestry : rig.model->scene;
}

/// The index of the motion's own clip, or -1. A creature has more words for it than a humanoid.
int find_clip(const Model& model, Motion motion, bool humanoid);

/// Fills in `clips` and `playback`, for a rig that has its limbs.
void choose_clips(Rig& rig);

/// 0 for a motion without a clip.
float duration_of(const Rig& rig, Motion motion);

/// Sets the nodes' own transforms. Returns the root motion so far, in the character's frame.
Vec3 sample_motion(const Rig& rig, Motion motion, float time, Extent extent, std::span<Transform> locals);

/// Sets the nodes' matrices in the character's frame.
void place_nodes(const Rig& rig, Extent extent, std::span<const Transform> locals, std::span<glm::mat4> worlds);

Pose limb_pose(const Rig& rig, std::size_t limb, std::span<const glm::mat4> worlds);

}  // namespace spinneret::rigging
