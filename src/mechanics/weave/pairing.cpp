#include "mechanics/weave/pairing.hpp"

#include "mechanics/weave/rules.hpp"
#include "structure/clusters.hpp"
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
    pairing.other_moves = context.type(other).snap_move == SnapMove::move_to_origin && context.dynamic(other.id) &&
                          !stands_on(context, actor, other.id);
    return pairing;
}

Reason limit_refusal(const Context& context, const WeaveTuning& tuning, const Pairing& pairing) {
    const bool anchored = context.find(pairing.other)->anchored;
    if (!anchored && !context.dynamic(pairing.other)) {
        return Reason::fixed;
    }
    if (cluster_size(context, pairing.held) + cluster_size(context, pairing.other) >
        static_cast<std::uint32_t>(tuning.max_parts)) {
        return Reason::too_many_parts;
    }
    if (!anchored &&
        context.bodies.body(pairing.held).mass + context.bodies.body(pairing.other).mass > tuning.max_mass) {
        return Reason::too_heavy;
    }
    return context.links.full() ? Reason::over_capacity : Reason::none;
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

/// Fills `scratch.placed` and `scratch.others` as `nearest_pairs` wants them.
void gather(const Context& context, PartId held, float reach) {
    const PartRecord& record = *context.find(held);
    const Pose frame = context.pose(held) * inverse(record.local);
    Scratch& scratch = context.scratch;
    const auto add = [&](Table<Placed>& list, const PartRecord& part, const Pose& pose) {
        const TypeRecord& type = context.type(part);
        return type.points.empty() ? empty_box : list.push({part.id, pose, transformed(type.bounds, pose)})->bounds;
    };
    Box all = empty_box;
    scratch.placed.clear();
    scratch.others.clear();
    context.for_members(
        held, [&](const PartRecord& part) { all = grown(all, add(scratch.placed, part, frame * part.local)); });
    if (scratch.placed.empty()) {
        return;
    }
    const auto another = context.only([&](PartId id) {
        const PartRecord* part = context.find(id);
        return part != nullptr && part->kind == PartKind::weaveable && part->leader != record.leader;
    });
    for (const PartId id : context.near(padded(all, reach), another)) {
        add(scratch.others, *context.find(id), context.pose(id));
    }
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

}  // namespace

void update_pairing(const Context& context, const Actor& actor, Hold& hold) {
    const WeaveTuning& tuning = actor.tuning.weave;
    Pairing chosen;
    Reason nearest_refusal = Reason::no_snap;
    const auto attempt = [&](const PointPair& pair) {
        const Pairing pairing = make_pairing(context, actor, hold, pair);
        const Reason refusal = pairing_refusal(context, actor, pairing);
        nearest_refusal = nearest_refusal == Reason::no_snap ? refusal : nearest_refusal;
        chosen = refusal == Reason::none ? pairing : chosen;
        return refusal == Reason::none;
    };

    // A valid ghost stays, unless another pair is clearly nearer.
    float reach = tuning.snap_distance;
    if (const std::optional<PointPair> shown = shown_pair(context, actor, hold); shown && attempt(*shown)) {
        reach = std::sqrt(shown->distance_squared) - tuning.snap_stickiness;
    }
    if (reach >= 0) {
        gather(context, hold.part, tuning.snap_distance);
        const Scratch& scratch = context.scratch;
        std::array<PointPair, batches.back()> room{};
        PointPair after;
        for (const std::size_t batch : batches) {
            const std::span<PointPair> found = std::span(room).first(
                nearest_pairs(context, scratch.placed, scratch.others, reach, after, std::span(room).first(batch)));
            if (std::ranges::any_of(found, attempt) || found.size() < batch) {
                break;
            }
            after = found.back();
        }
    }
    hold.pairing = chosen;
    hold.no_pairing = chosen.held ? Reason::no_snap : nearest_refusal;
}

Reason pairing_refusal(const Context& context, const Actor& actor, const Pairing& pairing) {
    if (!point_is_free(context, pairing.held, pairing.held_point) ||
        !point_is_free(context, pairing.other, pairing.other_point)) {
        return Reason::no_snap;
    }
    // Any number of actors can add to what is anchored, since that side never moves.
    if (context.dynamic(pairing.other) && context.claim_on(pairing.other, Claim::moving, actor.part) != nullptr) {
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
        something_between(context, pairing) ||
        context.bodies.overlap(ghost.moving, ghost.pose, context.anything()) > actor.tuning.weave.snap_overlap;
    return blocked ? Reason::blocked : Reason::none;
}

bool is_paired(const Context& context, const Hold& hold) {
    const PartId leader = context.leader(hold.part);
    return hold.pairing.held && context.leader(hold.pairing.held) == leader &&
           context.leader(hold.pairing.other) != leader;
}

Ghost ghost_of(const Context& context, const Pairing& pairing) {
    const Pose held = context.pose(pairing.held);
    const Pose other = context.pose(pairing.other);
    const Vec3 mine = held * point_of(context, pairing.held, pairing.held_point).position;
    const Vec3 theirs = other * point_of(context, pairing.other, pairing.other_point).position;
    if (pairing.other_moves) {
        return {pairing.other, pairing.held, held * inverse(pairing.relative), theirs, mine};
    }
    return {pairing.held, pairing.other, other * pairing.relative, mine, theirs};
}

}  // namespace spinneret
