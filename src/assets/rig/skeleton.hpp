// Says which of a body's bones is which, and stands the body up.
#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "assets/rig.hpp"
#include "assets/rig/branches.hpp"

namespace spinneret::rigging {

enum class Kind { pelvis, belly, chest, head, upper_arm, lower_arm, upper_leg, lower_leg, foot };

/// A place for a limb in the ragdoll.
struct Slot {
    std::string_view name;
    Kind kind = Kind::pelvis;
    int parent = -1;
    float side = 0;  ///< 1 for left, which is +X, and -1 for right.
    float mass = 0;  ///< As a share. More even than a person's, so that joints hold in a hard landing.
};

inline constexpr std::array<Slot, 14> slots{{
    {"pelvis", Kind::pelvis, -1, 0, 14},
    {"belly", Kind::belly, 0, 0, 12},
    {"chest", Kind::chest, 1, 0, 15},
    {"head", Kind::head, 2, 0, 7},
    {"left_upper_arm", Kind::upper_arm, 2, 1, 4.5f},
    {"left_lower_arm", Kind::lower_arm, 4, 1, 3.5f},
    {"right_upper_arm", Kind::upper_arm, 2, -1, 4.5f},
    {"right_lower_arm", Kind::lower_arm, 6, -1, 3.5f},
    {"left_upper_leg", Kind::upper_leg, 0, 1, 9},
    {"left_lower_leg", Kind::lower_leg, 8, 1, 5.5f},
    {"left_foot", Kind::foot, 9, 1, 3.5f},
    {"right_upper_leg", Kind::upper_leg, 0, -1, 9},
    {"right_lower_leg", Kind::lower_leg, 11, -1, 5.5f},
    {"right_foot", Kind::foot, 12, -1, 3.5f},
}};

inline constexpr int pelvis_slot = 0, belly_slot = 1, chest_slot = 2, head_slot = 3;
/// The upper limbs, left and right. The rest of each arm or leg follows it.
inline constexpr std::array<int, 2> arm_slots{4, 6}, leg_slots{8, 11};

/// A node for each slot, or -1.
using Bones = std::array<int, slots.size()>;

struct Skeleton {
    Bones bones{};              ///< Only the belly and the feet may be missing.
    Branches branches;          ///< Left, then right.
    glm::mat4 to_character{1};  ///< To a body about `fitting_height` tall.
    std::string facing;         ///< As in `Rig`.
};

/// Its message says why, as a clause.
struct NoHumanoid : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The map lies over a VRM's own. Throws `InputError` if it names a limb or a node that is not there.
Bones read_bone_map(const Model& model, const BoneMap& map);

/// Finds the branches, and moves the body into the character's frame. If it is no humanoid, throws `NoHumanoid`, or
/// `InputError` if any bones were given.
Skeleton stand_up(Body& body, const Bones& given);

/// Guesses the bones that were not given. Throws `InputError` if one is not to be found, or would serve twice.
void pick_bones(const Body& body, Skeleton& skeleton);

}  // namespace spinneret::rigging
