// Joints between C and C++.
#pragma once

#include "capi/convert.hpp"
#include "spinneret/weaveable.hpp"

namespace spinneret::capi {

static_assert(static_cast<int>(JointKind::line) == SPN_JOINT_LINE);

inline constexpr const char* invalid_joint =
    "a part is joined to itself, or a joint has a zero axis, reversed limits or a negative setting";

inline SpnJointSettings to_c(const JointSettings& own) {
    const bool limited = own.least > -JointSettings::unlimited || own.most < JointSettings::unlimited;
    return {static_cast<uint32_t>(own.kind),
            limited,
            limited ? own.least : 0,
            limited ? own.most : 0,
            own.motor_speed,
            own.motor_force,
            own.spring_frequency,
            own.spring_damping,
            own.spring_rest,
            own.strength,
            own.motor_on,
            own.collide};
}

inline JointSettings from_c(const SpnJointSettings& given) {
    return {static_cast<JointKind>(given.kind),
            given.limited != 0 ? given.least : -JointSettings::unlimited,
            given.limited != 0 ? given.most : JointSettings::unlimited,
            given.motor_speed,
            given.motor_force,
            given.spring_frequency,
            given.spring_damping,
            given.spring_rest,
            given.strength,
            given.motor_on != 0,
            given.collide != 0};
}

inline SpnJointDef to_c(const JointDef& own) {
    return {to_c(own.settings), to_c(own.at), to_c(own.axis), to_c(own.to)};
}

inline JointDef joint_from(const SpnJointDef& given) {
    const bool needs_axis = given.settings.kind == SPN_JOINT_HINGE || given.settings.kind == SPN_JOINT_SLIDER;
    const Vec3 axis = checked(given.axis, "axis");
    return {from_c(given.settings), checked(given.at, "at"), needs_axis ? axis : or_default(axis, JointDef{}.axis),
            checked(given.to, "to")};
}

}  // namespace spinneret::capi
