// A skinned model made ready to be a character: its size, its ragdoll and its motions.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "assets/model.hpp"
#include "physics/collider.hpp"

namespace spinneret {

/// What a character can be doing. `takedown` is the attacker's half of that move and `victim` the other half.
enum class Motion : std::uint32_t { idle, walk, jump, cast, takedown, victim };
inline constexpr std::size_t motion_count = 6;

/// Limb name to node name, for where the guess is wrong: {"pelvis", "Hips"}.
using BoneMap = std::map<std::string, std::string>;

/// How a motion's clip is played.
struct Playback {
    bool loops = true;
    float first_key = 0;  ///< s. Blender starts at frame 1, which would be a hitch in every cycle.
    Vec3 start, travel;   ///< Root motion, to take out: where the clip begins and how far it goes, m.
    std::vector<std::size_t> limb_channels;  ///< The clip's channels that move a limb.
};

/// The character's frame has its feet at the origin, and it faces +Z.
struct Rig {
    std::shared_ptr<const Model> model;
    glm::mat4 to_character{1};              ///< From the model's frame: scales, turns and stands it up.
    std::vector<LimbDef> limbs;             ///< At most 24, the pelvis first.
    std::vector<std::string> limb_names;    ///< "pelvis", "chest", "head", "left_upper_arm", ...
    std::vector<int> limb_nodes;            ///< The node that each limb moves with.
    std::size_t chest = 0;                  ///< Index of a limb.
    std::array<std::size_t, 2> forearms{};  ///< Left and right. The hand is at the capsule's +Y end.
    std::array<int, motion_count> clips{};  ///< Into the model's clips, or -1.
    std::vector<std::string> warnings;      ///< Each names its file.
    /// Otherwise its limbs are only numbered, and `forearms` are both its foremost limb.
    bool humanoid = true;
    std::string build, facing;  ///< For people: how it was fitted and which way it faces, and why.

    // Worked out once, for posing.
    float height = 0;
    std::array<Playback, motion_count> playback;
    std::vector<int> limb_ancestry;       ///< The limbs' nodes and all above them, parents first.
    std::vector<glm::mat4> limb_offsets;  ///< From each capsule's frame to its node's.
    std::vector<int> carriers;            ///< For each node, the limb that holds it in a ragdoll; -1 for its parent.
};

/// A humanoid is `height` tall, and any other creature that long, wide or tall, whichever is most. Throws `InputError`
/// if the model has no skin, or has a map that names what is not there or does not make a humanoid of it.
std::shared_ptr<const Rig> fit_rig(std::shared_ptr<const Model> model, float height, float mass,
                                   const BoneMap& bones = {});

/// The built-in figure, with a clip for every motion.
std::shared_ptr<const Rig> builtin_figure(float height, float mass);

}  // namespace spinneret
