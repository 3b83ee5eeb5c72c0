#include "mechanics/web/shot.hpp"

#include "control/aim.hpp"

namespace spinneret {

Vec3 shot_direction(const Context& context, const Actor& actor, const Filter& hittable) {
    return cast_direction(actor, [&] {
        const FilterBy torso([&](PartId id) {
            const CharacterRecord* owner = context.is_character(id) ? context.character(context.leader(id)) : nullptr;
            return owner != nullptr && (id == owner->chest_limb || id == owner->body) && hittable.accepts(id);
        });
        const PartId held = context.assembly(context.claimed(actor.part, Claim::hold));
        const auto prop = context.only([&](PartId id) {
            return context.kind(id) == PartKind::weaveable && context.assembly(id) != held && context.dynamic(id);
        });
        const Tuning& tuning = actor.tuning;
        const std::optional<Vec3> enemy =
            assisted_target(context, actor, torso, tuning.web.range, tuning.weave.stick_cone);
        return enemy ? enemy : assisted_target(context, actor, prop, tuning.web.range, tuning.claw.aim_assist);
    });
}

Hit trace_shot(const Context& context, const Actor& actor, const Ray& ray, const Filter& hittable) {
    const Hit exact = context.queries.cast_ray(ray, hittable);
    const float radius = actor.tuning.web.shot_radius;
    if (context.is_character(exact.part) || radius <= 0) {
        return exact;
    }
    const FilterBy characters([&](PartId id) { return context.is_character(id) && hittable.accepts(id); });
    // What stops the ray may be only a stone that the enemy lies behind.
    const float reach = exact ? std::min(exact.distance + 2 * radius, ray.length) : ray.length;
    const Hit near = context.queries.cast_sphere({ray.origin, ray.direction, reach}, radius, characters);
    const auto scenery =
        context.only([&](PartId id) { return !context.is_character(id) && !context.is_own(actor, id); });
    const bool seen = near && (ray.origin == actor.origin && actor.body != nullptr
                                   ? in_sight(context, actor, context.place(near.part))
                                   : !context.queries.cast_ray(ray_between(ray.origin, near.point), scenery));
    return seen ? near : exact;
}

}  // namespace spinneret
