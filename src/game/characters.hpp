// Walking, jumping, patrolling and posing: the host's side of a character, as any game would write it.
#pragma once

#include "game/state.hpp"

namespace spinneret {

float radius_of(const GameState& game, const Instance& instance);

/// Where a standing character is, and which way it faces.
Pose root_of(const GameState& game, const Instance& instance);

/// Valid until the next call.
std::span<const Pose> animated_limbs(GameState& game, const Instance& instance);

/// Tells the mechanics where a standing character is.
void describe_character(GameState& game, const Instance& instance);

/// Moves a standing character through one tick, as its player and the mechanics want.
void move_character(GameState& game, Instance& instance, std::span<const Intent> intents);

/// Puts its capsule into the world.
void add_capsule(GameState& game, const Instance& instance, Vec3 feet);

}  // namespace spinneret
