#include "physics/solver/joint_rows.hpp"

#include "base/geometry.hpp"

namespace spinneret {
namespace {

class RowMaker {
public:
    RowMaker(const std::array<Pose, 2>& bodies, const std::array<Pose, 2>& frames)
        : a(normalized(bodies[0].rotation * frames[0].rotation)),
          b(normalized(bodies[1].rotation * frames[1].rotation)),
          bodies_(bodies),
          arms_{bodies[0].rotation * frames[0].position, bodies[1].rotation * frames[1].position} {
        gap = bodies[1].position - bodies[0].position + (arms_[1] - arms_[0]);
    }

    /// For directions that are fixed in the first body, and so turn with it.
    void push_at_second() { arms_[0] += gap; }

    [[nodiscard]] JointRow shift(Vec3 way) const { return row(way, {}, dot(gap, way)); }
    [[nodiscard]] JointRow turn(Vec3 axis, float radians) const { return row({}, axis, radians); }

    Quat a, b;  ///< The two frames, in the world.
    Vec3 gap;

private:
    [[nodiscard]] JointRow row(Vec3 linear, Vec3 angular, float position) const {
        const auto motion = [&](std::size_t side, float sign) {
            const Vec3 push = linear * sign;
            const Vec3 twist = inverse(bodies_[side].rotation) * (cross(arms_[side], push) + angular * sign);
            return Motion6{push.x, push.y, push.z, twist.x, twist.y, twist.z};
        };
        return {linear, angular, {motion(0, -1), motion(1, 1)}, position};
    }

    const std::array<Pose, 2>& bodies_;
    std::array<Vec3, 2> arms_;
};

/// In degrees, within half a turn of the middle of its range.
float hinge_angle(const RowMaker& maker, const JointSettings& settings) {
    const bool limited = settings.most - settings.least < 360;
    const float middle = limited ? (settings.least + settings.most) / 2 : settings.spring_rest;
    const Vec3 seen = inverse(maker.a * rotation_about(up, middle)) * (maker.b * unit_axes[0]);
    return middle + degrees_between(unit_axes[0], level(seen)) * (seen.z > 0 ? -1.0f : 1.0f);
}

std::optional<JointRow> free_row(const RowMaker& maker, const JointSettings& settings) {
    const Vec3 axis = maker.a * up, other_axis = maker.b * up;
    const bool acts = settings.motor_force > 0 || settings.spring_frequency > 0 ||
                      settings.least > -JointSettings::unlimited || settings.most < JointSettings::unlimited;
    switch (acts ? settings.kind : JointKind::weld) {
        case JointKind::hinge: return maker.turn(axis, hinge_angle(maker, settings) * radians_per_degree);
        case JointKind::slider: return maker.shift(axis);
        case JointKind::line: return maker.shift(normalized(maker.gap, -up));
        case JointKind::ball:
            return maker.turn(normalized(cross(axis, other_axis), perpendicular(axis)),
                              degrees_between(axis, other_axis) * radians_per_degree);
        default: return std::nullopt;
    }
}

}  // namespace

Pose locked_frame(JointKind kind, const std::array<Pose, 2>& bodies, const std::array<Pose, 2>& frames) {
    const Pose apart{bodies[1].position - bodies[0].position, bodies[1].rotation};
    const Pose second = inverse(Pose{{}, bodies[0].rotation} * frames[0]) * apart * frames[1];
    switch (kind) {
        case JointKind::hinge:
            return frames[0] * Pose{{}, normalized(Quat{0, second.rotation.y, 0, second.rotation.w})};
        case JointKind::slider: return frames[0] * Pose{up * second.position.y};
        case JointKind::ball: return frames[0] * Pose{{}, second.rotation};
        default: return frames[0];
    }
}

JointRows rows_of(const PartJoint& joint, const std::array<Pose, 2>& bodies, const std::array<Pose, 2>& frames) {
    const bool stiff = joint.stiff != 0 && joint.settings.kind != JointKind::line;
    const JointKind kind = stiff ? JointKind::weld : joint.settings.kind;
    const bool turns = kind == JointKind::hinge || kind == JointKind::ball;
    RowMaker maker(bodies, frames);
    if (kind == JointKind::slider) {
        maker.push_at_second();
    }
    const Vec3 twist = kind == JointKind::hinge ? cross(maker.a * up, maker.b * up) : turn_between(maker.a, maker.b);

    JointRows rows{.unit = turns ? radians_per_degree : 1};
    for (const Vec3 own : kind != JointKind::line ? std::span<const Vec3>(unit_axes) : std::span<const Vec3>()) {
        const Vec3 way = maker.a * own;
        if (kind != JointKind::slider || own != up) {
            rows.fixed[rows.count++] = maker.shift(way);
        }
        if (!turns || (kind == JointKind::hinge && own != up)) {
            rows.fixed[rows.count++] = maker.turn(way, dot(twist, way));
        }
    }
    rows.free = stiff ? std::nullopt : free_row(maker, joint.settings);
    return rows;
}

}  // namespace spinneret
