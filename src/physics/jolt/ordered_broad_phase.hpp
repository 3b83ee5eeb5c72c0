// Gives Jolt's own shape queries their candidates in order of id.
#pragma once

#include "physics/jolt/adapter.hpp"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>

namespace spinneret {

/// A `CharacterVirtual` keeps the first of two equally near hits, and the broad phase's order depends on its history.
/// Without this, a character that meets two bodies at once would not replay exactly after a rollback.
class OrderedBroadPhase final : public JPH::BroadPhaseQuery {
public:
    /// From now on the system's locking narrow phase query asks this. It must not be used by two threads at once.
    explicit OrderedBroadPhase(JPH::PhysicsSystem& system) : system_(system), real_(system.GetBroadPhaseQuery()) {
        found_.reserve(system.GetMaxBodies());
        const_cast<JPH::NarrowPhaseQuery&>(system.GetNarrowPhaseQuery())
            .Init(const_cast<JPH::BodyLockInterfaceLocking&>(system.GetBodyLockInterface()), *this);
    }

    using Layers = const JPH::BroadPhaseLayerFilter&;
    using Objects = const JPH::ObjectLayerFilter&;

    // These two ignore the layer filters, since characters meet every layer.
    void CollideAABox(const JPH::AABox& box, JPH::CollideShapeBodyCollector& out, Layers /*layers*/,
                      Objects /*objects*/) const override {
        for_ids_in(box, [&](JPH::BodyID id) { out.ShouldEarlyOut() ? void() : out.AddHit(id); });
    }
    void CastAABox(const JPH::AABoxCast& cast, JPH::CastShapeBodyCollector& out, Layers /*layers*/,
                   Objects /*objects*/) const override {
        JPH::AABox swept = cast.mBox;
        swept.Translate(cast.mDirection);
        swept.Encapsulate(cast.mBox);
        for_ids_in(swept, [&](JPH::BodyID id) { out.ShouldEarlyOut() ? void() : out.AddHit({id, 0}); });
    }

    void CastRay(const JPH::RayCast& ray, JPH::RayCastBodyCollector& out, Layers layers,
                 Objects objects) const override {
        real_.CastRay(ray, out, layers, objects);
    }
    void CollideSphere(JPH::Vec3Arg center, float radius, JPH::CollideShapeBodyCollector& out, Layers layers,
                       Objects objects) const override {
        real_.CollideSphere(center, radius, out, layers, objects);
    }
    void CollidePoint(JPH::Vec3Arg point, JPH::CollideShapeBodyCollector& out, Layers layers,
                      Objects objects) const override {
        real_.CollidePoint(point, out, layers, objects);
    }
    void CollideOrientedBox(const JPH::OrientedBox& box, JPH::CollideShapeBodyCollector& out, Layers layers,
                            Objects objects) const override {
        real_.CollideOrientedBox(box, out, layers, objects);
    }

    [[nodiscard]] JPH::AABox GetBounds() const override { return real_.GetBounds(); }

private:
    template <class Visit>
    void for_ids_in(const JPH::AABox& box, Visit visit) const {
        found_.clear();
        for_bodies_in(system_, box, [&](const JPH::Body& body) { found_.push_back(body.GetID()); });
        std::sort(found_.begin(), found_.end());
        std::ranges::for_each(found_, visit);
    }

    const JPH::PhysicsSystem& system_;
    const JPH::BroadPhaseQuery& real_;
    mutable std::vector<JPH::BodyID> found_;
};

}  // namespace spinneret
