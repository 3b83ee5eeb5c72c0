// The shape of a compound in a borrowed world, where queries should find its members and not itself.
#pragma once

#include "physics/jolt/convert.hpp"

namespace spinneret {

inline constexpr JPH::EShapeSubType step_only_type = JPH::EShapeSubType::User8;

/// Wraps a shape so that it collides in the step, and is empty to queries, characters and water.
JPH::RefConst<JPH::Shape> step_only(const JPH::Shape& shape);

/// The step's shape filter calls this whenever it is asked. That is how the shape tells the step from a query.
void note_step_filter();

inline bool is_step_only(const JPH::Body& body) { return body.GetShape()->GetSubType() == step_only_type; }

/// The body's shape, without that wrapper if it has one.
const JPH::Shape& solid_shape(const JPH::Body& body);

}  // namespace spinneret
