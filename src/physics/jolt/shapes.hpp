// Jolt's shapes and joints, from plain values.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "physics/collider.hpp"

namespace spinneret {

/// Null if no collider has any extent.
JPH::RefConst<JPH::Shape> make_shape(std::span<const Collider> colliders);

/// Standing on its origin.
JPH::RefConst<JPH::Shape> make_character_shape(float radius, float height);

JPH::CollisionGroup make_group(const CollisionFilter& filter);

struct RagdollLayout {
    explicit RagdollLayout(std::span<const LimbDef> limbs);

    std::vector<JPH::RefConst<JPH::Shape>> shapes;
    JPH::Ref<JPH::GroupFilter> filter;  ///< Keeps limbs that touch at rest from colliding.
};

/// The joint between a limb and its parent.
JPH::Ref<JPH::TwoBodyConstraint> make_joint(const LimbDef& def, const Pose& parent_rest, JPH::Body& parent,
                                            JPH::Body& child);

}  // namespace spinneret
