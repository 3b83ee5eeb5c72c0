// Links from scenes, blueprints and glTF levels.
#include "assets/limits.hpp"
#include "assets/scene/builder.hpp"
#include "assets/scene/joint_keys.hpp"
#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret {
namespace {

bool can_be_linked(Role role) {
    return role == Role::weaveable || role == Role::terrain || role == Role::platform || role == Role::door;
}

Vec3 where_they_meet(const Entity& a, const Pose& a_pose, const Entity& b, const Pose& b_pose) {
    // In the frame of the weaveable, since terrain's bounds may be a whole level's.
    return a.role == Role::weaveable ? between_boxes(a.geometry->bounds, a_pose, b.geometry->bounds, b_pose)
                                     : between_boxes(b.geometry->bounds, b_pose, a.geometry->bounds, a_pose);
}

/// How easily a force along the joint, or a moment about it, moves the entity.
float inverse_inertia(const Entity& entity, const JointDef& joint) {
    if (entity.role != Role::weaveable || entity.fixed) {
        return 0;
    }
    const Box& bounds = entity.geometry->bounds;
    const Vec3 arm = without(entity.pose * center(bounds) - joint.at, joint.axis);
    float spread = dot(arm, arm);
    for (const Vec3 axis : unit_axes) {
        const Vec3 across = without(entity.pose.rotation * axis, joint.axis) * dot(half_size(bounds), axis);
        spread += dot(across, across) / 3;
    }
    return 1 / (entity.mass * (joint.settings.kind == JointKind::hinge ? spread : 1));
}

/// The file's joint as it stands. Its limits and its spring then count from there.
JointDef placed(const TaggedModel& level, const NodeJoint& joint) {
    const Pose a = level.pose(joint.node), b = level.pose(joint.connected);
    const JointKind kind = joint.settings.kind;
    JointDef def{joint.settings, kind == JointKind::line ? a.position : b.position, a.rotation * unit_axes[joint.axis],
                 b.position};
    const float start = kind == JointKind::slider ? dot(b.position - a.position, def.axis)
                        : kind == JointKind::hinge
                            ? dot(turn_between(a.rotation, b.rotation), def.axis) / radians_per_degree
                            : 0;
    def.settings.least -= start;
    def.settings.most -= start;
    def.settings.spring_rest -= def.settings.spring_frequency > 0 ? start : 0;
    // An end that the file leaves open stays open.
    def.settings.least = joint.settings.least > -JointSettings::unlimited ? def.settings.least : joint.settings.least;
    def.settings.most = joint.settings.most < JointSettings::unlimited ? def.settings.most : joint.settings.most;
    return def;
}

/// Gives the drives of one joint to another between the same two, if that has the same axis.
bool lend_drives(const SceneJoint& drives, SceneJoint& joint) {
    const bool swapped = joint.a == drives.b && joint.b == drives.a;
    const float sense = dot(joint.def.axis, drives.def.axis) * (swapped ? -1.0f : 1.0f);
    const JointSettings& from = drives.def.settings;
    JointSettings& to = joint.def.settings;
    if ((!swapped && (joint.a != drives.a || joint.b != drives.b)) || to.kind != from.kind || std::abs(sense) < 0.99f) {
        return false;
    }
    to.motor_speed = sense > 0 ? from.motor_speed : -from.motor_speed;
    to.motor_force = from.motor_force;
    to.motor_on = from.motor_on;
    return from.motor_force > 0;
}

bool can_be_joined(Role a, Role b) {
    return can_be_linked(a) && can_be_linked(b) && (a == Role::weaveable || b == Role::weaveable);
}

JointDef from_other_end(JointDef def) {
    def.axis = -def.axis;
    def.settings.kind == JointKind::line ? std::swap(def.at, def.to) : void();
    return def;
}

}  // namespace

void SceneBuilder::link(const Field& where, std::size_t a, std::size_t b, const JointDef& joint, bool is_placed) {
    const Entity &first = scene_.entities[a], &second = scene_.entities[b];
    for (const Entity* end : {&first, &second}) {
        if (!can_be_linked(end->role)) {
            where.fail("only weaveables, terrain, platforms and doors can be linked, and " + in_quotes(end->name) +
                       " is none of those");
        }
    }
    if (a == b) {
        where.fail(in_quotes(first.name) + " cannot be linked to itself");
    }
    if (first.role != Role::weaveable && second.role != Role::weaveable) {
        where.fail("neither " + in_quotes(first.name) + " nor " + in_quotes(second.name) + " is a weaveable");
    }
    const bool rigid = joint.settings.kind == JointKind::weld && first.role == second.role;
    if (rigid && linked_.emplace(std::min(a, b), std::max(a, b)).second) {
        scene_.links.emplace_back(a, b);
    }
    if (!rigid || joint.settings.strength > 0) {
        check_limit(where, ++joints_, file_limits::joints, "joints and links with a strength");
        is_placed ? void() : unplaced_.push_back(scene_.joints.size());
        scene_.joints.push_back({a, b, joint});
    }
}

void SceneBuilder::add_links(const Field& links) {
    for (const Field& item : links.items()) {
        const bool is_object = item.is(Value::Kind::object);
        const Field pair = is_object ? item["parts"] : item;
        if (pair.size() != 2) {
            pair.must_be("a pair of names");
        }
        const std::size_t a = names_.find(pair.at(0)), b = names_.find(pair.at(1));
        const JointDef joint =
            is_object ? read_joint(item, scene_.entities[a].pose.position, scene_.entities[b].pose.position, {"over"})
                      : JointDef{};
        link(item, a, b, joint, is_object && (item["at"] || joint.settings.kind != JointKind::weld));
        if (is_object && item["over"]) {
            const std::vector<Vec3> over = read_over(item["over"], joint.settings.kind);
            scene_.joints.back().over = over;
        }
    }
}

void SceneBuilder::add_blueprint_links(const Field& blueprint, Build& build) {
    const Field parts = blueprint["parts"];
    Blueprint& made = build.blueprint;
    for (const Field& item : blueprint["links"].items()) {
        const bool is_object = item.is(Value::Kind::object);
        const Field pair = is_object ? item["parts"] : item;
        if (pair.size() != 2 || pair.at(0).index_into(parts) == pair.at(1).index_into(parts)) {
            pair.must_be("the indices of two different parts");
        }
        const auto [a, b] = made.links.emplace_back(Blueprint::Joint{static_cast<std::uint32_t>(pair.at(0).whole()),
                                                                     static_cast<std::uint32_t>(pair.at(1).whole())});
        if (is_object) {
            check_limit(item, ++joints_, file_limits::joints, "joints and links with a strength");
            made.joints.resize(made.links.size());
            made.joints.back() = read_joint(item, made.parts[a].pose.position, made.parts[b].pose.position);
            if (!item["at"] && made.joints.back().settings.kind == JointKind::weld) {
                unplaced_in_builds_.emplace_back(scene_.builds.size(), made.links.size() - 1);
            }
        }
    }
    made.joints.resize(made.joints.empty() ? 0 : made.links.size());
}

/// That of the nearest body or role at or above the node. For scenery that is its first mesh, if it has one.
std::optional<std::size_t> SceneBuilder::entity_at(const TaggedModel& level, int node) const {
    const std::vector<Node>& nodes = level.model()->nodes;
    int body = level.owner(node);
    for (int above = node; body < 0 && above >= 0; above = nodes[above].parent) {
        body = nodes[above].body || nodes[above].collider ? above : body;
    }
    for (std::vector<int> below(body >= 0 ? 1 : 0, body); !below.empty();) {
        const int next = below.back();
        below.pop_back();
        if (const auto found = level_entities_.find(next);
            found != level_entities_.end() && (next == body || level.owner(next) < 0)) {
            return found->second;
        }
        below.insert(below.end(), nodes[next].children.rbegin(), nodes[next].children.rend());
    }
    return std::nullopt;
}

void SceneBuilder::add_level_joints(const TaggedModel& level) {
    std::vector<NodeJoint> joints = level.model()->joints;
    std::stable_partition(joints.begin(), joints.end(), [](const NodeJoint& joint) { return !joint.only_drives; });
    for (const NodeJoint& joint : joints) {
        const Field where = level.field(joint.node);
        std::optional<std::size_t> a = entity_at(level, joint.node), b = entity_at(level, joint.connected);
        JointDef def = placed(level, joint);
        if (!b) {
            std::swap(a, b);
            def = from_other_end(def);
        }
        const auto role_of = [&](std::optional<std::size_t> end) {
            return end ? scene_.entities[*end].role : Role::terrain;
        };
        if (!b || a == b || !can_be_joined(role_of(a), role_of(b)) || joints_ >= file_limits::joints) {
            warn(where, joints_ >= file_limits::joints
                            ? "its joint is skipped: there are too many"
                            : "its joint is skipped: it must join a weaveable to another, or to the scenery");
            continue;
        }
        SceneJoint made{a, *b, def, {}, true};
        bool spring_is_force = joint.spring_is_force;
        const bool is_overridden = apply_overrides(made, spring_is_force);
        if (joint.only_drives) {
            if (!is_overridden &&
                std::ranges::none_of(scene_.joints, [&](SceneJoint& other) { return lend_drives(made, other); })) {
                warn(where,
                     "its joint is skipped: it limits nothing, and is no motor for a hinge or a slider between the "
                     "same bodies");
            }
        } else if (made.def.settings.kind == JointKind::weld && role_of(a) == role_of(b)) {
            const std::size_t known = scene_.joints.size();
            link(where, *a, *b, made.def, true);
            std::ranges::fill(std::span(scene_.joints).subspan(known), made);
        } else {
            ++joints_;
            spring_is_force ? sprung_.push_back(scene_.joints.size()) : void();
            scene_.joints.push_back(made);
        }
    }
}

void SceneBuilder::finish_joints() {
    const std::vector<Entity>& entities = scene_.entities;
    for (const std::size_t index : unplaced_) {
        SceneJoint& joint = scene_.joints[index];
        const Entity &a = entities[joint.a.value_or(joint.b)], &b = entities[joint.b];
        joint.def.at = where_they_meet(a, a.pose, b, b.pose);
    }
    for (const auto& [index, link] : unplaced_in_builds_) {
        Build& build = scene_.builds[index];
        const auto [a, b] = build.blueprint.links[link];
        build.blueprint.joints[link].at = where_they_meet(entities[build.entities[a]], build.blueprint.parts[a].pose,
                                                          entities[build.entities[b]], build.blueprint.parts[b].pose);
    }
    for (const std::size_t index : sprung_) {
        SceneJoint& joint = scene_.joints[index];
        const float ease = std::sqrt(inverse_inertia(entities[joint.b], joint.def) +
                                     (joint.a ? inverse_inertia(entities[*joint.a], joint.def) : 0));
        joint.def.settings.spring_frequency = std::min(joint.def.settings.spring_frequency * ease, 1e5f);
        joint.def.settings.spring_damping = std::min(joint.def.settings.spring_damping * ease, 1e6f);
    }
}

}  // namespace spinneret
