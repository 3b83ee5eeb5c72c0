#include "mechanics/claw/claw_aim.hpp"

#include "control/aim.hpp"

namespace spinneret {
namespace {

/// The highest top edge in the vertical fan along the heading.
std::optional<Vec3> ledge_ahead(const Context& context, const Actor& actor) {
    constexpr float highest_pitch = 66;
    constexpr float pitch_step = 3;
    constexpr int steps = 30;
    const Vec3 chest = actor.origin;
    const auto scenery =
        context.only([&](PartId id) { return !context.is_own(actor, id) && !context.is_character(id); });
    const auto look = [&](float pitch) {
        const Vec2 slope = unit_circle(pitch);
        return context.queries.cast_ray({chest, actor.aim.heading * slope.x + up * slope.y, actor.tuning.claw.reach},
                                        scenery);
    };
    const auto grips = [&](const Hit& hit) {
        return hit && hit.normal.y < 0.5f && outcome_of(context, actor, hit.part) == ClawOutcome::pull;
    };
    const auto same_wall = [&](const Hit& lower, const Hit& upper) {
        return upper && upper.normal.y < 0.5f && dot(lower.point - upper.point, lower.normal) < 0.5f;
    };

    Hit above = look(highest_pitch);
    for (int step = 1; step < steps; ++step) {
        float low = highest_pitch - pitch_step * static_cast<float>(step);
        Hit hit = look(low);
        // A ray above that misses only because it is too short has found no top edge.
        if (grips(hit) && !same_wall(hit, above) && hit.distance < 0.95f * actor.tuning.claw.reach) {
            float high = low + pitch_step;
            for (int halving = 0; halving < 4; ++halving) {
                const Hit between = look((low + high) / 2);
                const bool on_wall = grips(between) && same_wall(hit, between);
                (on_wall ? low : high) = (low + high) / 2;
                hit = on_wall ? between : hit;
            }
            return hit.point - up * actor.tuning.claw.head_radius;
        }
        above = hit;
    }
    return std::nullopt;
}

}  // namespace

Vec3 claw_direction(const Context& context, const Actor& actor) {
    const ClawTuning& tuning = actor.tuning.claw;
    const auto fetchable = [&](PartKind kind) {
        const auto filter = context.only([&](PartId id) {
            return context.kind(id) == kind && !context.is_own(actor, id) &&
                   outcome_of(context, actor, id) == ClawOutcome::fetch;
        });
        return assisted_target(context, actor, filter, tuning.reach, tuning.aim_assist);
    };
    if (const std::optional<Vec3> item = fetchable(PartKind::collectible)) {
        return direction_to(actor, *item);
    }
    return cast_direction(actor, [&] {
        const std::optional<Vec3> prop = fetchable(PartKind::weaveable);
        return prop ? prop : ledge_ahead(context, actor);
    });
}

Hit sweep_head(const Context& context, const Actor& actor, const Ray& ray) {
    const auto others = context.only([&](PartId id) { return !context.is_own(actor, id); });
    return context.queries.cast_sphere(ray, actor.tuning.claw.head_radius, others);
}

ClawOutcome outcome_of(const Context& context, const Actor& actor, PartId part) {
    const PartRecord* record = context.find(part);
    if (!part || (record != nullptr && record->no_claw)) {
        return ClawOutcome::miss;
    }
    const PartKind kind = context.kind(part);
    const float mass = context.loose_mass(part);
    const bool light = !context.is_character(part) && mass <= actor.tuning.claw.max_fetch_mass;
    return mass > 0 && (light || kind == PartKind::collectible) ? ClawOutcome::fetch : ClawOutcome::pull;
}

ClawPreview preview_claw(const Context& context, const Actor& actor) {
    const Ray ray{actor.origin, claw_direction(context, actor), actor.tuning.claw.reach};
    const Hit hit = sweep_head(context, actor, ray);
    return {outcome_of(context, actor, hit.part), hit.part, hit ? hit.point : along(ray, ray.length)};
}

}  // namespace spinneret
