// What the adapter knows: which bodies are parts, and which are combined, joined or tied.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "physics/bullet/convex.hpp"
#include "physics/bullet/joint_solver.hpp"
#include "physics/joints.hpp"
#include "spinneret/bullet.hpp"

namespace spinneret {

namespace bullet {
class Relay;

/// What a compound takes from a member. It is made anew when the host changes any of it.
struct Traits {
    const btCollisionShape* shape = nullptr;
    Vec3 scale, inertia, moves, turns;
    float mass = 0;

    static Traits of(const btRigidBody& body);
    bool operator==(const Traits&) const = default;
};
}  // namespace bullet

class BulletPhysics::Impl {
public:
    struct Cluster;

    struct Part {
        PartId id;
        btRigidBody* own = nullptr;
        btTransform local;  ///< The part's frame in its own body's.
        Box bounds;
        Cluster* cluster = nullptr;
        btTransform in_cluster;   ///< Its own body's frame in the compound body's.
        int group = 0, mask = 0;  ///< What its body goes back into an owned world with.

        // Only in a borrowed world.
        mutable int index = 0;            ///< Where its body last was in the world's list.
        bullet::Traits measured, joined;  ///< When `bounds` was worked out, and when its cluster was made.
        // As a follower was left. Any difference is someone else's doing.
        btTransform left = btTransform::getIdentity();
        btVector3 velocity{0, 0, 0}, spin{0, 0, 0};

        /// Whether it is the first part of the body that it moves with.
        [[nodiscard]] bool leads() const { return cluster == nullptr || cluster->parts.front() == this; }
        /// The body that it moves with.
        [[nodiscard]] btRigidBody& body() const { return cluster != nullptr ? *cluster->body : *own; }
        /// The part's frame in that body's.
        [[nodiscard]] btTransform in_body() const { return cluster != nullptr ? in_cluster * local : local; }
        [[nodiscard]] const btCollisionShape& shape() const { return *own->getCollisionShape(); }
        /// Where its shape is.
        [[nodiscard]] btTransform place() const {
            return cluster != nullptr ? cluster->body->getWorldTransform() * in_cluster : own->getWorldTransform();
        }
    };

    struct Cluster {
        std::vector<Member> members;
        std::vector<Part*> parts;
        bool anchored = false;
        btCompoundShape shape;
        std::unique_ptr<btRigidBody> body;
        Part* carrier = nullptr;  ///< The member that forces do not move, in a borrowed world.
    };

    struct Rope {
        Tie tie;  ///< Without parts for a free slot.
        std::unique_ptr<btTypedConstraint> constraint;
    };

    /// A shape to ask about, which need not be in the world.
    struct Probe {
        const btCollisionShape& shape;
        btTransform at;
        const Filter& filter;
        const btRigidBody* self = nullptr;
        const btRigidBody* own = nullptr;  ///< The body whose filters count, if any do.
    };

    explicit Impl(btDiscreteDynamicsWorld& lent) : world(lent) {}

    btDiscreteDynamicsWorld& world;
    std::vector<std::unique_ptr<Cluster>> clusters;
    std::vector<Rope> ropes;
    PartId last_id;
    /// In a world that the library owns, nobody else uses the members' bodies, so they are taken out while combined.
    bool borrowed = true;
    bullet::JointSolver joint_solver{*this};

    void add(PartId id, btRigidBody& body, const btTransform& local);
    PartId add_object(btCollisionObject& object, const Pose& local);
    void remove(PartId id);
    /// Null while its body is not in the world.
    [[nodiscard]] Part* find(PartId id);
    /// False if the host has taken its body out of the world, or has destroyed it.
    [[nodiscard]] bool is_present(const Part& part) const;
    /// For the compound of a cluster in an owned world, its first member.
    [[nodiscard]] const Part* part_of(const btCollisionObject* body) const;
    void place(btRigidBody& body, const btTransform& at) const;
    void wake_near(const btRigidBody& body) const;
    void wake(PartId id);
    /// By the host's groups, masks, filter and joints.
    [[nodiscard]] bool would_collide(const btRigidBody& mover, const btRigidBody& other) const;
    /// The host's own that are enabled. An end that is no part is null.
    [[nodiscard]] std::span<const Joint> joints() const;
    [[nodiscard]] bool can_join(PartId id);

    // A dynamic member of a cluster in a borrowed world is a follower.

    template <class Visit>
    void for_followers(const Cluster& cluster, const Visit& visit) const {
        for (Part* part : cluster.parts) {
            if (borrowed && is_present(*part) && bullet::mass_of(*part->own) > 0) {
                visit(*part);
            }
        }
    }
    /// Gives the compound what the host has done to the followers' poses and velocities, or to the carrier's.
    void gather(Cluster& cluster) const;
    /// Gives the followers the compound's pose and velocity. Within a step, Bullet sees to bounds and motion states.
    void lead(Cluster& cluster, bool in_step) const;
    /// Calls `change`, which moves the part's body, and has its followers go with it and wake.
    template <class Change>
    void move(const Part& part, const Change& change) const {
        Cluster* followed = borrowed ? part.cluster : nullptr;
        followed != nullptr ? gather(*followed) : void();
        change();
        if (followed != nullptr) {
            lead(*followed, false);
            for_followers(*followed, [](const Part& follower) { follower.own->activate(); });
        }
    }
    [[nodiscard]] Vec3 gravity_of(const Part& part) const;
    PartId catch_up();
    /// Has a relay in the world for as long as there is a joint, or in a borrowed one a cluster or a tie.
    void keep_relay();

    /// Visits a probe for each shape of the part's cluster, as it would be if the part had this pose.
    template <class Visit>
    void for_probes(const Part& part, const btTransform& at, const Filter& filter, const Visit& visit) const;
    /// Visits the solid parts of the bodies whose bounds touch the box.
    template <class Visit>
    void for_parts_near(const Box& box, const Visit& visit) const;
    /// Visits each pair of the probe's and another part's pieces that may meet as the probe makes this move.
    template <class Visit>
    void for_pairs(const Probe& probe, Vec3 move, float margin, const Visit& visit) const;
    /// Visits each other part and its gap, for every piece within the margin.
    template <class Visit>
    void for_contacts(const Probe& probe, float margin, const Visit& visit) const;
    [[nodiscard]] Hit cast(const Probe& probe, Vec3 move) const;
    [[nodiscard]] Hit cast(const Ray& ray, const Filter& filter) const;

    bool join(std::span<const Member> members, const Pose& frame, bool anchored);
    void split(PartId part);
    void tie(std::size_t slot, const Tie& tie);
    void untie(std::size_t slot);
    /// Takes away all joints, ties and clusters.
    void clear();

private:
    template <class Visit>
    void for_parts_of(const btBroadphaseProxy& proxy, const Visit& visit) const;
    void detach_rope(Rope& rope);
    void detach_ropes(const btRigidBody& body);
    void attach_ropes();
    void give_back(Part& member, const btRigidBody& compound);
    [[nodiscard]] Part* record(PartId id);

    std::shared_ptr<bullet::Relay> relay_;

    mutable std::vector<Joint> joints_;  ///< Work space.

    // Only ever looked up, so their order is of no account.
    std::unordered_map<std::uint32_t, Part> parts_;
    std::unordered_map<const btCollisionObject*, Part*> by_body_;
    std::unordered_map<const btCollisionObject*, PartId> other_objects_;
};

template <class Visit>
void BulletPhysics::Impl::for_parts_of(const btBroadphaseProxy& proxy, const Visit& visit) const {
    const Part* part = part_of(static_cast<const btCollisionObject*>(proxy.m_clientObject));
    if (part == nullptr || !part->own->hasContactResponse()) {
        return;
    }
    if (borrowed || part->cluster == nullptr) {
        visit(*part);
        return;
    }
    for (const Part* member : part->cluster->parts) {
        visit(*member);
    }
}

template <class Visit>
void BulletPhysics::Impl::for_parts_near(const Box& box, const Visit& visit) const {
    struct Collector final : btBroadphaseAabbCallback {
        Collector(const Impl& owner, const Visit& call) : impl(owner), visit(call) {}
        bool process(const btBroadphaseProxy* proxy) override {
            impl.for_parts_of(*proxy, visit);
            return true;
        }
        const Impl& impl;
        const Visit& visit;
    } collector(*this, visit);
    world.getBroadphase()->aabbTest(bullet::to_bullet(box.min), bullet::to_bullet(box.max), collector);
}

template <class Visit>
void BulletPhysics::Impl::for_pairs(const Probe& probe, Vec3 move, float margin, const Visit& visit) const {
    const auto swept = [&](const Box& box, Vec3 by) {
        return padded(grown(box, Box{box.min + by, box.max + by}), margin);
    };
    const Box whole = swept(bullet::bounds_of(probe.shape, probe.at), move);
    for_parts_near(whole, [&](const Part& part) {
        const btTransform place = part.place();
        const Box theirs = bullet::bounds_of(part.shape(), place);
        if (&part.body() == probe.self || !touches(whole, theirs) ||
            (probe.own != nullptr && !would_collide(*probe.own, borrowed ? *part.own : part.body())) ||
            !probe.filter.accepts(part.id)) {
            return;
        }
        bullet::for_pieces(probe.shape, probe.at, swept(theirs, -move), [&](const bullet::Convex& own) {
            bullet::for_pieces(part.shape(), place, swept(own.bounds(), move),
                               [&](const bullet::Convex& other) { visit(part.id, own, other); });
        });
    });
}

template <class Visit>
void BulletPhysics::Impl::for_contacts(const Probe& probe, float margin, const Visit& visit) const {
    for_pairs(probe, {}, margin, [&](PartId part, const bullet::Convex& own, const bullet::Convex& other) {
        if (const bullet::Gap gap = gap_between(own, other); gap.distance <= margin) {
            visit(part, gap);
        }
    });
}

template <class Visit>
void BulletPhysics::Impl::for_probes(const Part& part, const btTransform& at, const Filter& filter,
                                     const Visit& visit) const {
    const btRigidBody& body = part.body();
    const btTransform frame = at * part.in_body().inverse();
    if (!borrowed || part.cluster == nullptr) {
        visit(Probe{*body.getCollisionShape(), frame, filter, &body, &body});
        return;
    }
    for (const Part* member : part.cluster->parts) {
        if (is_present(*member)) {
            visit(Probe{member->shape(), frame * member->in_cluster, filter, &body, member->own});
        }
    }
}

}  // namespace spinneret
