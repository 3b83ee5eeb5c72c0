#include "control/aim.hpp"

namespace spinneret {
namespace {

/// A crosshair is followed this far beyond the actor, which is further than anything can be tuned to reach, m.
constexpr float sight_range = 200;
/// How far a crosshair may miss a character's capsule, m.
constexpr float crosshair_slack = 0.15f;

Vec3 past_dead_zone(Vec3 stick, float dead_zone) {
    const float tilt = std::min(length(stick), 1.0f);
    return tilt > dead_zone ? normalized(stick) * ((tilt - dead_zone) / (1 - dead_zone)) : Vec3{};
}

Box search_box(const Actor& actor, float reach) {
    const WeaveTuning& tuning = actor.tuning.weave;
    if (actor.aim.steering == Steering::pointer) {
        return box_around(actor.aim.point, tuning.pointer_radius);
    }
    const Box fan =
        grown(Box{actor.origin - up * reach, actor.origin + up * reach}, actor.origin + actor.aim.heading * reach);
    return padded(fan, std::max(tuning.stick_width / 2, reach * unit_circle(tuning.stick_cone).y));
}

void follow_crosshair(const Context& context, const Actor& player, const Intent& intent, Aim& aim) {
    const Vec3 direction = normalized(intent.aim - intent.eye, player.aim.heading);
    const float passed = std::max(dot(player.origin - intent.eye, direction), 0.0f);
    aim.eye = intent.eye;
    aim.sight = {intent.eye + direction * passed, direction, sight_range};
    // What the ray starts inside begins between the eye and the actor, and is passed over.
    std::array<PartId, 4> around{};
    const auto beyond =
        context.only([&](PartId id) { return std::ranges::count(around, id) == 0 && !context.is_own(player, id); });
    Hit hit = context.queries.cast_ray(aim.sight, beyond);
    for (std::size_t i = 0; i < around.size() && hit && hit.distance == 0; ++i) {
        around[i] = hit.part;
        hit = context.queries.cast_ray(aim.sight, beyond);
    }
    aim.part = hit.part;
    aim.sight.length = hit ? hit.distance : sight_range;
    // With nothing there, a cast from the chest goes along the view.
    aim.point = hit ? hit.point : player.origin + direction * sight_range;
}

}  // namespace

Aim resolve_aim(const Context& context, const Actor& player, const Intent& intent, bool can_turn) {
    Aim aim{.steering = intent.steering,
            .heading = player.aim.heading,
            .right = stick_to_world({1, 0}, intent.view_yaw),
            .point = intent.aim,
            .push = past_dead_zone(stick_to_world(intent.stick, intent.view_yaw), player.tuning.character.dead_zone)};
    if (intent.steering == Steering::crosshair) {
        follow_crosshair(context, player, intent, aim);
        // Straight up or down, the direction has no heading of its own.
        const Vec3 level_view = level(aim.sight.direction);
        const Vec3 ahead = length(level_view) > 1e-3f ? normalized(level_view) : aim.heading;
        aim.right = cross(ahead, up);
        aim.heading = can_turn ? ahead : aim.heading;
    } else if (can_turn && intent.steering == Steering::pointer) {
        aim.heading = normalized(level(intent.aim - player.origin), aim.heading);
    } else if (can_turn) {
        // With the aiming stick at rest, players expect to aim the way they walk.
        aim.heading = normalized(aim.push, normalized(stick_to_world(intent.move, intent.view_yaw), aim.heading));
    }
    return aim;
}

Placed place_character(const CharacterRecord& character) {
    const CharacterState& body = character.state;
    return {character.body, {body.feet}, {{-body.radius, 0, -body.radius}, {body.radius, body.height, body.radius}}};
}

bool in_sight(const Context& context, const Actor& actor, const Placed& thing) {
    if (actor.body == nullptr) {
        return true;
    }
    // An anchored contraption may be a whole room, whose door hides its lever.
    const auto whole_of = [&](PartId id) {
        return context.mount(id) == Mount::frozen ? context.contraption(id) : context.assembly(id);
    };
    const PartId whole = whole_of(thing.id);
    const auto solid = context.only([&](PartId id) { return id != actor.carrying && !context.is_character(id); });
    const auto clear = [&](Vec3 from, Vec3 to) {
        const Hit hit = context.queries.cast_ray(ray_between(from, to), solid);
        return !hit || whole_of(hit.part) == whole;
    };
    const Vec3 eyes = actor.body->feet + up * (0.93f * actor.body->height);
    const Vec3 middle = thing.middle();
    return clear(actor.origin, middle) || clear(eyes, lerp(thing.nearest(eyes), middle, 0.05f)) ||
           clear(eyes, middle + up * (0.9f * thing.extent(up)));
}

std::optional<float> aim_score(const Actor& actor, const Placed& thing) {
    const WeaveTuning& tuning = actor.tuning.weave;
    const Aim& aim = actor.aim;
    if (aim.steering == Steering::crosshair) {
        const Pose into_thing = inverse(thing.pose);
        return entry_distance(
            {into_thing * aim.sight.origin, into_thing.rotation * aim.sight.direction, aim.sight.length},
            padded(thing.bounds, crosshair_slack));
    }
    if (aim.steering == Steering::pointer) {
        const float miss = distance(thing.nearest(aim.point), aim.point);
        // The second term decides between overlapping bounds, as with a stool under a table.
        const float score = miss + 0.001f * distance(thing.middle(), aim.point);
        return miss <= tuning.pointer_radius ? std::optional(score) : std::nullopt;
    }
    const Vec3 offset = level(thing.middle() - actor.origin);
    const Vec3 sideways = cross(up, aim.heading);
    const float ahead = dot(offset, aim.heading);
    const float aside = std::max(0.0f, std::abs(dot(offset, sideways)) - thing.extent(sideways));
    if (ahead <= 0) {
        return std::nullopt;
    }
    if (aside <= tuning.stick_width / 2) {
        return distance(thing.nearest(actor.origin), actor.origin);
    }
    constexpr float behind_any_in_the_box = 1000;
    const float degrees = degrees_between(aim.heading, aim.heading * ahead + sideways * aside);
    return degrees <= tuning.stick_cone ? std::optional(behind_any_in_the_box + degrees) : std::nullopt;
}

Verdict aimed_part(const Context& context, const Actor& actor, const Filter& filter, float reach, Rule rule) {
    if (const PartId under = actor.aim.part; actor.aim.steering == Steering::crosshair) {
        return under && filter.accepts(under) ? Verdict{rule(context, actor, context.place(under)), under}
                                              : Verdict{Reason::no_target};
    }
    const bool pointer = actor.aim.steering == Steering::pointer;
    constexpr float last_resort = 1e4f;
    Verdict best{Reason::no_target};
    float least = endless;
    for (const PartId id : context.near(search_box(actor, reach), filter)) {
        const Placed thing = context.place(id);
        float score = aim_score(actor, thing).value_or(endless);
        if (score >= least) {
            continue;
        }
        const Reason refusal = rule(context, actor, thing);
        if (!pointer && (refusal == Reason::out_of_reach || refusal == Reason::out_of_sight)) {
            continue;
        }
        score += refusal == Reason::fixed || (!pointer && refusal != Reason::none) ? last_resort : 0;
        if (score < least) {
            least = score;
            best = {refusal, id};
        }
    }
    return best;
}

std::optional<Vec3> assisted_target(const Context& context, const Actor& actor, const Filter& filter, float reach,
                                    float degrees) {
    const Vec3 origin = actor.origin;
    const bool pitched = actor.aim.steering != Steering::stick;
    const Vec3 line = pitched ? direction_to(actor, actor.aim.point) : actor.aim.heading;
    const float spread = reach * unit_circle(degrees).y;
    Box fan = padded(grown(Box{origin, origin}, origin + line * reach), spread);
    if (!pitched) {
        fan = grown(fan, Box{origin - up * reach, origin + up * reach});
    }

    std::optional<Vec3> best;
    float least = endless;
    for (const PartId id : context.near(fan, filter)) {
        const Placed thing = context.place(id);
        const Vec3 offset = thing.middle() - origin;
        const float off = degrees_between(line, pitched ? offset : level(offset));
        // A metre counts as a degree, so that of two in a row the nearer wins.
        const float score = off + (pitched ? distance(thing.middle(), actor.aim.point) : length(offset));
        if (off <= degrees && score < least && distance(thing.nearest(origin), origin) <= reach &&
            in_sight(context, actor, thing)) {
            least = score;
            best = thing.middle();
        }
    }
    return best;
}

}  // namespace spinneret
