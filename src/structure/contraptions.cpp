#include "structure/contraptions.hpp"

#include "structure/clusters.hpp"
#include "structure/joints.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

/// A step takes time and memory by the square of this.
constexpr std::size_t most_joints = 512;

Status check_ends(const Structure& structure, Link parts) {
    const auto can_be_end = [&](PartId id) {
        return structure.kind(id) <= PartKind::weaveable && structure.queries.pose(id).has_value();
    };
    if ((parts.a && !can_be_end(parts.a)) || !can_be_end(parts.b) ||
        structure.kind(structure.weaveable_end(parts.a, parts.b)) != PartKind::weaveable) {
        return Status::unknown;
    }
    return parts.a == parts.b || structure.joiner == nullptr ? Status::invalid : Status::ok;
}

std::size_t joints_with_one_more(const Structure& structure, Link parts) {
    std::size_t count = 1;
    const auto add = [&](const JointRecord& record) { count += record.rigid ? 0 : 1; };
    for_joints(structure, parts.a, add);
    if (structure.contraption(parts.b) != structure.contraption(parts.a)) {
        for_joints(structure, parts.b, add);
    }
    return count;
}

/// How far the two frames are from any pose that the joint allows.
struct Misfit {
    Vec3 gap;  ///< From the first to the second.
    float degrees = 0;

    [[nodiscard]] bool exceeds(float metres, float angle) const { return length(gap) > metres || degrees > angle; }
};

Misfit misfit_of(const PartJoint& joint, const Pose& first, const Pose& second) {
    const Pose a = first * joint.on_a, b = second * joint.on_b;
    const JointSettings& settings = joint.settings;
    const Vec3 gap = b.position - a.position, axis = a.rotation * up;
    switch (settings.kind) {
        case JointKind::hinge: return {gap, degrees_between(axis, b.rotation * up)};
        case JointKind::ball: return {gap};
        case JointKind::line: return {gap - capped(gap, settings.most)};
        case JointKind::slider:
            return {gap - axis * std::clamp(dot(gap, axis), settings.least, settings.most),
                    degrees_between(a.rotation, b.rotation)};
        default: return {gap, degrees_between(a.rotation, b.rotation)};
    }
}

/// Moves one end of the joint to the other. False if that end cannot move.
bool close_joint(Structure& structure, const PartJoint& joint, bool moves_second) {
    constexpr float metres = 0.05f, degrees = 5;
    const Pose a = structure.pose(joint.a), b = structure.pose(joint.b);
    const Misfit misfit = misfit_of(joint, a, b);
    const PartId moving = moves_second ? joint.b : joint.a;
    if (!misfit.exceeds(metres, degrees)) {
        return true;
    }
    if (structure.kind(moving) != PartKind::weaveable || !structure.dynamic(moving)) {
        return false;
    }
    // A cart must not take on the angle that its wheel has rolled to, so it only turns if it has to.
    const Pose shifted =
        moves_second ? Pose{b.position - misfit.gap, b.rotation} : Pose{a.position + misfit.gap, a.rotation};
    const Pose at_rest = moves_second ? a * joint.on_a * inverse(joint.on_b) : b * joint.on_b * inverse(joint.on_a);
    structure.bodies.set_pose(moving, misfit.degrees > degrees ? at_rest : shifted);
    structure.bodies.set_velocity(moving, structure.bodies.body(moves_second ? joint.a : joint.b).velocity, {});
    return true;
}

bool fits_home(const Structure& structure, const LinkRecord& link) {
    constexpr float metres = 0.005f, degrees = 0.5f;
    const PartRecord *a = structure.find(link.a), *b = structure.find(link.b);
    if (link.rigid) {
        return !misfit_of({{}, {}, inverse(a->local), inverse(b->local)}, a->home, b->home).exceeds(metres, degrees);
    }
    const JointRecord& record = structure.joints[link.joint - 1];
    // The scenery has no home: a platform may be anywhere by now. A line is judged when it has been laid again.
    return structure.kind(link.a) != structure.kind(link.b) || record.line
               ? !record.frozen
               : !misfit_of(record.joint, a->home, b->home).exceeds(metres, degrees);
}

}  // namespace

bool is_valid(const JointDef& def) {
    return is_valid(def.settings) && finite(def.at) && finite(def.to) && finite(def.axis) &&
           normalized(def.axis) != Vec3{};
}

float gap_at(const Structure& structure, const PartJoint& joint) {
    return length(misfit_of(joint, structure.pose(joint.a), structure.pose(joint.b)).gap);
}

Result join_as_they_stand(Structure& structure, Link parts, const JointDef& def) {
    if (const Status status = check_ends(structure, parts); status != Status::ok || !is_valid(def)) {
        return {status != Status::ok ? status : Status::invalid};
    }
    if (is_rope(def.settings)) {
        return tie_line(structure, {parts, def.at, def.to, def.settings.most, def.settings.strength});
    }
    const bool rigid = def.settings.kind == JointKind::weld && structure.kind(parts.a) == structure.kind(parts.b);
    if (rigid && is_plain(def.settings)) {
        return {link_as_they_stand(structure, {&parts, 1})};
    }
    if (!structure.has_joints() || (!rigid && joints_with_one_more(structure, parts) > most_joints)) {
        return {Status::refused, structure.has_joints() ? Reason::too_many_parts : Reason::no_joints};
    }
    if (joint_refusal(structure, 1) != Reason::none || structure.links.full()) {
        return {Status::full};
    }
    if (rigid && structure.leader(parts.a) != structure.leader(parts.b)) {
        if (const Status status = link_as_they_stand(structure, {&parts, 1}); status != Status::ok) {
            return {status};
        }
    }
    LinkRecord& link = add_standing_link(structure, parts.a, parts.b,
                                         inverse(structure.pose(parts.a)) * structure.pose(parts.b), rigid);
    remove_joint(structure, link);
    link.joint = add_joint(structure, {joint_between(structure, parts, def), false, def.settings.motor_on != 0}).joint;
    rigid ? void() : find_contraptions(structure);
    return {};
}

void freeze(Structure& structure, PartId part, PartId ground) {
    const JointDef weld{{.collide = 1}, structure.bodies.body(part).center};
    structure.links.push(
        add_joint(structure, {.joint = joint_between(structure, {ground, part}, weld), .frozen = true}));
    find_contraptions(structure);
}

void thaw(Structure& structure, PartId part) {
    for (std::size_t slot = 0; structure.mount(part) == Mount::frozen && slot < structure.joints.size(); ++slot) {
        const JointRecord& record = structure.joints[slot];
        if (record.frozen && structure.contraption(record.joint.b) == structure.contraption(part)) {
            unlink_joint(structure, slot, Reason::none);
        }
    }
}

namespace {

void bring_lines_along(Structure& structure, const Table<PartId>& placed) {
    const auto has_moved = [&](PartId end) { return end && std::ranges::count(placed, structure.leader(end)) > 0; };
    for (std::size_t i = structure.lines.size(); i-- > 0;) {
        Line& line = structure.lines[i];
        const bool first = has_moved(line.route.end(0).part), second = has_moved(line.route.end(1).part);
        if (line.joint != 0 && first != second) {
            end_line(structure, line, {}, Reason::teleported);
        } else if (line.joint != 0 && std::ranges::all_of(line.route.nodes(), has_moved, &RouteNode::part)) {
            for (RouteNode& node : line.route.nodes()) {
                node.at = structure.pose(node.part) * node.local;
            }
        } else if (line.joint != 0 && first) {
            line.course = Line::Course::unlaid;
        }
    }
}

}  // namespace

void bring_along(Structure& structure, PartId part, bool keep_lines) {
    Table<PartId>& placed = structure.scratch.clusters;
    placed.clear();
    placed.push(structure.leader(part));
    for (std::size_t next = 0; next < placed.size(); ++next) {
        for (std::size_t slot = 0; slot < structure.joints.size(); ++slot) {
            const PartJoint joint = structure.joints[slot].joint;
            const bool from_first = structure.leader(joint.a) == placed[next];
            const PartId other = structure.leader(from_first ? joint.b : joint.a);
            if (!joint.b || structure.joints[slot].line || (!from_first && structure.leader(joint.b) != placed[next]) ||
                std::ranges::count(placed, other) > 0) {
                continue;
            }
            if (!close_joint(structure, joint, from_first)) {
                unlink_joint(structure, slot, Reason::teleported);
            } else if (structure.kind(other) == PartKind::weaveable) {
                placed.push(other);
            }
        }
    }
    if (!keep_lines) {
        bring_lines_along(structure, placed);
    }
}

void move_apart(Structure& structure, Link parts) {
    constexpr float wedged = 0.08f, resting = 0.03f, step = 0.1f;
    constexpr int most_steps = 20;
    if (!structure.queries.pose(parts.a) || !structure.queries.pose(parts.b) ||
        structure.assembly(parts.a) == structure.assembly(parts.b)) {
        return;
    }
    const float mass_a = structure.loose_mass(parts.a), mass_b = structure.loose_mass(parts.b);
    const bool moves_a = mass_a > 0 && (mass_b == 0 || mass_a < mass_b);
    const PartId part = moves_a ? parts.a : parts.b, other = structure.leader(moves_a ? parts.b : parts.a);
    const Pose pose = structure.pose(part);
    const auto partner = structure.only([&](PartId id) { return structure.leader(id) == other; });
    if (structure.loose_mass(part) == 0 || structure.overlap(part, pose, partner) <= wedged) {
        return;
    }
    const auto walls = structure.only([&](PartId id) { return id != other && !structure.dynamic(id); });
    for (int i = 0; i < most_steps * 5; ++i) {
        const Vec3 way = std::array{up, unit_axes[0], -unit_axes[0], unit_axes[2], -unit_axes[2]}[i % 5];
        const int steps = 1 + i / 5;
        const Ray ray{structure.place(part).middle(), way, step * static_cast<float>(steps)};
        const Pose shift{way * ray.length};
        if (structure.overlap(part, shift * pose, structure.anything()) <= resting &&
            !structure.queries.cast_ray(ray, walls)) {
            structure.for_assembly(part, [&](PartId id) { structure.bodies.set_pose(id, shift * structure.pose(id)); });
            return;
        }
    }
}

void keep_links_of_home(Structure& structure, std::span<const PartId> parts, Reason reason) {
    const auto must_go = [&](const LinkRecord& link) {
        return std::ranges::binary_search(parts, structure.weaveable_end(link.a, link.b)) &&
               !fits_home(structure, link);
    };
    while (const LinkRecord* link = structure.links.find_if(must_go)) {
        unlink(structure, *link, {}, reason);
    }
}

}  // namespace spinneret
