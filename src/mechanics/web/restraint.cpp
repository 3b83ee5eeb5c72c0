#include "mechanics/web/restraint.hpp"

#include "mechanics/web/web_frame.hpp"

namespace spinneret {
namespace {

/// How long a ragdoll is pressed to the wall once it has got there, s.
constexpr float flattening_time = 0.3f;
/// How far a thrown enemy is lifted, so that it hangs clear of the ground, m.
constexpr float throw_lift = 0.2f;
/// How fast a thrown enemy stops tumbling, 1/s.
constexpr float tumble_damping = 15;
/// A limb heads for the wall as if to reach it in this time, s.
constexpr float closing_time = 1.0f / 30;
/// The longest tie from a limb or a prop straight to the surface, m.
constexpr float longest_tie = 1.2f;
constexpr float slack = 0.005f;
/// A ragdoll has touched down when its pelvis or its chest is this near the ground, m.
constexpr float touching = 0.15f;
/// From then until it is tied, s, and how fast it stops sliding meanwhile, 1/s.
constexpr float gripping_time = 0.85f, grip = 8;
/// How fast a hoisted enemy goes, m/s, and how long it then takes to come to rest, s.
constexpr float hoist_speed = 4.5f, steadying_time = 0.35f;
/// An enemy struggles for `bout` seconds in every `period`, which is 2.5 s as a whole number of ticks at 60 Hz.
constexpr float bout = 0.5f;
constexpr double period = 150.0 * (1.0f / 60);

void tie(Context& context, Web& web, PartId held, Vec3 from, PartId holder, Vec3 to) {
    if (web.tie_count == ties_per_web) {
        return;
    }
    const Tie rope{{held, inverse(context.pose(held)) * from},
                   {holder, inverse(context.pose(holder)) * to},
                   distance(from, to) + slack};
    if (const TieId id = context.ties.add(rope)) {
        web.ties[web.tie_count++] = id;
    }
}

void tie_straight_down(Context& context, Web& web, PartId part, Vec3 from) {
    const Hit hit = find_backing(context, part, {from, -backing_normal(context, web), longest_tie});
    if (hit && hit.distance > 0) {
        tie(context, web, part, from, hit.part, hit.point);
    }
}

void tie_limbs(Context& context, Web& web, const Blanket& blanket, PartId enemy) {
    const Pose into_frame = inverse(blanket.frame);
    const float half = tuning_of(context, web).size / 2;
    context.for_members(enemy, [&](const PartRecord& limb) {
        const Vec3 middle = context.pose(limb.id).position;
        const Vec3 local = into_frame * middle;
        if (std::abs(local.x) < half && std::abs(local.z) < half) {
            tie_straight_down(context, web, limb.id, middle);
        }
    });
}

Vec3 wall_point(const Context& context, const Web& web) { return (context.pose(web.surface) * web.backing).position; }

/// The angular velocity that turns a thrown body's back to the wall, or its face if it was shot squarely from behind.
Vec3 flattening_spin(const Context& context, const Web& web, Vec3 normal) {
    constexpr float rate = 14;
    const Vec3 front = normalized(level(context.pose(context.leader(web.target)).rotation * web.front));
    const Vec3 wanted = dot(front, normal) < -0.7f ? -level(normal) : level(normal);
    const float radians = degrees_between(front, wanted) * radians_per_degree;
    return up * (std::min(radians, 1.0f) * (cross(front, wanted).y < 0 ? -rate : rate));
}

/// Negative between bouts.
float time_in_bout(const Web& web) { return static_cast<float>(std::fmod(web.age.elapsed(), period)) - (2.5f - bout); }

float strength_of(const Context& context, const Web& web) {
    return context.tuning_of(context.leader(web.target)).web.struggle;
}

}  // namespace

void throw_ragdoll(Context& context, Web& web, Vec3 direction, float speed) {
    const Vec3 torso = torso_of(context, web.target);
    const bool at_wall = is_on_wall(context, web);
    if (at_wall) {
        const PartId pelvis = context.leader(web.target);
        web.front = inverse(context.pose(pelvis).rotation) * context.character(pelvis)->state.facing;
        const float flight = distance(torso, wall_point(context, web)) / tuning_of(context, web).throw_speed;
        web.pressing = flight + flattening_time;
        return;
    }
    // The upper body goes first, so that it lands stretched out and does not crumple where it stood.
    const Vec3 ahead = normalized(level(direction), unit_axes[0]);
    const Vec3 spin = cross(up, ahead) * (0.45f * speed);
    const Vec3 ground = velocity_at(context.character(context.leader(web.target))->footing, torso);
    context.for_members(web.target, [&](const PartRecord& limb) {
        const Vec3 offset = context.pose(limb.id).position - torso;
        const Vec3 spread = without(level(offset), ahead) * 3;
        context.bodies.set_velocity(
            limb.id, ground + ahead * (speed / 2) + up * (0.2f * speed) + cross(spin, offset) + spread, spin);
    });
}

void press_to_wall(Context& context, Web& web, const Blanket& blanket) {
    const float speed = tuning_of(context, web).throw_speed;
    const float dt = context.dt;
    const Vec3 normal = backing_normal(context, web);
    const Vec3 torso = torso_of(context, web.target);
    const Vec3 way = wall_point(context, web) + up * throw_lift - torso;
    const float torso_gap = -dot(way, normal);
    web.pressing -= dt;
    if (web.pressing < dt / 2) {
        web.pressing = 0;
        if (torso_gap < longest_tie / 2) {
            tie_limbs(context, web, blanket, web.target);
        }
        if (web.tie_count == 0) {
            // Something was in the way, so it is stuck where it falls.
            web.surface = context.leader(web.target);
        }
        return;
    }
    const Vec3 carried = velocity_at(context.bodies.body(web.surface), torso);
    const Vec3 sliding = capped(without(way, normal) * (speed / std::max(torso_gap, 0.5f)), speed);
    const Vec3 spin = flattening_spin(context, web, normal);
    const bool braking = web.pressing + dt / 2 < flattening_time / 3;
    context.for_members(web.target, [&](const PartRecord& limb) {
        const Placed placed = context.place(limb.id);
        const BodyState body = context.bodies.body(limb.id);
        const Hit wall = find_backing(context, limb.id, {body.center, -normal, torso_gap + 0.5f});
        const float gap = wall ? wall.distance - placed.extent(normal) : torso_gap - 0.2f;
        const float closing = std::clamp(gap / std::max(2 * dt, closing_time), 0.0f, speed) + 0.4f;
        const Vec3 spread = braking ? Vec3{} : without(level(body.center - torso), normal) * 6;
        const Vec3 turning = cross(spin, body.center - torso);

        context.bodies.set_velocity(limb.id,
                                    carried + sliding + spread + turning - normal * closing - body.gravity * dt,
                                    spin + without(body.spin, up) * (1 / (1 + tumble_damping * dt)));
    });
}

void start_hoist(const Context& context, Web& web, const Hit& anchor, Vec3 pelvis) {
    web.prey = Prey::hung_ragdoll;
    web.surface = anchor.part;
    web.backing = inverse(context.pose(anchor.part)) * Pose{anchor.point};
    web.front = pelvis - anchor.point;
    web.pressing = distance(context.pose(context.leader(web.target)).position, pelvis) / hoist_speed + steadying_time;
}

void hoist_ragdoll(Context& context, Web& web) {
    const PartId pelvis = context.leader(web.target);
    const Vec3 at = context.pose(pelvis).position, anchor = wall_point(context, web);
    web.pressing = web.pressing > 1.5f * context.dt ? web.pressing - context.dt : 0;
    if (web.pressing == 0) {
        tie(context, web, pelvis, at, web.surface, anchor);
        return;
    }
    const Vec3 lifting = capped((anchor + web.front - at) / std::max(steadying_time / 4, 2 * context.dt), hoist_speed);
    const Vec3 wanted = velocity_at(context.motion_of(web.surface), anchor) + lifting;
    context.for_members(pelvis, [&](const PartRecord& limb) {
        const BodyState body = context.bodies.body(limb.id);
        context.bodies.set_velocity(limb.id, wanted - body.gravity * context.dt, body.spin);
    });
}

void take_hold(Context& context, Web& web, const Blanket& blanket) {
    const PartId pelvis = context.leader(web.target);
    const auto ground_under = [&](PartId limb) {
        const Placed placed = context.place(limb);
        return find_backing(context, limb, {placed.middle(), -up, placed.extent(up) + touching});
    };
    Hit ground = ground_under(pelvis);
    ground = ground ? ground : ground_under(context.character(pelvis)->chest_limb);
    web.grounded.add_while(ground || web.grounded.elapsed() > 0, context.dt);
    if (!ground) {
        return;
    }
    const Vec3 sliding =
        context.bodies.body(pelvis).velocity - velocity_at(context.bodies.body(ground.part), ground.point);
    const Vec3 braking = without(sliding, ground.normal) * (grip * context.dt / (1 + grip * context.dt));
    context.for_members(pelvis, [&](const PartRecord& limb) {
        const BodyState body = context.bodies.body(limb.id);
        context.bodies.set_velocity(limb.id, body.velocity - braking, body.spin);
    });
    if (web.grounded.reached(gripping_time, context.dt)) {
        tie_limbs(context, web, blanket, pelvis);
    }
}

bool is_struggling(const Context& context, const Web& web, const Blanket& blanket) {
    return blanket.locked != 0 && time_in_bout(web) >= 0 && strength_of(context, web) > 0;
}

void struggle(Context& context, const Web& web, const Blanket& blanket) {
    // Two jerks each way, in a different limb each bout; the ties stop it from getting anywhere.
    const float kick = strength_of(context, web) * unit_circle(time_in_bout(web) / bout * 720).x * 30 * context.dt;
    auto index = static_cast<std::uint32_t>(web.age.elapsed() / period);
    context.for_members(web.target, [&](const PartRecord& limb) {
        if (limb.id != limb.leader && index++ % 3 == 0) {
            const BodyState body = context.bodies.body(limb.id);
            context.bodies.set_velocity(limb.id, body.velocity + blanket.frame.rotation * Vec3{kick, 0, 0}, body.spin);
        }
    });
}

void tie_prop(Context& context, Web& web, const Blanket& blanket) {
    const Placed prop = context.place(web.target);
    const Vec3 normal = backing_normal(context, web);
    const std::size_t side = blanket.side;
    for (const std::size_t corner : {std::size_t{0}, side - 1, side * (side - 1), side * side - 1}) {
        const BlanketJoint& joint = blanket.joints()[corner];
        const Vec3 place = blanket.frame * joint.scanned;
        const Vec3 on_prop = prop.nearest(blanket.frame * (Vec3{joint.rest.x, 0, joint.rest.y} * 0.6f));
        if (joint.part && joint.landing != Landing::hanging && !context.dynamic(joint.part) &&
            !context.is_character(joint.part)) {
            tie(context, web, prop.id, on_prop, joint.part, place);
        }
        tie_straight_down(context, web, prop.id,
                          on_prop - normal * std::max(dot(on_prop - prop.middle(), normal), 0.0f));
    }
}

void tie_what_lies_under(Context& context, Web& web, const Blanket& blanket) {
    if (wraps_its_target(web)) {
        return;
    }
    if (web.prey == Prey::ragdoll && web.tie_count == 0) {
        tie_limbs(context, web, blanket, web.target);
    }
    for (const BlanketJoint& joint : blanket.joints()) {
        const PartId part = joint.part;
        if (joint.landing == Landing::hanging || !context.dynamic(part) ||
            context.leader(part) == context.leader(web.surface) || ties_down(context, web, part) ||
            context.claim_on(part, Claim::carry) != nullptr) {
            continue;
        }
        if (context.kind(part) == PartKind::limb) {
            tie_limbs(context, web, blanket, part);
        } else {
            tie_straight_down(context, web, part, joint.pose.position);
            tie_straight_down(context, web, part, context.place(part).middle());
        }
    }
}

bool ties_down(const Context& context, const Web& web, PartId part) {
    const PartId whole = context.assembly(part);
    return std::ranges::any_of(std::span(web.ties).first(web.tie_count),
                               [&](TieId tie) { return tie && context.assembly(context.ties[tie].a.part) == whole; });
}

}  // namespace spinneret
