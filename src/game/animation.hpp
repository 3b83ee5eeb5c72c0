// Plays and blends a rig's clips. Limb poses feed the simulation, so they are the same bits everywhere.
#pragma once

#include <span>
#include <vector>

#include "assets/rig.hpp"
#include "assets/rig/playback.hpp"

namespace spinneret {

/// Plain state, without padding.
struct Animation {
    Motion motion = Motion::idle, previous = Motion::idle;
    float time = 0, previous_time = 0;  ///< s into each motion. Those that do not loop hold their last pose.
    float blend = 1;                    ///< 0 is all `previous`.
};

/// Moves on by `seconds` of clip time, fading to `wanted` if that is a change.
void advance(Animation& animation, Motion wanted, float seconds);

/// Keeps its work space, so that a steady tick does not allocate.
class Poser {
public:
    /// The world pose of each of the rig's limbs, for a character whose frame is `root`.
    void pose_limbs(const Rig& rig, const Animation& animation, const Pose& root, std::span<Pose> limbs);

    /// The world matrix of each of the model's nodes, for drawing. Valid until the next call.
    std::span<const glm::mat4> pose_nodes(const Rig& rig, const Animation& animation, const Pose& root);

    /// The same for a ragdoll: the body follows the limbs, and fingers, capes and the like keep `animation`'s pose.
    std::span<const glm::mat4> pose_nodes(const Rig& rig, const Animation& animation, std::span<const Pose> limbs);

private:
    /// Fills `locals_`, and returns the root motion in them.
    Vec3 blend(const Rig& rig, const Animation& animation, rigging::Extent extent);
    /// Fills `worlds_` in the character's frame, and returns the shift that keeps them on the spot.
    Vec3 place(const Rig& rig, const Animation& animation, rigging::Extent extent);

    std::vector<Transform> locals_, fading_;
    std::vector<glm::mat4> worlds_;
};

}  // namespace spinneret
