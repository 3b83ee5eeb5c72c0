#include "structure/lines.hpp"

#include "structure/clusters.hpp"
#include "structure/joints.hpp"

namespace spinneret {
namespace {

/// A knot that is deeper than this in its part is meant to be inside it, m.
constexpr float shallow = 0.1f;

Anchor anchor_of(const PartJoint& joint, std::size_t side) {
    return side == 0 ? Anchor{joint.a, joint.on_a.position} : Anchor{joint.b, joint.on_b.position};
}

Vec3 world_point(const Structure& structure, const Anchor& anchor) {
    return structure.pose(anchor.part) * anchor.local;
}

Router router_for(const Structure& structure, Line& line) {
    return {structure, line.route, structure.tuning_of(line.actor.part).line.resolution};
}

/// Puts an end of the route just outside its part, on the way to `next`.
void place_end(const Structure& structure, Route& route, std::size_t side, const Anchor& anchor, Vec3 next) {
    const Vec3 knot = world_point(structure, anchor);
    const FilterBy own([&](PartId id) { return id == anchor.part && stops_lines(structure, id); });
    const Ray inward = ray_between(next, knot + normalized(knot - next) * line_clearance);
    const Hit surface = structure.queries.cast_ray(inward, own);
    // Only a convex shape has an inside that a ray can start in.
    const Hit around = structure.queries.cast_ray({knot, -inward.direction, line_clearance}, own);
    route.buried[side] =
        surface && around && around.distance == 0 && distance(surface.point, knot) > shallow &&
        structure.queries.cast_ray({knot + surface.normal * line_clearance, surface.normal, line_clearance}, own);
    const bool near = surface && surface.distance > 0 && distance(surface.point, knot) <= shallow;
    const Vec3 at = near && !route.buried[side] ? surface.point + surface.normal * line_clearance : knot;
    route.end(side) = {anchor.part, inverse(structure.pose(anchor.part)) * at, {}, {}, at};
}

void start_route(const Structure& structure, Line& line, std::span<const Vec3> over) {
    const PartJoint& joint = structure.joints[line.joint - 1].joint;
    Route& route = line.route;
    route.count = static_cast<std::uint32_t>(over.size()) + 2;
    for (std::size_t i = 0; i < over.size(); ++i) {
        route.storage[i + 1] = {.at = over[i]};
    }
    const Anchor a = anchor_of(joint, 0), b = anchor_of(joint, 1);
    place_end(structure, route, 0, a, over.empty() ? world_point(structure, b) : over.front());
    place_end(structure, route, 1, b, over.empty() ? world_point(structure, a) : over.back());
}

/// Gives the joint the line's length, and for each of these sides the route's end.
void update_joint(Structure& structure, const Line& line, std::array<bool, 2> sides) {
    PartJoint joint = structure.joints[line.joint - 1].joint;
    joint.settings.most = line.length;
    if (sides[0]) {
        joint.a = line.route.end(0).part;
        joint.on_a.position = line.route.end(0).local;
    }
    if (sides[1]) {
        joint.b = line.route.end(1).part;
        joint.on_b.position = line.route.end(1).local;
    }
    change_joint(structure, line.joint - 1, joint);
}

void pay_out(Structure& structure, Line& line) {
    if (std::exchange(line.pays_out, false) && stretch_of(structure, line) > 0) {
        line.length += stretch_of(structure, line);
        update_joint(structure, line, {});
    }
}

bool can_be_end(const Structure& structure, PartId part) {
    const PartKind kind = structure.kind(part);
    return kind != PartKind::player && kind != PartKind::familiar && structure.queries.pose(part);
}

}  // namespace

Reason tie_refusal(const Structure& structure, bool is_new) {
    const Reason refusal = joint_refusal(structure, 1);
    const bool room = !structure.links.full() && (!is_new || structure.lines.has_shared_room());
    return refusal == Reason::none && !room ? Reason::over_capacity : refusal;
}

Result tie_line(Structure& structure, const LineDef& def) {
    if ((def.parts.a && !can_be_end(structure, def.parts.a)) || !can_be_end(structure, def.parts.b)) {
        return {Status::unknown};
    }
    const JointDef joint{{.kind = JointKind::line, .most = def.length, .strength = def.strength}, def.at, up, def.to};
    if (def.parts.a == def.parts.b || !is_valid(joint.settings) || !finite(def.at) || !finite(def.to) ||
        def.over.size() > LineDef::max_over ||
        !std::ranges::all_of(def.over, [](Vec3 point) { return finite(point); })) {
        return {Status::invalid};
    }
    if (const Reason refusal = tie_refusal(structure, true); refusal != Reason::none) {
        return refusal == Reason::no_joints ? Result{Status::refused, refusal} : Result{Status::full};
    }
    const LinkRecord link = add_joint(structure, {joint_between(structure, def.parts, joint)});
    Line& line = structure.lines[structure.lines.size() - 1];
    std::ranges::copy(def.over, line.over.begin());
    line.over_count = static_cast<std::uint32_t>(def.over.size());
    // Without a length, one that goes over something is as long as its way.
    const bool measured = def.length >= JointSettings::unlimited && !def.over.empty();
    line.length = measured ? JointSettings::unlimited : line.length;
    if (const Reason trouble = lay(structure, line); trouble != Reason::none && !def.over.empty()) {
        remove_joint(structure, link);
        return {Status::refused, trouble};
    }
    structure.links.push(link);
    find_contraptions(structure);
    if (measured) {
        line.length = 0;
        line.length = stretch_of(structure, line);
        update_joint(structure, line, {});
    }
    return {};
}

void tie_off(Structure& structure, Line& line, float strength) {
    const RouteNode &a = line.route.end(0), &b = line.route.end(1);
    line.length = line.route.length();
    const JointSettings settings{.kind = JointKind::line, .most = line.length, .strength = strength, .collide = 1};
    LinkRecord link =
        add_joint(structure, {.joint = {a.part, b.part, {a.local}, {b.local}, settings}, .line = line.id});
    link.undoable = true;
    link.maker = line.actor.part;
    structure.links.push(link);
    find_contraptions(structure);
    if (!structure.joiner->set_bends(line.joint - 1, {})) {
        lay(structure, line);
    }
    send_bends(structure, line);
}

RouteNode knot_at(const Structure& structure, const Hit& hit) {
    const Placed part = structure.place(hit.part);
    const Vec3 at = stops_lines(structure, hit.part) ? hit.point + hit.normal * line_clearance : part.middle();
    return {hit.part, inverse(part.pose) * at, {}, {}, at};
}

Reason lay(Structure& structure, Line& line) {
    line.course = Line::Course::wrapping;
    line.overstretched = {};
    start_route(structure, line, std::span(line.over).first(line.over_count));
    Router router = router_for(structure, line);
    const bool clear = router.is_clear();
    Reason trouble = structure.joiner->set_bends(line.joint - 1, {}) ? Reason::none : Reason::no_joints;
    if (trouble == Reason::none && (line.over_count > 0 || !clear)) {
        const bool laid = (clear || line.over_count == 0) && router.tighten() == Reason::none &&
                          router.slipped == std::array{false, false};
        trouble = !laid                                                         ? Reason::blocked
                  : stretch_of(structure, line) > shallow + 0.01f * line.length ? Reason::out_of_reach
                                                                                : Reason::none;
    }
    if (trouble != Reason::none) {
        line.course = Line::Course::straight;
        start_route(structure, line, {});
    }
    send_bends(structure, line);
    return trouble;
}

void pay_out_for(Structure& structure, PartId part) {
    const auto moves = [&](const RouteNode& node) { return structure.assembly(node.part) == structure.assembly(part); };
    for (Line& line : structure.lines) {
        line.pays_out = line.pays_out || (line.joint != 0 && std::ranges::any_of(line.route.nodes(), moves));
    }
}

Reason follow(Structure& structure, Line& line, float dt) {
    Route& route = line.route;
    if (line.course == Line::Course::unlaid) {
        lay(structure, line);
        return Reason::none;
    }
    if (line.course == Line::Course::straight) {
        start_route(structure, line, {});
        const bool free = router_for(structure, line).is_clear() && structure.joiner->set_bends(line.joint - 1, {});
        line.course = free ? Line::Course::wrapping : line.course;
        pay_out(structure, line);
        return Reason::none;
    }
    const auto place = [&](const RouteNode& end) { return world_point(structure, {end.part, end.local}); };
    const Vec3 first = line.joint != 0 ? place(route.end(0)) : structure.character(line.actor.part)->state.chest;
    const bool was_bent = route.count > 2;

    Router router = router_for(structure, line);
    const Reason trouble = router.follow({first, place(route.end(1))}, dt);
    if (router.slipped[0] || router.slipped[1]) {
        // The new knot must not jerk the line.
        line.length = std::max(line.length, route.length());
        line.joint != 0 ? update_joint(structure, line, router.slipped) : void();
    }
    pay_out(structure, line);
    if (line.joint != 0 && (was_bent || route.count > 2)) {
        send_bends(structure, line);
    }
    return trouble;
}

void send_bends(Structure& structure, const Line& line) {
    std::array<Anchor, Route::max_bends> bends;
    const std::span<const RouteNode> nodes = line.route.nodes().subspan(1, line.route.count - 2);
    std::ranges::transform(nodes, bends.begin(), [](const RouteNode& bend) {
        return Anchor{bend.part, bend.part ? bend.local : bend.at};
    });
    structure.joiner->set_bends(line.joint - 1, std::span(bends).first(nodes.size()));
}

float stretch_of(const Structure& structure, const Line& line) {
    const std::span<const RouteNode> nodes = line.route.nodes();
    if (line.joint == 0) {
        return line.route.length() - line.length;
    }
    // The joint is tied at the points that the host gave, which may be a little inside the route's ends.
    const PartJoint& joint = structure.joints[line.joint - 1].joint;
    const auto knot = [&](std::size_t side) {
        const RouteNode& end = line.route.end(side);
        const Vec3 inward = anchor_of(joint, side).local - end.local;
        return inward == Vec3{} ? end.at : end.at + structure.pose(end.part).rotation * inward;
    };
    Vec3 last = knot(0);
    float sum = 0;
    for (const RouteNode& bend : nodes.subspan(1, nodes.size() - 2)) {
        sum += distance(std::exchange(last, bend.at), bend.at);
    }
    return sum + distance(last, knot(1)) - line.length;
}

Vec3 pull_at(const Route& route, std::size_t index) {
    const auto toward = [&](std::size_t other) {
        return normalized(route.storage[other].at - route.storage[index].at);
    };
    return (index > 0 ? toward(index - 1) : Vec3{}) + (index + 1 < route.count ? toward(index + 1) : Vec3{});
}

void emit_line(Structure& structure, EventType type, const Line& line, ActorId by, Reason reason) {
    structure.emit(by.part ? by : line.actor,
                   {.type = type,
                    .reason = reason,
                    .part = structure.name_of(line.route.end(1).part),
                    .other = line.joint != 0 ? structure.name_of(line.route.end(0).part) : PartId{},
                    .pose = {line.route.end(type == EventType::line_fastened ? 0 : 1).at},
                    .value = line.id.value});
}

void end_line(Structure& structure, Line& line, ActorId by, Reason reason) {
    if (line.joint != 0) {
        unlink_joint(structure, line.joint - 1, reason, by);
    } else {
        emit_line(structure, EventType::line_released, line, by, reason);
        structure.lines.erase(&line);
    }
}

}  // namespace spinneret
