#include "structure/clusters.hpp"

namespace spinneret {
namespace {

/// Snap points nearer than this, on parts that are linked as they stand, are taken up by that link.
constexpr float coincident = 0.02f;

Pose frame_of(const Context& context, const PartRecord& part) {
    const Pose frame = context.pose(part.id) * inverse(part.local);
    return {frame.position, normalized(frame.rotation)};
}

/// Adds a cluster's parts to `scratch.members`, and gives each its own body. `move` takes them to another frame.
void take_apart(Context& context, PartId any, const std::optional<Pose>& move = {}) {
    const std::size_t before = context.scratch.members.size();
    context.for_members(any, [&](const PartRecord& part) {
        const Pose moved = move.value_or(Pose{}) * part.local;
        context.scratch.members.push({part.id, move ? Pose{moved.position, normalized(moved.rotation)} : part.local});
    });
    if (context.scratch.members.size() > before + 1) {
        context.links->split(any);
    }
    for (std::size_t i = before; i < context.scratch.members.size(); ++i) {
        PartRecord& part = *context.find(context.scratch.members[i].part);
        part.leader = {};
        part.next = {};
    }
}

void make_single(Context& context, PartRecord& part) {
    part.leader = part.id;
    part.next = {};
    part.local = {};
    part.anchored = context.type(part).fixed;
}

/// Realises one connected component. If the back end has no room for it, its links go, so that the two agree.
bool join(Context& context, std::span<const Member> members, const Pose& frame) {
    const bool anchored =
        std::ranges::any_of(members, [&](const Member& m) { return context.type(*context.find(m.part)).fixed; });
    if (members.size() == 1 || !context.links->join(members, frame, anchored)) {
        for (const Member& member : members) {
            make_single(context, *context.find(member.part));
        }
        if (members.size() > 1) {
            context.state.links.erase_if([&](const LinkRecord& link) {
                return std::ranges::find(members, link.a, &Member::part) != members.end();
            });
        }
        return members.size() == 1;
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
        PartRecord& part = *context.find(members[i].part);
        part.leader = members[0].part;
        part.next = i + 1 < members.size() ? members[i + 1].part : PartId{};
        part.local = members[i].local;
        part.anchored = anchored;
    }
    return true;
}

/// The part that stands for this one's connected component, by its place among the records.
std::uint32_t root_of(Context& context, PartId id) {
    std::vector<std::uint32_t>& roots = context.scratch.roots;
    auto at = static_cast<std::uint32_t>(context.find(id) - context.state.parts.begin());
    while (roots[at] != at) {
        at = roots[at] = roots[roots[at]];
    }
    return at;
}

void find_components(Context& context) {
    for (const Member& member : context.scratch.members) {
        const auto index = static_cast<std::uint32_t>(context.find(member.part) - context.state.parts.begin());
        context.scratch.roots[index] = index;
    }
    for (const LinkRecord& link : context.state.links) {
        if (!context.leader(link.a)) {
            const std::uint32_t root = root_of(context, link.a);
            context.scratch.roots[root_of(context, link.b)] = root;
        }
    }
}

/// Makes a cluster of each connected component of the parts that were taken apart. Without a frame, each is
/// measured from where its parts stand.
bool put_together(Context& context, const std::optional<Pose>& frame) {
    Scratch& scratch = context.scratch;
    find_components(context);
    bool whole = true;
    for (const Member* first = scratch.members.begin(); first != scratch.members.end(); ++first) {
        if (context.leader(first->part)) {
            continue;
        }
        const Pose origin = frame ? *frame : context.pose(first->part);
        const std::uint32_t component = root_of(context, first->part);
        scratch.component.clear();
        for (const Member* member = first; member != scratch.members.end(); ++member) {
            if (root_of(context, member->part) == component) {
                scratch.component.push(
                    {member->part, frame ? member->local : inverse(origin) * context.pose(member->part)});
            }
        }
        whole = join(context, scratch.component, origin) && whole;
    }
    scratch.members.clear();
    return whole;
}

void rejoin(Context& context, PartId any) {
    const Pose frame = frame_of(context, *context.find(any));
    take_apart(context, any);
    put_together(context, frame);
}

void announce_unlinked(Context& context, PartId part, PartId other, PlayerId player, Reason reason) {
    context.emit({EventType::weave_uncombined, reason, player, part, other, context.pose(part)});
    call_hooks(context, part, [&](WeaveHooks& hooks) { hooks.on_uncombine(part, other); });
    call_hooks(context, other, [&](WeaveHooks& hooks) { hooks.on_uncombine(other, part); });
}

/// The links must all be in the part's cluster. False if there was none.
template <class Test>
bool unlink_if(Context& context, PartId part, PlayerId player, Reason reason, Test test) {
    if (context.state.links.find_if(test) == nullptr) {
        return false;
    }
    for (const LinkRecord& link : context.state.links) {
        if (test(link)) {
            announce_unlinked(context, link.b == part ? link.b : link.a, link.b == part ? link.a : link.b, player,
                              reason);
        }
    }
    context.state.links.erase_if(test);
    rejoin(context, part);
    return true;
}

void add_standing_link(Context& context, PartId a, PartId b, const Pose& b_from_a) {
    const auto same = [&](const LinkRecord& l) { return (l.a == a && l.b == b) || (l.a == b && l.b == a); };
    if (context.state.links.find_if(same) != nullptr) {
        return;
    }
    LinkRecord link{a, b, no_point, no_point, ++context.state.counters.links};
    const std::vector<SnapPoint>& mine = context.type(*context.find(a)).points;
    const std::vector<SnapPoint>& theirs = context.type(*context.find(b)).points;
    for (std::uint32_t j = 0; j < theirs.size() && link.point_a == no_point; ++j) {
        const Vec3 position = b_from_a * theirs[j].position;
        const auto met =
            std::ranges::find_if(mine, [&](const SnapPoint& p) { return distance(p.position, position) < coincident; });
        if (met != mine.end()) {
            link.point_a = static_cast<std::uint32_t>(met - mine.begin());
            link.point_b = j;
        }
    }
    context.state.links.push(link);
}

Status room_for(const Context& context, std::size_t links) {
    if (context.links == nullptr) {
        return Status::invalid;
    }
    return context.state.links.size() + links > context.state.links.capacity() ? Status::full : Status::ok;
}

}  // namespace

std::uint32_t merge(Context& context, const Pairing& pairing) {
    if (room_for(context, 1) != Status::ok) {
        return 0;
    }
    const PartRecord moving = *context.find(pairing.other_moves ? pairing.other : pairing.held);
    const PartRecord staying = *context.find(pairing.other_moves ? pairing.held : pairing.other);
    const Pose relative = pairing.other_moves ? inverse(pairing.relative) : pairing.relative;
    const Pose frame = frame_of(context, staying);
    const std::uint32_t serial = ++context.state.counters.links;
    context.state.links.push({pairing.held, pairing.other, pairing.held_point, pairing.other_point, serial});
    take_apart(context, staying.id);
    take_apart(context, moving.id, staying.local * relative * inverse(moving.local));
    return put_together(context, frame) ? serial : 0;
}

bool detach(Context& context, PartId part, PlayerId player, Reason reason) {
    return unlink_if(context, part, player, reason,
                     [&](const LinkRecord& link) { return link.a == part || link.b == part; });
}

void dissolve(Context& context, PartId part, Reason reason) {
    const PartId leader = context.leader(part);
    unlink_if(context, part, {}, reason, [&](const LinkRecord& link) { return context.leader(link.a) == leader; });
}

void unlink(Context& context, const LinkRecord& link, PlayerId player, Reason reason) {
    unlink_if(context, link.a, player, reason,
              [serial = link.serial](const LinkRecord& other) { return other.serial == serial; });
}

Status link_as_they_stand(Context& context, std::span<const Link> links) {
    for (const Link link : links) {
        if (context.kind(link.a) != PartKind::weaveable || context.kind(link.b) != PartKind::weaveable) {
            return Status::unknown;
        }
        if (link.a == link.b) {
            return Status::invalid;
        }
    }
    if (const Status room = room_for(context, links.size()); room != Status::ok) {
        return room;
    }
    for (const Link link : links) {
        add_standing_link(context, link.a, link.b, inverse(context.pose(link.a)) * context.pose(link.b));
        for (const PartId end : {link.a, link.b}) {
            if (context.leader(end)) {
                take_apart(context, end);
            }
        }
    }
    return put_together(context, std::nullopt) ? Status::ok : Status::full;
}

Blueprint blueprint_of(const Context& context, PartId part) {
    Blueprint blueprint;
    if (context.kind(part) != PartKind::weaveable) {
        return blueprint;
    }
    context.for_members(part, [&](const PartRecord& member) { blueprint.parts.push_back({member.id, member.local}); });
    const auto index = [&](PartId id) {
        const auto found = std::ranges::find(blueprint.parts, id, &Blueprint::Part::source);
        return static_cast<std::uint32_t>(found - blueprint.parts.begin());
    };
    for (const LinkRecord& link : context.state.links) {
        if (context.leader(link.a) == context.leader(part)) {
            blueprint.links.push_back({index(link.a), index(link.b)});
        }
    }
    return blueprint;
}

Status build_blueprint(Context& context, const Blueprint& blueprint, std::span<const PartId> parts, const Pose& frame) {
    const auto out_of_range = [&](Blueprint::Joint j) {
        return j.a >= parts.size() || j.b >= parts.size() || j.a == j.b;
    };
    if (parts.size() != blueprint.parts.size() || std::ranges::any_of(blueprint.links, out_of_range)) {
        return Status::invalid;
    }
    for (const PartId part : parts) {
        if (context.kind(part) != PartKind::weaveable) {
            return Status::unknown;
        }
        if (cluster_size(context, part) > 1 || std::ranges::count(parts, part) > 1) {
            return Status::invalid;
        }
    }
    if (const Status room = room_for(context, blueprint.links.size()); room != Status::ok) {
        return room;
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        PartRecord& part = *context.find(parts[i]);
        part.local = blueprint.parts[i].pose;
        part.home = frame * part.local;
        context.bodies.set_pose(part.id, part.home);
        take_apart(context, part.id);
    }
    for (const Blueprint::Joint link : blueprint.links) {
        const Pose b_from_a = inverse(blueprint.parts[link.a].pose) * blueprint.parts[link.b].pose;
        add_standing_link(context, parts[link.a], parts[link.b], b_from_a);
    }
    return put_together(context, frame) ? Status::ok : Status::full;
}

bool point_is_free(const Context& context, PartId part, std::uint32_t point) {
    const PartRecord& record = *context.find(part);
    if (record.leader == part && !record.next) {
        return true;
    }
    return std::ranges::none_of(context.state.links, [&](const LinkRecord& link) {
        return (link.a == part && link.point_a == point) || (link.b == part && link.point_b == point);
    });
}

std::uint32_t cluster_size(const Context& context, PartId part) {
    std::uint32_t size = 0;
    context.for_members(part, [&](const PartRecord&) { ++size; });
    return size;
}

std::span<const Placed> place_cluster(const Context& context, PartId part, const Pose& pose) {
    Table<Placed>& placed = context.scratch.placed;
    const Pose frame = pose * inverse(context.find(part)->local);
    placed.clear();
    context.for_members(part, [&](const PartRecord& member) {
        placed.push({member.id, frame * member.local, context.bodies.bounds(member.id)});
    });
    return placed;
}

bool allowed(const Context& context, WeaveAction action, PlayerId player, PartId part, PartId other) {
    bool answer = true;
    call_hooks(context, part,
               [&](const WeaveHooks& hooks) { answer = answer && hooks.allows(action, player, part, other); });
    return answer;
}

}  // namespace spinneret
