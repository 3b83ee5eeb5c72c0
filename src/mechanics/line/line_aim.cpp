#include "mechanics/line/line_aim.hpp"

#include "control/aim.hpp"
#include "spinneret/line.hpp"

namespace spinneret {
namespace {

/// A line passes players and what they carry.
bool is_hittable(const Context& context, const Actor& actor, PartId id) {
    const PartKind kind = context.kind(id);
    return kind != PartKind::player && kind != PartKind::familiar && !context.is_own(actor, id) &&
           (kind != PartKind::collectible || context.claim_on(id, Claim::carry) == nullptr);
}

std::optional<Vec3> swing_anchor(const Context& context, const Actor& actor) {
    const CharacterRecord& character = *context.character(actor.part);
    const Vec3 travel = level(character.velocity - velocity_at(actor.footing, actor.origin));
    // In the air it goes by the speed that there is as well, so that a swing does not double back by accident.
    const Vec3 heading = actor.aim.heading + (actor.body->ground ? Vec3{} : capped(travel / 15, 0.7f));
    const auto solid = context.only([&](PartId id) { return stops_lines(context, id); });
    const FilterBy holds([&](PartId id) { return takes_lines(context, id) && context.loose_mass(id) == 0; });
    const LineTuning& tuning = actor.tuning.line;
    const Hit hit =
        AnchorSearch{actor.origin,  character.velocity, heading, tuning.range, actor.origin.y - actor.body->feet.y,
                     tuning.gravity}
            .run(context.queries, solid, holds);
    return hit ? std::optional(hit.point) : std::nullopt;
}

/// The best loose thing or enemy along the heading, other than those of `besides`.
std::optional<Vec3> load_ahead(const Context& context, const Actor& actor, PartId besides) {
    const auto loads = context.only([&](PartId id) {
        const CharacterRecord* enemy =
            context.kind(id) == PartKind::limb ? context.character(context.leader(id)) : nullptr;
        return is_hittable(context, actor, id) && takes_lines(context, id) &&
               (enemy != nullptr ? id == enemy->chest_limb : context.dynamic(id)) &&
               context.assembly(id) != context.assembly(besides) &&
               context.assembly(id) != context.assembly(actor.body->ground);
    });
    return assisted_target(context, actor, loads, actor.tuning.line.range, actor.tuning.line.aim_assist);
}

/// A pushed aiming stick points at something to pull. Otherwise the player is on the way somewhere.
Vec3 assisted_direction(const Context& context, const Actor& actor, PartId besides) {
    return cast_direction(actor, [&] {
        const bool pointing = actor.aim.push != Vec3{} && actor.body->ground;
        const std::optional<Vec3> first = pointing ? load_ahead(context, actor, besides) : swing_anchor(context, actor);
        return first ? first : pointing ? swing_anchor(context, actor) : load_ahead(context, actor, besides);
    });
}

}  // namespace

Hit trace_line(const Context& context, const Actor& actor, Vec3 direction) {
    const Hit hit = context.queries.cast_ray({actor.origin, direction, actor.tuning.line.range},
                                             context.only([&](PartId id) { return is_hittable(context, actor, id); }));
    return hit.distance > 0 ? hit : Hit{};
}

bool takes_lines(const Context& context, PartId part) {
    const PartRecord* record = context.find(part);
    return record == nullptr || !record->no_claw;
}

Vec3 shot_direction_for_line(const Context& context, const Actor& actor) {
    const Vec3 aimed = assisted_direction(context, actor, {});
    if (!has_aim_point(actor) || !actor.tuning.line.assist) {
        return aimed;
    }
    // To someone in the air, the street below is as good as the void.
    const Hit hit = trace_line(context, actor, aimed);
    const bool useful = hit && (actor.body->ground || hit.point.y > actor.origin.y || context.dynamic(hit.part) ||
                                context.is_character(hit.part));
    const std::optional<Vec3> anchor = useful ? std::nullopt : swing_anchor(context, actor);
    return anchor ? direction_to(actor, *anchor) : aimed;
}

Vec3 fasten_direction(const Context& context, const Actor& actor, const Line& line) {
    return assisted_direction(context, actor, line.route.end(1).part);
}

std::pair<const Line*, Vec3> aimed_line(const Context& context, const Actor& actor) {
    constexpr float spacing = 0.2f;
    const float reach = actor.tuning.weave.reach;
    const auto solid = context.only([&](PartId id) { return stops_lines(context, id); });
    std::pair<const Line*, Vec3> best{};
    float least = endless;
    for (const Line& line : context.lines) {
        for (std::size_t i = 1; line.joint != 0 && i < line.route.count; ++i) {
            const Ray span = ray_between(line.route.storage[i - 1].at, line.route.storage[i].at);
            const float nearest = dot(actor.origin - span.origin, span.direction);
            const float first = std::max(nearest - reach, 0.0f), last = std::min(nearest + reach, span.length);
            for (int step = 0; first + spacing * static_cast<float>(step) <= last; ++step) {
                const Vec3 point = along(span, first + spacing * static_cast<float>(step));
                const float score = aim_score(actor, {{}, {point}, box_around({}, spacing)}).value_or(endless);
                if (score < least && distance(point, actor.origin) <= reach &&
                    !context.queries.cast_ray(ray_between(actor.origin, point), solid)) {
                    least = score;
                    best = {&line, point};
                }
            }
        }
    }
    return best;
}

}  // namespace spinneret
