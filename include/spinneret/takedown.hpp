// Adapts a paired move that was animated for level ground. These are plain functions of poses and time.
#pragma once

#include <span>

#include "spinneret/physics.hpp"

namespace spinneret {

/// What is done to the victim at the release. It is webbed in each case.
enum class TakedownFinish : std::uint32_t {
    thrown,   ///< Away from the attacker.
    hoisted,  ///< Left hanging from what is overhead, or else from the attacker's ledge. It needs one of the two.
    pulled,   ///< Toward the attacker, and past them.
};

/// One of a game's paired moves. Of those that suit a situation, the one that needs most room is played, and then the
/// one with the narrowest range of heights. If none suits, it is the nearest.
struct TakedownMove {
    float least_rise = -100, most_rise = 100;  ///< How far above the attacker the victim stands, m.
    float room = 0;                            ///< How much must be free on each side of the pair, m.
    TakedownFinish finish = TakedownFinish::thrown;
    float sync_time = 0, release_time = 0, duration = 0;  ///< s, in this order; all 0 for the tuning's.
};

/// Bends an animated chain of joints so that its ends meet the real hand and the real victim.
struct StrandJob {
    std::span<const Pose> animated;  ///< In the world, from the hand outward.
    Pose root;                       ///< Where the first joint must be.
    Pose end;                        ///< Where the last joint must be, at full weight.
    float end_weight = 1;            ///< 0 to 1. At 0 the strand just follows its root, as while it is still flying.
    std::span<Pose> out;             ///< As long as `animated`, and may be the same memory.

    /// False, with nothing written, if the spans differ in length or hold fewer than two joints.
    [[nodiscard]] bool run() const;
};

struct CameraPose {
    Vec3 position;
    Vec3 target;
};

/// What the camera needs to know of one takedown. It stays the same throughout the move. On moving ground, carry
/// the camera that comes of it along by as much as `TakedownStatus::attacker_feet` has moved.
struct TakedownShot {
    /// The move's animated camera in the world, sampled evenly from its start to its end.
    std::span<const CameraPose> track;
    CameraPose play;  ///< The ordinary camera, which the move starts from and returns to.
    Vec3 attacker_feet, victim_feet;
    float sync_time = 0.9f, release_time = 1.6f, duration = 2.8f;  ///< s.
    float field_of_view = 35;                                      ///< Vertical, degrees.
    float radius = 0.2f;                                           ///< The room that the camera needs, m.
    /// With these, the head and chest of both are in the picture at sync, even if feet then show, m.
    float attacker_height = 0, victim_height = 0;
};

/// How a shot is fitted to its surroundings. Working this out once is what keeps the camera smooth.
struct TakedownCameraPlan {
    Quat swing;              ///< Turns the track about its target, to where there is room.
    float max_distance = 0;  ///< The camera is clear this far from its target, all through the move, m.
    Vec3 way_in, way_out;    ///< Open points that it passes between the ordinary camera and the track.
    bool cut = false;        ///< Set it to cut to the track and back. The plan never does.
    /// Above 0 if there is no open way, as under a roof: the camera then comes along its own line of sight, this near,
    /// m.
    float min_distance = 0;
};

/// The filter should leave out the two characters.
TakedownCameraPlan plan_takedown_camera(const TakedownShot& shot, const Queries& queries, const Filter& filter);

/// The corrected camera at `time`, in seconds from the start of the move.
CameraPose takedown_camera(const TakedownShot& shot, const TakedownCameraPlan& plan, float time);

}  // namespace spinneret
