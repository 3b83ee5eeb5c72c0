#include "structure/joints.hpp"

#include <tuple>

namespace spinneret {
namespace {

void tell_back_end(Structure& structure, std::size_t slot) {
    if (const JointRecord& record = structure.joints[slot]; !record.rigid) {
        PartJoint joint = record.joint;
        joint.settings.motor_speed = record.speed;
        joint.settings.motor_force = record.force;
        structure.joiner->set_joint(slot, joint);
    }
}

std::uint32_t index_of(const Structure& structure, PartId id) {
    return static_cast<std::uint32_t>(structure.find(id) - structure.parts.begin());
}

/// Union-find over the parts' records. The lowest of a set is its root.
std::uint32_t root_of(const Structure& structure, std::uint32_t at) {
    std::vector<std::uint32_t>& roots = structure.scratch.roots;
    while (roots[at] != at) {
        at = roots[at] = roots[roots[at]];
    }
    return at;
}

/// Gives each leader at a joint itself as its `contraption`, and the mount that it has by its own joints.
void mark_ends(Structure& structure, const JointRecord& record) {
    const PartJoint& joint = record.joint;
    const bool between_weaveables = structure.kind(joint.a) == structure.kind(joint.b);
    const Mount by_joint = record.frozen                            ? Mount::frozen
                           : joint.settings.kind == JointKind::weld ? Mount::welded
                                                                    : Mount::jointed;
    for (const PartId end : {joint.a, joint.b}) {
        if (structure.kind(end) == PartKind::weaveable) {
            PartRecord& leader = *structure.find(structure.leader(end));
            leader.contraption = leader.id;
            leader.mount = std::max({leader.mount, leader.anchored ? Mount::jointed : Mount::loose,
                                     between_weaveables ? Mount::loose : by_joint});
        }
    }
    if (between_weaveables) {
        const std::uint32_t a = root_of(structure, index_of(structure, structure.leader(joint.a)));
        const std::uint32_t b = root_of(structure, index_of(structure, structure.leader(joint.b)));
        structure.scratch.roots[std::max(a, b)] = std::min(a, b);
    }
}

/// A weld to the scenery fixes one cluster, and a freeze all.
Mount passed_on(Mount mount) { return mount == Mount::welded ? Mount::jointed : mount; }

/// Call it when the contraptions are known.
void find_tied(Structure& structure) {
    const auto root = [&](PartId id) { return root_of(structure, index_of(structure, structure.contraption(id))); };
    const auto for_ropes = [&](auto visit) {
        for (const JointRecord& record : structure.joints) {
            record.line ? visit(record.joint.a, record.joint.b) : void();
        }
    };
    const auto is_weaveable = [&](PartId id) { return structure.kind(id) == PartKind::weaveable; };
    for_ropes([&](PartId a, PartId b) {
        if (is_weaveable(a) && is_weaveable(b)) {
            const std::uint32_t first = root(a), second = root(b);
            structure.scratch.roots[std::max(first, second)] = std::min(first, second);
        }
    });
    for_ropes([&](PartId a, PartId b) {
        if (const PartId end = structure.weaveable_end(a, b); is_weaveable(end)) {
            structure.parts[root(end)].tied = structure.parts[root(end)].id;
        }
    });
    for (PartRecord& part : structure.parts) {
        part.tied = structure.parts[root(part.id)].tied;
    }
}

}  // namespace

Reason joint_refusal(const Structure& structure, std::size_t more) {
    if (more > 0 && !structure.has_joints()) {
        return Reason::no_joints;
    }
    const auto is_used = [](const JointRecord& record) { return static_cast<bool>(record.joint.b); };
    const std::size_t room = structure.joints.capacity();
    const bool fits = structure.joints.size() + more <= room ||
                      static_cast<std::size_t>(std::ranges::count_if(structure.joints, is_used)) + more <= room;
    return fits ? Reason::none : Reason::over_capacity;
}

PartJoint joint_between(const Structure& structure, Link parts, const JointDef& def) {
    JointSettings settings = def.settings;
    const JointKind kind = settings.kind;
    if (kind != JointKind::hinge && kind != JointKind::slider) {
        settings = {kind, kind == JointKind::line ? settings.least : -JointSettings::unlimited, settings.most};
        settings.strength = def.settings.strength;
    }
    if (kind == JointKind::hinge && settings.most - settings.least >= 360) {
        settings.least = -JointSettings::unlimited;
        settings.most = JointSettings::unlimited;
    }
    if (kind == JointKind::line && settings.most >= JointSettings::unlimited) {
        settings.most = std::max(distance(def.at, def.to), settings.least);
    }
    settings.collide = kind == JointKind::line || def.settings.collide != 0 ? 1 : 0;

    const Quat axes = rotation_from_axes(def.axis, unit_axes[0]);
    const auto on = [&](PartId part, Vec3 point) { return inverse(structure.pose(part)) * Pose{point, axes}; };
    return {parts.a, parts.b, on(parts.a, def.at), on(parts.b, kind == JointKind::line ? def.to : def.at), settings};
}

JointDef describe(const PartJoint& joint, const Pose& a, const Pose& b) {
    return {joint.settings, a * joint.on_a.position, (a * joint.on_a).rotation * up, b * joint.on_b.position};
}

LinkRecord add_joint(Structure& structure, const JointRecord& record) {
    const PartJoint& joint = record.joint;
    JointRecord* place = structure.joints.find_if([](const JointRecord& other) { return !other.joint.b; });
    place = place != nullptr ? place : structure.joints.push({});
    const bool rigid = joint.settings.kind == JointKind::weld && structure.kind(joint.a) == structure.kind(joint.b);
    *place = {joint, rigid, record.running && joint.settings.motor_force > 0, record.frozen};
    const auto slot = static_cast<std::uint32_t>(place - structure.joints.begin());
    if (is_rope(joint.settings)) {
        Line& line = record.line ? *structure.lines.find(record.line) : structure.lines.add({});
        line.joint = slot + 1;
        line.length = joint.settings.most;
        for (const auto& [side, part, local] :
             {std::tuple(0, joint.a, joint.on_a.position), {1, joint.b, joint.on_b.position}}) {
            line.route.end(side) = {part, local, {}, {}, structure.pose(part) * local};
        }
        place->line = line.id;
    }
    tell_back_end(structure, slot);
    return {.a = joint.a, .b = joint.b, .joint = slot + 1, .rigid = rigid};
}

void remove_joint(Structure& structure, const LinkRecord& link) {
    if (link.joint == 0) {
        return;
    }
    Table<JointRecord>& joints = structure.joints;
    if (!link.rigid) {
        structure.joiner->clear_joint(link.joint - 1);
    }
    if (Line* line = structure.lines.find(joints[link.joint - 1].line)) {
        structure.lines.erase(line);
    }
    joints[link.joint - 1] = {};
    while (!joints.empty() && !joints[joints.size() - 1].joint.b) {
        joints.resize(joints.size() - 1);
    }
}

void change_joint(Structure& structure, std::size_t slot, const PartJoint& joint) {
    LinkRecord& link = *structure.links.find_if([&](const LinkRecord& other) { return other.joint == slot + 1; });
    if (std::minmax(link.a, link.b) != std::minmax(joint.a, joint.b)) {
        link = {joint.a, joint.b, no_point, no_point, link.undoable, link.maker, link.joint, link.rigid};
    }
    structure.joints[slot].joint = joint;
    tell_back_end(structure, slot);
}

void drive_joint(Structure& structure, std::size_t slot, float speed, float force, bool stiff) {
    JointRecord& record = structure.joints[slot];
    if (record.speed != speed || record.force != force || (record.joint.stiff != 0) != stiff) {
        record.speed = speed;
        record.force = force;
        record.joint.stiff = stiff ? 1 : 0;
        tell_back_end(structure, slot);
    }
}

void shift_joints(Structure& structure, Vec3 move) {
    for (std::size_t slot = 0; slot < structure.joints.size(); ++slot) {
        if (PartJoint& joint = structure.joints[slot].joint; joint.b && !joint.a) {
            joint.on_a.position += move;
            tell_back_end(structure, slot);
        }
    }
}

void find_contraptions(Structure& structure) {
    Table<PartRecord>& parts = structure.parts;
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        parts[i].contraption = parts[i].next_cluster = parts[i].tied = {};
        parts[i].mount = Mount::loose;
        structure.scratch.roots[i] = i;
    }
    if (structure.joints.empty()) {
        return;
    }
    for (const JointRecord& record : structure.joints) {
        if (record.joint.b && !record.rigid && !record.line) {
            mark_ends(structure, record);
        }
    }
    // From the last, so that each list is in order of id.
    for (auto i = static_cast<std::uint32_t>(parts.size()); i-- > 0;) {
        if (PartRecord& root = parts[root_of(structure, i)]; &root != &parts[i]) {
            parts[i].contraption = root.id;
            parts[i].next_cluster = std::exchange(root.next_cluster, parts[i].id);
            root.mount = std::max(root.mount, passed_on(parts[i].mount));
        }
    }
    for (PartRecord& part : parts) {
        if (const PartRecord& leader = *structure.find(part.leader); leader.contraption) {
            part.contraption = leader.contraption;
            part.mount = std::max(leader.mount, passed_on(structure.find(leader.contraption)->mount));
        }
    }
    if (!structure.lines.empty()) {
        find_tied(structure);
    }
}

}  // namespace spinneret
