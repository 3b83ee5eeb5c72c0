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

/// A body that has been added ignores this object, which is in no world. That tells it from a new body that the host
/// has since made at the same address.
const btCollisionObject& mark() {
    static const btCollisionObject object;
    return object;
}

bool is_marked(const btCollisionObject& object) { return !object.btCollisionObject::checkCollideWithOverride(&mark()); }

void measure(BulletPhysics::Impl::Part& part) {
    if (const Traits now = Traits::of(*part.own);
        now.shape != part.measured.shape || now.scale != part.measured.scale) {
        part.measured = now;
        part.bounds = tight_bounds(part.shape(), part.local.inverse());
    }
}

}  // namespace

void BulletPhysics::Impl::add(PartId id, btRigidBody& body, const btTransform& local) {
    Part& part = parts_[id.value] = {id, &body, local, {}, nullptr, btTransform::getIdentity()};
    by_body_[&body] = &part;
    measure(part);
}

PartId BulletPhysics::Impl::add_object(btCollisionObject& object, const Pose& local) {
    btRigidBody* body = btRigidBody::upcast(&object);
    if (const Part* known = part_of(&object)) {
        return known->id;
    }
    if (const auto old = by_body_.extract(&object)) {
        old.mapped()->own = nullptr;
    }
    if (is_marked(object) && other_objects_.contains(&object)) {
        return other_objects_[&object];
    }
    if (!is_marked(object)) {
        object.setIgnoreCollisionCheck(&mark(), true);
    }
    ++last_id.value;
    if (body != nullptr) {
        add(last_id, *body, to_bullet(local));
    } else {
        other_objects_[&object] = last_id;
    }
    return last_id;
}

void BulletPhysics::Impl::remove(PartId id) {
    std::erase_if(other_objects_, [&](const auto& entry) { return entry.second == id; });
    const Part* part = record(id);
    if (part == nullptr) {
        return;
    }
    for (std::size_t slot = 0; slot < ropes.size(); ++slot) {
        if (ropes[slot].tie.a.part == id || ropes[slot].tie.b.part == id) {
            untie(slot);
        }
    }
    split(id);
    if (is_present(*part)) {
        wake_near(*part->own);
    }
    by_body_.erase(part->own);
    parts_.erase(id.value);
}

BulletPhysics::Impl::Part* BulletPhysics::Impl::record(PartId id) {
    const auto found = parts_.find(id.value);
    return found != parts_.end() ? &found->second : nullptr;
}

bool BulletPhysics::Impl::is_present(const Part& part) const {
    if (!borrowed) {
        return true;
    }
    // The pointer is only followed once the world is seen to have it.
    const btCollisionObjectArray& objects = world.getCollisionObjectArray();
    if (part.index >= objects.size() || objects[part.index] != part.own) {
        part.index = objects.findLinearSearch(part.own);
    }
    return part.index < objects.size() && is_marked(*objects[part.index]);
}

BulletPhysics::Impl::Part* BulletPhysics::Impl::find(PartId id) {
    Part* part = record(id);
    return part != nullptr && is_present(*part) ? part : nullptr;
}

const BulletPhysics::Impl::Part* BulletPhysics::Impl::part_of(const btCollisionObject* body) const {
    const auto found = by_body_.find(body);
    if (found == by_body_.end() || (borrowed && !is_marked(*body))) {
        return nullptr;
    }
    if (borrowed) {
        measure(*found->second);
    }
    return found->second;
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
                   [&](const Part& other) { (borrowed ? *other.own : other.body()).activate(); });
}

BulletPhysics::BulletPhysics(btDiscreteDynamicsWorld& world) : impl_(std::make_unique<Impl>(world)) {}

BulletPhysics::~BulletPhysics() { impl_->clear(); }

PartId BulletPhysics::add(btRigidBody& body, const Pose& local) {
    return body.isInWorld() ? add_object(body, local) : part(body);
}

PartId BulletPhysics::add_object(btCollisionObject& object, const Pose& local) {
    // A compound is in the world too, and is no part.
    const auto is_it = [&](const auto& cluster) { return cluster->body.get() == &object; };
    return std::ranges::any_of(impl_->clusters, is_it) ? PartId{} : impl_->add_object(object, local);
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
    const Impl::Part* found = impl_->find(part);
    if (found == nullptr) {
        return {};
    }
    const btRigidBody* body = &found->body();
    const float mass = mass_of(*body);
    return {mass, from_bullet(body->getCenterOfMassPosition()), from_bullet(body->getLinearVelocity()),
            from_bullet(body->getAngularVelocity()), mass > 0 ? impl_->gravity_of(*found) : Vec3{}};
}

Box BulletPhysics::bounds(PartId part) const {
    Impl::Part* found = impl_->find(part);
    if (found != nullptr && impl_->borrowed) {
        measure(*found);
    }
    return found != nullptr ? found->bounds : Box{};
}

void BulletPhysics::set_velocity(PartId part, Vec3 velocity, Vec3 spin) {
    constexpr float top_speed = 500;
    constexpr float top_spin = 47;
    const Impl::Part* found = impl_->find(part);
    if (found != nullptr && mass_of(found->body()) > 0 && finite(velocity) && finite(spin)) {
        impl_->move(*found, [&] {
            found->body().setLinearVelocity(to_bullet(capped(velocity, top_speed)));
            found->body().setAngularVelocity(to_bullet(capped(spin, top_spin)));
            found->body().activate();
        });
    }
}

void BulletPhysics::set_pose(PartId part, const Pose& pose) {
    if (const Impl::Part* found = impl_->find(part); found != nullptr && finite(pose.position)) {
        impl_->wake_near(found->body());
        impl_->move(*found, [&] { impl_->place(found->body(), to_bullet(pose) * found->in_body().inverse()); });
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
