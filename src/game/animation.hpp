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

/// What is drawn on top of an animation. The simulation knows nothing of it.
struct Posture {
    Quat lean;            ///< In the world.
    float pivot = 0;      ///< How far above its feet the figure leans about, m.
    Vec3 reach{0, 1, 0};  ///< Unit, in the world: where its right arm points.
    float reaching = 0;   ///< From 0 to 1.
};

/// Moves on by `seconds` of clip time, fading to `wanted` if that is a change.
void advance(Animation& animation, Motion wanted, float seconds);

/// Keeps its work space, so that a steady tick does not allocate.
class Poser {
public:
    /// The world pose of each of the rig's limbs, for a character whose frame is `root`.
    void pose_limbs(const Rig& rig, const Animation& animation, const Pose& root, std::span<Pose> limbs,
                    const Posture& posture = {});

    /// The world matrix of each of the model's nodes, for drawing. Valid until the next call.
    std::span<const glm::mat4> pose_nodes(const Rig& rig, const Animation& animation, const Pose& root,
                                          const Posture& posture = {});

    /// The same for a ragdoll: the body follows the limbs, and fingers, capes and the like keep `animation`'s pose.
    std::span<const glm::mat4> pose_nodes(const Rig& rig, const Animation& animation, std::span<const Pose> limbs);
    /// A share of the way from that to the animation's own pose, which should be much the same.
    std::span<const glm::mat4> pose_nodes(const Rig& rig, const Animation& animation, std::span<const Pose> limbs,
                                          const Pose& root, float share);

private:
    /// Fills `locals_`, and returns the root motion in them.
    Vec3 blend(const Rig& rig, const Animation& animation, rigging::Extent extent);
    /// Fills `worlds_` in the character's frame, and returns where that frame is, shifted to keep them on the spot.
    Pose place(const Rig& rig, const Animation& animation, const Pose& root, const Posture& posture,
               rigging::Extent extent);
    /// Turns a limb and all below it, by a share of the way to where its +Y points along `way`.
    void point_limb(const Rig& rig, std::size_t limb, Vec3 way, float share, rigging::Extent extent);

    std::vector<Transform> locals_, fading_;
    std::vector<glm::mat4> worlds_, limp_;
};

}  // namespace spinneret
