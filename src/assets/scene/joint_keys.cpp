#include "assets/scene/joint_keys.hpp"

#include <algorithm>

#include "assets/limits.hpp"
#include "assets/scene/keys.hpp"

namespace spinneret {
namespace {

constexpr float most_force = 1e12f, most_speed = 1e5f;

/// Fails if the key is there, and the kind is none of these.
void only_for(const Field& field, JointKind kind, std::initializer_list<JointKind> kinds) {
    if (field && std::ranges::count(kinds, kind) == 0) {
        field.fail("a " + std::string(joint_names()[static_cast<std::size_t>(kind)]) + " has no " +
                   in_quotes(field.key()));
    }
}

/// Blender's panel makes lists, not objects, so the values may also be listed in the order of `keys`.
Field value_of(const Field& group, const Words& keys, std::size_t index) {
    if (!group.is(Value::Kind::list)) {
        group.allow_only(keys);
        return group[keys[index]];
    }
    if (group.size() < 2 || group.size() > keys.size()) {
        group.must_be("an object with " + in_quotes(keys[0]) + " and " + in_quotes(keys[1]));
    }
    return index < group.size() ? group.at(index).lenient() : group.at(0);
}

bool has_value(const Field& group, const Words& keys, std::size_t index) {
    return group.is(Value::Kind::list) ? index < group.size() : static_cast<bool>(group[keys[index]]);
}

float above_zero(const Field& field, float most) {
    if (!(field.number() > 0)) {
        field.must_be("above 0");
    }
    return field.within(0, most);
}

void read_limits(const Field& limits, JointSettings& settings) {
    const bool is_angle = settings.kind != JointKind::slider;
    const float most = is_angle ? 360 : file_limits::coordinate;
    if (settings.kind == JointKind::ball && !limits.is(Value::Kind::list)) {
        settings.most = limits.within(0, 180);
        return;
    }
    const Vec2 range = limits.numbers_or(Vec2{});
    if (range.x > range.y) {
        limits.must_be("the least and then the most");
    }
    if (std::max(-range.x, range.y) > most || (is_angle && range.y - range.x > 360)) {
        limits.must_be(is_angle ? "within a full turn" : "within 100 km");
    }
    settings.least = settings.kind == JointKind::ball ? settings.least : range.x;
    settings.most = settings.kind == JointKind::ball ? std::max(-range.x, range.y)
                    : is_angle                       ? std::min(range.y, range.x + 359.9f)
                                                     : range.y;
}

void read_motor(const Field& motor, JointSettings& settings) {
    static const Words keys{"speed", "force", "on"};
    settings.motor_speed = value_of(motor, keys, 0).within(-most_speed, most_speed);
    settings.motor_force = has_value(motor, keys, 1) ? value_of(motor, keys, 1).within(0, most_force) : 1000;
    settings.motor_on = has_value(motor, keys, 2) && value_of(motor, keys, 2).flag_or(false) ? 1 : 0;
}

void read_spring(const Field& spring, JointSettings& settings) {
    static const Words keys{"frequency", "damping", "rest"};
    settings.spring_frequency = value_of(spring, keys, 0).within(0, most_speed);
    settings.spring_damping = has_value(spring, keys, 1) ? value_of(spring, keys, 1).within(0, 1e6f) : 0.2f;
    settings.spring_rest = has_value(spring, keys, 2) ? value_of(spring, keys, 2).within(-1e7f, 1e7f) : 0;
}

}  // namespace

const Words& joint_names() {
    static const Words names{"weld", "hinge", "slider", "ball", "line"};
    return names;
}

const Words& joint_keys() {
    static const Words keys{"joint", "limits", "length", "motor", "spring", "strength", "collide"};
    return keys;
}

JointSettings read_joint_settings(const Field& keys) {
    using enum JointKind;
    JointSettings settings{keys["joint"] ? static_cast<JointKind>(keys["joint"].choice(joint_names(), "joint")) : weld};
    only_for(keys["limits"], settings.kind, {hinge, slider, ball});
    only_for(keys["motor"], settings.kind, {hinge, slider});
    only_for(keys["spring"], settings.kind, {hinge, slider});
    only_for(keys["length"], settings.kind, {line});
    keys["limits"] ? read_limits(keys["limits"], settings) : void();
    keys["motor"] ? read_motor(keys["motor"], settings) : void();
    keys["spring"] ? read_spring(keys["spring"], settings) : void();
    settings.most = keys["length"] ? keys["length"].within(0, file_limits::coordinate) : settings.most;
    settings.strength = keys["strength"] ? above_zero(keys["strength"], most_force) : 0;
    settings.collide = keys["collide"].flag_or(false) ? 1 : 0;
    return settings;
}

JointDef read_joint(const Field& keys, Vec3 first, Vec3 second, const Words& further) {
    Words allowed = joint_keys();
    allowed.insert(allowed.end(), {"parts", "at", "axis", "to"});
    allowed.insert(allowed.end(), further.begin(), further.end());
    keys.allow_only(allowed);
    JointDef joint{read_joint_settings(keys)};
    const JointKind kind = joint.settings.kind;
    only_for(keys["to"], kind, {JointKind::line});
    joint.at = read_point(keys["at"], kind == JointKind::line ? first : kind == JointKind::weld ? Vec3{} : second);
    joint.to = read_point(keys["to"], second);
    // A cone is about the way from the joint to what hangs on it, unless it says otherwise.
    const bool needs_axis = kind == JointKind::hinge || kind == JointKind::slider;
    joint.axis = normalized(read_point(keys["axis"], needs_axis ? Vec3{} : normalized(second - joint.at, joint.axis)));
    if (joint.axis == Vec3{}) {
        keys["axis"].must_be("a direction");
    }
    return joint;
}

std::vector<Vec3> read_over(const Field& over, JointKind kind) {
    only_for(over, kind, {JointKind::line});
    const bool single = over && over.size() > 0 && !over.at(0).is(Value::Kind::list);
    std::vector<Vec3> points;
    for (const Field& point : single ? std::vector{over} : over.items()) {
        points.push_back(read_point(point));
    }
    if (points.size() > LineDef::max_over) {
        over.must_be("at most " + std::to_string(LineDef::max_over) + " points");
    }
    return points;
}

}  // namespace spinneret
