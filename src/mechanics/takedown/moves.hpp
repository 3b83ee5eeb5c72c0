// Chooses the move that suits where two characters stand.
#pragma once

#include "control/context.hpp"

namespace spinneret {

/// Where a victim can be hung.
struct Hang {
    Hit anchor;
    Vec3 pelvis;
};

/// From what is over the victim, or else from the edge of the ledge that the attacker stands on.
std::optional<Hang> find_hang(const Context& context, Vec3 attacker_feet, const CharacterState& victim);

/// An index into `moves`, of which there must be one.
std::uint32_t choose_move(const Context& context, std::span<const TakedownMove> moves, Vec3 attacker_feet,
                          const CharacterState& victim);

/// With the tuning's times, if it has none of its own.
TakedownMove timed(TakedownMove move, const TakedownTuning& tuning);

}  // namespace spinneret
