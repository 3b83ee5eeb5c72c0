// The equations of one joint between two rigid bodies.
#pragma once

#include <array>
#include <optional>

#include "spinneret/physics.hpp"

namespace spinneret {

/// Three linear components in the world's axes, and three angular ones in a body's principal axes.
using Motion6 = std::array<double, 6>;

/// One way in which the second body can move against the first.
struct JointRow {
    Vec3 linear, angular;           ///< In the world. One of the two is zero.
    std::array<Motion6, 2> motion;  ///< Its row of the Jacobian, for each body.
    float position = 0;             ///< How far it has moved that way, in m or rad.
};

struct JointRows {
    std::array<JointRow, 6> fixed;  ///< The first `count` must not move, and must be at position 0.
    std::size_t count = 0;
    std::optional<JointRow> free;  ///< Along which a limit, a motor or a spring acts, if one does.
    float unit = 1;                ///< From the settings' units to the free row's.
};

/// `bodies` are centres of mass with principal axes, and `frames` the joint's frames on those.
JointRows rows_of(const PartJoint& joint, const std::array<Pose, 2>& bodies, const std::array<Pose, 2>& frames);
/// A stiff joint is a weld. This is its first frame, moved to the second in the ways that the joint allows.
Pose locked_frame(JointKind kind, const std::array<Pose, 2>& bodies, const std::array<Pose, 2>& frames);

}  // namespace spinneret
