#include "structure/structure.hpp"

namespace spinneret {

bool is_valid(const JointSettings& settings) {
    const auto is_amount = [](float value) { return value >= 0 && value <= 1e12f; };
    const bool is_size = settings.kind == JointKind::ball || settings.kind == JointKind::line;
    return settings.kind <= JointKind::line && settings.least <= settings.most && (!is_size || settings.most >= 0) &&
           settings.least < JointSettings::unlimited && settings.most > -JointSettings::unlimited &&
           is_amount(std::abs(settings.least)) && is_amount(std::abs(settings.most)) &&
           is_amount(std::abs(settings.motor_speed)) && is_amount(std::abs(settings.spring_rest)) &&
           is_amount(settings.motor_force) && is_amount(settings.spring_frequency) &&
           is_amount(settings.spring_damping) && is_amount(settings.strength);
}

Structure::Structure(const MechanicsDef& def)
    : Registry(def),
      joiner(def.links),
      links(def.limits.links),
      joints(has_joints() ? def.limits.joints : 0),
      lines(def.limits),
      ties(def.links, ties_per_web * def.limits.webs),
      hooks_(def.hooks) {}

WeaveableType Structure::add_type(const WeaveableDef& def) {
    TypeRecord type{.snap_move = def.snap_move,
                    .fixed = def.fixed,
                    .hooks = def.hooks,
                    .joints = {def.joints.begin(), def.joints.end()},
                    .thrust = def.thrust};
    if (!finite(def.thrust) || (!def.joints.empty() && def.joints.size() != def.snap_points.size()) ||
        !std::ranges::all_of(def.joints, [](const JointSettings& joint) { return spinneret::is_valid(joint); })) {
        return {};
    }
    for (SnapPoint point : def.snap_points) {
        if (!finite(point.position) || !finite(point.normal) || !finite(point.tangent)) {
            return {};
        }
        point.normal = normalized(point.normal, up);
        const Vec3 tangent = without(point.tangent, point.normal);
        point.tangent = length(tangent) > 1e-3f ? normalized(tangent) : perpendicular(point.normal);
        type.points.push_back(point);
        type.bounds = grown(type.bounds, point.position);
    }
    types.push_back(std::move(type));
    return {static_cast<std::uint32_t>(types.size())};
}

Status Structure::add_weaveable(PartId part, WeaveableType type) {
    const Status status = type && type.value <= types.size() ? add_part(part, PartKind::weaveable) : Status::unknown;
    if (status == Status::ok) {
        PartRecord& record = *find(part);
        record.type = type;
        record.anchored = types[type.value - 1].fixed;
    }
    return status;
}

bool Structure::allows(WeaveAction action, PlayerId player, PartId part, PartId other) const {
    bool answer = true;
    call_hooks(part, [&](const WeaveHooks& hooks) { answer = answer && hooks.allows(action, player, part, other); });
    return answer;
}

bool Structure::has_point(PartId part, std::uint32_t point) const {
    return kind(part) == PartKind::weaveable && point < type(*find(part)).points.size();
}

bool Structure::is_valid() const {
    const auto valid_part = [&](const PartRecord& part) {
        return part.kind == PartKind::weaveable
                   ? part.type && part.type.value <= types.size() && (joiner != nullptr || !part.next)
                   : !part.anchored;
    };
    // The indices of a link's snap points are only ever compared.
    const auto valid_link = [&](const LinkRecord& link) {
        const bool has_joint = link.joint > 0 && link.joint <= joints.size() && joints[link.joint - 1].joint.b;
        // A line's two knots may slip onto one part of a cluster.
        const bool is_line = has_joint && joints[link.joint - 1].line;
        return (is_line || (link.a != link.b && kind(weaveable_end(link.a, link.b)) == PartKind::weaveable)) &&
               (link.joint == 0 ? link.rigid : Flag(has_joint)) && (!link.rigid || leader(link.b) == leader(link.a));
    };
    const auto valid_joint = [&](const JointRecord& record) {
        if (const Line* line = lines.find(record.line); record.line) {
            return line != nullptr && line->joint == static_cast<std::uint32_t>(&record - joints.begin()) + 1;
        }
        return !record.joint.b || kind(weaveable_end(record.joint.a, record.joint.b)) == PartKind::weaveable;
    };
    const auto valid_line = [&](const Line& line) {
        return line.course <= Line::Course::wrapping && is_valid(line.actor) &&
               (line.joint == 0 ||
                (links.find_if([&](const LinkRecord& link) { return link.joint == line.joint; }) != nullptr &&
                 line.joint <= joints.size() && joints[line.joint - 1].line == line.id));
    };
    return Registry::is_valid() && std::ranges::all_of(parts, valid_part) && std::ranges::all_of(links, valid_link) &&
           std::ranges::all_of(joints, valid_joint) && std::ranges::all_of(lines, valid_line);
}

}  // namespace spinneret
