// Finds what an actor aims at. Only this layer knows whether that is done by pointer, stick or crosshair.
#pragma once

#include <optional>

#include "control/context.hpp"

namespace spinneret {

/// The player's aim for this tick. Unless `can_turn`, it keeps its heading.
Aim resolve_aim(const Context& context, const Actor& player, const Intent& intent, bool can_turn);

/// A character's capsule as a part with bounds.
Placed place_character(const CharacterRecord& character);

/// Whether nothing but characters lies between the actor and some of the thing. True for an actor that is no
/// character.
bool in_sight(const Context& context, const Actor& actor, const Placed& thing);

/// How well the actor aims at a thing, lower being better; nothing if the aim misses it. A pointer must be on it or
/// near it. A stick casts a box along the heading, and then a cone. A crosshair must be on its bounds.
std::optional<float> aim_score(const Actor& actor, const Placed& thing);

/// Why the actor could not use a thing, or `none`.
using Rule = Reason (*)(const Context&, const Actor&, const Placed&);

/// The thing that the actor picks out, of those that the filter accepts. A pointer or a crosshair means the thing under
/// it, even if the rule refuses that. A stick means the first within `reach` that the rule allows.
Verdict aimed_part(const Context& context, const Actor& actor, const Filter& filter, float reach, Rule rule);

/// The character that the actor aims at best, of those that pass the test; null if there is none.
template <class Test>
const CharacterRecord* aimed_character(const Context& context, const Actor& actor, Test test) {
    const CharacterRecord* best = nullptr;
    float least = endless;
    for (const CharacterRecord& character : context.characters) {
        if (!character.placed || !test(character)) {
            continue;
        }
        const float score = aim_score(actor, place_character(character)).value_or(endless);
        if (score < least) {
            least = score;
            best = &character;
        }
    }
    return best;
}

/// The middle of the best thing to cast at, of those that the filter accepts, within `reach` and in sight: within
/// `degrees` of the line to a pointer or a crosshair, or of the vertical fan along a stick's heading.
std::optional<Vec3> assisted_target(const Context& context, const Actor& actor, const Filter& filter, float reach,
                                    float degrees);

/// Whether the aim names a point, and not just a heading.
inline bool has_aim_point(const Actor& actor) { return actor.aim.steering != Steering::stick; }

inline Vec3 direction_to(const Actor& actor, Vec3 point) { return normalized(point - actor.origin, actor.aim.heading); }

/// The way that a cast goes from the actor's origin. If the aim has no pitch of its own, `find_target` is asked for
/// the best point in the vertical fan along the heading.
template <class Find>
Vec3 cast_direction(const Actor& actor, Find find_target) {
    const std::optional<Vec3> target = has_aim_point(actor) ? actor.aim.point : find_target();
    return direction_to(actor, target.value_or(actor.origin));
}

}  // namespace spinneret
