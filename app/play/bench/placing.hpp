// Finds room for a new thing beside a player.
#pragma once

#include "play/session.hpp"

namespace spinneret::app {

/// In the world. There must be at least one entity.
Box bounds_of(std::span<const Entity> entities);

/// How far to move a thing with these bounds so that it is just above the ground, clear of everything, and as near as
/// may be to where the player aims. Nothing if there is no room.
std::optional<Vec3> offset_to_room(const Session& session, const Box& bounds);

}  // namespace spinneret::app
