#include "control/aim.hpp"

namespace spinneret {

Vec3 live_stick(const Context& context, const Intent& intent) {
    const Vec3 stick = stick_to_world(intent.stick, intent.view_yaw);
    const float dead = context.tuning.character.dead_zone;
    const float tilt = std::min(length(stick), 1.0f);
    return tilt > dead ? normalized(stick) * ((tilt - dead) / (1 - dead)) : Vec3{};
}

void update_heading(const Context& context, PlayerRecord& player) {
    const Intent& intent = player.intent;
    if (intent.steering == Steering::pointer) {
        player.heading = normalized(level(intent.aim - context.body_of(player).chest), player.heading);
        return;
    }
    // With the aiming stick at rest, players expect to aim the way they walk.
    const Vec3 walking = normalized(stick_to_world(intent.move, intent.view_yaw), player.heading);
    player.heading = normalized(live_stick(context, intent), walking);
}

Placed place_character(const CharacterRecord& character) {
    const CharacterState& body = character.state;
    return {character.body, {body.feet}, {{-body.radius, 0, -body.radius}, {body.radius, body.height, body.radius}}};
}

std::optional<float> aim_score(const Context& context, const PlayerRecord& player, const Placed& thing) {
    const WeaveTuning& tuning = context.tuning.weave;
    if (player.intent.steering == Steering::pointer) {
        const Vec3 aim = player.intent.aim;
        const float miss = distance(thing.nearest(aim), aim);
        // The second term settles it where bounds overlap, as with a stool under a table.
        const float score = miss + 0.001f * distance(thing.middle(), aim);
        return miss <= tuning.pointer_radius ? std::optional(score) : std::nullopt;
    }
    const Vec3 chest = context.body_of(player).chest;
    const Vec3 offset = level(thing.middle() - chest);
    const Vec3 sideways = cross(up, player.heading);
    const float ahead = dot(offset, player.heading);
    const float aside = std::max(0.0f, std::abs(dot(offset, sideways)) - thing.reach(sideways));
    if (ahead <= 0) {
        return std::nullopt;
    }
    if (aside <= tuning.stick_width / 2) {
        return distance(thing.nearest(chest), chest);
    }
    constexpr float behind_any_in_the_box = 1000;
    const float degrees = degrees_between(player.heading, player.heading * ahead + sideways * aside);
    return degrees <= tuning.stick_cone ? std::optional(behind_any_in_the_box + degrees) : std::nullopt;
}

bool in_sight(const Context& context, const PlayerRecord& player, const Placed& thing) {
    const PartId leader = context.leader(thing.id);
    const auto solid = context.only([&](PartId id) { return id != player.carry.part && !context.is_character(id); });
    const auto clear = [&](Vec3 from, Vec3 to) {
        const Hit hit = context.queries.cast_ray(ray_between(from, to), solid);
        return !hit || context.leader(hit.part) == leader;
    };
    const CharacterState& body = context.body_of(player);
    const Vec3 eyes = body.feet + up * (0.93f * body.height);
    const Vec3 middle = thing.middle();
    return clear(body.chest, middle) || clear(eyes, lerp(thing.nearest(eyes), middle, 0.05f)) ||
           clear(eyes, middle + up * (0.9f * thing.reach(up)));
}

std::optional<Placed> assisted_target(const Context& context, const PlayerRecord& player, const Filter& filter,
                                      float reach, float degrees) {
    const Vec3 chest = context.body_of(player).chest;
    const bool pointer = player.intent.steering == Steering::pointer;
    const Vec3 line = pointer ? normalized(player.intent.aim - chest, player.heading) : player.heading;
    const float spread = reach * unit_circle(degrees).y;
    Box fan = padded(grown(Box{chest, chest}, chest + line * reach), spread);
    if (!pointer) {
        fan = grown(fan, Box{chest - up * reach, chest + up * reach});
    }

    std::optional<Placed> best;
    float least = endless;
    for (const PartId id : context.near(fan, filter)) {
        const Placed thing = context.place(id);
        const Vec3 offset = thing.middle() - chest;
        const float off = degrees_between(line, pointer ? offset : level(offset));
        // A metre counts as a degree, so that of two in a row the nearer wins.
        const float score = off + (pointer ? distance(thing.middle(), player.intent.aim) : length(offset));
        if (off <= degrees && score < least && distance(thing.nearest(chest), chest) <= reach &&
            in_sight(context, player, thing)) {
            least = score;
            best = thing;
        }
    }
    return best;
}

}  // namespace spinneret
