// Parts, with their poses and velocities, and the calls that only pass through.
#include "physics/bullet/adapter.hpp"

namespace spinneret {

using namespace bullet;

namespace {

/// Bullet's own bounds of a turned or compound shape are loose.
Box tight_bounds(const btCollisionShape& shape, const btTransform& at) {
    const Box loose = bounds_of(shape, at);
    if (shape.isConcave()) {
        return loose;
    }
    Box box = empty_box;
    for_pieces(shape, at, loose, [&](const Convex& piece) {
        const auto corner = [&](float way) {
            return Vec3{piece.reach({way, 0, 0}), piece.reach({0, way, 0}), piece.reach({0, 0, way})} * way;
        };
        box = grown(box, Box{corner(-1), corner(1)});
    });
    return box.min.x <= box.max.x ? box : Box{};
}

}  // namespace

void BulletPhysics::Impl::add(PartId id, btRigidBody& body, const btTransform& local) {
    by_body_[&body] = &(parts_[id.value] = {id, &body, local, tight_bounds(*body.getCollisionShape(), local.inverse()),
                                            nullptr, btTransform::getIdentity()});
}

void BulletPhysics::Impl::remove(PartId id) {
    const Part* part = find(id);
    if (part == nullptr) {
        return;
    }
    for (std::size_t slot = 0; slot < ropes.size(); ++slot) {
        if (ropes[slot].tie.a.part == id || ropes[slot].tie.b.part == id) {
            untie(slot);
        }
    }
    split(id);
    wake_near(*part->own);
    by_body_.erase(part->own);
    parts_.erase(id.value);
}

BulletPhysics::Impl::Part* BulletPhysics::Impl::find(PartId id) {
    const auto found = parts_.find(id.value);
    return found != parts_.end() ? &found->second : nullptr;
}

const BulletPhysics::Impl::Part* BulletPhysics::Impl::part_of(const btCollisionObject* body) const {
    const auto found = by_body_.find(body);
    return found != by_body_.end() ? found->second : nullptr;
}

void BulletPhysics::Impl::place(btRigidBody& body, const btTransform& at) const {
    body.setCenterOfMassTransform(at);
    // Or Bullet would take the jump of a kinematic body for its velocity.
    body.setInterpolationWorldTransform(at);
    if (btMotionState* state = body.getMotionState()) {
        state->setWorldTransform(at);
    }
    if (body.isInWorld()) {
        world.updateSingleAabb(&body);
    }
}

void BulletPhysics::Impl::wake_near(const btRigidBody& body) const {
    for_parts_near(padded(bounds_of(*body.getCollisionShape(), body.getWorldTransform()), 0.05f),
                   [](const Part& other) { other.body().activate(); });
}

BulletPhysics::BulletPhysics(btDiscreteDynamicsWorld& world) : impl_(std::make_unique<Impl>(world)) {}

BulletPhysics::~BulletPhysics() { impl_->clear(); }

PartId BulletPhysics::add(btRigidBody& body, const Pose& local) {
    if (impl_->part_of(&body) == nullptr && body.isInWorld()) {
        ++impl_->last_id.value;
        impl_->add(impl_->last_id, body, to_bullet(local));
    }
    return part(body);
}

void BulletPhysics::remove(PartId part) { impl_->remove(part); }

PartId BulletPhysics::part(const btRigidBody& body) const {
    const Impl::Part* found = impl_->part_of(&body);
    return found != nullptr && found->own == &body ? found->id : PartId{};
}

btRigidBody* BulletPhysics::rigid_body(PartId part) const {
    const Impl::Part* found = impl_->find(part);
    return found != nullptr ? &found->body() : nullptr;
}

std::optional<Pose> BulletPhysics::pose(PartId part) const {
    const Impl::Part* found = impl_->find(part);
    return found != nullptr ? std::optional(from_bullet(found->place() * found->local)) : std::nullopt;
}

BodyState BulletPhysics::body(PartId part) const {
    const btRigidBody* body = rigid_body(part);
    if (body == nullptr) {
        return {};
    }
    const float mass = mass_of(*body);
    return {mass, from_bullet(body->getCenterOfMassPosition()), from_bullet(body->getLinearVelocity()),
            from_bullet(body->getAngularVelocity()), mass > 0 ? from_bullet(body->getGravity()) : Vec3{}};
}

Box BulletPhysics::bounds(PartId part) const {
    const Impl::Part* found = impl_->find(part);
    return found != nullptr ? found->bounds : Box{};
}

void BulletPhysics::set_velocity(PartId part, Vec3 velocity, Vec3 spin) {
    constexpr float top_speed = 500;
    constexpr float top_spin = 47;
    btRigidBody* body = rigid_body(part);
    if (body != nullptr && mass_of(*body) > 0 && finite(velocity) && finite(spin)) {
        body->setLinearVelocity(to_bullet(capped(velocity, top_speed)));
        body->setAngularVelocity(to_bullet(capped(spin, top_spin)));
        body->activate();
    }
}

void BulletPhysics::set_pose(PartId part, const Pose& pose) {
    if (const Impl::Part* found = impl_->find(part); found != nullptr && finite(pose.position)) {
        impl_->wake_near(found->body());
        impl_->place(found->body(), to_bullet(pose) * found->in_body().inverse());
        impl_->wake_near(found->body());
    }
}

bool BulletPhysics::join(std::span<const Member> members, const Pose& frame, bool anchored) {
    return impl_->join(members, frame, anchored);
}
void BulletPhysics::split(PartId part) { impl_->split(part); }
void BulletPhysics::tie(std::size_t slot, const Tie& tie) { impl_->tie(slot, tie); }
void BulletPhysics::untie(std::size_t slot) { impl_->untie(slot); }

}  // namespace spinneret
