// Rays, sweeps and overlaps.
#include <tuple>

#include "physics/bullet/adapter.hpp"

namespace spinneret {

using namespace bullet;

namespace {

template <class Visit>
class AlongRay final : public btBroadphaseRayCallback {
public:
    AlongRay(const Ray& ray, Visit visit) : visit_(visit) {
        const btVector3 direction = to_bullet(ray.direction);
        for (int axis = 0; axis < 3; ++axis) {
            m_rayDirectionInverse[axis] = std::abs(direction[axis]) < 1e-18f ? BT_LARGE_FLOAT : 1 / direction[axis];
            m_signs[axis] = m_rayDirectionInverse[axis] < 0 ? 1 : 0;
        }
        m_lambda_max = ray.length;
    }
    bool process(const btBroadphaseProxy* proxy) override {
        visit_(*proxy);
        return true;
    }

private:
    Visit visit_;
};

void keep_nearer(Hit& nearest, PartId part, const std::optional<Gap>& hit, Vec3 direction) {
    const auto key = [&](const auto& of, PartId id) { return std::tuple(of.distance, dot(of.normal, direction), id); };
    if (hit && (!nearest || key(*hit, part) < key(nearest, nearest.part))) {
        nearest = {part, hit->distance, hit->point, hit->normal};
    }
}

}  // namespace

Hit BulletPhysics::Impl::cast(const Ray& ray, const Filter& filter) const {
    Hit nearest;
    if (!(ray.length > 0) || !finite(ray.origin) || !finite(ray.direction * ray.length)) {
        return nearest;
    }
    AlongRay candidates(ray, [&](const btBroadphaseProxy& proxy) {
        for_parts_of(proxy, [&](const Part& part) {
            if (filter.accepts(part.id)) {
                keep_nearer(nearest, part.id, bullet::cast(ray, part.shape(), part.place()), {});
            }
        });
    });
    world.getBroadphase()->rayTest(to_bullet(ray.origin), to_bullet(along(ray, ray.length)), candidates);
    return nearest;
}

Hit BulletPhysics::Impl::cast(const Probe& probe, Vec3 move) const {
    constexpr float slack = 0.001f;
    Hit nearest;
    const float whole = length(move);
    if (!(whole > 1e-6f) || !finite(move) || !finite(from_bullet(probe.at.getOrigin()))) {
        return nearest;
    }
    const Vec3 direction = move / whole;
    for_pairs(probe, move, slack, [&](PartId part, const Convex& own, const Convex& other) {
        const float reach = nearest ? std::min(whole, nearest.distance + slack) : whole;
        keep_nearer(nearest, part, bullet::cast(own, direction, reach, other), direction);
    });
    return nearest;
}

void BulletPhysics::cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const {
    for (std::size_t i = 0; i < std::min(rays.size(), hits.size()); ++i) {
        hits[i] = impl_->cast(rays[i], filter);
    }
}

Hit BulletPhysics::cast_sphere(const Ray& ray, float radius, const Filter& filter) const {
    const btSphereShape sphere(std::max(radius, 1e-4f));
    return impl_->cast({sphere, to_bullet(Pose{ray.origin}), filter}, ray.direction * ray.length);
}

Hit BulletPhysics::sweep(PartId part, const Pose& from, Vec3 move, const Filter& filter) const {
    Hit nearest;
    if (const Impl::Part* found = impl_->find(part)) {
        impl_->for_probes(*found, to_bullet(from), filter, [&](const Impl::Probe& probe) {
            if (const Hit hit = impl_->cast(probe, move)) {
                keep_nearer(nearest, hit.part, Gap{hit.distance, hit.point, hit.normal}, normalized(move));
            }
        });
    }
    return nearest;
}

float BulletPhysics::overlap(PartId part, const Pose& at, const Filter& filter) const {
    float deepest = 0;
    if (const Impl::Part* found = impl_->find(part); found != nullptr && finite(at.position)) {
        impl_->for_probes(*found, to_bullet(at), filter, [&](const Impl::Probe& probe) {
            impl_->for_contacts(probe, 0,
                                [&](PartId /*other*/, const Gap& gap) { deepest = std::max(deepest, -gap.distance); });
        });
    }
    return deepest;
}

std::size_t BulletPhysics::supports(PartId part, std::span<PartId> out) const {
    constexpr float margin = 0.04f;
    const Impl::Part* found = impl_->find(part);
    if (found == nullptr) {
        return 0;
    }
    const Filter anything;
    std::size_t count = 0;
    impl_->for_probes(*found, found->place() * found->local, anything, [&](const Impl::Probe& probe) {
        impl_->for_contacts(probe, margin, [&](PartId other, const Gap& gap) {
            if (gap.normal.y >= 0.3f && count < out.size() && std::ranges::count(out.first(count), other) == 0) {
                out[count++] = other;
            }
        });
    });
    return count;
}

std::size_t BulletPhysics::parts_in(const Box& box, const Filter& filter, std::span<PartId> out) const {
    std::size_t count = 0;
    impl_->for_parts_near(box, [&](const Impl::Part& part) {
        if (count < out.size() && touches(box, transformed(part.bounds, from_bullet(part.place() * part.local))) &&
            filter.accepts(part.id)) {
            out[count++] = part.id;
        }
    });
    return count;
}

}  // namespace spinneret
