#include "physics/jolt/shapes.hpp"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

#include "base/geometry.hpp"
#include "physics/recorded_simulation.hpp"

namespace spinneret {
namespace {

/// Jolt rounds edges by this. Its default of 5 cm would let a corner sink further into a wall than a hold may.
constexpr float edge_radius = 0.01f;

JPH::RefConst<JPH::Shape> create(const JPH::ShapeSettings& settings) {
    const JPH::Shape::ShapeResult result = settings.Create();
    return result.IsValid() ? result.Get().GetPtr() : nullptr;
}

JPH::RefConst<JPH::Shape> make_mesh(const Collider& collider) {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const Vec3 point : collider.points) {
        vertices.push_back({point.x, point.y, point.z});
    }
    for (std::size_t i = 0; i + 2 < collider.indices.size(); i += 3) {
        triangles.push_back({collider.indices[i], collider.indices[i + 1], collider.indices[i + 2], 0});
    }
    return create(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
}

JPH::RefConst<JPH::Shape> make_hull(const Collider& collider) {
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = edge_radius;
    settings.mMaxErrorConvexRadius = edge_radius;
    for (const Vec3 point : collider.points) {
        settings.mPoints.push_back(to_jolt(point));
    }
    return create(settings);
}

JPH::RefConst<JPH::Shape> make_piece(const Collider& collider) {
    const Vec3 half = collider.half_size;
    switch (collider.kind) {
        case Collider::Kind::box:
            return create(
                JPH::BoxShapeSettings(to_jolt(half), std::min({edge_radius, half.x / 2, half.y / 2, half.z / 2})));
        case Collider::Kind::sphere: return create(JPH::SphereShapeSettings(collider.radius));
        case Collider::Kind::capsule: return create(JPH::CapsuleShapeSettings(collider.half_length, collider.radius));
        case Collider::Kind::cylinder:
            return create(
                JPH::CylinderShapeSettings(collider.half_length, collider.radius,
                                           std::min({edge_radius, collider.half_length / 2, collider.radius / 2})));
        case Collider::Kind::hull: return make_hull(collider);
        default: return make_mesh(collider);
    }
}

/// The group id is the filter's group, and the sub-group id its mask.
class MaskFilter final : public JPH::GroupFilter {
public:
    MaskFilter() { SetEmbedded(); }
    [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
        return b.GetGroupFilter() != this ||
               ((a.GetGroupID() & b.GetSubGroupID()) != 0 && (b.GetGroupID() & a.GetSubGroupID()) != 0);
    }
};

}  // namespace

JPH::RefConst<JPH::Shape> make_shape(std::span<const Collider> colliders) {
    JPH::StaticCompoundShapeSettings compound;
    for (const Collider& collider : colliders) {
        if (const JPH::RefConst<JPH::Shape> piece = make_piece(collider)) {
            compound.AddShape(to_jolt(collider.pose.position), to_jolt(collider.pose.rotation), piece);
        }
    }
    // Of a single piece, Jolt makes the piece itself.
    return create(compound);
}

JPH::RefConst<JPH::Shape> make_character_shape(float radius, float height) {
    const Collider capsule{.kind = Collider::Kind::capsule,
                           .pose = {up * (height / 2)},
                           .radius = radius,
                           .half_length = std::max(height / 2 - radius, 0.0f)};
    return make_shape({&capsule, 1});
}

JPH::CollisionGroup make_group(const CollisionFilter& filter) {
    static const MaskFilter masks;
    // A ragdoll's group id is its first part's, and its own filter turns down any other that has that id.
    constexpr std::uint32_t no_part = 1U << 31U;
    return filter.group != 0 ? JPH::CollisionGroup(&masks, filter.group | no_part, filter.mask) : JPH::CollisionGroup();
}

RagdollLayout::RagdollLayout(std::span<const LimbDef> limbs) {
    const JPH::Ref<JPH::GroupFilterTable> table = new JPH::GroupFilterTable(static_cast<JPH::uint>(limbs.size()));
    for (std::uint32_t i = 0; i < limbs.size(); ++i) {
        shapes.push_back(create(
            JPH::CapsuleShapeSettings(std::max(limbs[i].half_length, 0.001f), std::max(limbs[i].radius, 0.01f))));
        for (std::uint32_t j = 0; j < i; ++j) {
            if (!limbs_collide(limbs, i, j)) {
                table->DisableCollision(i, j);
            }
        }
    }
    filter = table;
}

JPH::Ref<JPH::TwoBodyConstraint> make_joint(const LimbDef& def, const Pose& parent_rest, JPH::Body& parent,
                                            JPH::Body& child) {
    const Pose into_parent = inverse(parent_rest);
    const Pose into_child = inverse(def.rest);
    // Jolt's "plane" cone limits the swing about its normal axis, and its "normal" cone that about its plane axis.
    JPH::SwingTwistConstraintSettings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPosition1 = to_position(into_parent * def.pivot);
    settings.mTwistAxis1 = to_jolt(normalized(into_parent.rotation * (def.middle * def.twist_axis)));
    settings.mPlaneAxis1 = to_jolt(normalized(into_parent.rotation * (def.middle * def.bend_axis)));
    settings.mPosition2 = to_position(into_child * def.pivot);
    settings.mTwistAxis2 = to_jolt(normalized(into_child.rotation * def.twist_axis));
    settings.mPlaneAxis2 = to_jolt(normalized(into_child.rotation * def.bend_axis));
    settings.mNormalHalfConeAngle = def.bend * radians_per_degree;
    settings.mPlaneHalfConeAngle = def.side * radians_per_degree;
    settings.mTwistMinAngle = -def.twist * radians_per_degree;
    settings.mTwistMaxAngle = def.twist * radians_per_degree;
    // Without friction in its joints a body slithers for a long time.
    settings.mMaxFrictionTorque = 0.25f * def.mass;
    settings.mNumVelocityStepsOverride = 20;
    settings.mNumPositionStepsOverride = 8;
    return settings.Create(parent, child);
}

}  // namespace spinneret
