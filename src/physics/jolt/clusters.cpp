// Clusters as compound bodies.
#include "physics/jolt/adapter.hpp"

#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <bit>

#include "physics/jolt/compound.hpp"

namespace spinneret {

PartId JoltAdapter::Cluster::part_at(const JPH::SubShapeID& sub_shape, JPH::SubShapeID& rest) const {
    // The compound's own call for this asserts on an empty id.
    const JPH::uint index = sub_shape.PopID(static_cast<JPH::uint>(std::bit_width(members.size() - 1)), rest);
    return index < members.size() ? PartId{compound->GetCompoundUserData(index)} : PartId{};
}

JoltAdapter::Located JoltAdapter::locate(PartId part) const {
    JPH::Body* own = find(own_body(part));
    if (own == nullptr || !own->IsRigidBody()) {
        return {};
    }
    const Cluster* cluster = cluster_with(own->GetID());
    if (!own->IsInBroadPhase() && (borrowed || cluster == nullptr)) {
        return {};
    }
    return cluster != nullptr ? Located{find(cluster->body), &cluster->members[place_of(own->GetID()).member].local}
                              : Located{own};
}

const JoltAdapter::Cluster* JoltAdapter::cluster_of(JPH::BodyID body) const {
    const std::uint32_t slot = place_of(body).cluster;
    return slot != 0 && clusters_[slot - 1].body == body ? &clusters_[slot - 1] : nullptr;
}

const JoltAdapter::Cluster* JoltAdapter::cluster_with(JPH::BodyID body) const {
    const Place place = place_of(body);
    const Cluster* cluster = place.cluster != 0 ? &clusters_[place.cluster - 1] : nullptr;
    return cluster != nullptr && cluster->members[place.member].part == own_part(body) ? cluster : nullptr;
}

PartId JoltAdapter::part_at(JPH::BodyID body, const JPH::SubShapeID& sub_shape) const {
    const Cluster* cluster = cluster_of(body);
    JPH::SubShapeID rest;
    return cluster != nullptr ? cluster->part_at(sub_shape, rest) : own_part(body);
}

Relay& JoltAdapter::relay() const {
    if (relay_ == nullptr) {
        relay_ = Relay::enter(const_cast<JoltAdapter&>(*this));
    }
    return *relay_;
}

void JoltAdapter::wake_near(const JPH::Body& body) const {
    JPH::AABox box = body.GetWorldSpaceBounds();
    box.ExpandBy(JPH::Vec3::sReplicate(0.05f));
    for_bodies_in(system, box, [&](const JPH::Body& other) {
        if (other.IsDynamic()) {
            bodies().ActivateBody(other.GetID());
        }
    });
}

void JoltAdapter::couple(std::size_t slot, JPH::Body& compound, std::span<JPH::Body* const> own) {
    Cluster& cluster = clusters_[slot];
    cluster.mixed_surfaces = have_mixed_surfaces(own);
    for (const JPH::Body* body : own) {
        cluster.traits.push_back(Traits::of(*body));
        rejoined_.push_back(body->GetID());
    }
    // The highest priorities are solved last, when the host's constraints have acted.
    cluster.coupling = new Coupling(system, compound, cluster.members, ~static_cast<std::uint32_t>(slot));
    system.AddConstraint(cluster.coupling);
    ride(cluster);
    cluster.coupling->lead();
    relay().refresh();
}

JPH::Body* JoltAdapter::create_compound(std::size_t slot, JPH::BodyID id, std::span<const Member> members,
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
    JPH::BodyCreationSettings settings = compound_settings(shape.Get(), frame, anchored, borrowed, members, own);
    if (borrowed) {
        settings.SetShape(step_only(*settings.GetShape()));
        // Otherwise the contacts of neighbouring members would be merged, and have one name and one friction.
        settings.mUseManifoldReduction = !relay().host_listens() && !have_mixed_surfaces(own);
    }
    JPH::Body* body = id.IsInvalid() ? bodies().CreateBody(settings) : bodies().CreateBodyWithID(id, settings);
    if (body == nullptr) {
        return nullptr;
    }

    places_.resize(system.GetMaxBodies());
    joints.set.forget_bodies();
    clusters_.resize(std::max(clusters_.size(), slot + 1));
    clusters_[slot] = {body->GetID(),
                       anchored,
                       {members.begin(), members.end()},
                       static_cast<const JPH::CompoundShape*>(shape.Get().GetPtr())};
    places_[body->GetID().GetIndex()] = {static_cast<std::uint32_t>(slot + 1)};
    for (std::uint32_t i = 0; i < own.size(); ++i) {
        places_[own[i]->GetID().GetIndex()] = {static_cast<std::uint32_t>(slot + 1), i};
        const JPH::AABox box = own[i]->GetShape()->GetLocalBounds();
        const Vec3 middle = members[i].local * from_jolt(box.GetCenter() + own[i]->GetShape()->GetCenterOfMass());
        clusters_[slot].balls.emplace_back(middle.x, middle.y, middle.z, box.GetExtent().Length());
        detach_ropes(own[i]->GetID());
    }
    take_momentum(*body, own);
    for (const JPH::Body* member : borrowed ? std::span<JPH::Body*>() : own) {
        bodies().RemoveBody(member->GetID());
    }
    bodies().AddBody(body->GetID(), body->IsDynamic() ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    if (borrowed) {
        couple(slot, *body, own);
    }
    return body;
}

bool JoltAdapter::join(std::span<const Member> members, const Pose& frame, bool anchored) {
    const auto free = std::ranges::find_if(clusters_, [](const Cluster& cluster) { return cluster.body.IsInvalid(); });
    const auto slot = static_cast<std::uint32_t>(free - clusters_.begin());
    if ((def.cluster_bodies != 0 && slot >= def.cluster_bodies) ||
        !std::ranges::all_of(members, [&](const Member& member) { return can_join(member.part); })) {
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

void JoltAdapter::give_back(const Member& member, const JPH::Body& compound) {
    JPH::Body* body = find(own_body(member.part));
    if (body == nullptr || (borrowed && !body->IsInBroadPhase())) {
        return;
    }
    if (borrowed) {
        rejoined_.push_back(body->GetID());
        body->IsDynamic() ? bodies().ActivateBody(body->GetID()) : void();
        return;
    }
    const Pose pose = pose_of(compound) * member.local;
    bodies().SetPositionAndRotation(body->GetID(), to_position(pose.position), to_jolt(pose.rotation),
                                    JPH::EActivation::DontActivate);
    if (!body->IsStatic()) {
        body->SetLinearVelocityClamped(compound.GetPointVelocity(body->GetCenterOfMassPosition()));
        body->SetAngularVelocityClamped(compound.GetAngularVelocity());
    }
    bodies().AddBody(body->GetID(), body->IsStatic() ? JPH::EActivation::DontActivate : JPH::EActivation::Activate);
}

void JoltAdapter::dissolve(std::size_t slot) {
    const Cluster cluster = std::exchange(clusters_[slot], {});
    detach_ropes(cluster.body);
    joints.set.forget_bodies();
    if (cluster.coupling != nullptr) {
        cluster.coupling->catch_up();
        system.RemoveConstraint(cluster.coupling);
    }
    for (const Member& member : cluster.members) {
        // The index of a destroyed body may be another cluster's by now.
        Place& place = places_[own_body(member.part).GetIndex()];
        place = place.cluster == slot + 1 ? Place{} : place;
        give_back(member, *find(cluster.body));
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

void JoltAdapter::split(PartId part) {
    const auto has_it = [&](const Cluster& cluster) {
        return std::ranges::count(cluster.members, part, &Member::part) > 0;
    };
    const Cluster* cluster = cluster_with(own_body(part));
    if (cluster == nullptr && find(own_body(part)) == nullptr) {
        const auto found = std::ranges::find_if(clusters_, has_it);
        cluster = found != clusters_.end() ? &*found : nullptr;
    }
    if (cluster != nullptr) {
        wake_near(*find(cluster->body));
        dissolve(static_cast<std::size_t>(cluster - clusters_.data()));
        attach_ropes();
    }
}

}  // namespace spinneret
