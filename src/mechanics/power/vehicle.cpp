#include "mechanics/power/vehicle.hpp"

#include "structure/joints.hpp"

namespace spinneret {
namespace {

struct Wheel {
    PartId part;
    Vec3 rolling;  ///< The way that it rolls while its joint turns forward. Zero if the joint is no axle.
};

Wheel wheel_of(const Structure& structure, const PartJoint& joint) {
    const JointSettings& settings = joint.settings;
    const Vec3 axis = (structure.pose(joint.b) * joint.on_b).rotation * up;
    if (settings.kind != JointKind::hinge || settings.motor_force == 0 || settings.most < JointSettings::unlimited ||
        std::abs(axis.y) > 0.7f) {
        return {};
    }
    // It is the side whose centre of mass is nearer to the axle, or else the lighter.
    const auto unlikeness = [&, hub = structure.pose(joint.b) * joint.on_b.position](PartId part) {
        const BodyState body = structure.bodies.body(part);
        return std::pair(length(without(body.center - hub, axis)) > 0.05f, body.mass);
    };
    const bool second = unlikeness(joint.b) <= unlikeness(joint.a);
    return {second ? joint.b : joint.a, normalized(cross(second ? axis : -axis, up))};
}

Vec3 wheels_forward(const Structure& structure, PartId part) {
    Vec3 sum;
    for_joints(structure, part, [&](const JointRecord& record) {
        sum += wheel_of(structure, record.joint).rolling * record.joint.settings.motor_speed;
    });
    return length(sum) > 1 ? normalized(sum) : Vec3{};
}

}  // namespace

Vec3 forward_of(const Structure& structure, PartId part) {
    Vec3 thrust;
    for_parts_of(structure, part, [&](const PartRecord& member) {
        thrust += structure.pose(member.id).rotation * structure.type(member).thrust;
    });
    const Vec3 by_thrust = length(level(thrust)) > 0.1f * length(thrust) ? normalized(level(thrust)) : Vec3{};
    return structure.mount(part) == Mount::loose ? normalized(wheels_forward(structure, part), by_thrust) : Vec3{};
}

Course course_for(const Structure& structure, PartId part, Vec3 wish, const Tuning& tuning) {
    constexpr float full_lock = 30, reversing = 135;  // Degrees off the wish.
    constexpr float slowest = 0.25f;
    const Vec3 forward = forward_of(structure, part);
    if (length(wish) <= tuning.character.dead_zone || forward == Vec3{}) {
        return {};
    }
    const bool reverses = degrees_between(forward, wish) > reversing && wheels_forward(structure, part) != Vec3{};
    const Vec3 heading = reverses ? -forward : forward;
    const float lock =
        std::min(degrees_between(heading, wish) / full_lock, 1.0f) * (cross(heading, wish).y < 0 ? -1.0f : 1.0f);
    const float throttle = std::max(dot(heading, wish), slowest * length(wish));
    return {reverses ? -throttle : throttle, lock * tuning.weave.steer_speed * radians_per_degree, true,
            structure.bodies.body(part).center};
}

float motor_speed(const Structure& structure, const PartJoint& joint, const Course& course) {
    const Wheel wheel = course.steered ? wheel_of(structure, joint) : Wheel{};
    if (!wheel.part) {
        return joint.settings.motor_speed;
    }
    const Placed placed = structure.place(wheel.part);
    const Vec3 half = half_size(placed.bounds);
    const float radius = std::max({half.x, half.y, half.z, 0.05f});
    const float extra = course.yaw_rate * dot(cross(up, placed.middle() - course.pivot), wheel.rolling) / radius;
    return joint.settings.motor_speed * course.throttle + extra / radians_per_degree;
}

void help_turn(Structure& structure, PartId part, const Course& course) {
    constexpr float sharpest = 40;  // rad/s^2. More than the wheels' grip takes back under a heavy rider.
    const float most = course.steered ? sharpest * structure.dt : 0;
    const Vec3 change = up * std::clamp(course.yaw_rate - structure.bodies.body(part).spin.y, -most, most);
    if (change != Vec3{}) {
        structure.for_clusters(part, [&](PartId cluster) {
            const BodyState body = structure.bodies.body(cluster);
            structure.bodies.set_velocity(cluster, body.velocity + cross(change, body.center - course.pivot),
                                          body.spin + change);
        });
    }
}

}  // namespace spinneret
