#include "mechanics/web/shot.hpp"

#include "control/aim.hpp"
#include "mechanics/web/web.hpp"

namespace spinneret {

Vec3 shot_direction(const Context& context, const Actor& actor) {
    return cast_direction(actor, [&] {
        const auto torso = context.only([&](PartId id) {
            const CharacterRecord* enemy =
                context.kind(id) == PartKind::limb ? context.character(context.leader(id)) : nullptr;
            return enemy != nullptr && (id == enemy->chest_limb || id == enemy->body);
        });
        const PartId held = context.leader(context.claimed(actor.part, Claim::hold));
        const auto prop = context.only([&](PartId id) {
            return context.kind(id) == PartKind::weaveable && context.leader(id) != held && context.dynamic(id);
        });
        const Tuning& tuning = actor.tuning;
        const std::optional<Vec3> enemy =
            assisted_target(context, actor, torso, tuning.web.range, tuning.weave.stick_cone);
        return enemy ? enemy : assisted_target(context, actor, prop, tuning.web.range, tuning.claw.aim_assist);
    });
}

Hit trace_shot(const Context& context, const Actor& actor, const Ray& ray) {
    const WebFilter any(context);
    const FilterBy others([&](PartId id) { return !context.is_own(actor, id) && any.accepts(id); });
    const Hit exact = context.queries.cast_ray(ray, others);
    const float radius = actor.tuning.web.shot_radius;
    if (context.kind(exact.part) == PartKind::limb || radius <= 0) {
        return exact;
    }
    const FilterBy limbs([&](PartId id) { return context.kind(id) == PartKind::limb && others.accepts(id); });
    // What stops the ray may be only a stone that the enemy lies behind.
    const float reach = exact ? std::min(exact.distance + 2 * radius, ray.length) : ray.length;
    const Hit near = context.queries.cast_sphere({ray.origin, ray.direction, reach}, radius, limbs);
    return near && in_sight(context, actor, context.place(near.part)) ? near : exact;
}

}  // namespace spinneret
