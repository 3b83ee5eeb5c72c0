#include "mechanics/web/shot.hpp"

#include "control/aim.hpp"
#include "mechanics/web/webs.hpp"

namespace spinneret {
namespace {

Vec3 shot_direction(const Context& context, const PlayerRecord& player) {
    const Vec3 chest = context.body_of(player).chest;
    if (player.intent.steering == Steering::pointer) {
        return normalized(player.intent.aim - chest, player.heading);
    }
    const auto torso = context.only([&](PartId id) {
        const CharacterRecord* enemy =
            context.kind(id) == PartKind::limb ? context.character(context.leader(id)) : nullptr;
        return enemy != nullptr && (id == enemy->chest_limb || id == enemy->body);
    });
    const auto prop = context.only([&](PartId id) {
        return context.kind(id) == PartKind::weaveable && context.leader(id) != context.leader(player.hold.part) &&
               context.loose(id);
    });
    const float range = context.tuning.web.range;
    std::optional<Placed> target = assisted_target(context, player, torso, range, context.tuning.weave.stick_cone);
    target = target ? target : assisted_target(context, player, prop, range, context.tuning.claw.aim_assist);
    return target ? normalized(target->middle() - chest, player.heading) : player.heading;
}

/// A thin ray finds scenery, and a thick one enemies, whom a shot should not pass between the limbs of.
Hit first_hit(const Context& context, const PlayerRecord& player, const Ray& ray) {
    const WebFilter any(context);
    const FilterBy others([&](PartId id) { return id != player.carry.part && any.accepts(id); });
    const Hit exact = context.queries.cast_ray(ray, others);
    const float radius = context.tuning.web.shot_radius;
    if (context.kind(exact.part) == PartKind::limb || radius <= 0) {
        return exact;
    }
    const auto limbs = context.only([&](PartId id) { return context.kind(id) == PartKind::limb; });
    // What stops the ray may be only a stone that the enemy lies behind.
    const float reach = exact ? std::min(exact.distance + 2 * radius, ray.length) : ray.length;
    const Hit near = context.queries.cast_sphere({ray.origin, ray.direction, reach}, radius, limbs);
    return near && in_sight(context, player, context.place(near.part)) ? near : exact;
}

}  // namespace

void shoot_web(Context& context, const PlayerRecord& player) {
    const WebTuning& tuning = context.tuning.web;
    const Ray ray{context.body_of(player).chest, shot_direction(context, player), tuning.range};
    if (const Hit hit = first_hit(context, player, ray)) {
        attach_web(context, player, hit, ray.direction, tuning.knock_down ? tuning.throw_speed : -1);
    } else {
        context.emit({EventType::web_missed, Reason::no_target, player.id, {}, {}, {along(ray, ray.length)}});
    }
    context.character(player.body)->facing = normalized(level(ray.direction));
}

}  // namespace spinneret
