#include "physics/jolt/terrain_guard.hpp"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// Things at rest lie less deep in each other than this, m.
constexpr float resting_depth = 0.006f;

Pose center_of(const JPH::Body& body) {
    return {from_jolt(body.GetCenterOfMassPosition()), from_jolt(body.GetRotation())};
}

PropMove move_of(const JPH::Body& body, const Pose& start) {
    const Pose end = center_of(body);
    const JPH::AABox& bounds = body.GetWorldSpaceBounds();
    return {start, end, (bounds.GetExtent() + (bounds.GetCenter() - to_jolt(end.position)).Abs()).Length(),
            body.GetShape()->GetInnerRadius()};
}

/// Of two props that are stuck in each other, only the lighter would give way, and it may be up against the terrain.
void share_the_way_out(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& contact,
                       JPH::ContactSettings& settings) {
    constexpr float stuck_depth = 0.08f, stuck_speed = 0.5f;
    if (contact.mPenetrationDepth > stuck_depth &&
        (a.GetLinearVelocity() - b.GetLinearVelocity()).Length() < stuck_speed) {
        const float ratio = mass_of(a) / mass_of(b);
        settings.mInvMassScale1 = settings.mInvInertiaScale1 = std::min(ratio, 1.0f);
        settings.mInvMassScale2 = settings.mInvInertiaScale2 = std::min(1 / ratio, 1.0f);
    }
}

/// No less than how deep a prop is in convex terrain: how far it reaches through the nearest face of that one's bounds.
float depth_bound(const JPH::Shape& prop, const Pose& center, const JPH::Body& terrain) {
    if (terrain.GetShape()->GetType() != JPH::EShapeType::Convex) {
        return endless;
    }
    const JPH::Mat44 into_terrain = (terrain.GetInverseCenterOfMassTransform() * to_jolt(center)).ToMat44();
    JPH::AABox own = prop.GetLocalBounds().Transformed(into_terrain);
    if (prop.GetType() == JPH::EShapeType::Convex) {
        // The box round a wheel reaches well into the ground.
        JPH::ConvexShape::SupportBuffer buffer;
        const JPH::ConvexShape::Support& support = *static_cast<const JPH::ConvexShape&>(prop).GetSupportFunction(
            JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, JPH::Vec3::sOne());
        own = {};
        for (const Vec3 axis : unit_axes) {
            const JPH::Vec3 way = into_terrain.Multiply3x3Transposed(to_jolt(axis));
            own.Encapsulate(into_terrain * support.GetSupport(way));
            own.Encapsulate(into_terrain * support.GetSupport(-way));
        }
    }
    const JPH::AABox bounds = terrain.GetShape()->GetLocalBounds();
    return JPH::Vec3::sMin(bounds.mMax - own.mMin, own.mMax - bounds.mMin).ReduceMin();
}

/// Calls `visit` with each contact that the body would have with terrain, if its centre of mass had this pose.
/// Those that are too shallow to matter may be left out.
template <class Visit>
void for_contacts(const JoltAdapter& adapter, const JPH::Body& body, const Pose& center, Visit visit) {
    struct Collector final : JPH::CollideShapeCollector, JPH::BodyFilter {
        Collector(const JoltAdapter& owner, const JPH::Body& prop, const Pose& at, Visit& call)
            : adapter(owner), own(prop), center(at), visit(call) {}
        void AddHit(const JPH::CollideShapeResult& contact) override {
            visit({own_part(contact.mBodyID2), contact.mPenetrationDepth,
                   from_jolt(-contact.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()))});
        }
        [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& other) const override {
            return other.IsStatic() && own.GetCollisionGroup().CanCollide(other.GetCollisionGroup()) &&
                   !adapter.are_joined(own, other) && depth_bound(*own.GetShape(), center, other) > shallow;
        }
        const JoltAdapter& adapter;
        const JPH::Body& own;
        const Pose& center;
        const float shallow = 0.8f * PropMove{.inner_radius = own.GetShape()->GetInnerRadius()}.tolerated_depth();
        Visit& visit;
    } collector(adapter, body, center, visit);
    adapter.system.GetNarrowPhaseQueryNoLock().CollideShape(body.GetShape(), JPH::Vec3::sOne(), to_jolt(center), {},
                                                            to_position(center.position), collector, {}, {}, collector);
}

}  // namespace

TerrainGuard::TerrainGuard(const JoltAdapter& adapter, const std::vector<BodyRecord>& records)
    : adapter_(adapter),
      system_(adapter.system),
      records_(records),
      starts_(system_.GetMaxBodies()),
      watched_(system_.GetMaxBodies()),
      pressed_(system_.GetMaxBodies()) {
    work_.reserve(256);
    held_.reserve(256);
    system_.SetContactListener(this);
}

bool TerrainGuard::is_prop(const JPH::Body& body) const {
    const JPH::uint index = body.GetID().GetIndex();
    return body.IsDynamic() && (index >= records_.size() || records_[index].kind == BodyRecord::Kind::shape);
}

bool TerrainGuard::is_character(const JPH::Body& body) const {
    return body.IsKinematic() && records_[body.GetID().GetIndex()].kind != BodyRecord::Kind::shape;
}

void TerrainGuard::watch(const JPH::Body& body) {
    std::atomic<bool>& watched = watched_[body.GetID().GetIndex()];
    if (!watched.load(std::memory_order_relaxed) && is_prop(body) && !watched.exchange(true)) {
        starts_[watched_count_++] = {&body, center_of(body)};
    }
}

void TerrainGuard::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& contact,
                                  JPH::ContactSettings& settings) {
    // Nothing can stop a character's body, so it would stamp what it treads on into the ground.
    const float side = is_character(a) ? 1.0f : is_character(b) ? -1.0f : 0.0f;
    settings.mIsSensor = side * contact.mWorldSpaceNormal.GetY() < -0.3f;
    // The joints' solver has its own way with the masses of its bodies.
    if (contact.mPenetrationDepth > resting_depth && is_prop(a) && is_prop(b) &&
        !adapter_.joints.set.has(mass_of(a) < mass_of(b) ? &a : &b)) {
        share_the_way_out(a, b, contact, settings);
    }
    // A prop that was asleep moves in the same step as it is struck.
    watch(a);
    watch(b);
    // On a mesh, a prop can creep into a peak that its few contact points have missed.
    if (contact.mPenetrationDepth > resting_depth || a.GetShape()->MustBeStatic() || b.GetShape()->MustBeStatic()) {
        for (const JPH::Body* body : {&a, &b}) {
            pressed_[body->GetID().GetIndex()].store(is_prop(*body), std::memory_order_relaxed);
        }
    }
}

void TerrainGuard::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& contact,
                                      JPH::ContactSettings& settings) {
    OnContactAdded(a, b, contact, settings);
}

void TerrainGuard::before_step() {
    constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
    for (const JPH::BodyID id : std::span(system_.GetActiveBodiesUnsafe(rigid), system_.GetNumActiveBodies(rigid))) {
        watch(*system_.GetBodyLockInterfaceNoLock().TryGetBody(id));
    }
}

std::span<const void* const> TerrainGuard::after_step() {
    held_.clear();
    for (const auto& [body, start] : std::span(starts_).first(watched_count_.exchange(0))) {
        watched_[body->GetID().GetIndex()].store(false, std::memory_order_relaxed);
        const PropMove move = move_of(*body, start);
        const bool pressed = pressed_[body->GetID().GetIndex()].exchange(false, std::memory_order_relaxed);
        // A thin one has no depth to spare.
        const float unwatched =
            move.inner_radius < thin_radius ? 1e-5f : std::min(move.tolerated_depth(), move.stride());
        // Jolt keeps a pair's contacts until it has turned by 2 degrees, which is a long way for a wide one's edge.
        const bool tilting = move.radius > 1 && move.swing() > 3e-4f;
        if (const auto verdict = pressed || tilting || move.travel() > unwatched ? judge(*body, move) : std::nullopt) {
            put_back(*body, *verdict);
        }
    }
    return held_;
}

std::optional<Pose> TerrainGuard::hold_back(void* handle, const Pose& start, const Pose& end) {
    const auto& body = *static_cast<const JPH::Body*>(handle);
    const Pose principal{{}, from_jolt(body.GetMotionProperties()->GetInertiaRotation())};
    PropMove move = move_of(body, start * inverse(principal));
    move.end = end * inverse(principal);
    const std::optional<HeldBack> verdict = judge(body, move);
    return verdict ? std::optional(verdict->pose * principal) : std::nullopt;
}

std::optional<HeldBack> TerrainGuard::judge(const JPH::Body& body, const PropMove& move) {
    const auto contacts = [&](const Pose& pose, auto visit) { for_contacts(adapter_, body, pose, visit); };
    return HoldBack(move, contacts, work_).run();
}

void TerrainGuard::put_back(const JPH::Body& body, const HeldBack& verdict) {
    held_.push_back(&body);
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    const Vec3 origin = verdict.pose * from_jolt(-body.GetShape()->GetCenterOfMass());
    bodies.SetPositionAndRotation(body.GetID(), to_position(origin), to_jolt(verdict.pose.rotation),
                                  JPH::EActivation::DontActivate);
    bodies.SetLinearAndAngularVelocity(body.GetID(), body.GetLinearVelocity() * verdict.speed,
                                       body.GetAngularVelocity() * verdict.speed);
}

}  // namespace spinneret
