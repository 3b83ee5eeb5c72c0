// A joint's settings as the keys of a link. Whatever includes this must link nlohmann-json.
#pragma once

#include "assets/json_output.hpp"
#include "assets/limits.hpp"
#include "assets/scene/joint_keys.hpp"

namespace spinneret {

inline void add_settings(const JointSettings& joint, Json& keys) {
    const bool limited = joint.most < JointSettings::unlimited || joint.least > -JointSettings::unlimited;
    if (joint.kind != JointKind::weld) {
        keys["joint"] = joint_names()[static_cast<std::size_t>(joint.kind)];
    }
    if (limited && joint.kind == JointKind::line) {
        keys["length"] = joint.most;
    } else if (limited && joint.kind == JointKind::ball) {
        keys["limits"] = std::min(joint.most, 180.0f);
    } else if (limited) {
        keys["limits"] = {std::max(joint.least, -file_limits::coordinate),
                          std::min(joint.most, file_limits::coordinate)};
    }
    if (joint.motor_force > 0) {
        keys["motor"] = {{"speed", joint.motor_speed}, {"force", joint.motor_force}, {"on", joint.motor_on != 0}};
    }
    if (joint.spring_frequency > 0) {
        keys["spring"] = {
            {"frequency", joint.spring_frequency}, {"damping", joint.spring_damping}, {"rest", joint.spring_rest}};
    }
    if (joint.strength > 0) {
        keys["strength"] = joint.strength;
    }
    if (joint.collide != 0) {
        keys["collide"] = true;
    }
}

}  // namespace spinneret
