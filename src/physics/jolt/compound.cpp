#include "physics/jolt/compound.hpp"

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

#include <algorithm>
#include <tuple>

namespace spinneret {
namespace {

/// A host may have set an inertia of its own. Where it has locked every rotation, the shape's stands in.
JPH::MassProperties own_mass(const JPH::Body& body, bool as_set) {
    JPH::MassProperties properties = body.GetShape()->GetMassProperties();
    properties.ScaleToMass(mass_of(body));
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    if (as_set && motion.GetInverseInertiaDiagonal().ReduceMin() > 0) {
        properties.mInertia = JPH::Mat44::sScale(motion.GetInverseInertiaDiagonal().Reciprocal());
        properties.Rotate(JPH::Mat44::sRotation(motion.GetInertiaRotation()));
    }
    return properties;
}

JPH::Vec3 center_in_cluster(const Member& member, const JPH::Body& body) {
    return to_jolt(member.local * from_jolt(body.GetShape()->GetCenterOfMass()));
}

/// Jolt would weigh the members by volume. This gives the compound their real masses, about their real centre.
void weigh(JPH::BodyCreationSettings& settings, bool followed, std::span<const Member> members,
           std::span<JPH::Body* const> bodies) {
    JPH::MassProperties total;
    JPH::Vec3 center = JPH::Vec3::sZero();
    for (std::size_t i = 0; i < members.size(); ++i) {
        total.mMass += mass_of(*bodies[i]);
        center += center_in_cluster(members[i], *bodies[i]) * mass_of(*bodies[i]);
    }
    center /= total.mMass;
    for (std::size_t i = 0; i < members.size(); ++i) {
        JPH::MassProperties own = own_mass(*bodies[i], followed);
        own.Rotate(JPH::Mat44::sRotation(to_jolt(members[i].local.rotation)));
        own.Translate(center_in_cluster(members[i], *bodies[i]) - center);
        total.mInertia += own.mInertia;
    }
    total.mInertia.SetColumn4(3, JPH::Vec4(0, 0, 0, 1));
    const JPH::Shape* compound = settings.GetShape();
    settings.SetShape(new JPH::OffsetCenterOfMassShape(compound, center - compound->GetCenterOfMass()));
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = total;
}

/// The one that forces do not move, or else the heaviest; of equals, the one with the lowest id.
const JPH::Body& chief_of(std::span<JPH::Body* const> bodies) {
    return **std::ranges::min_element(bodies, {}, [](const JPH::Body* body) {
        return std::tuple(mass_of(*body) > 0, !body->IsStatic(), -mass_of(*body), body->GetID().GetIndex());
    });
}

/// By mass. It is exact if all are alike.
template <class Value>
float mean(std::span<JPH::Body* const> bodies, Value value) {
    const float base = value(chief_of(bodies));
    float sum = 0, mass = 0;
    for (const JPH::Body* body : bodies) {
        sum += (value(*body) - base) * mass_of(*body);
        mass += mass_of(*body);
    }
    return mass > 0 ? base + sum / mass : base;
}

void keep_strictest(JPH::BodyCreationSettings& settings, const JPH::Body& body) {
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    settings.mAllowedDOFs &= motion.GetAllowedDOFs();
    settings.mMaxLinearVelocity = std::min(settings.mMaxLinearVelocity, motion.GetMaxLinearVelocity());
    settings.mMaxAngularVelocity = std::min(settings.mMaxAngularVelocity, motion.GetMaxAngularVelocity());
    settings.mMotionQuality = std::max(settings.mMotionQuality, motion.GetMotionQuality());
    settings.mNumVelocityStepsOverride =
        std::max(settings.mNumVelocityStepsOverride, motion.GetNumVelocityStepsOverride());
    settings.mNumPositionStepsOverride =
        std::max(settings.mNumPositionStepsOverride, motion.GetNumPositionStepsOverride());
}

}  // namespace

JPH::BodyCreationSettings compound_settings(const JPH::Shape* shape, const Pose& frame, bool anchored, bool followed,
                                            std::span<const Member> members, std::span<JPH::Body* const> bodies) {
    const JPH::Body& chief = chief_of(bodies);
    JPH::BodyCreationSettings settings(shape, to_position(frame.position), to_jolt(frame.rotation),
                                       JPH::EMotionType::Static, chief.GetObjectLayer());
    settings.mUserData = chief.GetUserData();
    settings.mUseManifoldReduction = std::ranges::all_of(bodies, &JPH::Body::GetUseManifoldReduction);
    settings.mCollisionGroup = followed ? settings.mCollisionGroup : chief.GetCollisionGroup();
    settings.mFriction = mean(bodies, [](const JPH::Body& body) { return body.GetFriction(); });
    settings.mRestitution = mean(bodies, [](const JPH::Body& body) { return body.GetRestitution(); });
    if (followed && chief.IsKinematic()) {
        settings.mMotionType = JPH::EMotionType::Kinematic;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    }
    if (anchored || mass_of(chief) == 0) {
        return settings;
    }
    const JPH::MotionProperties& motion = *chief.GetMotionProperties();
    settings.mMaxLinearVelocity = motion.GetMaxLinearVelocity();
    settings.mMaxAngularVelocity = motion.GetMaxAngularVelocity();
    for (const JPH::Body* body : bodies) {
        keep_strictest(settings, *body);
    }
    using Axes = JPH::EAllowedDOFs;
    if ((settings.mAllowedDOFs & (Axes::TranslationX | Axes::TranslationY | Axes::TranslationZ)) == Axes::None) {
        return settings;
    }
    settings.mMotionType = JPH::EMotionType::Dynamic;
    settings.mGravityFactor =
        followed ? 0
                 : mean(bodies, [](const JPH::Body& body) { return body.GetMotionProperties()->GetGravityFactor(); });
    settings.mLinearDamping = followed ? 0 : motion.GetLinearDamping();
    settings.mAngularDamping = followed ? 0 : settings.mAngularDamping;
    weigh(settings, followed, members, bodies);
    return settings;
}

void take_momentum(JPH::Body& compound, std::span<JPH::Body* const> bodies) {
    if (!compound.IsDynamic()) {
        return;
    }
    JPH::Vec3 linear = JPH::Vec3::sZero(), angular = JPH::Vec3::sZero();
    for (const JPH::Body* body : bodies) {
        const JPH::Quat rotation = body->GetRotation();
        const JPH::Vec3 own =
            own_mass(*body, false).mInertia.Multiply3x3(rotation.Conjugated() * body->GetAngularVelocity());
        const JPH::Vec3 push = body->GetLinearVelocity() * mass_of(*body);
        linear += push;
        angular += rotation * own +
                   JPH::Vec3(body->GetCenterOfMassPosition() - compound.GetCenterOfMassPosition()).Cross(push);
    }
    compound.SetLinearVelocityClamped(linear / mass_of(compound));
    compound.SetAngularVelocityClamped(compound.GetInverseInertia().Multiply3x3(angular));
}

bool have_mixed_surfaces(std::span<JPH::Body* const> bodies) {
    return std::ranges::any_of(bodies, [&](const JPH::Body* body) {
        return body->GetFriction() != bodies[0]->GetFriction() || body->GetRestitution() != bodies[0]->GetRestitution();
    });
}

}  // namespace spinneret
