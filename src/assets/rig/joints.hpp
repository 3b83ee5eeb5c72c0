// How far each joint of a ragdoll may turn.
#pragma once

#include "assets/rig/skeleton.hpp"

namespace spinneret::rigging {

/// Gives the limb a person's range, whatever pose it rests in. Its `twist_axis` and its parent's must be set.
void set_range(LimbDef& limb, const LimbDef& parent, const Slot& slot);

/// Gives a limb of unknown kind the same range in every direction. Its `twist_axis` must be set.
void set_plain_range(LimbDef& limb);

/// How a joint is turned from the middle of its range, as shares of what is allowed.
struct Strain {
    float bend = 0, side = 0, twist = 0;

    /// The swing is limited by an ellipse.
    [[nodiscard]] bool within(float share) const {
        return bend * bend + side * side <= share * share && std::abs(twist) <= share;
    }
};

/// `turn` takes the limb from rest to its pose while its parent stays at rest.
Strain strain_of(const LimbDef& limb, Quat turn);

/// Widens the ranges to hold the rest pose and the idle and walk clips, so that a ragdoll starts without a jerk.
void admit_poses(Rig& rig);

}  // namespace spinneret::rigging
