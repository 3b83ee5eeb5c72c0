// Steers any contraption that has driven wheels or thrust, from its joints alone.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

/// How a vehicle is to move in this tick.
struct Course {
    float throttle = 1;  ///< The share of its motors' speed and its thrust. Negative in reverse.
    float yaw_rate = 0;  ///< rad/s.
    bool steered = false;
    Vec3 pivot;
};

/// The level direction in which its wheels and thrust drive it; zero if it is no vehicle.
Vec3 forward_of(const Structure& structure, PartId part);

/// `wish` is level and at most 1 long. With none, it goes straight on.
Course course_for(const Structure& structure, PartId part, Vec3 wish, const Tuning& tuning);

/// The speed of a motor on that course: the outer wheels turn faster.
float motor_speed(const Structure& structure, const PartJoint& joint, const Course& course);

/// Turns it toward the course's rate. Fixed wheels would otherwise have to skid, and thrust cannot turn it at all.
void help_turn(Structure& structure, PartId part, const Course& course);

}  // namespace spinneret
