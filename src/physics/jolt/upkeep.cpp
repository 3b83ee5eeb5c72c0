// Notices what the host has done to its bodies and constraints in a borrowed world.
#include "physics/jolt/adapter.hpp"

namespace spinneret {

JoltAdapter::Traits JoltAdapter::Traits::of(const JPH::Body& body) {
    Traits traits{body.GetShape(),    body.GetMotionType(),  body.GetObjectLayer(),
                  body.GetFriction(), body.GetRestitution(), body.GetUserData()};
    if (body.IsDynamic()) {
        const JPH::MotionProperties& motion = *body.GetMotionProperties();
        traits.inverse_mass = motion.GetInverseMass();
        traits.top_speed = motion.GetMaxLinearVelocity();
        traits.top_spin = motion.GetMaxAngularVelocity();
        traits.axes = motion.GetAllowedDOFs();
    }
    return traits;
}

/// A cluster with a static or kinematic member goes where the host moves that.
void JoltAdapter::ride(const Cluster& cluster) const {
    JPH::Body& compound = *find(cluster.body);
    const auto carries = [&](const Member& member) {
        const JPH::Body& body = *find(own_body(member.part));
        return !body.IsDynamic() && body.GetMotionType() == compound.GetMotionType();
    };
    const auto carrier = compound.IsDynamic() ? cluster.members.end() : std::ranges::find_if(cluster.members, carries);
    if (carrier == cluster.members.end()) {
        return;
    }
    const JPH::Body& body = *find(own_body(carrier->part));
    const Pose frame = pose_of(body) * inverse(carrier->local);
    constexpr float close = 1e-8f;  // Squared.
    if (!compound.GetPosition().IsClose(to_position(frame.position), close) ||
        !compound.GetRotation().IsClose(to_jolt(frame.rotation), close)) {
        wake_near(compound);
        bodies().SetPositionAndRotation(cluster.body, to_position(frame.position), to_jolt(frame.rotation),
                                        JPH::EActivation::DontActivate);
    }
    bodies().SetLinearAndAngularVelocity(cluster.body, body.GetPointVelocity(compound.GetCenterOfMassPosition()),
                                         body.GetAngularVelocity());
}

PartId JoltAdapter::catch_up(std::size_t slot) {
    const Cluster& cluster = clusters_[slot];
    bool changed = false;
    for (std::size_t i = 0; i < cluster.members.size(); ++i) {
        const JPH::Body* body = find(own_body(cluster.members[i].part));
        if (body == nullptr || !body->IsInBroadPhase()) {
            return cluster.members[i].part;
        }
        changed = changed || Traits::of(*body) != cluster.traits[i];
    }
    ride(cluster);
    cluster.coupling->catch_up();
    if (changed) {
        const Cluster old = cluster;
        const Pose frame = pose_of(*find(old.body));
        dissolve(slot);
        if (!join(old.members, frame, old.anchored)) {
            return old.members[0].part;
        }
    }
    return {};
}

PartId JoltAdapter::catch_up() {
    host_joints_known_ = false;
    borrowed ? joints.set.forget_bodies() : void();
    if (relay_ == nullptr) {
        return {};
    }
    relay_->refresh();
    for (std::size_t slot = 0; slot < clusters_.size(); ++slot) {
        if (const PartId lost = clusters_[slot].body.IsInvalid() ? PartId{} : catch_up(slot)) {
            return lost;
        }
    }
    return {};
}

void JoltAdapter::before_step() {
    for (const JPH::BodyID id : rejoined_) {
        bodies().InvalidateContactCache(id);
    }
    rejoined_.clear();
    joints.set.start_tick();
    if (relay_ != nullptr) {
        relay_->refresh();
    }
}

void JoltAdapter::read_joints() const {
    if (std::exchange(host_joints_known_, true)) {
        return;
    }
    host_joints_.clear();
    for (const JPH::Constraint* constraint : system.GetConstraints()) {
        if (constraint->GetType() == JPH::EConstraintType::TwoBodyConstraint && constraint->GetEnabled() &&
            !owns(*constraint)) {
            const auto& joint = static_cast<const JPH::TwoBodyConstraint&>(*constraint);
            host_joints_.push_back({own_part(joint.GetBody1()->GetID()), own_part(joint.GetBody2()->GetID())});
        }
    }
}

std::size_t JoltAdapter::attached(PartId part, std::span<PartId> out) const {
    if (!borrowed) {
        return 0;
    }
    read_joints();
    return follow_joints(host_joints_, part, out, [&](PartId end) -> const void* {
        const JPH::Body* body = locate(end).body;
        return body != nullptr && body->IsDynamic() ? body : nullptr;
    });
}

bool JoltAdapter::can_join(PartId part) const {
    const JPH::Body* body = find(own_body(part));
    if (!borrowed || body == nullptr) {
        return body != nullptr;
    }
    const bool another_adapters = !is_member(body->GetID()) && relay().is_member(*body);
    return !body->IsSensor() && !another_adapters;
}

bool JoltAdapter::would_collide(const JPH::Body& mover, const JPH::Body& other) const {
    const JPH::SimShapeFilter* filter = relay_ != nullptr ? relay_->host_filter() : system.GetSimShapeFilter();
    const auto meets = [&](const JPH::Body* own) {
        return own != nullptr && layers_and_groups_meet(system, *own, other) &&
               (filter == nullptr || filter->ShouldCollide(*own, own->GetShape(), {}, other, other.GetShape(), {}));
    };
    const Cluster* cluster = cluster_of(mover.GetID());
    return cluster == nullptr ? meets(&mover) : std::ranges::any_of(cluster->members, [&](const Member& member) {
        return meets(find(own_body(member.part)));
    });
}

}  // namespace spinneret
