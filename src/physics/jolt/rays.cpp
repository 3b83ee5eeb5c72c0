// A few rays go through Jolt one by one. Many go as a bundle, for which the shapes nearby are gathered once.
#include "physics/jolt/solids.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <tuple>

#include "base/geometry.hpp"
#include "physics/jolt/ray_bundle.hpp"

namespace spinneret {
namespace {

constexpr std::size_t fewest_in_a_bundle = 12;
/// With more bodies than this around them, rays are better off with the broad phase.
constexpr std::size_t most_bodies = 256;

class NearestRayHit final : public JPH::CastRayCollector {
public:
    explicit NearestRayHit(const Solids& solids) : solids_(solids) {}

    void AddHit(const JPH::RayCastResult& hit) override {
        const PartId found = solids_.accepted(hit.mBodyID, hit.mSubShapeID2);
        const auto key = [](const JPH::RayCastResult& of, PartId id) {
            return std::tuple(of.mFraction, id, of.mSubShapeID2.GetValue());
        };
        if (found && hit.mFraction <= 1 && (!part || key(hit, found) < key(best, part))) {
            best = hit;
            part = found;
            UpdateEarlyOutFraction(std::min(hit.mFraction + tie_slack, GetEarlyOutFraction()));
        }
    }

    JPH::RayCastResult best;
    PartId part;

private:
    const Solids& solids_;
};

Hit cast_one_ray(const JPH::PhysicsSystem& system, const Ray& ray, const Solids& solids) {
    if (!is_initialized(system) || !can_be_cast(ray)) {
        return {};
    }
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    NearestRayHit collector(solids);
    system.GetNarrowPhaseQueryNoLock().CastRay({to_position(ray.origin), to_jolt(ray.direction * ray.length)}, settings,
                                               collector, {}, {}, solids);
    if (!collector.part) {
        return {};
    }
    const float how_far = std::max(collector.best.mFraction, 0.0f) * ray.length;
    const Vec3 point = along(ray, how_far);
    if (how_far == 0) {
        return {collector.part, 0, point, -ray.direction};
    }
    const JPH::Body& body = *system.GetBodyLockInterfaceNoLock().TryGetBody(collector.best.mBodyID);
    const Vec3 normal = from_jolt(body.GetWorldSpaceSurfaceNormal(collector.best.mSubShapeID2, to_position(point)));
    return {collector.part, how_far, point, dot(normal, ray.direction) > 0 ? -normal : normal};
}

class LeafCaster final : public JPH::TransformedShapeCollector {
public:
    LeafCaster(const Solids& solids, RayBundle& bundle) : solids_(solids), bundle_(bundle) {}
    void AddHit(const JPH::TransformedShape& leaf) override {
        if (const PartId part = solids_.accepted(leaf.mBodyID, leaf.mSubShapeIDCreator.GetID())) {
            bundle_.cast(leaf, part);
        }
    }

private:
    const Solids& solids_;
    RayBundle& bundle_;
};

/// False, with nothing written, if it does not pay.
bool cast_bundle(const JPH::PhysicsSystem& system, std::span<const Ray> rays, const Solids& solids,
                 std::span<Hit> hits) {
    if (rays.size() < fewest_in_a_bundle) {
        return false;
    }
    RayBundle bundle(rays);
    const JPH::AABox bounds = bundle.world_bounds();
    std::array<const JPH::Body*, most_bodies> bodies;
    std::size_t count = 0;
    for_bodies_in(system, bounds, [&](const JPH::Body& body) {
        if (solids.ShouldCollideLocked(body) && count++ < most_bodies) {
            bodies[count - 1] = &body;
        }
    });
    if (count > most_bodies) {
        return false;
    }
    // A bundle rounds a little differently once a hit has shortened its rays, so the order must not be Jolt's.
    // What moves comes first, since it lies on the rest and hides it.
    const std::span<const JPH::Body*> near = std::span(bodies).first(count);
    std::ranges::sort(near, {},
                      [](const JPH::Body* body) { return std::pair(body->IsStatic(), body->GetID().GetIndex()); });
    LeafCaster caster(solids, bundle);
    for (const JPH::Body* body : near) {
        body->GetTransformedShape().CollectTransformedShapes(bounds, caster);
    }
    bundle.write(hits);
    return true;
}

}  // namespace

void JoltPhysics::cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const {
    const Solids solids(*impl_, filter);
    const std::size_t count = std::min(rays.size(), hits.size());
    for (std::size_t first = 0; first < count; first += RayBundle::capacity) {
        const std::span<const Ray> some = rays.subspan(first, std::min(RayBundle::capacity, count - first));
        if (!cast_bundle(impl_->system, some, solids, hits.subspan(first))) {
            std::ranges::transform(some, &hits[first],
                                   [&](const Ray& ray) { return cast_one_ray(impl_->system, ray, solids); });
        }
    }
}

}  // namespace spinneret
