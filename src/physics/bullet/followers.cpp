// Keeps the members of a cluster in a borrowed world, and makes them one with its compound.
#include <utility>
#include "physics/bullet/adapter.hpp"
#include "physics/bullet/relay.hpp"

namespace spinneret {

using namespace bullet;

Traits Traits::of(const btRigidBody& body) {
    return {body.getCollisionShape(),
            from_bullet(body.getCollisionShape()->getLocalScaling()),
            from_bullet(body.getInvInertiaDiagLocal()),
            from_bullet(body.getLinearFactor()),
            from_bullet(body.getAngularFactor()),
            mass_of(body)};
}

void BulletPhysics::Impl::gather(Cluster& cluster) const {
    btRigidBody& compound = *cluster.body;
    const auto go_after = [&](const Part& member) {
        compound.setCenterOfMassTransform(member.own->getWorldTransform() * member.in_cluster.inverse());
    };
    if (const Part* carrier = cluster.carrier; carrier != nullptr && is_present(*carrier)) {
        const btRigidBody& body = *carrier->own;
        if (!(std::exchange(cluster.carrier->left, body.getWorldTransform()) == body.getWorldTransform())) {
            go_after(*carrier);
            for_followers(cluster, [](const Part& follower) { follower.own->activate(); });
        }
        compound.setLinearVelocity(
            body.getVelocityInLocalPoint(compound.getCenterOfMassPosition() - body.getCenterOfMassPosition()));
        compound.setAngularVelocity(body.getAngularVelocity());
    }
    if (mass_of(compound) == 0) {
        return;
    }
    const Part* teleported = nullptr;
    for_followers(cluster, [&](const Part& follower) {
        const btRigidBody& own = *follower.own;
        teleported = own.getWorldTransform() == follower.left ? teleported : &follower;
        // Falling asleep sets a velocity to zero, and is no impulse.
        if (own.isActive()) {
            const btTransform at = follower.place();
            const btVector3 spin = (own.getAngularVelocity() - follower.spin) * at.getBasis();
            compound.applyImpulse((own.getLinearVelocity() - follower.velocity) * mass_of(own),
                                  at.getOrigin() - compound.getCenterOfMassPosition());
            compound.applyTorqueImpulse(at.getBasis() * (own.getLocalInertia() * spin));
        }
    });
    if (teleported != nullptr) {
        go_after(*teleported);
    }
}

void BulletPhysics::Impl::lead(Cluster& cluster, bool in_step) const {
    const btRigidBody& compound = *cluster.body;
    for_followers(cluster, [&](Part& follower) {
        btRigidBody& own = *follower.own;
        follower.left = follower.place();
        follower.velocity =
            compound.getVelocityInLocalPoint(follower.left.getOrigin() - compound.getCenterOfMassPosition());
        follower.spin = compound.getAngularVelocity();
        own.setLinearVelocity(follower.velocity);
        own.setAngularVelocity(follower.spin);
        if (in_step) {
            own.setCenterOfMassTransform(follower.left);
        } else if (!(own.getWorldTransform() == follower.left)) {
            place(own, follower.left);
        }
    });
}

Vec3 BulletPhysics::Impl::gravity_of(const Part& part) const {
    if (!borrowed || part.cluster == nullptr) {
        return from_bullet(part.body().getGravity());
    }
    Vec3 weight;
    for_followers(*part.cluster, [&](const Part& follower) {
        weight += from_bullet(follower.own->getGravity()) * mass_of(*follower.own);
    });
    return weight / mass_of(part.body());
}

PartId BulletPhysics::Impl::catch_up() {
    borrowed ? joint_solver.set.forget_bodies() : void();
    for (std::size_t i = 0; borrowed && i < clusters.size();) {
        Cluster& cluster = *clusters[i];
        if (const auto lost = std::ranges::find_if(cluster.parts, [&](const Part* part) { return !is_present(*part); });
            lost != cluster.parts.end()) {
            return (*lost)->id;
        }
        gather(cluster);
        lead(cluster, false);
        if (std::ranges::all_of(cluster.parts,
                                [](const Part* part) { return Traits::of(*part->own) == part->joined; })) {
            ++i;
            continue;
        }
        const std::vector<Member> members = cluster.members;
        const bool anchored = cluster.anchored;
        const Pose frame = from_bullet(cluster.parts[0]->place() * cluster.parts[0]->local) * inverse(members[0].local);
        split(members[0].part);
        if (!join(members, frame, anchored)) {
            return members[0].part;
        }
    }
    keep_relay();
    return {};
}

void BulletPhysics::Impl::keep_relay() {
    const bool tied = std::ranges::any_of(ropes, [](const Rope& rope) { return rope.constraint != nullptr; });
    if (!joint_solver.set.slots().empty() || (borrowed && (tied || !clusters.empty()))) {
        relay_ = relay_ != nullptr ? relay_ : Relay::enter(*this);
        relay_->take_pre_tick();
    } else if (relay_ != nullptr) {
        std::exchange(relay_, nullptr)->leave(*this);
    }
}

PartId BulletPhysics::catch_up() { return impl_->catch_up(); }

void BulletPhysics::before_step() {
    impl_->joint_solver.set.start_tick();
    impl_->keep_relay();
}

}  // namespace spinneret
