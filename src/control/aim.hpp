// Turns a pointer or a stick into a target, the same way for every mechanic.
#pragma once

#include <optional>

#include "registry/context.hpp"

namespace spinneret {

/// The aiming stick in the world, rescaled to start from zero at the edge of its dead zone.
Vec3 live_stick(const Context& context, const Intent& intent);

void update_heading(const Context& context, PlayerRecord& player);

/// A character's capsule as a part with bounds.
Placed place_character(const CharacterRecord& character);

/// How well the player aims at a thing, lower being better; nothing if the aim misses it. A pointer must be on it or
/// near it. A stick casts a box along the heading, and then a cone.
std::optional<float> aim_score(const Context& context, const PlayerRecord& player, const Placed& thing);

/// Whether nothing but characters lies between the player and some of the thing.
bool in_sight(const Context& context, const PlayerRecord& player, const Placed& thing);

/// The best thing to cast at, of those that the filter accepts, within `reach` and in sight: within `degrees` of a
/// pointer's line, or of the vertical fan along a stick's heading.
std::optional<Placed> assisted_target(const Context& context, const PlayerRecord& player, const Filter& filter,
                                      float reach, float degrees);

/// The character that the player aims at best, of those that pass the test; null if there is none.
template <class Test>
const CharacterRecord* aimed_character(const Context& context, const PlayerRecord& player, Test test) {
    const CharacterRecord* best = nullptr;
    float least = endless;
    for (const CharacterRecord& character : context.state.characters) {
        if (!character.placed || !test(character)) {
            continue;
        }
        const float score = aim_score(context, player, place_character(character)).value_or(endless);
        if (score < least) {
            least = score;
            best = &character;
        }
    }
    return best;
}

}  // namespace spinneret
