// What the adapter knows: which bodies are parts, which are combined, and which are tied.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "physics/bullet/convex.hpp"
#include "physics/joints.hpp"
#include "spinneret/bullet.hpp"

namespace spinneret {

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
        int group = 0, mask = 0;  ///< What its body goes back into the world with.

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
    };

    explicit Impl(btDiscreteDynamicsWorld& lent) : world(lent) {}

    btDiscreteDynamicsWorld& world;
    std::vector<std::unique_ptr<Cluster>> clusters;
    std::vector<Rope> ropes;
    PartId last_id;
    bool borrowed = true;  ///< False in a world that the library owns, which has no layers or joints of a host.

    void add(PartId id, btRigidBody& body, const btTransform& local);
    void remove(PartId id);
    [[nodiscard]] Part* find(PartId id);
    /// For a cluster's compound, its first member.
    [[nodiscard]] const Part* part_of(const btCollisionObject* body) const;
    void place(btRigidBody& body, const btTransform& at) const;
    void wake_near(const btRigidBody& body) const;
    /// By the host's groups, masks, filter and joints.
    [[nodiscard]] bool would_collide(const btRigidBody& mover, const btRigidBody& other) const;
    /// The host's own that are enabled. An end that is no part is null.
    [[nodiscard]] std::span<const Joint> joints() const;
    [[nodiscard]] bool can_join(PartId id);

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
    /// Unties and splits all.
    void clear();

private:
    template <class Visit>
    void for_parts_of(const btBroadphaseProxy& proxy, const Visit& visit) const;
    void detach_rope(Rope& rope);
    void detach_ropes(const btRigidBody& body);
    void attach_ropes();
    [[nodiscard]] bool is_rope(const btTypedConstraint* constraint) const;

    mutable std::vector<Joint> joints_;  ///< Work space.

    // Only ever looked up, so their order is of no account.
    std::unordered_map<std::uint32_t, Part> parts_;
    std::unordered_map<const btCollisionObject*, const Part*> by_body_;
};

template <class Visit>
void BulletPhysics::Impl::for_parts_of(const btBroadphaseProxy& proxy, const Visit& visit) const {
    const Part* part = part_of(static_cast<const btCollisionObject*>(proxy.m_clientObject));
    if (part == nullptr || !part->body().hasContactResponse()) {
        return;
    }
    if (part->cluster == nullptr) {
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
            (borrowed && probe.self != nullptr && !would_collide(*probe.self, part.body())) ||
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

}  // namespace spinneret
