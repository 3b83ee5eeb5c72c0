#include "mechanics/claw/claw_aim.hpp"

#include "control/aim.hpp"

namespace spinneret {
namespace {

bool is_own(const PlayerRecord& player, PartId id) { return id == player.body || id == player.carry.part; }

/// The highest top edge in the vertical fan along the heading.
std::optional<Vec3> ledge_ahead(const Context& context, const PlayerRecord& player) {
    constexpr float highest_pitch = 66;
    constexpr float pitch_step = 3;
    constexpr int steps = 30;
    const Vec3 chest = context.body_of(player).chest;
    const auto scenery = context.only([&](PartId id) { return !is_own(player, id) && !context.is_character(id); });
    const auto look = [&](float pitch) {
        const Vec2 slope = unit_circle(pitch);
        return context.queries.cast_ray({chest, player.heading * slope.x + up * slope.y, context.tuning.claw.reach},
                                        scenery);
    };
    const auto grips = [&](const Hit& hit) {
        return hit && hit.normal.y < 0.5f && outcome_of(context, hit.part) == ClawOutcome::pull;
    };
    const auto same_wall = [&](const Hit& lower, const Hit& upper) {
        return upper && upper.normal.y < 0.5f && dot(lower.point - upper.point, lower.normal) < 0.5f;
    };

    Hit above = look(highest_pitch);
    for (int step = 1; step < steps; ++step) {
        float low = highest_pitch - pitch_step * static_cast<float>(step);
        Hit hit = look(low);
        // Just out of reach is not the same as over the top.
        if (grips(hit) && !same_wall(hit, above) && hit.distance < 0.95f * context.tuning.claw.reach) {
            float high = low + pitch_step;
            for (int halving = 0; halving < 4; ++halving) {
                const Hit between = look((low + high) / 2);
                const bool on_wall = grips(between) && same_wall(hit, between);
                (on_wall ? low : high) = (low + high) / 2;
                hit = on_wall ? between : hit;
            }
            return hit.point - up * context.tuning.claw.head_radius;
        }
        above = hit;
    }
    return std::nullopt;
}

}  // namespace

Vec3 claw_direction(const Context& context, const PlayerRecord& player) {
    const ClawTuning& tuning = context.tuning.claw;
    const Vec3 chest = context.body_of(player).chest;
    const auto fetchable = [&](PartKind kind) {
        const auto filter = context.only([&](PartId id) {
            return context.kind(id) == kind && !is_own(player, id) && outcome_of(context, id) == ClawOutcome::fetch;
        });
        return assisted_target(context, player, filter, tuning.reach, tuning.aim_assist);
    };
    if (const std::optional<Placed> item = fetchable(PartKind::collectible)) {
        return normalized(item->middle() - chest, player.heading);
    }
    if (player.intent.steering == Steering::pointer) {
        return normalized(player.intent.aim - chest, player.heading);
    }
    if (const std::optional<Placed> prop = fetchable(PartKind::weaveable)) {
        return normalized(prop->middle() - chest, player.heading);
    }
    return normalized(ledge_ahead(context, player).value_or(chest) - chest, player.heading);
}

Hit sweep_head(const Context& context, const PlayerRecord& player, const Ray& ray) {
    const auto others = context.only([&](PartId id) { return !is_own(player, id); });
    return context.queries.cast_sphere(ray, context.tuning.claw.head_radius, others);
}

ClawOutcome outcome_of(const Context& context, PartId part) {
    const PartRecord* record = context.find(part);
    if (!part || (record != nullptr && record->no_claw)) {
        return ClawOutcome::miss;
    }
    const PartKind kind = context.kind(part);
    const float mass = context.bodies.body(part).mass;
    const bool light = kind == PartKind::weaveable && mass <= context.tuning.claw.max_fetch_mass;
    return mass > 0 && (light || kind == PartKind::collectible) ? ClawOutcome::fetch : ClawOutcome::pull;
}

ClawPreview preview_claw(const Context& context, const PlayerRecord& player) {
    const Ray ray{context.body_of(player).chest, claw_direction(context, player), context.tuning.claw.reach};
    const Hit hit = sweep_head(context, player, ray);
    return {outcome_of(context, hit.part), hit.part, hit ? hit.point : along(ray, ray.length)};
}

}  // namespace spinneret
