// What the adapter knows: which bodies are combined, joined or tied.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <utility>
#include <vector>

#include "physics/joints.hpp"
#include "physics/jolt/coupling.hpp"
#include "physics/jolt/joint_solver.hpp"
#include "physics/jolt/relay.hpp"
#include "physics/jolt/step_only_shape.hpp"
#include "spinneret/jolt.hpp"

namespace spinneret {

class JoltAdapter {
public:
    /// What a compound takes from a member. It is made anew when the host changes any of it.
    struct Traits {
        const JPH::Shape* shape = nullptr;
        JPH::EMotionType motion{};
        JPH::ObjectLayer layer = 0;
        float friction = 0, restitution = 0;
        std::uint64_t user_data = 0;
        float inverse_mass = 0, top_speed = 0, top_spin = 0;
        JPH::EAllowedDOFs axes{};

        static Traits of(const JPH::Body& body);
        bool operator==(const Traits&) const = default;
    };

    struct Cluster {
        JPH::BodyID body;  ///< Invalid for a free slot.
        Flag anchored;
        std::vector<Member> members;
        const JPH::CompoundShape* compound = nullptr;  ///< The body keeps it alive.
        std::vector<JPH::Float4> balls;  ///< Round each member's bounds: the centre in its frame, and the radius.
        // Only in a borrowed world.
        JPH::Ref<Coupling> coupling;
        std::vector<Traits> traits;  ///< One for each member.
        bool mixed_surfaces = false;

        /// The member that a sub-shape of the compound is in, or null. `rest` is the sub-shape in that member.
        [[nodiscard]] PartId part_at(const JPH::SubShapeID& sub_shape, JPH::SubShapeID& rest) const;
    };

    struct Rope {
        Tie tie;  ///< Without parts for a free slot.
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
        std::array<JPH::BodyID, 2> ends;  ///< Of the constraint, whose own pointers may dangle.
    };

    /// The body that a part moves with, and where on it the part is.
    struct Located {
        JPH::Body* body = nullptr;
        const Pose* local = nullptr;  ///< Null for a part with its own body.

        /// Where the body is when the part has this pose.
        [[nodiscard]] Pose body_pose(const Pose& part) const {
            return local != nullptr ? part * inverse(*local) : part;
        }
    };

    JoltAdapter(JPH::PhysicsSystem& world, const JoltPhysicsDef& settings) : system(world), def(settings) {}

    JPH::PhysicsSystem& system;
    JoltPhysicsDef def;
    /// In a world that the library owns, nobody else uses the members' bodies, so they are taken out while combined.
    bool borrowed = true;
    JoltJoints joints{*this};

    [[nodiscard]] JPH::BodyInterface& bodies() const { return system.GetBodyInterfaceNoLock(); }
    [[nodiscard]] JPH::Body* find(JPH::BodyID id) const {
        return id.IsInvalid() ? nullptr : system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    }
    [[nodiscard]] Located locate(PartId part) const;
    /// Null unless the body is a cluster's compound.
    [[nodiscard]] const Cluster* cluster_of(JPH::BodyID body) const;
    /// The cluster that the body is a member of, or null.
    [[nodiscard]] const Cluster* cluster_with(JPH::BodyID body) const;
    [[nodiscard]] bool is_member(JPH::BodyID body) const { return cluster_with(body) != nullptr; }
    /// By the index of a body that exists and is no compound.
    [[nodiscard]] bool is_member_at(std::uint32_t index) const {
        return index < places_.size() && places_[index].cluster != 0;
    }
    [[nodiscard]] std::span<const Cluster> clusters() const { return clusters_; }
    [[nodiscard]] PartId part_at(JPH::BodyID body, const JPH::SubShapeID& sub_shape) const;

    void wake_near(const JPH::Body& body) const;
    /// Calls `change`, which moves the body, and has its followers go with it.
    template <class Change>
    void move(const JPH::Body& body, Change change) const {
        const Cluster* cluster = cluster_of(body.GetID());
        Coupling* coupling = cluster != nullptr ? cluster->coupling.GetPtr() : nullptr;
        coupling != nullptr ? coupling->catch_up() : void();
        change();
        coupling != nullptr ? coupling->lead() : void();
    }

    PartId catch_up();
    void before_step();
    /// Within a step: keeps Jolt from the ropes whose bodies the host has just destroyed.
    void disable_loose_ropes();
    [[nodiscard]] std::size_t attached(PartId part, std::span<PartId> out) const;
    [[nodiscard]] bool can_join(PartId part) const;
    /// By the host's layers, groups and shape filter. `other` must not be a compound.
    [[nodiscard]] bool would_collide(const JPH::Body& mover, const JPH::Body& other) const;

    bool join(std::span<const Member> members, const Pose& frame, bool anchored);
    void split(PartId part);
    void tie(std::size_t slot, const Tie& tie);
    void untie(std::size_t slot);
    /// A joint without parts frees the slot.
    void set_joint(std::size_t slot, const PartJoint& joint);
    /// Whether one of our joints keeps the two from colliding.
    [[nodiscard]] bool are_joined(const JPH::Body& a, const JPH::Body& b) const;
    /// Before the part's body is destroyed.
    void forget(PartId part);
    void clear();

    void save(SnapshotWriter& out) const;
    /// Whether every member of the clusters in a snapshot exists.
    [[nodiscard]] bool has_bodies_of(SnapshotReader in) const;
    bool restore(SnapshotReader& in);
    [[nodiscard]] bool owns(const JPH::Constraint& constraint) const;

private:
    /// By body index: the cluster that the body is, or is a member of.
    struct Place {
        std::uint32_t cluster = 0;  ///< Its slot plus one.
        std::uint32_t member = 0;
    };

    JPH::Body* create_compound(std::size_t slot, JPH::BodyID id, std::span<const Member> members, const Pose& frame,
                               bool anchored);
    void dissolve(std::size_t slot);
    void give_back(const Member& member, const JPH::Body& compound);
    void couple(std::size_t slot, JPH::Body& compound, std::span<JPH::Body* const> own);
    PartId catch_up(std::size_t slot);
    void ride(const Cluster& cluster) const;
    void read_joints() const;
    Relay& relay() const;
    [[nodiscard]] Place place_of(JPH::BodyID body) const {
        return body.GetIndex() < places_.size() ? places_[body.GetIndex()] : Place{};
    }
    void detach_ropes(JPH::BodyID body);
    void attach_ropes();
    void attach_rope(std::size_t slot);
    void detach_rope(Rope& rope);
    bool restore_clusters(SnapshotReader& in);

    std::vector<Place> places_;
    std::vector<Cluster> clusters_;
    std::vector<Rope> ropes_;
    std::uint32_t compounds_made_ = 0;
    std::uint32_t bodies_added_ = 0;
    /// Have joined or left a cluster or a joint since the last step, so the contacts that Jolt has cached for them are
    /// wrong.
    std::vector<JPH::BodyID> rejoined_;
    mutable std::shared_ptr<Relay> relay_;    ///< Null until it is needed.
    mutable std::vector<Joint> host_joints_;  ///< Read at most twice a tick.
    mutable bool host_joints_known_ = false;
};

class JoltPhysics::Impl final : public JoltAdapter {
    using JoltAdapter::JoltAdapter;
};

/// Before `Init`, a system has no bodies and nothing to ask about them.
inline bool is_initialized(const JPH::PhysicsSystem& system) { return system.GetMaxBodies() > 0; }

inline bool layers_and_groups_meet(const JPH::PhysicsSystem& system, const JPH::Body& a, const JPH::Body& b) {
    return system.GetObjectLayerPairFilter().ShouldCollide(a.GetObjectLayer(), b.GetObjectLayer()) &&
           a.GetCollisionGroup().CanCollide(b.GetCollisionGroup());
}

/// Visits the solid bodies whose bounds touch the box. The broad phase's own boxes depend on its history, so they would
/// not do for anything that must replay exactly.
template <class Visit>
void for_bodies_in(const JPH::PhysicsSystem& system, const JPH::AABox& box, Visit visit) {
    struct Collector final : JPH::CollideShapeBodyCollector {
        Collector(const JPH::PhysicsSystem& owner, const JPH::AABox& bounds, Visit& call)
            : bodies(owner.GetBodyLockInterfaceNoLock()), box(bounds), visit(call) {}
        void AddHit(const JPH::BodyID& id) override {
            const JPH::Body* body = bodies.TryGetBody(id);
            if (body != nullptr && body->IsRigidBody() && !body->IsSensor() && !is_step_only(*body) &&
                body->GetWorldSpaceBounds().Overlaps(box)) {
                visit(*body);
            }
        }
        const JPH::BodyLockInterfaceNoLock& bodies;
        const JPH::AABox& box;
        Visit& visit;
    } collector(system, box, visit);
    if (is_initialized(system)) {
        system.GetBroadPhaseQuery().CollideAABox(box, collector);
    }
}

}  // namespace spinneret
