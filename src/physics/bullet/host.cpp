// What the host has set on its bodies in a borrowed world: filters and joints.
#include "physics/bullet/adapter.hpp"
#include "physics/bullet/relay.hpp"

namespace spinneret {

bool BulletPhysics::Impl::would_collide(const btRigidBody& mover, const btRigidBody& other) const {
    auto* own = const_cast<btBroadphaseProxy*>(mover.getBroadphaseHandle());
    auto* theirs = const_cast<btBroadphaseProxy*>(other.getBroadphaseHandle());
    if (own == nullptr || theirs == nullptr || joint_solver.are_joined(mover, other)) {
        return false;
    }
    if (!borrowed) {
        // The step has no use for pairs that forces do not move, but a query has.
        const auto accepts = [](const btBroadphaseProxy& one, const btBroadphaseProxy& second) {
            return ((one.m_collisionFilterMask | btBroadphaseProxy::StaticFilter) & second.m_collisionFilterGroup) != 0;
        };
        return accepts(*own, *theirs) && accepts(*theirs, *own);
    }
    return world.getPairCache()->needsBroadphaseCollision(own, theirs) && mover.checkCollideWith(&other) &&
           other.checkCollideWith(&mover);
}

std::span<const Joint> BulletPhysics::Impl::joints() const {
    const auto id_of = [&](const btRigidBody& body) {
        return part_of(&body) != nullptr ? part_of(&body)->id : PartId{};
    };
    joints_.clear();
    for (int i = 0; borrowed && i < world.getNumConstraints(); ++i) {
        if (const btTypedConstraint* joint = world.getConstraint(i); joint->isEnabled()) {
            joints_.push_back({id_of(joint->getRigidBodyA()), id_of(joint->getRigidBodyB())});
        }
    }
    return joints_;
}

bool BulletPhysics::Impl::can_join(PartId id) {
    const Part* part = find(id);
    return part != nullptr && part->own->hasContactResponse() &&
           (!borrowed || part->cluster != nullptr || !bullet::Relay::is_combined(world, *part->own));
}

bool BulletPhysics::can_ride(PartId /*part*/) const { return impl_->borrowed; }

bool BulletPhysics::can_join(PartId part) const { return impl_->can_join(part); }

std::size_t BulletPhysics::attached(PartId part, std::span<PartId> out) const {
    return follow_joints(impl_->joints(), part, out, [&](PartId end) -> const void* {
        const btRigidBody* body = rigid_body(end);
        return body != nullptr && bullet::mass_of(*body) > 0 ? body : nullptr;
    });
}

}  // namespace spinneret
