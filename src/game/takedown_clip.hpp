// The built-in takedown's camera track and strands, as an animator would make them: for level ground.
#pragma once

#include <array>

#include "spinneret/status.hpp"
#include "spinneret/takedown.hpp"
#include "spinneret/tuning.hpp"

namespace spinneret {

inline constexpr std::size_t strand_joints = 12;

/// At the attacker's feet, with +Z toward the victim.
Pose takedown_frame(const TakedownStatus& move);

/// For a victim `apart` metres away. A wider lens comes nearer, so that it shows the two about as large.
std::array<CameraPose, 16> takedown_track(const Pose& frame, float apart, float field_of_view);

struct AnimatedStrand {
    std::array<Pose, strand_joints> joints;
    float reach = 0;  ///< 0 to 1: how far it has flown toward the victim. At 0 there is no strand.
};

/// `side` is 1 for the left hand and -1 for the right.
AnimatedStrand takedown_strand(const TakedownTuning& tuning, const Pose& frame, float side, float time);

}  // namespace spinneret
