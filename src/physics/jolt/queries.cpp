// Sweeps and overlaps.
#include "physics/jolt/solids.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <tuple>

#include "base/geometry.hpp"
#include "physics/hold_back.hpp"

namespace spinneret {
namespace {

class NearestShapeHit final : public JPH::CastShapeCollector {
public:
    NearestShapeHit(const Solids& solids, Vec3 base, Vec3 move) : solids_(solids), base_(base), move_(move) {}

    void AddHit(const JPH::ShapeCastResult& result) override {
        const Vec3 normal = from_jolt(-result.mPenetrationAxis.NormalizedOr(to_jolt(normalized(move_))));
        const float facing = dot(normal, normalized(move_));
        const PartId part = facing < -1e-3f ? solids_.accepted(result.mBodyID2, result.mSubShapeID2) : PartId{};
        const Key key{result.mFraction, facing, part, result.mSubShapeID2.GetValue(), result.mSubShapeID1.GetValue()};
        if (part && (!hit || key < key_)) {
            key_ = key;
            hit = {part, result.mFraction * length(move_), base_ + from_jolt(result.mContactPointOn2), normal};
            // A cast's fraction is only as exact as its tolerance, which for a short move is a large share.
            const float slack = tie_slack + 0.002f / length(move_);
            UpdateEarlyOutFraction(std::min(result.mFraction + slack, GetEarlyOutFraction()));
        }
    }

    Hit hit;

private:
    using Key = std::tuple<float, float, PartId, std::uint32_t, std::uint32_t>;
    const Solids& solids_;
    Vec3 base_, move_;
    Key key_;
};

template <class Visit>
class EachContact final : public JPH::CollideShapeCollector {
public:
    EachContact(const Solids& solids, Visit visit) : solids_(solids), visit_(visit) {}
    void AddHit(const JPH::CollideShapeResult& contact) override {
        if (const PartId part = solids_.accepted(contact.mBodyID2, contact.mSubShapeID2)) {
            visit_(part, contact);
        }
    }

private:
    const Solids& solids_;
    Visit visit_;
};

template <class Visit>
void collide(const JPH::PhysicsSystem& system, const JPH::Shape& shape, const Pose& pose, float margin,
             const Solids& solids, Visit visit) {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = margin;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    EachContact collector(solids, visit);
    system.GetNarrowPhaseQueryNoLock().CollideShape(&shape, JPH::Vec3::sOne(),
                                                    to_jolt(pose).PreTranslated(shape.GetCenterOfMass()), settings,
                                                    to_position(pose.position), collector, {}, {}, solids);
}

Hit cast_shape(const JPH::PhysicsSystem& system, const JPH::Shape& shape, const Pose& from, Vec3 move,
               const Solids& solids) {
    if (!is_initialized(system) || !(length(move) > 1e-6f) || !finite(move) || !finite(from.position)) {
        return {};
    }
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    // Rounded as they are in the step, edges ride over the seams of a floor.
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    settings.mActiveEdgeMovementDirection = to_jolt(move);
    NearestShapeHit collector(solids, from.position, move);
    const auto cast = JPH::RShapeCast::sFromWorldTransform(&shape, JPH::Vec3::sOne(), to_jolt(from), to_jolt(move));
    system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, to_position(from.position), collector, {}, {}, solids);
    return collector.hit;
}

}  // namespace

Hit JoltPhysics::cast_sphere(const Ray& ray, float radius, const Filter& filter) const {
    JPH::SphereShape sphere(std::max(radius, 1e-4f));
    sphere.SetEmbedded();
    return cast_shape(impl_->system, sphere, {ray.origin}, ray.direction * ray.length, Solids(*impl_, filter));
}

Hit JoltPhysics::sweep(PartId part, const Pose& from, Vec3 move, const Filter& filter) const {
    const Impl::Located found = impl_->locate(part);
    if (found.body == nullptr) {
        return {};
    }
    return cast_shape(impl_->system, solid_shape(*found.body), found.body_pose(from), move,
                      Solids(*impl_, filter, found.body));
}

float JoltPhysics::overlap(PartId part, const Pose& at, const Filter& filter) const {
    const Impl::Located found = impl_->locate(part);
    if (found.body == nullptr) {
        return 0;
    }
    const auto depth_at = [&](const Pose& pose) {
        float deepest = 0;
        collide(impl_->system, solid_shape(*found.body), found.body_pose(pose), 0, Solids(*impl_, filter, found.body),
                [&](PartId /*other*/, const JPH::CollideShapeResult& contact) {
                    deepest = std::max(deepest, contact.mPenetrationDepth);
                });
        return deepest;
    };
    const float depth = depth_at(at);
    return depth > doubtful_depth && depth_at(nudged(at)) < depth / 2 ? depth_at(nudged(at)) : depth;
}

std::size_t JoltPhysics::supports(PartId part, std::span<PartId> out) const {
    const JPH::Body* body = impl_->locate(part).body;
    if (body == nullptr || out.empty()) {
        return 0;
    }
    constexpr float margin = 0.04f;
    const Filter anything;
    std::size_t count = 0;
    collide(impl_->system, solid_shape(*body), pose_of(*body), margin, Solids(*impl_, anything, body),
            [&](PartId other, const JPH::CollideShapeResult& contact) {
                const std::span<PartId> known = out.first(count);
                if (contact.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()).GetY() > -0.3f ||
                    std::ranges::count(known, other) > 0) {
                    return;
                }
                // With too many, keep the lowest ids, whatever the order.
                PartId& place = count < out.size() ? (out[count++] = other) : *std::ranges::max_element(known);
                place = std::min(place, other);
            });
    return count;
}

std::size_t JoltPhysics::parts_in(const Box& box, const Filter& filter, std::span<PartId> out) const {
    std::size_t count = 0;
    const auto offer = [&](PartId part) {
        if (count < out.size() && filter.accepts(part)) {
            out[count++] = part;
        }
    };
    for_bodies_in(impl_->system, to_jolt(box), [&](const JPH::Body& body) {
        const Impl::Cluster* cluster = impl_->cluster_of(body.GetID());
        if (cluster == nullptr) {
            offer(own_part(body.GetID()));
            return;
        }
        const Pose frame = pose_of(body);
        const JPH::Mat44 turn = JPH::Mat44::sRotation(body.GetRotation());
        const JPH::Vec3 low = to_jolt(box.min - frame.position), high = to_jolt(box.max - frame.position);
        for (std::size_t i = 0; i < cluster->members.size(); ++i) {
            constexpr float rounding = 0.01f;
            const Member& member = cluster->members[i];
            const JPH::Vec4 ball = JPH::Vec4::sLoadFloat4(&cluster->balls[i]);
            const JPH::Vec3 middle = turn.Multiply3x3(JPH::Vec3(ball));
            const float outside = JPH::Vec3::sMax(low - middle, middle - high).ReduceMax();
            if (outside < -rounding || (outside < ball.GetW() + rounding &&
                                        touches(box, transformed(bounds(member.part), frame * member.local)))) {
                offer(member.part);
            }
        }
    });
    return count;
}

}  // namespace spinneret
