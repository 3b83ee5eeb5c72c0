#include "control/drive.hpp"

namespace spinneret {
namespace {

/// A turn is tested at poses this far apart at the cluster's tip, so that it cannot jump a thin post.
constexpr float turn_stride = 0.04f;
/// How deep a turn may press into something, m. The engine pushes the cluster back out by as much, so a larger depth
/// would make a blocked cluster creep round its obstacle.
constexpr float turn_depth = 0.0003f;
/// A turn whose tip is slower than this is left to the engine's contacts, m/s.
constexpr float slowest_turn = 0.03f;
constexpr float press_speed = 1;
constexpr int most_slides = 4;
/// The gap kept from characters, whose controllers would otherwise feel the push coming and give way, m.
constexpr float personal_space = 0.05f;
/// The gap kept from static things, m. With less, an engine catches edges in the seam between two flush boxes.
constexpr float skin = 0.005f;
/// How fast that gap is opened where it is missing, m/s.
constexpr float backing_speed = 0.301f;
/// A rider can be lifted while there is this much room overhead, m.
constexpr float headroom = 0.2f;

Pose turned_about(const Pose& pose, Vec3 pivot, Vec3 turn) {
    const Quat rotation = turned(pose.rotation, turn);
    return {pivot + rotation * (inverse(pose.rotation) * (pose.position - pivot)), rotation};
}

/// The share of the turn that is free. Casts do not sweep rotation, so it is tried step by step.
float free_share(const Context& context, const Drive& wanted, Vec3 turn, const Filter& filter) {
    const float arc = length(turn) * wanted.radius;
    if (arc < slowest_turn * context.dt) {
        return 1;
    }
    const auto depth_at = [&](float share) {
        const Pose pose = turned_about(wanted.part.pose, wanted.part.middle(), turn * share);
        return context.overlap(wanted.part.id, pose, filter);
    };
    const float allowed = std::max(turn_depth, depth_at(0) + 1e-5f);
    const int steps = std::min(1 + static_cast<int>(arc / turn_stride), 16);
    for (int step = 1; step <= steps; ++step) {
        float blocked = static_cast<float>(step) / steps;
        if (depth_at(blocked) <= allowed) {
            continue;
        }
        float free = (step - 1.0f) / steps;
        for (int halving = 0; halving < 3; ++halving) {
            const float middle = (free + blocked) / 2;
            (depth_at(middle) <= allowed ? free : blocked) = middle;
        }
        return free;
    }
    return 1;
}

struct Slide {
    Vec3 move;
    Hit first;
};

/// A straight move that has been swept and found free, as near to `move` as the surfaces in the way allow.
Slide slide(const Context& context, PartId part, const Pose& from, Vec3 move, float margin, const Filter& filter) {
    Slide result{move};
    for (int pass = 0; length(result.move) > 1e-5f; ++pass) {
        const Vec3 direction = normalized(result.move);
        const Hit hit = context.sweep(part, from, result.move + direction * personal_space, filter);
        const float rate = -dot(direction, hit.normal);
        // The later passes are for tight places, where there is no margin to spare.
        const float kept = pass < 2 && !context.dynamic(hit.part) ? margin : 0;
        const float gap = context.is_character(hit.part)
                              ? std::max(hit.distance * rate - personal_space, 0.0f)
                              : std::max(hit.distance * rate - kept, -backing_speed * context.dt);
        const float excess = length(result.move) * rate - gap;
        if (!hit || excess < (pass > 0 ? std::min(2e-4f, 0.0121f * context.dt) : 1e-6f)) {
            break;
        }
        result.first = result.first ? result.first : hit;
        if (pass == most_slides) {
            result.move = direction * (gap / rate);
            break;
        }
        result.move += hit.normal * excess;
    }
    return result;
}

/// On moving ground, what rides along is met at the speed relative to that ground, and the rest at the whole speed.
Slide slide_in_frame(const Context& context, const Drive& wanted, const Pose& from, float margin,
                     const Filter& filter) {
    const Vec3 middle = wanted.part.middle();
    const Vec3 ride = velocity_at(wanted.frame, middle) * context.dt, move = wanted.velocity * context.dt;
    if (length(ride) < 1e-3f) {
        return slide(context, wanted.part.id, from, move, margin, filter);
    }
    const auto among = [&](bool aboard, Vec3 way) {
        const FilterBy some(
            [&](PartId id) { return context.is_aboard(id, wanted.frame, middle) == aboard && filter.accepts(id); });
        return slide(context, wanted.part.id, from, way, margin, some);
    };
    const Slide riding = among(true, move - ride);
    const Slide passing = among(false, riding.move + ride);
    return {passing.move, riding.first ? riding.first : passing.first};
}

/// A character who stands on the cluster goes with it, and so is not in its way.
bool rides(const Context& context, const CharacterRecord& rider, PartId cluster) {
    const CharacterState& body = rider.state;
    if (context.assembly(body.ground) != context.assembly(cluster) || context.dynamic(rider.body)) {
        return false;
    }
    const auto ceiling = context.only([&](PartId other) {
        return context.assembly(other) != rider.body && context.kind(other) != PartKind::collectible;
    });
    return !context.queries.cast_sphere({body.feet + up * (body.height - body.radius), up, headroom}, body.radius,
                                        ceiling);
}

/// The speed to add toward a dynamic body, so that it is shoved by a bounded force and never struck.
float press(const Context& context, const Drive& wanted, const BodyState& body, const Hit& hit) {
    if (wanted.press_force <= 0 || hit.distance > 0.02f || context.is_character(hit.part)) {
        return 0;
    }
    const BodyState other = context.bodies.body(hit.part);
    // A light thing between a heavy one and a wall would be squeezed into either.
    if (other.mass <= 0 || context.overlap(hit.part, context.pose(hit.part), context.anything()) > 0.008f) {
        return 0;
    }
    const Vec3 ground = velocity_at(wanted.frame, hit.point);
    const float yielding = std::max(0.0f, -dot(velocity_at(other, hit.point) - ground, hit.normal));
    return std::min(
        {yielding + wanted.press_force * context.dt / std::max(body.mass, context.loose_mass(wanted.part.id)),
         press_speed, std::max(0.0f, -dot(wanted.velocity - ground, hit.normal))});
}

}  // namespace

Vec3 drive(Context& context, const Drive& wanted) {
    const float dt = context.dt;
    const BodyState body = context.bodies.body(wanted.part.id);
    if (body.mass <= 0) {
        return {};
    }
    // Worked out first, since an engine may not allow a query from inside a filter.
    Table<PartId>& riders = context.scratch.stack;
    riders.clear();
    for (const CharacterRecord& character : context.characters) {
        if (rides(context, character, wanted.part.id)) {
            riders.push(character.body);
        }
    }
    std::array<PartId, 32> room;
    const std::span<const PartId> attached = std::span(room).first(context.bodies.attached(wanted.part.id, room));
    const auto filter = context.only([&](PartId id) {
        const auto is_it = [&](PartId other) { return context.assembly(other) == context.assembly(id); };
        return std::ranges::none_of(attached, is_it) && (!wanted.ignore || context.assembly(id) != wanted.ignore) &&
               (riders.empty() || std::ranges::count(riders, context.assembly(id)) == 0);
    });
    const Vec3 pivot = wanted.part.middle();
    const Vec3 own_spin = wanted.spin - wanted.frame.spin;
    const float share = free_share(context, wanted, own_spin * dt, filter);
    const Vec3 spin = wanted.frame.spin + own_spin * share;
    const Pose after_turn = turned_about(wanted.part.pose, pivot, spin * dt);
    // Backing away from what stops a turn would make room to turn further, and the cluster would creep round it.
    const Slide slid = slide_in_frame(context, wanted, after_turn, share < 1 ? 0 : skin, filter);

    const Vec3 center_after_turn = after_turn * (inverse(wanted.part.pose) * body.center);
    const bool turning = dot(spin, spin) > 1e-8f;
    Vec3 velocity = (slid.move + (turning ? center_after_turn - body.center : Vec3{})) / dt;
    if (slid.first) {
        velocity -= slid.first.normal * press(context, wanted, body, slid.first);
    }
    const auto take_along = [&](PartId part, const BodyState& own, Vec3 fall) {
        const Vec3 change = velocity - body.velocity + cross(spin - body.spin, own.center - body.center);
        context.bodies.set_velocity(part, own.velocity + change - fall, own.spin + spin - body.spin);
    };
    context.for_assembly(wanted.part.id, [&](PartId cluster) {
        if (cluster != context.leader(wanted.part.id)) {
            const BodyState own = context.bodies.body(cluster);
            take_along(cluster, own, own.gravity * dt);
        }
    });
    // Left to their joints, a cart's wheels would hold it back by their share of the mass.
    for (const PartId part : attached) {
        take_along(part, context.bodies.body(part), {});
    }
    context.bodies.set_velocity(wanted.part.id, velocity - body.gravity * dt, spin);
    return slid.first.normal;
}

void set_motion(Context& context, PartId part, Vec3 velocity, Vec3 spin) {
    const Vec3 center = context.bodies.body(part).center;
    context.bodies.set_velocity(part, velocity, spin);
    context.for_assembly(part, [&](PartId cluster) {
        if (cluster != context.leader(part)) {
            context.bodies.set_velocity(cluster, velocity + cross(spin, context.bodies.body(cluster).center - center),
                                        spin);
        }
    });
}

void set_down(Context& context, const Actor& actor, PartId part) {
    set_motion(context, part, velocity_at(actor.footing, context.bodies.body(part).center), actor.footing.spin);
}

Vec3 arrival_velocity(Vec3 offset, float top_speed, float braking, float dt) {
    const float left = length(offset);
    // Stopping from speed v in whole ticks takes v * (v + braking * dt) / (2 * braking).
    const float half_step = braking * dt / 2;
    const float stoppable = std::sqrt(half_step * half_step + 2 * braking * left) - half_step;
    return normalized(offset) * std::min({top_speed, stoppable, 0.8f * left / dt});
}

}  // namespace spinneret
