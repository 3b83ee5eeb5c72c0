#include "mechanics/weave/pairing.hpp"

#include "mechanics/weave/rules.hpp"
#include "structure/clusters.hpp"
#include "structure/joints.hpp"
#include "structure/nearest_pairs.hpp"

namespace spinneret {
namespace {

/// Pairs are tried nearest first, in batches of growing size. The first is small because it nearly always settles it.
constexpr std::array<std::size_t, 4> batches{4, 28, 48, 48};
/// How much better another quarter turn must be to take over the ghost, degrees.
constexpr float twist_stickiness = 10;

const SnapPoint& point_of(const Context& context, PartId part, std::uint32_t index) {
    return context.type(*context.find(part)).points[index];
}

/// The points coincide, their normals oppose, and the twist is the nearest quarter turn.
Pose final_pose(const Context& context, const Pairing& pairing, const Pairing& last) {
    const SnapPoint& mine = point_of(context, pairing.held, pairing.held_point);
    const SnapPoint& theirs = point_of(context, pairing.other, pairing.other_point);
    const Quat present = inverse(context.pose(pairing.other).rotation) * context.pose(pairing.held).rotation;
    const Quat from_mine = inverse(rotation_from_axes(mine.normal, mine.tangent));
    const Vec3 across = cross(theirs.normal, theirs.tangent);
    const bool same_parts = last.held == pairing.held && last.other == pairing.other;

    Quat best;
    float least = endless;
    for (const Vec3 tangent : {theirs.tangent, across, -theirs.tangent, -across}) {
        const Quat rotation = normalized(rotation_from_axes(-theirs.normal, tangent) * from_mine);
        const bool shown = same_parts && degrees_between(rotation, last.relative.rotation) < 1;
        const float cost = degrees_between(rotation, present) - (shown ? twist_stickiness : 0);
        if (cost < least - 0.01f) {
            least = cost;
            best = rotation;
        }
    }
    return {theirs.position - best * mine.position, best};
}

Pairing make_pairing(const Context& context, const Actor& actor, const Hold& hold, const PointPair& pair) {
    Pairing pairing{pair.held, pair.other, pair.held_point, pair.other_point};
    const PartRecord& other = *context.find(pair.other);
    pairing.relative = final_pose(context, pairing, hold.pairing);
    pairing.other_moves = context.type(other).snap_move == SnapMove::move_to_origin &&
                          context.loose_mass(other.id) > 0 && !stands_on(context, actor, other.id);
    return pairing;
}

Reason limit_refusal(const Context& context, const WeaveTuning& tuning, const Pairing& pairing) {
    const bool anchored = context.find(pairing.other)->anchored || context.is_carrier(pairing.other) ||
                          context.mount(pairing.other) != Mount::loose;
    if (!anchored && !context.dynamic(pairing.other)) {
        return Reason::fixed;
    }
    if (assembly_size(context, pairing.held) + assembly_size(context, pairing.other) >
        static_cast<std::uint32_t>(tuning.max_parts)) {
        return Reason::too_many_parts;
    }
    if (!anchored && context.loose_mass(pairing.held) + context.loose_mass(pairing.other) > tuning.max_mass) {
        return Reason::too_heavy;
    }
    return context.links.full() ? Reason::over_capacity
                                : joint_refusal(context, is_plain(joint_of(context, pairing).settings) ? 0 : 1);
}

bool something_between(const Context& context, const Pairing& pairing) {
    // A little out of each face, so that the line does not graze the neighbours that lie flush with it.
    constexpr float outside = 0.002f;
    const auto off_face = [&](PartId part, std::uint32_t index, float offset) {
        const SnapPoint& point = point_of(context, part, index);
        return context.pose(part) * (point.position + point.normal * offset);
    };
    const auto third = context.only([&](PartId id) { return id != pairing.held && id != pairing.other; });
    const auto blocked_from = [&](float offset) {
        const Ray ray = ray_between(off_face(pairing.held, pairing.held_point, offset),
                                    off_face(pairing.other, pairing.other_point, outside));
        return ray.length > 0.005f && context.queries.cast_ray(ray, third);
    };
    // A held face that leans on a wall has its point in that wall, so it gets a second try from just inside.
    return blocked_from(outside) && blocked_from(-0.015f);
}

/// Adds a part to a list as `nearest_pairs` wants it, and returns the bounds of its points.
Box add_candidate(const Context& context, Table<Placed>& list, const PartRecord& part, const Pose& pose) {
    const TypeRecord& type = context.type(part);
    return type.points.empty() ? empty_box : list.push({part.id, pose, transformed(type.bounds, pose)})->bounds;
}

/// Fills `scratch.placed` with the held cluster, and `scratch.others` with the weaveables within reach of it.
void gather(const Context& context, PartId held, float reach) {
    Scratch& scratch = context.scratch;
    Box all = empty_box;
    scratch.placed.clear();
    scratch.others.clear();
    context.for_assembly(held, [&](PartId cluster) {
        const Pose frame = context.pose(cluster) * inverse(context.find(cluster)->local);
        context.for_members(cluster, [&](const PartRecord& part) {
            all = grown(all, add_candidate(context, scratch.placed, part, frame * part.local));
        });
    });
    if (scratch.placed.empty()) {
        return;
    }
    const auto another = context.only([&, own = context.contraption(held)](PartId id) {
        const PartRecord* part = context.find(id);
        return part != nullptr && part->kind == PartKind::weaveable &&
               (part->contraption ? part->contraption : part->leader) != own;
    });
    for (const PartId id : context.near(padded(all, reach), another)) {
        add_candidate(context, scratch.others, *context.find(id), context.pose(id));
    }
}

/// Offers the pairs between `scratch.placed` and `scratch.others`, nearest first, until one is accepted or
/// `most_batches` have been tried.
template <class Accept>
void search(const Context& context, float reach, std::size_t most_batches, Accept accept) {
    const Scratch& scratch = context.scratch;
    std::array<PointPair, batches.back()> room{};
    PointPair after;
    for (std::size_t index = 0; index < most_batches; ++index) {
        const std::span<PointPair> batch = std::span(room).first(batches[std::min(index, batches.size() - 1)]);
        const std::span<PointPair> found =
            batch.first(nearest_pairs(context, scratch.placed, scratch.others, reach, after, batch));
        if (std::ranges::any_of(found, accept) || found.size() < batch.size()) {
            return;
        }
        after = found.back();
    }
}

/// Keeps the last valid pair that it is offered, or else the reason against the first.
class Choice {
public:
    Choice(const Context& context, const Actor& actor, Hold& hold) : context_(context), actor_(actor), hold_(hold) {}

    bool offer(const PointPair& pair) {
        const Pairing pairing = make_pairing(context_, actor_, hold_, pair);
        const Reason refusal = pairing_refusal(context_, actor_, pairing);
        nearest_refusal_ = nearest_refusal_ == Reason::no_snap ? refusal : nearest_refusal_;
        chosen_ = refusal == Reason::none ? pairing : chosen_;
        return refusal == Reason::none;
    }
    void apply() const {
        hold_.pairing = chosen_;
        hold_.no_pairing = chosen_.held ? Reason::no_snap : nearest_refusal_;
    }

private:
    const Context& context_;
    const Actor& actor_;
    Hold& hold_;
    Pairing chosen_;
    Reason nearest_refusal_ = Reason::no_snap;
};

bool are_free(const Context& context, const PointPair& pair) {
    return point_is_free(context, pair.held, pair.held_point) && point_is_free(context, pair.other, pair.other_point);
}

/// The pair that the ghost showed in the last tick, if it is still in range.
std::optional<PointPair> shown_pair(const Context& context, const Actor& actor, const Hold& hold) {
    if (!is_paired(context, hold)) {
        return std::nullopt;
    }
    const Pairing& last = hold.pairing;
    const Ghost ghost = ghost_of(context, last);
    const float apart = distance(ghost.from, ghost.to);
    if (apart > actor.tuning.weave.snap_distance) {
        return std::nullopt;
    }
    return PointPair{apart * apart, last.held, last.other, last.held_point, last.other_point};
}

/// A thin part may not go as deep into the scenery as others: past its middle, it would fall through a mesh.
bool has_room(const Context& context, const Ghost& ghost, float allowed) {
    const float depth = context.overlap(ghost.moving, ghost.pose, context.anything());
    if (depth > allowed || depth == 0) {
        return depth == 0;
    }
    float thinnest = endless;
    context.for_members(ghost.moving, [&](const PartRecord& member) {
        const Vec3 half = half_size(context.bodies.bounds(member.id));
        thinnest = std::min({thinnest, half.x, half.y, half.z});
    });
    const auto scenery = context.only([&](PartId id) { return context.kind(id) == PartKind::surface; });
    return depth <= 0.6f * thinnest || context.overlap(ghost.moving, ghost.pose, scenery) <= 0.6f * thinnest;
}

}  // namespace

void update_pairing(const Context& context, const Actor& actor, Hold& hold) {
    const WeaveTuning& tuning = actor.tuning.weave;
    Choice choice(context, actor, hold);
    // A valid ghost stays, unless another pair is clearly nearer.
    float reach = tuning.snap_distance;
    if (const std::optional<PointPair> shown = shown_pair(context, actor, hold); shown && choice.offer(*shown)) {
        reach = std::sqrt(shown->distance_squared) - tuning.snap_stickiness;
    }
    if (reach >= 0) {
        gather(context, hold.part, tuning.snap_distance);
        search(context, reach, batches.size(), [&](const PointPair& pair) { return choice.offer(pair); });
    }
    choice.apply();
}

void choose_pairing(const Context& context, const Actor& actor, Hold& hold, const SnapPair& wanted) {
    Scratch& scratch = context.scratch;
    scratch.placed.clear();
    scratch.others.clear();
    add_candidate(context, scratch.placed, *context.find(wanted.held), context.pose(wanted.held));
    add_candidate(context, scratch.others, *context.find(wanted.other), context.pose(wanted.other));
    const auto fits = [](std::uint32_t given, std::uint32_t point) {
        return given == SnapPair::any_point || given == point;
    };
    Choice choice(context, actor, hold);
    search(context, actor.tuning.weave.snap_distance, std::numeric_limits<std::size_t>::max(),
           [&](const PointPair& pair) {
               return fits(wanted.held_point, pair.held_point) && fits(wanted.other_point, pair.other_point) &&
                      choice.offer(pair);
           });
    choice.apply();
}

std::optional<Pairing> nearest_free_pairing(const Context& context, const Actor& actor, const Hold& hold, float reach) {
    std::optional<Pairing> nearest;
    gather(context, hold.part, reach);
    search(context, reach, batches.size(), [&](const PointPair& pair) {
        nearest = are_free(context, pair) ? std::optional(make_pairing(context, actor, hold, pair)) : std::nullopt;
        return nearest.has_value();
    });
    return nearest;
}

Reason pairing_refusal(const Context& context, const Actor& actor, const Pairing& pairing) {
    if (!are_free(context, {0, pairing.held, pairing.other, pairing.held_point, pairing.other_point})) {
        return Reason::no_snap;
    }
    // Any number of actors can add to what is anchored, since that side never moves.
    if (context.dynamic(pairing.other) && context.mount(pairing.other) < Mount::welded &&
        context.claim_on(pairing.other, Claim::moving, actor.part) != nullptr) {
        return Reason::taken;
    }
    if (!context.allows(WeaveAction::combine, actor.player, pairing.held, pairing.other) ||
        !context.allows(WeaveAction::combine, actor.player, pairing.other, pairing.held)) {
        return Reason::vetoed;
    }
    if (const Reason limit = limit_refusal(context, actor.tuning.weave, pairing); limit != Reason::none) {
        return limit;
    }
    const Ghost ghost = ghost_of(context, pairing);
    const bool blocked =
        something_between(context, pairing) || !has_room(context, ghost, actor.tuning.weave.snap_overlap);
    return blocked ? Reason::blocked : Reason::none;
}

bool is_paired(const Context& context, const Hold& hold) {
    const PartId leader = context.assembly(hold.part);
    return hold.pairing.held && context.assembly(hold.pairing.held) == leader &&
           context.assembly(hold.pairing.other) != leader;
}

Ghost ghost_of(const Context& context, const Pairing& pairing) {
    const Pose held = context.pose(pairing.held);
    const Pose other = context.pose(pairing.other);
    const Vec3 mine = held * point_of(context, pairing.held, pairing.held_point).position;
    const Vec3 theirs = other * point_of(context, pairing.other, pairing.other_point).position;
    const PartJoint joint = joint_of(context, pairing);
    const PartId staying = pairing.other_moves ? pairing.held : pairing.other;
    const Vec3 axis = (context.pose(staying) * (joint.a == staying ? joint.on_a : joint.on_b)).rotation * up;
    if (pairing.other_moves) {
        return {pairing.other, staying, held * inverse(pairing.relative), theirs, mine, joint.settings.kind, axis};
    }
    return {pairing.held, staying, other * pairing.relative, mine, theirs, joint.settings.kind, axis};
}

}  // namespace spinneret
