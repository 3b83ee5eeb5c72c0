// The state of one hold.
#pragma once

#include "base/timer.hpp"
#include "control/lead.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/// How high a held cluster's lowest point should be, or the held part's middle if it is mounted.
struct Elevation {
    float height = 0;
    float clearance = 0;  ///< Above the ground, when there last was ground beneath it.
    Flag over_ground;
    float holder_level = 0;  ///< Where the holder last stood.
    float above_holder = 0;  ///< It stays at least this far above that.
};

/// Steps of a hold's goal that wait for the next tick. Each is negative for the opposite way.
struct Steps {
    std::int32_t raise = 0, turn_left = 0, tilt_back = 0, further = 0;
};

struct Hold {
    ActorId actor;
    PartId part;
    std::uint32_t size = 0;      ///< Of the cluster that `elevation` was worked out for.
    Mount mount = Mount::loose;  ///< The same.
    Vec3 goal;                   ///< For the held part's centre.
    Quat rotation;               ///< For the held part.
    Flag squared;                ///< `rotation` is on the grid of turn steps.
    Flag commanded;              ///< It heads for `command`, and not where its actor aims.
    Pose command;                ///< Of the held part.
    Leash leash;
    Steps steps;
    Elevation elevation;
    Vec3 obstruction;  ///< The normal of what stopped it in the last tick, or zero.
    Timer unseen;
    Pairing pairing;  ///< The ghost, and then the snap.
    Reason no_pairing = Reason::no_snap;
    Flag snapping;
    Timer snap_time;
    Pose snap_start;  ///< Of the moving part, in the staying part's frame.

    [[nodiscard]] bool active() const { return static_cast<bool>(part); }
};

#pragma GCC diagnostic pop

/// What Weave does to other mechanics.
class WeaveEffects {
public:
    virtual ~WeaveEffects() = default;
    /// A snap is about to move the part's cluster, so nothing may tie it down.
    virtual void free_for_snap(PartId part, PartId partner, ActorId by) = 0;
};

}  // namespace spinneret
