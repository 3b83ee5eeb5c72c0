// Poses and velocities of parts, and the calls that only pass through.
#include "physics/jolt/adapter.hpp"

#include "base/geometry.hpp"

namespace spinneret {

JoltPhysics::JoltPhysics(JPH::PhysicsSystem& system, const JoltPhysicsDef& def)
    : impl_(std::make_unique<Impl>(system, def)) {}

JoltPhysics::~JoltPhysics() { impl_->clear(); }

PartId JoltPhysics::part(const JPH::BodyID& body) { return own_part(body); }

PartId JoltPhysics::part_at(const JPH::BodyID& body, const JPH::SubShapeID& sub_shape) const {
    return impl_->part_at(body, sub_shape);
}

JPH::BodyID JoltPhysics::body_id(PartId part) const {
    const JPH::Body* body = impl_->locate(part).body;
    return body != nullptr ? body->GetID() : JPH::BodyID();
}

std::optional<Pose> JoltPhysics::pose(PartId part) const {
    const Impl::Located found = impl_->locate(part);
    if (found.body == nullptr) {
        return std::nullopt;
    }
    return found.local != nullptr ? pose_of(*found.body) * *found.local : pose_of(*found.body);
}

BodyState JoltPhysics::body(PartId part) const {
    const JPH::Body* body = impl_->locate(part).body;
    if (body == nullptr) {
        return {};
    }
    const Impl::Cluster* cluster = impl_->borrowed ? impl_->cluster_of(body->GetID()) : nullptr;
    const float gravity = cluster != nullptr  ? cluster->coupling->gravity_factor()
                          : body->IsDynamic() ? body->GetMotionProperties()->GetGravityFactor()
                                              : 0;
    return {mass_of(*body), from_jolt(body->GetCenterOfMassPosition()), from_jolt(body->GetLinearVelocity()),
            from_jolt(body->GetAngularVelocity()), from_jolt(impl_->system.GetGravity()) * gravity};
}

Box JoltPhysics::bounds(PartId part) const {
    const JPH::Body* own = impl_->find(own_body(part));
    if (own == nullptr) {
        return {};
    }
    JPH::AABox box = own->GetShape()->GetLocalBounds();
    box.Translate(own->GetShape()->GetCenterOfMass());
    return from_jolt(box);
}

void JoltPhysics::set_velocity(PartId part, Vec3 velocity, Vec3 spin) {
    JPH::Body* body = impl_->locate(part).body;
    if (body != nullptr && body->IsDynamic() && finite(velocity) && finite(spin)) {
        impl_->move(*body, [&] {
            body->SetLinearVelocityClamped(to_jolt(velocity));
            body->SetAngularVelocityClamped(to_jolt(spin));
        });
        impl_->bodies().ActivateBody(body->GetID());
    }
}

void JoltPhysics::set_pose(PartId part, const Pose& pose) {
    const Impl::Located found = impl_->locate(part);
    if (found.body == nullptr || !finite(pose.position)) {
        return;
    }
    const Pose place = found.body_pose(pose);
    impl_->wake_near(*found.body);
    impl_->move(*found.body, [&] {
        impl_->bodies().SetPositionAndRotation(found.body->GetID(), to_position(place.position),
                                               to_jolt(place.rotation), JPH::EActivation::DontActivate);
    });
    impl_->wake_near(*found.body);
}

bool JoltPhysics::join(std::span<const Member> members, const Pose& frame, bool anchored) {
    return impl_->join(members, frame, anchored);
}
bool JoltPhysics::can_join(PartId part) const { return impl_->can_join(part); }
bool JoltPhysics::can_ride(PartId /*part*/) const { return impl_->borrowed; }
PartId JoltPhysics::catch_up() { return impl_->catch_up(); }
void JoltPhysics::before_step() { impl_->before_step(); }
std::size_t JoltPhysics::attached(PartId part, std::span<PartId> out) const { return impl_->attached(part, out); }
void JoltPhysics::split(PartId part) { impl_->split(part); }
void JoltPhysics::tie(std::size_t slot, const Tie& tie) { impl_->tie(slot, tie); }
void JoltPhysics::untie(std::size_t slot) { impl_->untie(slot); }
bool JoltPhysics::owns(const JPH::Constraint& constraint) const { return impl_->owns(constraint); }

std::size_t JoltPhysics::save(std::span<std::byte> buffer) const {
    return write_sealed(buffer, [&](SnapshotWriter& out) { impl_->save(out); });
}

bool JoltPhysics::restore(std::span<const std::byte> snapshot) {
    SnapshotReader in = read_sealed(snapshot);
    return !in.failed() && impl_->has_bodies_of(in) && impl_->restore(in);
}

}  // namespace spinneret
