// Clusters as compound bodies.
#include "physics/jolt/adapter.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace spinneret {
namespace {

struct Momentum {
    JPH::Vec3 linear = JPH::Vec3::sZero();
    JPH::Vec3 angular = JPH::Vec3::sZero();  ///< About `center`.
    JPH::RVec3 center;

    void add(const JPH::Body& body) {
        const float mass = mass_of(body);
        if (mass == 0) {
            return;
        }
        const JPH::Quat rotation = body.GetRotation();
        const JPH::Vec3 own = own_mass(body).mInertia.Multiply3x3(rotation.Conjugated() * body.GetAngularVelocity());
        linear += body.GetLinearVelocity() * mass;
        angular +=
            rotation * own + JPH::Vec3(body.GetCenterOfMassPosition() - center).Cross(body.GetLinearVelocity() * mass);
    }

    static JPH::MassProperties own_mass(const JPH::Body& body) {
        JPH::MassProperties properties = body.GetShape()->GetMassProperties();
        properties.ScaleToMass(mass_of(body));
        return properties;
    }
};

JPH::Vec3 center_in_cluster(const Member& member, const JPH::Body& body) {
    return to_jolt(member.local * from_jolt(body.GetShape()->GetCenterOfMass()));
}

/// Jolt would weigh the members by volume. This gives the compound their real masses, about their real centre.
void weigh(JPH::BodyCreationSettings& settings, std::span<const Member> members, std::span<JPH::Body* const> bodies) {
    JPH::MassProperties total;
    JPH::Vec3 center = JPH::Vec3::sZero();
    for (std::size_t i = 0; i < members.size(); ++i) {
        total.mMass += mass_of(*bodies[i]);
        center += center_in_cluster(members[i], *bodies[i]) * mass_of(*bodies[i]);
    }
    center /= total.mMass;
    for (std::size_t i = 0; i < members.size(); ++i) {
        JPH::MassProperties own = Momentum::own_mass(*bodies[i]);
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

JPH::BodyCreationSettings settings_like(const JPH::Body& model, const JPH::Shape* shape, const Pose& frame,
                                        bool moves) {
    JPH::BodyCreationSettings settings(shape, to_position(frame.position), to_jolt(frame.rotation),
                                       moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                       model.GetObjectLayer());
    settings.mUserData = model.GetUserData();
    settings.mCollisionGroup = model.GetCollisionGroup();
    settings.mFriction = model.GetFriction();
    settings.mRestitution = model.GetRestitution();
    if (moves) {
        const JPH::MotionProperties& motion = *model.GetMotionProperties();
        settings.mMotionQuality = motion.GetMotionQuality();
        settings.mGravityFactor = motion.GetGravityFactor();
        settings.mLinearDamping = motion.GetLinearDamping();
    }
    return settings;
}

}  // namespace

JoltPhysics::Impl::Located JoltPhysics::Impl::locate(PartId part) const {
    JPH::Body* own = find(own_body(part));
    if (own == nullptr || !own->IsRigidBody()) {
        return {};
    }
    const Place place = places_[own->GetID().GetIndex()];
    if (place.cluster == 0) {
        return {own->IsInBroadPhase() ? own : nullptr};
    }
    const Cluster& cluster = clusters_[place.cluster - 1];
    const Member& member = cluster.members[place.member];
    return member.part == part ? Located{find(cluster.body), &member.local}
                               : Located{own->IsInBroadPhase() ? own : nullptr};
}

const JoltPhysics::Impl::Cluster* JoltPhysics::Impl::cluster_of(JPH::BodyID body) const {
    const std::uint32_t slot = body.GetIndex() < places_.size() ? places_[body.GetIndex()].cluster : 0;
    return slot != 0 && clusters_[slot - 1].body == body ? &clusters_[slot - 1] : nullptr;
}

PartId JoltPhysics::Impl::part_at(JPH::BodyID body, const JPH::SubShapeID& sub_shape) const {
    const Cluster* cluster = cluster_of(body);
    if (cluster == nullptr) {
        return own_part(body);
    }
    JPH::SubShapeID rest;
    const JPH::uint index = cluster->compound->GetSubShapeIndexFromID(sub_shape, rest);
    return index < cluster->members.size() ? PartId{cluster->compound->GetCompoundUserData(index)} : PartId{};
}

void JoltPhysics::Impl::wake_near(const JPH::Body& body) const {
    JPH::AABox box = body.GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(0.05f));
    for_bodies_in(system, box, [&](const JPH::Body& other) {
        if (other.IsDynamic()) {
            bodies().ActivateBody(other.GetID());
        }
    });
}

/// Takes the members' bodies out, and returns the compound, which is not yet added.
JPH::Body* JoltPhysics::Impl::create_compound(std::size_t slot, JPH::BodyID id, std::span<const Member> members,
                                              const Pose& frame, bool anchored) {
    std::vector<JPH::Body*> own;
    JPH::StaticCompoundShapeSettings shapes;
    for (const Member& member : members) {
        const Located found = locate(member.part);
        if (found.body == nullptr || found.local != nullptr) {
            return nullptr;
        }
        own.push_back(found.body);
        shapes.AddShape(to_jolt(member.local.position), to_jolt(member.local.rotation), found.body->GetShape(),
                        member.part.value);
    }
    const JPH::Shape::ShapeResult shape = shapes.Create();
    if (members.size() < 2 || shape.HasError()) {
        return nullptr;
    }
    const auto immovable = std::ranges::find_if(own, [](const JPH::Body* body) { return mass_of(*body) == 0; });
    const bool moves = !anchored && immovable == own.end();
    JPH::BodyCreationSettings settings =
        settings_like(immovable != own.end() ? **immovable : *own[0], shape.Get(), frame, moves);
    if (moves) {
        weigh(settings, members, own);
        for (const JPH::Body* member : own) {
            const JPH::MotionProperties& motion = *member->GetMotionProperties();
            settings.mNumVelocityStepsOverride =
                std::max(settings.mNumVelocityStepsOverride, motion.GetNumVelocityStepsOverride());
            settings.mNumPositionStepsOverride =
                std::max(settings.mNumPositionStepsOverride, motion.GetNumPositionStepsOverride());
        }
    }
    JPH::Body* body = id.IsInvalid() ? bodies().CreateBody(settings) : bodies().CreateBodyWithID(id, settings);
    if (body == nullptr) {
        return nullptr;
    }

    clusters_.resize(std::max(clusters_.size(), slot + 1));
    clusters_[slot] = {body->GetID(),
                       anchored,
                       {members.begin(), members.end()},
                       static_cast<const JPH::CompoundShape*>(shape.Get().GetPtr())};
    places_[body->GetID().GetIndex()] = {static_cast<std::uint32_t>(slot + 1)};
    for (std::uint32_t i = 0; i < own.size(); ++i) {
        places_[own[i]->GetID().GetIndex()] = {static_cast<std::uint32_t>(slot + 1), i};
        detach_ropes(own[i]->GetID());
    }
    Momentum momentum{.center = body->GetCenterOfMassPosition()};
    for (JPH::Body* member : own) {
        momentum.add(*member);
        bodies().RemoveBody(member->GetID());
    }
    if (moves) {
        body->SetLinearVelocityClamped(momentum.linear / mass_of(*body));
        body->SetAngularVelocityClamped(body->GetInverseInertia().Multiply3x3(momentum.angular));
    }
    bodies().AddBody(body->GetID(), moves ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    return body;
}

bool JoltPhysics::Impl::join(std::span<const Member> members, const Pose& frame, bool anchored) {
    const auto free = std::ranges::find_if(clusters_, [](const Cluster& cluster) { return cluster.body.IsInvalid(); });
    const auto slot = static_cast<std::uint32_t>(free - clusters_.begin());
    if (def.cluster_bodies != 0 && slot >= def.cluster_bodies) {
        return false;
    }
    // A new sequence number keeps Jolt from taking the contacts of an earlier compound for this one's.
    const auto sequence = static_cast<JPH::uint8>(++compounds_made_ % JPH::BodyID::cMaxSequenceNumber);
    const JPH::BodyID id =
        def.cluster_bodies != 0 ? JPH::BodyID(def.first_cluster_body + slot, sequence) : JPH::BodyID();
    const JPH::Body* body = create_compound(slot, id, members, frame, anchored);
    if (body != nullptr) {
        attach_ropes();
        wake_near(*body);
    }
    return body != nullptr;
}

void JoltPhysics::Impl::dissolve(std::size_t slot) {
    const Cluster cluster = std::exchange(clusters_[slot], {});
    const JPH::Body& compound = *find(cluster.body);
    const Pose frame = pose_of(compound);
    detach_ropes(cluster.body);
    for (const Member& member : cluster.members) {
        places_[own_body(member.part).GetIndex()] = {};
        JPH::Body* body = find(own_body(member.part));
        if (body == nullptr) {
            continue;
        }
        const Pose pose = frame * member.local;
        bodies().SetPositionAndRotation(body->GetID(), to_position(pose.position), to_jolt(pose.rotation),
                                        JPH::EActivation::DontActivate);
        if (!body->IsStatic()) {
            body->SetLinearVelocityClamped(compound.GetPointVelocity(body->GetCenterOfMassPosition()));
            body->SetAngularVelocityClamped(compound.GetAngularVelocity());
        }
        bodies().AddBody(body->GetID(), body->IsStatic() ? JPH::EActivation::DontActivate : JPH::EActivation::Activate);
    }
    places_[cluster.body.GetIndex()] = {};
    bodies().RemoveBody(cluster.body);
    bodies().DestroyBody(cluster.body);
    // The broad phase gets its nodes back only when it is rebuilt, and would run out in a long run of splits.
    bodies_added_ += static_cast<std::uint32_t>(cluster.members.size());
    if (bodies_added_ > system.GetMaxBodies() / 4) {
        bodies_added_ = 0;
        system.OptimizeBroadPhase();
    }
}

void JoltPhysics::Impl::split(PartId part) {
    const std::uint32_t index = own_body(part).GetIndex();
    const Place place = index < places_.size() ? places_[index] : Place{};
    if (place.cluster != 0 && clusters_[place.cluster - 1].members[place.member].part == part) {
        wake_near(*find(clusters_[place.cluster - 1].body));
        dissolve(place.cluster - 1);
        attach_ropes();
    }
}

}  // namespace spinneret
