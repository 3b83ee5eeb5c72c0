// Clusters as compound bodies, and ties as constraints.
#include <tuple>
#include <utility>

#include "physics/bullet/adapter.hpp"
#include "physics/bullet/mass.hpp"

namespace spinneret {

using namespace bullet;

namespace {

using Part = BulletPhysics::Impl::Part;
using Cluster = BulletPhysics::Impl::Cluster;

/// Bullet has no rope. This is its ball joint with one row, which only pulls.
class RopeConstraint final : public btPoint2PointConstraint {
public:
    RopeConstraint(btRigidBody& a, btRigidBody& b, const btVector3& on_a, const btVector3& on_b, btScalar length)
        : btPoint2PointConstraint(a, b, on_a, on_b), length_(length) {}

    void getInfo1(btConstraintInfo1* info) override { *info = {mass_of(m_rbA) + mass_of(m_rbB) > 0 ? 1 : 0, 0}; }

    void getInfo2(btConstraintInfo2* info) override {
        const btVector3 arm_a = m_rbA.getWorldTransform().getBasis() * getPivotInA();
        const btVector3 arm_b = m_rbB.getWorldTransform().getBasis() * getPivotInB();
        const btVector3 span = m_rbB.getCenterOfMassPosition() + arm_b - m_rbA.getCenterOfMassPosition() - arm_a;
        const btVector3 pull = to_bullet(normalized(from_bullet(span), up));
        for (int axis = 0; axis < 3; ++axis) {
            info->m_J1linearAxis[axis] = pull[axis];
            info->m_J1angularAxis[axis] = arm_a.cross(pull)[axis];
            info->m_J2linearAxis[axis] = -pull[axis];
            info->m_J2angularAxis[axis] = -arm_b.cross(pull)[axis];
        }
        // Slack may all be taken up in one step; stretch is won back gently, since the pull stays as speed.
        constexpr btScalar fastest_recovery = 2;
        const btScalar stretch = (span.length() - length_) * info->fps;
        *info->m_constraintError = stretch < 0 ? stretch : std::min(stretch * info->erp, fastest_recovery);
        *info->m_lowerLimit = 0;
        *info->m_upperLimit = SIMD_INFINITY;
    }

private:
    btScalar length_;
};

/// The compound of a cluster in a borrowed world, which meets nothing: its members have the contacts.
class FollowedBody final : public btRigidBody {
public:
    explicit FollowedBody(const btRigidBodyConstructionInfo& info) : btRigidBody(info) {
        m_checkCollideWith = 1;
        setCollisionFlags(getCollisionFlags() | CF_NO_CONTACT_RESPONSE | CF_DISABLE_VISUALIZE_OBJECT);
    }
    bool checkCollideWithOverride(const btCollisionObject* /*other*/) const override { return false; }
};

/// The one that forces do not move, or else the heaviest; of equals, the one with the lowest id.
const Part& chief_of(std::span<Part* const> parts) {
    return **std::ranges::min_element(parts, {}, [](const Part* part) {
        return std::tuple(mass_of(*part->own) > 0, -mass_of(*part->own), part->id);
    });
}

/// By mass. It is exact if all are alike.
template <class Get>
auto mean(std::span<Part* const> parts, Get get) {
    const auto base = (chief_of(parts).own->*get)();
    auto sum = base - base;
    btScalar mass = 0;
    for (const Part* part : parts) {
        sum += ((part->own->*get)() - base) * mass_of(*part->own);
        mass += mass_of(*part->own);
    }
    return mass > 0 ? base + sum / mass : base;
}

void take_after(btRigidBody& body, std::span<Part* const> parts) {
    const btRigidBody& model = *chief_of(parts).own;
    body.setUserPointer(model.getUserPointer());
    body.setUserIndex(model.getUserIndex());
    body.setUserIndex2(model.getUserIndex2());
    body.setUserIndex3(model.getUserIndex3());
    body.setFriction(mean(parts, &btRigidBody::getFriction));
    body.setRestitution(mean(parts, &btRigidBody::getRestitution));
    // A ball's damping stands in for rolling friction, and would make a whole cluster sluggish.
    body.setDamping(mean(parts, &btRigidBody::getLinearDamping),
                    std::min<btScalar>(mean(parts, &btRigidBody::getAngularDamping), 0.05f));
    body.setSleepingThresholds(model.getLinearSleepingThreshold(), model.getAngularSleepingThreshold());
    body.setFlags(model.getFlags());
    btVector3 moves(1, 1, 1), turns(1, 1, 1);
    for (const Part* part : parts) {
        moves.setMin(part->own->getLinearFactor());
        turns.setMin(part->own->getAngularFactor());
        if (mass_of(*part->own) > 0 && part->own->getActivationState() == DISABLE_DEACTIVATION) {
            body.setActivationState(DISABLE_DEACTIVATION);
        }
    }
    body.setLinearFactor(moves);
    body.setAngularFactor(turns);
}

void take_momentum(btRigidBody& body, std::span<Part* const> parts) {
    for (const Part* part : parts) {
        const btRigidBody& own = *part->own;
        const btMatrix3x3& axes = own.getWorldTransform().getBasis();
        body.applyImpulse(own.getLinearVelocity() * mass_of(own),
                          own.getCenterOfMassPosition() - body.getCenterOfMassPosition());
        body.applyTorqueImpulse(axes * (own.getLocalInertia() * (own.getAngularVelocity() * axes)));
    }
}

void build_compound(Cluster& cluster, const Pose& frame, bool moves, bool followed) {
    std::vector<Lump> lumps;
    for (std::size_t i = 0; i < cluster.parts.size(); ++i) {
        const Part& part = *cluster.parts[i];
        lumps.push_back({mass_of(*part.own), part.own->getLocalInertia(),
                         to_bullet(cluster.members[i].local) * part.local.inverse()});
    }
    const Lump total = moves ? combined(lumps) : Lump{};
    for (std::size_t i = 0; i < cluster.parts.size(); ++i) {
        Part& part = *cluster.parts[i];
        part.cluster = &cluster;
        part.in_cluster = total.frame.inverseTimes(lumps[i].frame);
        part.group = part.own->getBroadphaseHandle()->m_collisionFilterGroup;
        part.mask = part.own->getBroadphaseHandle()->m_collisionFilterMask;
        cluster.shape.addChildShape(part.in_cluster, part.own->getCollisionShape());
    }
    btRigidBody::btRigidBodyConstructionInfo info(total.mass, nullptr, &cluster.shape, total.inertia);
    info.m_startWorldTransform = to_bullet(frame) * total.frame;
    cluster.body = followed ? std::make_unique<FollowedBody>(info) : std::make_unique<btRigidBody>(info);
    if (moves) {
        take_momentum(*cluster.body, cluster.parts);
    }
}

/// Gravity, damping and sleep are left to the members' own bodies.
void add_followed(btDiscreteDynamicsWorld& world, btRigidBody& body) {
    body.setFlags(body.getFlags() | BT_DISABLE_WORLD_GRAVITY);
    body.setDamping(0, 0);
    body.setSleepingThresholds(BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    body.forceActivationState(ACTIVE_TAG);
    world.addRigidBody(&body, 0, 0);
}

/// Adding a body would give it the world's gravity in place of its own.
void add_with_gravity(btDiscreteDynamicsWorld& world, btRigidBody& body, const Part& like, btVector3 gravity) {
    world.addRigidBody(&body, like.group, like.mask);
    body.setGravity(gravity);
    body.activate();
}

}  // namespace

bool BulletPhysics::Impl::join(std::span<const Member> members, const Pose& frame, bool anchored) {
    std::vector<Part*> parts;
    for (const Member& member : members) {
        Part* part = find(member.part);
        if (part == nullptr || part->cluster != nullptr || !can_join(member.part) ||
            std::ranges::count(parts, part) > 0) {
            return false;
        }
        parts.push_back(part);
    }
    if (parts.size() < 2) {
        return false;
    }
    const auto immovable = std::ranges::find_if(parts, [](const Part* part) { return mass_of(*part->own) == 0; });

    Cluster& cluster = *clusters.emplace_back(std::make_unique<Cluster>());
    cluster.members.assign(members.begin(), members.end());
    cluster.parts = parts;
    cluster.anchored = anchored;
    build_compound(cluster, frame, !anchored && immovable == parts.end(), borrowed);
    take_after(*cluster.body, parts);
    for (Part* part : parts) {
        wake_near(*part->own);
        part->joined = Traits::of(*part->own);
        part->left = part->own->getWorldTransform();
        if (!borrowed) {
            detach_ropes(*part->own);
            world.removeRigidBody(part->own);
        }
    }
    if (borrowed) {
        cluster.carrier = immovable != parts.end() ? find(chief_of(parts).id) : nullptr;
        add_followed(world, *cluster.body);
        lead(cluster, false);
        gather(cluster);
    } else {
        by_body_[cluster.body.get()] = parts[0];
        add_with_gravity(world, *cluster.body, chief_of(parts), mean(parts, &btRigidBody::getGravity));
    }
    attach_ropes();
    wake_near(*cluster.body);
    return true;
}

void BulletPhysics::Impl::give_back(Part& member, const btRigidBody& compound) {
    btRigidBody& own = *member.own;
    const btTransform at = member.place();
    own.setLinearVelocity(compound.getVelocityInLocalPoint(at.getOrigin() - compound.getCenterOfMassPosition()));
    own.setAngularVelocity(compound.getAngularVelocity());
    place(own, at);
    add_with_gravity(world, own, member, own.getGravity());
}

void BulletPhysics::Impl::split(PartId part) {
    const Part* found = record(part);
    Cluster* cluster = found != nullptr ? found->cluster : nullptr;
    if (cluster == nullptr) {
        return;
    }
    btRigidBody& compound = *cluster->body;
    move(*found, [] {});
    wake_near(compound);
    detach_ropes(compound);
    world.removeRigidBody(&compound);
    by_body_.erase(&compound);
    for (Part* member : cluster->parts) {
        if (!borrowed) {
            give_back(*member, compound);
        }
        member->cluster = nullptr;
    }
    std::erase_if(clusters, [&](const std::unique_ptr<Cluster>& other) { return other.get() == cluster; });
    attach_ropes();
}

void BulletPhysics::Impl::detach_rope(Rope& rope) {
    if (rope.constraint != nullptr && !borrowed) {
        world.removeConstraint(rope.constraint.get());
    }
    rope.constraint.reset();
}

void BulletPhysics::Impl::detach_ropes(const btRigidBody& body) {
    for (Rope& rope : ropes) {
        if (rope.constraint != nullptr &&
            (&rope.constraint->getRigidBodyA() == &body || &rope.constraint->getRigidBodyB() == &body)) {
            detach_rope(rope);
        }
    }
}

void BulletPhysics::Impl::attach_ropes() {
    joint_solver.set.forget_bodies();
    for (Rope& rope : ropes) {
        const Part* a = rope.constraint == nullptr ? find(rope.tie.a.part) : nullptr;
        const Part* b = a != nullptr ? find(rope.tie.b.part) : nullptr;
        if (b != nullptr && borrowed) {
            // The relay has it in the world for each step only, since the host may destroy either end at any time.
            rope.constraint = std::make_unique<RopeConstraint>(*a->own, *b->own, a->local * to_bullet(rope.tie.a.local),
                                                               b->local * to_bullet(rope.tie.b.local), rope.tie.length);
        } else if (b != nullptr && &a->body() != &b->body()) {
            rope.constraint =
                std::make_unique<RopeConstraint>(a->body(), b->body(), a->in_body() * to_bullet(rope.tie.a.local),
                                                 b->in_body() * to_bullet(rope.tie.b.local), rope.tie.length);
            world.addConstraint(rope.constraint.get());
        }
    }
    keep_relay();
}

void BulletPhysics::Impl::tie(std::size_t slot, const Tie& tie) {
    ropes.resize(std::max(ropes.size(), slot + 1));
    detach_rope(ropes[slot]);
    ropes[slot].tie = tie;
    attach_ropes();
}

void BulletPhysics::Impl::untie(std::size_t slot) {
    if (slot >= ropes.size()) {
        return;
    }
    detach_rope(ropes[slot]);
    const Tie tie = std::exchange(ropes[slot].tie, {});
    for (const PartId end : {tie.a.part, tie.b.part}) {
        if (const Part* part = find(end)) {
            part->body().activate();
        }
    }
    keep_relay();
}

void BulletPhysics::Impl::clear() {
    while (!joint_solver.set.slots().empty()) {
        joint_solver.set.set(joint_solver.set.slots().size() - 1, {});
    }
    keep_relay();
    for (std::size_t slot = 0; slot < ropes.size(); ++slot) {
        untie(slot);
    }
    while (!clusters.empty()) {
        split(clusters.back()->members[0].part);
    }
}

}  // namespace spinneret
