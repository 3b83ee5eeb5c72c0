// What the host has set on its bodies in a borrowed world: filters and joints.
#include "physics/bullet/adapter.hpp"

namespace spinneret {

bool BulletPhysics::Impl::would_collide(const btRigidBody& mover, const btRigidBody& other) const {
    auto* own = const_cast<btBroadphaseProxy*>(mover.getBroadphaseHandle());
    auto* theirs = const_cast<btBroadphaseProxy*>(other.getBroadphaseHandle());
    if (own == nullptr || theirs == nullptr) {
        return false;
    }
    return world.getPairCache()->needsBroadphaseCollision(own, theirs) && mover.checkCollideWith(&other) &&
           other.checkCollideWith(&mover);
}

bool BulletPhysics::Impl::is_rope(const btTypedConstraint* constraint) const {
    return std::ranges::any_of(ropes, [&](const Rope& rope) { return rope.constraint.get() == constraint; });
}

std::span<const Joint> BulletPhysics::Impl::joints() const {
    const auto id_of = [&](const btRigidBody& body) {
        return part_of(&body) != nullptr ? part_of(&body)->id : PartId{};
    };
    joints_.clear();
    for (int i = 0; borrowed && i < world.getNumConstraints(); ++i) {
        if (const btTypedConstraint* joint = world.getConstraint(i); joint->isEnabled() && !is_rope(joint)) {
            joints_.push_back({id_of(joint->getRigidBodyA()), id_of(joint->getRigidBodyB())});
        }
    }
    return joints_;
}

/// A combined body leaves the world, and Bullet would go on solving a joint on it.
bool BulletPhysics::Impl::can_join(PartId id) {
    return find(id) != nullptr &&
           std::ranges::none_of(joints(), [&](const Joint& joint) { return joint[0] == id || joint[1] == id; });
}

bool BulletPhysics::can_join(PartId part) const { return impl_->can_join(part); }

std::size_t BulletPhysics::attached(PartId part, std::span<PartId> out) const {
    return follow_joints(impl_->joints(), part, out, [&](PartId end) -> const void* {
        const btRigidBody* body = rigid_body(end);
        return body != nullptr && bullet::mass_of(*body) > 0 ? body : nullptr;
    });
}

}  // namespace spinneret
