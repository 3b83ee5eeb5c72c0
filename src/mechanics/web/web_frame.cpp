#include "mechanics/web/web_frame.hpp"

namespace spinneret {
namespace {

/// A surface whose normal is less upright than this is a wall.
constexpr float steep = 0.7f;
/// A prop is stuck to a surface that is at most this far behind it, m.
constexpr float prop_gap = 0.6f;

void set_backing(const Context& context, Web& web, PartId surface, Vec3 point, Vec3 normal) {
    web.surface = surface;
    web.backing = inverse(context.pose(surface)) * Pose{point, rotation_between(up, normal)};
}

Pose frame_at(const Context& context, const Web& web, Vec3 attach, Vec3 normal, Vec3 spine) {
    return BlanketFrameJob{attach, normal, web.shot_from, spine, tuning_of(context, web).lean}.run();
}

Pose carry_on(const Context& context, Web& web, PartId carrier, const Pose& frame) {
    web.carrier = carrier;
    web.frame = inverse(context.pose(carrier)) * frame;
    return frame;
}

PartId chest_of(const Context& context, PartId limb) { return context.character(context.leader(limb))->chest_limb; }

Vec3 spine_of(const Context& context, PartId limb) {
    return normalized(context.pose(chest_of(context, limb)).position - context.pose(context.leader(limb)).position, up);
}

/// Measures the ground's slope over a body's length, since one triangle under it may slope quite differently.
void find_ground(const Context& context, Web& web, Vec3 torso) {
    const auto below = [&](Vec3 offset) { return find_backing(context, web.target, {torso + offset, -up, 2.5f}); };
    const Hit ground = below({});
    if (!ground) {
        set_backing(context, web, context.leader(web.target), torso, up);
        return;
    }
    constexpr float span = 0.7f;
    const auto slope = [&](Vec3 axis) {
        const Hit ahead = below(axis * span + up * span);
        const Hit behind = below(up * span - axis * span);
        const bool both = ahead.distance > 0 && behind.distance > 0;
        return both ? std::clamp((ahead.point.y - behind.point.y) / (2 * span), -0.65f, 0.65f) : 0.0f;
    };
    set_backing(context, web, ground.part, ground.point,
                normalized(Vec3{-slope(unit_axes[0]), 1, -slope(unit_axes[2])}));
}

Pose place_on_ragdoll(const Context& context, Web& web, Vec3 direction, bool thrown, std::span<const Web> earlier) {
    web.prey = Prey::ragdoll;
    const Vec3 torso = torso_of(context, web.target);
    set_backing(context, web, context.leader(web.target), torso, up);
    const auto pins = [&](const Web& other) {
        return other.prey == Prey::ragdoll && context.leader(other.target) == context.leader(web.target) &&
               is_on_wall(context, other);
    };
    if (const auto pinning = std::ranges::find_if(earlier, pins); pinning != earlier.end()) {
        web.surface = pinning->surface;
        web.backing = pinning->backing;
    } else if (thrown) {
        const Ray behind{torso, normalized(level(direction), unit_axes[0]),
                         tuning_of(context, web).backing_distance + 0.15f};
        // A light prop would only be knocked over.
        const Hit wall = find_backing(context, web.target, behind);
        const float mass = context.bodies.body(wall.part).mass;
        if (wall && std::abs(wall.normal.y) < steep &&
            (mass == 0 || mass > 2 * context.tuning_of(context.leader(web.target)).character.mass)) {
            set_backing(context, web, wall.part, wall.point, wall.normal);
        }
    }
    return frame_over_ragdoll(context, web);
}

/// Nothing if the prop is too big to be covered, or there is no surface near it.
std::optional<Pose> place_on_prop(const Context& context, Web& web, const Hit& hit, Vec3 direction) {
    const Placed prop = context.place(web.target);
    const float half = tuning_of(context, web).size / 2;
    const Vec3 lateral = normalized(level(direction), unit_axes[0]);
    for (const Vec3 way : {lateral, -hit.normal, -up}) {
        // On a long piece, the web goes where it was hit.
        const Vec3 off_center = without(hit.point - prop.middle(), way);
        const Vec3 middle = prop.middle() + off_center - capped(off_center, half);
        const Hit backing = find_backing(context, prop.id, {middle, way, prop.extent(way) + prop_gap});
        const Vec3 normal = backing.normal;
        if (!backing || backing.distance == 0 || (way.y == 0 && context.dynamic(backing.part))) {
            continue;
        }
        const Pose frame = frame_at(context, web, middle + normal * prop.extent(normal), normal, {});
        if (std::min(prop.extent(frame.rotation * unit_axes[0]), prop.extent(frame.rotation * unit_axes[2])) >
            1.3f * half) {
            continue;
        }
        web.prey = Prey::prop;
        web.depth = dot(frame.position - backing.point, normal) + 0.4f;
        set_backing(context, web, backing.part, backing.point, normal);
        return carry_on(context, web, prop.id, frame);
    }
    return std::nullopt;
}

}  // namespace

Pose place_web(const Context& context, Web& web, const Hit& hit, Vec3 direction, bool thrown,
               std::span<const Web> earlier) {
    const bool enemy = context.kind(web.target) == PartKind::limb;
    if (enemy && context.dynamic(web.target)) {
        return place_on_ragdoll(context, web, direction, thrown, earlier);
    }
    set_backing(context, web, hit.part, hit.point, hit.normal);
    const Vec3 front = -normalized(level(direction), unit_axes[0]);
    if (is_player_or_familiar(context, web.target)) {
        web.prey = Prey::player;
        const CharacterState& body = context.character(web.target)->state;
        const Vec3 attach = body.feet + up * (0.55f * body.height) + front * body.radius;
        return carry_on(context, web, web.target, frame_at(context, web, attach, front, up));
    }
    if (enemy) {
        web.prey = Prey::standing_enemy;
        const Vec3 attach =
            torso_of(context, web.target) + front * context.tuning_of(context.leader(web.target)).character.radius;
        return carry_on(context, web, chest_of(context, web.target),
                        frame_at(context, web, attach, front, spine_of(context, web.target)));
    }
    if (const std::optional<Pose> frame =
            context.dynamic(web.target) ? place_on_prop(context, web, hit, direction) : std::nullopt) {
        return *frame;
    }
    return carry_on(context, web, hit.part, frame_at(context, web, hit.point, hit.normal, {}));
}

Pose frame_over_ragdoll(const Context& context, Web& web) {
    const Vec3 torso = torso_of(context, web.target);
    const Vec3 spine = spine_of(context, web.target);
    if (!is_on_wall(context, web)) {
        find_ground(context, web, torso);
    }
    // A body that is still upright is covered from the shooter's side, and more from above as it falls.
    const Vec3 backing = backing_normal(context, web);
    const float upright = dot(spine, backing) * dot(spine, backing);
    const Vec3 toward_shooter = normalized(without(web.shot_from - torso, backing));
    const Vec3 normal = normalized(backing + toward_shooter * (upright * upright));

    Box body = empty_box;
    const Quat axes = frame_at(context, web, torso, normal, spine).rotation;
    context.for_members(web.target, [&](const PartRecord& limb) {
        body = grown(body,
                     transformed(context.bodies.bounds(limb.id), inverse(Pose{torso, axes}) * context.pose(limb.id)));
    });
    // Over the middle of the body, and above whatever limb lies there.
    const Vec3 over = torso + axes * Vec3{center(body).x / 2, body.max.y + 0.01f, center(body).z};
    const auto limbs = context.only([&](PartId id) { return context.leader(id) == context.leader(web.target); });
    const Ray down{over, -(axes * up), body.max.y};
    const Hit top = context.queries.cast_sphere(down, 0.1f, limbs);
    return {along(down, std::max(top ? top.distance + 0.1f : down.length - 0.1f, 0.0f)), axes};
}

Vec3 torso_of(const Context& context, PartId limb) {
    return lerp(context.pose(context.leader(limb)).position, context.pose(chest_of(context, limb)).position, 0.5f);
}

Vec3 backing_normal(const Context& context, const Web& web) {
    const bool airborne = web.prey == Prey::ragdoll && context.leader(web.surface) == context.leader(web.target);
    return airborne ? up : (context.pose(web.surface) * web.backing).rotation * up;
}

bool is_on_wall(const Context& context, const Web& web) { return backing_normal(context, web).y < steep; }

Hit find_backing(const Context& context, PartId held, const Ray& ray) {
    const PartId own = context.assembly(held);
    return context.queries.cast_ray(ray, context.only([&](PartId id) {
        return context.assembly(id) != own && !context.is_character(id) && context.kind(id) != PartKind::collectible;
    }));
}

}  // namespace spinneret
