#include "structure/clusters.hpp"
#include "structure/contraptions.hpp"
#include "structure/joints.hpp"
#include "structure/lines.hpp"

namespace spinneret {
namespace {

/// Snap points nearer than this, on parts that are linked as they stand, are taken up by that link.
constexpr float coincident = 0.02f;
constexpr std::uint32_t no_member = ~0U;

Pose frame_of(const Structure& structure, const PartRecord& part) {
    const Pose frame = structure.pose(part.id) * inverse(part.local);
    return {frame.position, normalized(frame.rotation)};
}

/// Adds a cluster's parts to `scratch.members`, and gives each its own body. `move` takes them to another frame.
void take_apart(Structure& structure, PartId any, const std::optional<Pose>& move = {}) {
    const std::size_t before = structure.scratch.members.size();
    structure.for_members(any, [&](const PartRecord& part) {
        const Pose moved = move.value_or(Pose{}) * part.local;
        structure.scratch.members.push({part.id, move ? Pose{moved.position, normalized(moved.rotation)} : part.local});
    });
    if (structure.scratch.members.size() > before + 1) {
        structure.joiner->split(any);
    }
    for (std::size_t i = before; i < structure.scratch.members.size(); ++i) {
        PartRecord& part = *structure.find(structure.scratch.members[i].part);
        part.leader = {};
        part.next = {};
    }
}

void make_single(Structure& structure, PartRecord& part) {
    part.leader = part.id;
    part.next = {};
    part.local = {};
    part.anchored = structure.type(part).fixed;
}

template <class Test>
void erase_links(Structure& structure, Test test) {
    structure.links.erase_if([&](const LinkRecord& link) {
        const bool goes = test(link);
        goes ? remove_joint(structure, link) : void();
        return goes;
    });
}

/// Makes one connected component a rigid body. If the back end has no room for it, its links are removed.
bool join(Structure& structure, std::span<const Member> members, const Pose& frame) {
    const bool anchored = std::ranges::any_of(members, [&](const Member& m) {
        return structure.type(*structure.find(m.part)).fixed || structure.is_carrier(m.part);
    });
    if (members.size() == 1 || !structure.joiner->join(members, frame, anchored)) {
        for (const Member& member : members) {
            make_single(structure, *structure.find(member.part));
        }
        if (members.size() > 1) {
            erase_links(structure, [&](const LinkRecord& link) {
                return link.rigid && std::ranges::find(members, link.a, &Member::part) != members.end();
            });
        }
        return members.size() == 1;
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        PartRecord& part = *structure.find(members[i].part);
        part.leader = members[0].part;
        part.next = i + 1 < members.size() ? members[i + 1].part : PartId{};
        part.local = members[i].local;
        part.anchored = anchored;
    }
    return true;
}

/// Union-find: the index of the record that stands for this part's connected component.
std::uint32_t root_of(Structure& structure, PartId id) {
    std::vector<std::uint32_t>& roots = structure.scratch.roots;
    auto at = static_cast<std::uint32_t>(structure.find(id) - structure.parts.begin());
    while (roots[at] != at) {
        at = roots[at] = roots[roots[at]];
    }
    return at;
}

/// Chains the members of each in their order: `scratch.followers` has the index of the next.
void find_components(Structure& structure) {
    for (const Member& member : structure.scratch.members) {
        const auto index = static_cast<std::uint32_t>(structure.find(member.part) - structure.parts.begin());
        structure.scratch.roots[index] = index;
        structure.scratch.heads[index] = no_member;
    }
    for (const LinkRecord& link : structure.links) {
        if (link.rigid && !structure.leader(link.a)) {
            const std::uint32_t root = root_of(structure, link.a);
            structure.scratch.roots[root_of(structure, link.b)] = root;
        }
    }
    for (auto i = static_cast<std::uint32_t>(structure.scratch.members.size()); i-- > 0;) {
        structure.scratch.followers[i] =
            std::exchange(structure.scratch.heads[root_of(structure, structure.scratch.members[i].part)], i);
    }
}

/// Makes a cluster of each connected component of the parts that were taken apart. Without a frame, each is
/// measured from where its parts stand.
bool put_together(Structure& structure, const std::optional<Pose>& frame) {
    Scratch& scratch = structure.scratch;
    find_components(structure);
    bool whole = true;
    for (std::uint32_t first = 0; first < scratch.members.size(); ++first) {
        if (structure.leader(scratch.members[first].part)) {
            continue;
        }
        const Pose origin = frame ? *frame : structure.pose(scratch.members[first].part);
        scratch.component.clear();
        for (std::uint32_t i = first; i != no_member; i = scratch.followers[i]) {
            const Member& member = scratch.members[i];
            scratch.component.push({member.part, frame ? member.local : inverse(origin) * structure.pose(member.part)});
        }
        whole = join(structure, scratch.component, origin) && whole;
    }
    scratch.members.clear();
    if (!structure.joints.empty()) {
        find_contraptions(structure);
    }
    return whole;
}

void rejoin(Structure& structure, PartId any) {
    // The host may have destroyed the bodies of some members.
    const PartRecord* present = structure.find(any);
    structure.for_members(
        any, [&](const PartRecord& member) { present = structure.queries.pose(present->id) ? present : &member; });
    const Pose frame = frame_of(structure, *present);
    take_apart(structure, any);
    put_together(structure, frame);
}

/// The events name `near` first if they can.
void announce_unlinked(Structure& structure, const LinkRecord& link, PartId near, ActorId by, Reason reason) {
    const JointRecord record = link.joint != 0 ? structure.joints[link.joint - 1] : JointRecord{};
    if (const Line* line = structure.lines.find(record.line)) {
        emit_line(structure, EventType::line_released, *line, by, reason == Reason::none ? Reason::cut : reason);
    }
    const PartId part =
        link.b == near ? structure.weaveable_end(link.b, link.a) : structure.weaveable_end(link.a, link.b);
    const PartId other = part == link.a ? link.b : link.a;
    if (record.frozen || (record.line && structure.kind(part) != PartKind::weaveable)) {
        return;
    }
    structure.emit(by, {EventType::weave_uncombined, reason, {}, part, other, structure.pose(part)});
    structure.call_hooks(part, [&](WeaveHooks& hooks) { hooks.on_uncombine(part, other); });
    structure.call_hooks(other, [&](WeaveHooks& hooks) { hooks.on_uncombine(other, part); });
}

/// The rigid links among them must all be in the part's cluster. False if there was none. Those of destroyed members
/// go too.
template <class Test>
bool unlink_if(Structure& structure, PartId part, ActorId by, Reason reason, Test chosen) {
    if (structure.links.find_if(chosen) == nullptr) {
        return false;
    }
    const auto test = [&, leader = structure.leader(part)](const LinkRecord& link) {
        return chosen(link) || (link.rigid && structure.leader(link.a) == leader &&
                                !(structure.queries.pose(link.a) && structure.queries.pose(link.b)));
    };
    bool any_rigid = false, any_joint = false;
    Link last_joint;
    for (const LinkRecord& link : structure.links) {
        if (!test(link)) {
            continue;
        }
        any_rigid = any_rigid || link.rigid;
        any_joint = any_joint || link.joint != 0;
        last_joint = link.rigid || structure.joints[link.joint - 1].line ? last_joint : Link{link.a, link.b};
        announce_unlinked(structure, link, part, by, reason);
    }
    erase_links(structure, test);
    any_rigid ? rejoin(structure, part) : void();
    any_joint ? find_contraptions(structure) : void();
    if (last_joint.a && reason != Reason::removed) {
        move_apart(structure, last_joint);
    }
    return true;
}

JointSettings settings_at(const Structure& structure, PartId part, std::uint32_t point) {
    const std::vector<JointSettings>& joints = structure.type(*structure.find(part)).joints;
    return joints.empty() ? JointSettings{} : joints[point];
}

/// Wheels on the two sides of a cart face opposite ways. A new one is made to turn with those that are there.
void match_motors(const Structure& structure, PartJoint& joint) {
    const Vec3 axis = (structure.pose(joint.b) * joint.on_b).rotation * up;
    float agreement = 0;
    for_joints(structure, joint.a, [&](const JointRecord& record) {
        const PartJoint& other = record.joint;
        const float alike = dot(axis, (structure.pose(other.b) * other.on_b).rotation * up);
        if (other.settings.kind == JointKind::hinge && std::abs(alike) > 0.9f &&
            structure.leader(other.a) == structure.leader(joint.a)) {
            agreement += alike * other.settings.motor_speed * joint.settings.motor_speed;
        }
    });
    if (agreement < 0 && joint.settings.kind == JointKind::hinge && joint.settings.most >= JointSettings::unlimited) {
        joint.settings.motor_speed = -joint.settings.motor_speed;
    }
}

Status room_for(const Structure& structure, std::size_t links) {
    if (structure.joiner == nullptr) {
        return Status::invalid;
    }
    return structure.links.size() + links > structure.links.capacity() ? Status::full : Status::ok;
}

}  // namespace

LinkRecord& add_standing_link(Structure& structure, PartId a, PartId b, const Pose& b_from_a, bool rigid) {
    const auto same = [&](const LinkRecord& l) {
        return l.rigid && ((l.a == a && l.b == b) || (l.a == b && l.b == a));
    };
    if (LinkRecord* known = rigid ? structure.links.find_if(same) : nullptr) {
        return *known;
    }
    LinkRecord link{.a = a, .b = b, .rigid = rigid};
    if (structure.kind(a) != structure.kind(b)) {
        return *structure.links.push(link);
    }
    const std::vector<SnapPoint>& mine = structure.type(*structure.find(a)).points;
    const std::vector<SnapPoint>& theirs = structure.type(*structure.find(b)).points;
    for (std::uint32_t j = 0; j < theirs.size() && link.point_a == no_point; ++j) {
        const Vec3 position = b_from_a * theirs[j].position;
        const auto met =
            std::ranges::find_if(mine, [&](const SnapPoint& p) { return distance(p.position, position) < coincident; });
        if (met != mine.end()) {
            link.point_a = static_cast<std::uint32_t>(met - mine.begin());
            link.point_b = j;
        }
    }
    return *structure.links.push(link);
}

PartJoint joint_of(const Structure& structure, const Pairing& pairing) {
    const JointSettings mine = settings_at(structure, pairing.held, pairing.held_point);
    const JointSettings theirs = settings_at(structure, pairing.other, pairing.other_point);
    const bool by_held = mine.kind != JointKind::weld || theirs.kind == JointKind::weld;
    const PartId first = by_held ? pairing.other : pairing.held, second = by_held ? pairing.held : pairing.other;
    const SnapPoint& point =
        structure.type(*structure.find(second)).points[by_held ? pairing.held_point : pairing.other_point];

    PartJoint joint = joint_between(structure, {}, {by_held ? mine : theirs});
    const auto [weaker, stronger] = std::minmax(mine.strength, theirs.strength);
    joint.settings.strength = weaker > 0 ? weaker : stronger;
    joint.a = first;
    joint.b = second;
    joint.on_b = {point.position, rotation_from_axes(point.normal, point.tangent)};
    joint.on_a = (by_held ? pairing.relative : inverse(pairing.relative)) * joint.on_b;
    return joint;
}

bool merge(Structure& structure, const Pairing& pairing, PartId maker) {
    PartJoint joint = joint_of(structure, pairing);
    if (room_for(structure, 1) != Status::ok ||
        joint_refusal(structure, is_plain(joint.settings) ? 0 : 1) != Reason::none ||
        (is_rope(joint.settings) && !structure.lines.has_shared_room())) {
        return false;
    }
    const PartRecord moving = *structure.find(pairing.other_moves ? pairing.other : pairing.held);
    const PartRecord staying = *structure.find(pairing.other_moves ? pairing.held : pairing.other);
    const Pose relative = pairing.other_moves ? inverse(pairing.relative) : pairing.relative;
    const Pose frame = frame_of(structure, staying);

    pay_out_for(structure, moving.id);
    const bool rigid = joint.settings.kind == JointKind::weld;
    const Pose rest_of_move = structure.pose(staying.id) * relative * inverse(structure.pose(moving.id));
    structure.for_assembly(moving.id, [&](PartId cluster) {
        if (!rigid || cluster != moving.leader) {
            structure.bodies.set_pose(cluster, rest_of_move * structure.pose(cluster));
        }
    });

    match_motors(structure, joint);
    const std::uint32_t slot =
        is_plain(joint.settings) ? 0 : add_joint(structure, {joint, false, joint.settings.motor_on != 0}).joint;
    structure.links.push(
        {pairing.held, pairing.other, pairing.held_point, pairing.other_point, true, maker, slot, rigid});
    if (!rigid) {
        find_contraptions(structure);
        return true;
    }
    take_apart(structure, staying.id);
    take_apart(structure, moving.id, staying.local * relative * inverse(moving.local));
    return put_together(structure, frame);
}

bool detach(Structure& structure, PartId part, ActorId by, Reason reason) {
    return unlink_if(structure, part, by, reason,
                     [&](const LinkRecord& link) { return link.a == part || link.b == part; });
}

void dissolve(Structure& structure, PartId part, Reason reason) {
    const PartId leader = structure.leader(part);
    unlink_if(structure, part, {}, reason, [&](const LinkRecord& link) {
        return structure.leader(link.a) == leader || structure.leader(link.b) == leader;
    });
}

void unlink(Structure& structure, LinkRecord link, ActorId by, Reason reason) {
    unlink_if(structure, structure.weaveable_end(link.a, link.b), by, reason, [&](const LinkRecord& other) {
        return other.a == link.a && other.b == link.b && other.joint == link.joint;
    });
}

void unlink_joint(Structure& structure, std::size_t slot, Reason reason, ActorId by) {
    if (const LinkRecord* owner =
            structure.links.find_if([&](const LinkRecord& link) { return link.joint == slot + 1; })) {
        unlink(structure, *owner, by, reason);
    }
}

bool assemble(Structure& structure, std::span<const Member> members, const Pose& frame) {
    for (const Member& member : members) {
        structure.find(member.part)->local = member.local;
        take_apart(structure, member.part);
    }
    return put_together(structure, frame);
}

Status link_as_they_stand(Structure& structure, std::span<const Link> links) {
    for (const Link link : links) {
        if (structure.kind(link.a) != PartKind::weaveable || structure.kind(link.b) != PartKind::weaveable) {
            return Status::unknown;
        }
        if (link.a == link.b) {
            return Status::invalid;
        }
    }
    if (const Status room = room_for(structure, links.size()); room != Status::ok) {
        return room;
    }
    for (const Link link : links) {
        add_standing_link(structure, link.a, link.b, inverse(structure.pose(link.a)) * structure.pose(link.b));
        for (const PartId end : {link.a, link.b}) {
            if (structure.leader(end)) {
                take_apart(structure, end);
            }
        }
    }
    return put_together(structure, std::nullopt) ? Status::ok : Status::full;
}

Vec3 meeting_point(const Structure& structure, const LinkRecord& link) {
    const Placed a = structure.place(link.a), b = structure.place(link.b);
    return structure.has_point(link.a, link.point_a)
               ? a.pose * structure.type(*structure.find(link.a)).points[link.point_a].position
               : between_boxes(a.bounds, a.pose, b.bounds, b.pose);
}

bool point_is_free(const Structure& structure, PartId part, std::uint32_t point) {
    const PartRecord& record = *structure.find(part);
    if (record.leader == part && !record.next && !record.contraption && !record.tied) {
        return true;
    }
    return std::ranges::none_of(structure.links, [&](const LinkRecord& link) {
        return (link.a == part && link.point_a == point) || (link.b == part && link.point_b == point);
    });
}

std::uint32_t assembly_size(const Structure& structure, PartId part) {
    std::uint32_t size = 0;
    structure.for_assembly(part,
                           [&](PartId cluster) { structure.for_members(cluster, [&](const PartRecord&) { ++size; }); });
    return size;
}

std::span<const Placed> place_assembly(const Structure& structure, PartId part, const Pose& pose) {
    Table<Placed>& placed = structure.scratch.placed;
    const PartRecord& own = *structure.find(part);
    placed.clear();
    structure.for_assembly(part, [&](PartId cluster) {
        const Pose frame = cluster == own.leader
                               ? pose * inverse(own.local)
                               : pose * inverse(structure.pose(part)) * frame_of(structure, *structure.find(cluster));
        structure.for_members(cluster, [&](const PartRecord& member) {
            placed.push({member.id, frame * member.local, structure.bodies.bounds(member.id)});
        });
    });
    return placed;
}

}  // namespace spinneret
