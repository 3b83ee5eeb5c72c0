// The settings of a cluster's body, from those of its members.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

namespace spinneret {

/// `bodies` has one for each member. With `followed`, gravity and damping are left to act on the members' own bodies.
JPH::BodyCreationSettings compound_settings(const JPH::Shape* shape, const Pose& frame, bool anchored, bool followed,
                                            std::span<const Member> members, std::span<JPH::Body* const> bodies);

/// Gives a dynamic compound the momentum of these bodies.
void take_momentum(JPH::Body& compound, std::span<JPH::Body* const> bodies);

bool have_mixed_surfaces(std::span<JPH::Body* const> bodies);

}  // namespace spinneret
