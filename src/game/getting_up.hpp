// The built-in way of getting up, for any rig: a humanoid sits up or pushes itself up, and any other creature rolls
// over.
#pragma once

#include "game/state.hpp"

namespace spinneret {

/// Gives a ragdoll its character back. Its limbs stay where they are.
void start_getting_up(GameState& game, Instance& instance, Vec3 feet);

/// Where its limbs go in this tick, in which its character has `moved`. Valid until the next character is posed.
std::span<const Pose> rising_limbs(GameState& game, const Instance& instance, float progress, Vec3 moved);

}  // namespace spinneret
