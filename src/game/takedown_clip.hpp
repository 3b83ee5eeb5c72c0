// The built-in takedowns, with camera tracks and strands as an animator would make them: for level ground.
#pragma once

#include <array>

#include "spinneret/status.hpp"
#include "spinneret/takedown.hpp"

namespace spinneret {

inline constexpr std::size_t strand_joints = 12;

/// On the level, from a ledge above, and from below.
inline constexpr std::array<TakedownMove, 3> takedown_moves{{{},
                                                             {-100, -1, 0, TakedownFinish::hoisted, 0.8f, 1.45f, 2.75f},
                                                             {0.6f, 100, 0, TakedownFinish::pulled, 0.9f, 1.4f, 2.6f}}};

/// At the attacker's feet, with +Z toward the victim.
Pose takedown_frame(const TakedownStatus& move);

/// A wider lens comes nearer, so that it shows the two about as large.
std::array<CameraPose, 16> takedown_track(const TakedownStatus& move, float field_of_view);

struct AnimatedStrand {
    std::array<Pose, strand_joints> joints;
    float reach = 0;  ///< 0 to 1: how far it has flown toward the victim. At 0 there is no strand.
};

/// `side` is 1 for the left hand and -1 for the right.
AnimatedStrand takedown_strand(const TakedownStatus& move, float side);

}  // namespace spinneret
