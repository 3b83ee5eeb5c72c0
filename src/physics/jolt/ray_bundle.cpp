#include "physics/jolt/ray_bundle.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include "base/geometry.hpp"
#include "physics/jolt/ray_targets.hpp"

namespace spinneret {
namespace {

/// Going down a mesh's tree with one ray costs about as much as looking at this many of its triangles.
constexpr std::size_t triangles_worth_a_ray = 40;

JPH::AABox padded(JPH::AABox box) {
    box.ExpandBy(JPH::Vec3::sReplicate(culling_margin));
    return box;
}

/// A ray is seven numbers in a row.
JPH_INLINE JPH::Vec4 four_numbers(const Ray& ray, std::size_t first) {
    static_assert(sizeof(Ray) == 7 * sizeof(float));
    return JPH::Vec4::sLoadFloat4(reinterpret_cast<const JPH::Float4*>(reinterpret_cast<const float*>(&ray) + first));
}

JPH_INLINE RayPacket packet_of(const Ray* rays, const Vec3Lanes& base) {
    const Vec3Lanes origin = Vec3Lanes::of(transposed([&](std::size_t i) { return four_numbers(rays[i], 0); })) - base;
    const std::array<Lanes, 4> rest = transposed([&](std::size_t i) { return four_numbers(rays[i], 3); });
    const Vec3Lanes end = origin + Vec3Lanes::of(rest) * rest[3];
    const Vec3Lanes zero = all(JPH::Vec3::sZero());
    const Lanes real = (zero.x < rest[3]) & (dot(end, zero) <= zero.x);  // Only a finite number times 0 is 0.
    const Vec3Lanes direction = where(real, Vec3Lanes::of(rest), zero);
    return {where(real, origin, zero),     direction, reciprocal(direction),
            where(real, rest[3], all(-1)), zero,      all(std::bit_cast<float>(RayPacket::no_part))};
}

}  // namespace

bool can_be_cast(const Ray& ray) { return ray.length > 0 && finite(ray.origin) && finite(ray.direction * ray.length); }

template <class BoxOf>
void RayBundle::bound(Bounds& bounds, BoxOf box_of) const {
    BoxLanes whole = all(JPH::AABox());
    for (std::size_t first = 0; first < packet_count_; first += lane_count) {
        std::array<JPH::AABox, lane_count> boxes;
        for (std::size_t lane = 0; lane < std::min(lane_count, packet_count_ - first); ++lane) {
            box_of(packets_[first + lane], boxes[lane]);
        }
        BoxLanes& batch = bounds.packets[first / lane_count];
        batch = {Vec3Lanes::of(transposed([&](std::size_t lane) { return JPH::Vec4(boxes[lane].mMin); })),
                 Vec3Lanes::of(transposed([&](std::size_t lane) { return JPH::Vec4(boxes[lane].mMax); }))};
        whole = whole.with(batch);
    }
    bounds.whole = whole.whole();
}

RayBundle::RayBundle(std::span<const Ray> rays)
    : rays_(rays), packet_count_((rays.size() + lane_count - 1) / lane_count) {
    const auto first = std::ranges::find_if(rays, can_be_cast);
    base_ = first != rays.end() ? first->origin : Vec3{};
    const Vec3Lanes base = all(to_jolt(base_));
    std::array<Ray, lane_count> last{};
    last.fill(rays.back());
    std::ranges::copy(rays.subspan((packet_count_ - 1) * lane_count), last.begin());
    for (std::size_t i = 0; i < packet_count_; ++i) {
        packets_[i] = packet_of(i + 1 < packet_count_ ? &rays[i * lane_count] : last.data(), base);
    }
    bound(bounds_, [](const RayPacket& packet, JPH::AABox& box) {
        const Vec3Lanes end = packet.origin + packet.direction * packet.reach;
        box = BoxLanes{least(packet.origin, end), greatest(packet.origin, end)}.whole();
    });
}

JPH::AABox RayBundle::world_bounds() const {
    return padded({bounds_.whole.mMin + to_jolt(base_), bounds_.whole.mMax + to_jolt(base_)});
}

JPH::Mat44 RayBundle::frame_of(const JPH::TransformedShape& leaf) const {
    return JPH::Mat44::sRotationTranslation(leaf.mShapeRotation,
                                            JPH::Vec3(leaf.mShapePositionCOM - to_position(base_)));
}

std::uint64_t RayBundle::packets_near(const Bounds& bounds, const JPH::AABox& box) const {
    const BoxLanes boxes = all(box);
    std::uint64_t near = 0;
    for (std::size_t i = 0; i < packet_count_; i += lane_count) {
        near |= std::uint64_t{bounds.packets[i / lane_count].touching(boxes)} << i;
    }
    return near;
}

template <class Target>
void RayBundle::cast_at(const Target& target, std::uint64_t packets, PartId part) {
    for_bits(packets, [&](std::size_t i) { target.meet(packets_[i], part); });
}

bool RayBundle::cast_at_mesh(const JPH::TransformedShape& leaf, const JPH::AABox& bounds, PartId part) {
    Bounds inside;
    bound(inside,
          [box = all(bounds)](const RayPacket& packet, JPH::AABox& pieces) { return packet.clip(box, pieces); });
    if (!inside.whole.IsValid()) {
        return true;
    }
    JPH::Shape::GetTrianglesContext context;
    leaf.mShape->GetTrianglesStart(context, padded(inside.whole), frame_of(leaf).GetTranslation(), leaf.mShapeRotation,
                                   leaf.GetShapeScale());
    TrianglesTarget::Corners corners;
    for (std::size_t seen = 0; seen < triangles_worth_a_ray * rays_.size();) {
        const auto count =
            static_cast<std::size_t>(leaf.mShape->GetTrianglesNext(context, TrianglesTarget::capacity, corners.data()));
        if (count == 0) {
            return true;
        }
        seen += count;
        const TrianglesTarget triangles(corners, count);
        cast_at(triangles, packets_near(inside, triangles.bounds), part);
    }
    return false;
}

void RayBundle::cast_one_by_one(const JPH::TransformedShape& leaf, const JPH::AABox& bounds, PartId part) {
    JPH::RayCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    for_bits(packets_near(bounds_, bounds), [&](std::size_t index) {
        RayPacket& packet = packets_[index];
        const Crossing crossing = Crossing::of(all(bounds), packet.origin, packet.inverse, packet.reach);
        std::array<JPH::Vec4, lane_count> found;  // The normal, and the distance.
        found.fill(JPH::Vec4::sReplicate(FLT_MAX));
        for_bits(bits(crossing.from <= crossing.to), [&](std::size_t lane) {
            const Ray& ray = rays_[std::min(index * lane_count + lane, rays_.size() - 1)];
            const JPH::RRayCast cast{to_position(ray.origin), to_jolt(ray.direction * ray.length)};
            JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
            leaf.CastRay(cast, settings, nearest);
            if (nearest.HadHit()) {
                const float share = std::max(nearest.mHit.mFraction, 0.0f);
                found[lane] = {leaf.GetWorldSpaceSurfaceNormal(nearest.mHit.mSubShapeID2, cast.GetPointOnRay(share)),
                               share * ray.length};
            }
        });
        const std::array<Lanes, 4> hits = transposed([&](std::size_t lane) { return found[lane]; });
        packet.offer(hits[3] < all(FLT_MAX), hits[3], Vec3Lanes::of(hits), part);
    });
}

void RayBundle::cast(const JPH::TransformedShape& leaf, PartId part) {
    const JPH::Shape& shape = *leaf.mShape;
    const JPH::Mat44 frame = frame_of(leaf);
    const JPH::AABox bounds = padded(shape.GetWorldSpaceBounds(frame, leaf.GetShapeScale()));
    const JPH::Vec3 scale = leaf.GetShapeScale().Abs();
    const std::uint64_t near = packets_near(bounds_, bounds);
    switch (shape.GetSubType()) {
        case JPH::EShapeSubType::Box:
            return cast_at(BoxTarget(frame, static_cast<const JPH::BoxShape&>(shape).GetHalfExtent() * scale), near,
                           part);
        case JPH::EShapeSubType::Sphere: {
            const float radius = static_cast<const JPH::SphereShape&>(shape).GetRadius();
            return cast_at(CapsuleTarget(frame, 0, radius * scale.GetX()), near, part);
        }
        case JPH::EShapeSubType::Capsule: {
            const auto& capsule = static_cast<const JPH::CapsuleShape&>(shape);
            const float half_length = capsule.GetHalfHeightOfCylinder() * scale.GetX();
            return cast_at(CapsuleTarget(frame, half_length, capsule.GetRadius() * scale.GetX()), near, part);
        }
        case JPH::EShapeSubType::Mesh:
        case JPH::EShapeSubType::HeightField:
            if (cast_at_mesh(leaf, bounds, part)) {
                return;
            }
            [[fallthrough]];
        default: cast_one_by_one(leaf, bounds, part);
    }
}

void RayBundle::write(std::span<Hit> hits) const {
    for (std::size_t first = 0; first < rays_.size(); first += lane_count) {
        const RayPacket& packet = packets_[first / lane_count];
        const Vec3Lanes either = where(packet.reach <= all(0), packet.direction, packet.normal);
        const Lanes side = where(dot(either, packet.direction) <= all(0), all(1), all(-1));
        const Vec3Lanes normal = either * (side / root(greatest(dot(either, either), all(FLT_MIN))));
        for (std::size_t lane = 0; lane < std::min(lane_count, rays_.size() - first); ++lane) {
            const auto part = std::bit_cast<std::uint32_t>(lane_of(packet.part, lane));
            const float distance = lane_of(packet.reach, lane);
            hits[first + lane] = part == RayPacket::no_part
                                     ? Hit{}
                                     : Hit{{part},
                                           distance,
                                           along(rays_[first + lane], distance),
                                           {lane_of(normal.x, lane), lane_of(normal.y, lane), lane_of(normal.z, lane)}};
        }
    }
}

}  // namespace spinneret
