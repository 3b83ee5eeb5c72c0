#include "structure/clusters.hpp"

namespace spinneret {
namespace {

/// Snap points nearer than this, on parts that are linked as they stand, are taken up by that link.
constexpr float coincident = 0.02f;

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
            structure.links.erase_if([&](const LinkRecord& link) {
                return std::ranges::find(members, link.a, &Member::part) != members.end();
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

void find_components(Structure& structure) {
    for (const Member& member : structure.scratch.members) {
        const auto index = static_cast<std::uint32_t>(structure.find(member.part) - structure.parts.begin());
        structure.scratch.roots[index] = index;
    }
    for (const LinkRecord& link : structure.links) {
        if (!structure.leader(link.a)) {
            const std::uint32_t root = root_of(structure, link.a);
            structure.scratch.roots[root_of(structure, link.b)] = root;
        }
    }
}

/// Makes a cluster of each connected component of the parts that were taken apart. Without a frame, each is
/// measured from where its parts stand.
bool put_together(Structure& structure, const std::optional<Pose>& frame) {
    Scratch& scratch = structure.scratch;
    find_components(structure);
    bool whole = true;
    for (const Member* first = scratch.members.begin(); first != scratch.members.end(); ++first) {
        if (structure.leader(first->part)) {
            continue;
        }
        const Pose origin = frame ? *frame : structure.pose(first->part);
        const std::uint32_t component = root_of(structure, first->part);
        scratch.component.clear();
        for (const Member* member = first; member != scratch.members.end(); ++member) {
            if (root_of(structure, member->part) == component) {
                scratch.component.push(
                    {member->part, frame ? member->local : inverse(origin) * structure.pose(member->part)});
            }
        }
        whole = join(structure, scratch.component, origin) && whole;
    }
    scratch.members.clear();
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

void announce_unlinked(Structure& structure, PartId part, PartId other, ActorId by, Reason reason) {
    structure.emit(by, {EventType::weave_uncombined, reason, {}, part, other, structure.pose(part)});
    structure.call_hooks(part, [&](WeaveHooks& hooks) { hooks.on_uncombine(part, other); });
    structure.call_hooks(other, [&](WeaveHooks& hooks) { hooks.on_uncombine(other, part); });
}

/// The links must all be in the part's cluster. False if there was none. Those of destroyed members go too.
template <class Test>
bool unlink_if(Structure& structure, PartId part, ActorId by, Reason reason, Test chosen) {
    if (structure.links.find_if(chosen) == nullptr) {
        return false;
    }
    const auto test = [&, leader = structure.leader(part)](const LinkRecord& link) {
        return chosen(link) || (structure.leader(link.a) == leader &&
                                !(structure.queries.pose(link.a) && structure.queries.pose(link.b)));
    };
    for (const LinkRecord& link : structure.links) {
        if (test(link)) {
            announce_unlinked(structure, link.b == part ? link.b : link.a, link.b == part ? link.a : link.b, by,
                              reason);
        }
    }
    structure.links.erase_if(test);
    rejoin(structure, part);
    return true;
}

void add_standing_link(Structure& structure, PartId a, PartId b, const Pose& b_from_a) {
    const auto same = [&](const LinkRecord& l) { return (l.a == a && l.b == b) || (l.a == b && l.b == a); };
    if (structure.links.find_if(same) != nullptr) {
        return;
    }
    LinkRecord link{a, b};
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
    structure.links.push(link);
}

Status room_for(const Structure& structure, std::size_t links) {
    if (structure.joiner == nullptr) {
        return Status::invalid;
    }
    return structure.links.size() + links > structure.links.capacity() ? Status::full : Status::ok;
}

}  // namespace

bool merge(Structure& structure, const Pairing& pairing, PartId maker) {
    if (room_for(structure, 1) != Status::ok) {
        return false;
    }
    const PartRecord moving = *structure.find(pairing.other_moves ? pairing.other : pairing.held);
    const PartRecord staying = *structure.find(pairing.other_moves ? pairing.held : pairing.other);
    const Pose relative = pairing.other_moves ? inverse(pairing.relative) : pairing.relative;
    const Pose frame = frame_of(structure, staying);

    structure.links.push({pairing.held, pairing.other, pairing.held_point, pairing.other_point, true, maker});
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
    unlink_if(structure, part, {}, reason, [&](const LinkRecord& link) { return structure.leader(link.a) == leader; });
}

void unlink(Structure& structure, Link link, ActorId by, Reason reason) {
    unlink_if(structure, link.a, by, reason, [&](const LinkRecord& other) { return Link{other.a, other.b} == link; });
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

Blueprint blueprint_of(const Structure& structure, PartId part) {
    Blueprint blueprint;
    if (structure.kind(part) != PartKind::weaveable) {
        return blueprint;
    }
    structure.for_members(part, [&](const PartRecord& member) {
        blueprint.parts.push_back({member.id, member.local});
    });
    const auto index = [&](PartId id) {
        const auto found = std::ranges::find(blueprint.parts, id, &Blueprint::Part::source);
        return static_cast<std::uint32_t>(found - blueprint.parts.begin());
    };
    for (const LinkRecord& link : structure.links) {
        if (structure.leader(link.a) == structure.leader(part)) {
            blueprint.links.push_back({index(link.a), index(link.b)});
        }
    }
    return blueprint;
}

Status build_blueprint(Structure& structure, const Blueprint& blueprint, std::span<const PartId> parts,
                       const Pose& frame) {
    const auto out_of_range = [&](Blueprint::Joint j) {
        return j.a >= parts.size() || j.b >= parts.size() || j.a == j.b;
    };
    if (parts.size() != blueprint.parts.size() || std::ranges::any_of(blueprint.links, out_of_range)) {
        return Status::invalid;
    }
    for (const PartId part : parts) {
        if (structure.kind(part) != PartKind::weaveable) {
            return Status::unknown;
        }
        if (cluster_size(structure, part) > 1 || std::ranges::count(parts, part) > 1) {
            return Status::invalid;
        }
    }
    if (const Status room = room_for(structure, blueprint.links.size()); room != Status::ok) {
        return room;
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        PartRecord& part = *structure.find(parts[i]);
        part.local = blueprint.parts[i].pose;
        structure.bodies.set_pose(part.id, frame * part.local);
        take_apart(structure, part.id);
    }
    for (const Blueprint::Joint link : blueprint.links) {
        const Pose b_from_a = inverse(blueprint.parts[link.a].pose) * blueprint.parts[link.b].pose;
        add_standing_link(structure, parts[link.a], parts[link.b], b_from_a);
    }
    return put_together(structure, frame) ? Status::ok : Status::full;
}

bool point_is_free(const Structure& structure, PartId part, std::uint32_t point) {
    const PartRecord& record = *structure.find(part);
    if (record.leader == part && !record.next) {
        return true;
    }
    return std::ranges::none_of(structure.links, [&](const LinkRecord& link) {
        return (link.a == part && link.point_a == point) || (link.b == part && link.point_b == point);
    });
}

std::uint32_t cluster_size(const Structure& structure, PartId part) {
    std::uint32_t size = 0;
    structure.for_members(part, [&](const PartRecord&) { ++size; });
    return size;
}

std::span<const Placed> place_cluster(const Structure& structure, PartId part, const Pose& pose) {
    Table<Placed>& placed = structure.scratch.placed;
    const Pose frame = pose * inverse(structure.find(part)->local);
    placed.clear();
    structure.for_members(part, [&](const PartRecord& member) {
        placed.push({member.id, frame * member.local, structure.bodies.bounds(member.id)});
    });
    return placed;
}

}  // namespace spinneret
