// What the adapter knows: which bodies are combined, and which are tied.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <utility>
#include <vector>

#include "spinneret/jolt.hpp"

namespace spinneret {

class JoltPhysics::Impl {
public:
    struct Cluster {
        JPH::BodyID body;  ///< Invalid for a free slot.
        Flag anchored;
        std::vector<Member> members;
        const JPH::CompoundShape* compound = nullptr;  ///< The body keeps it alive.
    };

    struct Rope {
        Tie tie;  ///< Without parts for a free slot.
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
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

    Impl(JPH::PhysicsSystem& borrowed, const JoltPhysicsDef& settings)
        : system(borrowed), def(settings), places_(borrowed.GetMaxBodies()) {}

    JPH::PhysicsSystem& system;
    JoltPhysicsDef def;

    [[nodiscard]] JPH::BodyInterface& bodies() const { return system.GetBodyInterfaceNoLock(); }
    [[nodiscard]] JPH::Body* find(JPH::BodyID id) const {
        return id.IsInvalid() ? nullptr : system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    }
    [[nodiscard]] Located locate(PartId part) const;
    /// Null unless the body is a cluster's compound.
    [[nodiscard]] const Cluster* cluster_of(JPH::BodyID body) const;
    [[nodiscard]] PartId part_at(JPH::BodyID body, const JPH::SubShapeID& sub_shape) const;

    void wake_near(const JPH::Body& body) const;

    bool join(std::span<const Member> members, const Pose& frame, bool anchored);
    void split(PartId part);
    void tie(std::size_t slot, const Tie& tie);
    void untie(std::size_t slot);
    /// Before the part's body is destroyed.
    void forget(PartId part);
    void clear();

    void save(SnapshotWriter& out) const;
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
};

/// Visits the solid bodies whose bounds touch the box. The broad phase's own boxes depend on its history, so they would
/// not do for anything that must replay exactly.
template <class Visit>
void for_bodies_in(const JPH::PhysicsSystem& system, const JPH::AABox& box, Visit visit) {
    struct Collector final : JPH::CollideShapeBodyCollector {
        Collector(const JPH::PhysicsSystem& owner, const JPH::AABox& bounds, Visit& call)
            : bodies(owner.GetBodyLockInterfaceNoLock()), box(bounds), visit(call) {}
        void AddHit(const JPH::BodyID& id) override {
            const JPH::Body* body = bodies.TryGetBody(id);
            if (body != nullptr && body->IsRigidBody() && !body->IsSensor() &&
                body->GetWorldSpaceBounds().Overlaps(box)) {
                visit(*body);
            }
        }
        const JPH::BodyLockInterfaceNoLock& bodies;
        const JPH::AABox& box;
        Visit& visit;
    } collector(system, box, visit);
    system.GetBroadPhaseQuery().CollideAABox(box, collector);
}

inline Pose pose_of(const JPH::Body& body) { return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())}; }

inline float mass_of(const JPH::Body& body) {
    const float inverse_mass = body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
    return inverse_mass > 0 ? 1 / inverse_mass : 0;
}

}  // namespace spinneret
