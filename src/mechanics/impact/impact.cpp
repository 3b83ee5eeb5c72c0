#include "mechanics/impact/impact.hpp"

#include "control/aim.hpp"

namespace spinneret {
namespace {

/// Props are looked for as far from an enemy as this speed would bring them, m/s.
constexpr float fastest_prop = 100;
/// Added to a tick's travel, for limbs that are animated and contacts that an engine makes early, m.
constexpr float margin = 0.04f;
/// A hit is only a graze if less than this share of the prop's velocity is into the surface.
constexpr float graze = 0.3f;
/// A prop that lies on an enemy's head or shoulders counts as having this speed, so that a heavy one cannot balance
/// there, m/s.
constexpr float bearing_speed = 1;

bool strikes(const Context& context, const CharacterRecord& enemy, PartId prop, float momentum) {
    const BodyState body = context.bodies.body(prop);
    // Walking into a crate is no blow, and nor is riding a deck with one.
    const Vec3 own = body.velocity - context.ground_velocity(enemy.state);
    const float speed = std::min(length(own), distance(body.velocity, enemy.velocity));
    // With a little slack, since a mass comes back from an engine as the inverse of its inverse.
    const float least_speed = 0.999f * momentum / std::max(body.mass, 1e-6f);
    const bool fast = speed >= least_speed;
    if ((!fast && bearing_speed < least_speed) || context.claim_on(prop, Claim::moving) != nullptr) {
        return false;
    }
    const Placed placed = context.place(prop);
    const Vec3 closing = fast ? velocity_at(body, placed.nearest(enemy.state.chest)) - enemy.velocity : Vec3{};
    const Vec3 way = normalized(closing, -up);
    const auto limbs = context.only([&](PartId id) { return context.leader(id) == enemy.body; });
    const Hit hit = context.bodies.sweep(prop, placed.pose, closing * context.dt + way * margin, limbs);
    if (!hit || -dot(way, hit.normal) < graze ||
        (fast ? -dot(normalized(own), hit.normal) < graze : hit.point.y < enemy.state.chest.y)) {
        return false;
    }
    const auto scenery = context.only([&](PartId id) { return !context.is_character(id) && !context.dynamic(id); });
    const Hit shield = context.bodies.sweep(prop, placed.pose, way * (hit.distance + 0.001f), scenery);
    return !shield || -dot(way, shield.normal) < 0.7f;
}

}  // namespace

void knock_down_struck_enemies(Context& context) {
    const auto props = context.only([&](PartId id) {
        const PartKind kind = context.kind(id);
        return kind == PartKind::weaveable || kind == PartKind::collectible;
    });
    for (const CharacterRecord& enemy : context.characters) {
        const float momentum = context.tuning_of(enemy.body).web.knock_momentum;
        if (!enemy.chest_limb || !enemy.placed || enemy.down || momentum <= 0 || context.ragdolls == nullptr) {
            continue;
        }
        const Placed capsule = place_character(enemy);
        const Box around =
            padded(transformed(capsule.bounds, capsule.pose), fastest_prop * context.dt + enemy.state.radius);
        const std::span<const PartId> near = context.near(around, props);
        const auto prop = std::ranges::find_if(near, [&](PartId id) { return strikes(context, enemy, id, momentum); });
        if (prop != near.end() && !context.dynamic(enemy.body)) {
            context.emit({}, {.type = EventType::enemy_knocked_down,
                              .part = enemy.body,
                              .other = *prop,
                              .pose = {enemy.state.chest}});
            context.ragdolls->knock_down(enemy.body);
        }
    }
}

}  // namespace spinneret
