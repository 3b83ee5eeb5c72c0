// A game with a Jolt world of its own: layers, a contact listener, sensors and constraints.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <mutex>

#include "base/geometry.hpp"
#include "physics/simulation.hpp"
#include "spinneret/jolt.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret::test {

enum Layer : JPH::ObjectLayer { scenery, moving, debris, fence, hero, trigger };

struct Layers final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 1; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer /*layer*/) const override {
        return JPH::BroadPhaseLayer(0);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "all"; }
#endif
    using JPH::ObjectVsBroadPhaseLayerFilter::ShouldCollide;
    /// Debris meets only scenery, and fences only the hero.
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        const auto allows = [](JPH::ObjectLayer own, JPH::ObjectLayer other) {
            return own == debris ? other == scenery : own != fence || other == hero;
        };
        return allows(a, b) && allows(b, a);
    }
};

struct Listener final : JPH::ContactListener {
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& /*manifold*/,
                        JPH::ContactSettings& /*settings*/) override {
        const std::scoped_lock lock(mutex);
        ++contacts;
        ++touching[{a.GetID(), b.GetID()}];
        if (a.IsSensor() || b.IsSensor()) {
            entered.push_back(own_part((a.IsSensor() ? b : a).GetID()));
        }
    }
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) override {
        const std::scoped_lock lock(mutex);
        --touching[{pair.GetBody1ID(), pair.GetBody2ID()}];
        exits += pair.GetBody1ID() == sensor || pair.GetBody2ID() == sensor ? 1 : 0;
    }
    std::mutex mutex;
    JPH::BodyID sensor;
    std::vector<PartId> entered;
    std::map<std::pair<JPH::BodyID, JPH::BodyID>, int> touching;
    int contacts = 0, exits = 0;
};

struct JoltWorld {
    static constexpr float tick = 1.0f / 60;
    using Change = std::function<void(JPH::BodyCreationSettings&)>;

    /// The adapter is made before `Init`, as a member of a host's class may be.
    JoltWorld() {
        EXPECT_FALSE(physics.cast_ray({{}, up, 1}, {}));
        system.Init(2048, 0, 8192, 8192, layers, layers, layers);
        system.SetContactListener(&listener);
    }

    [[nodiscard]] JPH::BodyInterface& bodies() { return system.GetBodyInterface(); }
    [[nodiscard]] JPH::Body& body(PartId part) const {
        return *system.GetBodyLockInterfaceNoLock().TryGetBody(own_body(part));
    }
    /// As the host's own code reads them.
    [[nodiscard]] Vec3 at(PartId part) { return from_jolt(bodies().GetPosition(own_body(part))); }
    [[nodiscard]] Vec3 velocity(PartId part) { return from_jolt(bodies().GetLinearVelocity(own_body(part))); }

    /// Static for a mass of 0.
    PartId add(Vec3 size, Vec3 position, float mass, const Change& change = {}) {
        JPH::BodyCreationSettings settings(
            new JPH::BoxShape(to_jolt(size / 2), 0.02f), to_position(position), JPH::Quat::sIdentity(),
            mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, mass > 0 ? moving : scenery);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass;
        settings.mFriction = 0.6f;
        settings.mLinearDamping = settings.mAngularDamping = 0;
        change ? change(settings) : void();
        return own_part(bodies().CreateAndAddBody(settings, JPH::EActivation::Activate));
    }
    PartId ball(Vec3 position, float radius, float mass) {
        return add({1, 1, 1}, position, mass,
                   [&](JPH::BodyCreationSettings& own) { own.SetShape(new JPH::SphereShape(radius)); });
    }
    void destroy(PartId part) {
        bodies().RemoveBody(own_body(part));
        bodies().DestroyBody(own_body(part));
    }
    void step() { EXPECT_EQ(system.Update(tick, 1, &scratch, &jobs), JPH::EPhysicsUpdateError::None); }

    const bool registered = jolt_backend()({.max_parts = 64}) != nullptr;  ///< Sets up Jolt's globals.
    Layers layers;
    Listener listener;
    JPH::TempAllocatorMalloc scratch;
    JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 1};
    JPH::PhysicsSystem system;
    JoltPhysics physics{system, {.cluster_bodies = 64, .first_cluster_body = 1900}};
};

/// With a floor and the mechanics.
class JoltHost : public testing::Test, protected JoltWorld {
protected:
    JoltHost() {
        floor = add({200, 1, 200}, {0, -0.5f, 0}, 0);
        std::vector<SnapPoint> points;
        for (const Vec3 axis : unit_axes) {
            points.insert(points.end(), {{axis / 2, axis}, {-axis / 2, -axis}});
        }
        cube = mechanics->add_weaveable_type({.snap_points = points});
    }

    PartId crate(Vec3 position, float mass = 20, const Change& change = {}) {
        const PartId part = add({1, 1, 1}, position, mass, change);
        EXPECT_EQ(mechanics->add_weaveable(part, cube), Status::ok);
        return part;
    }
    static void weightless(JPH::BodyCreationSettings& settings) { settings.mGravityFactor = 0; }
    /// To the world if `a` is null.
    JPH::HingeConstraint* hinge(PartId a, PartId b, Vec3 point, Vec3 axis) {
        JPH::HingeConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = to_position(point);
        settings.mHingeAxis1 = settings.mHingeAxis2 = to_jolt(axis);
        settings.mNormalAxis1 = settings.mNormalAxis2 = to_jolt(axis).GetNormalizedPerpendicular();
        auto* made =
            static_cast<JPH::HingeConstraint*>(settings.Create(a ? body(a) : JPH::Body::sFixedToWorld, body(b)));
        system.AddConstraint(made);
        return made;
    }

    /// In a chain.
    void link(const std::vector<PartId>& parts) {
        for (std::size_t i = 1; i < parts.size(); ++i) {
            const Link pair{parts[i - 1], parts[i]};
            ASSERT_EQ(mechanics->link({&pair, 1}), Status::ok);
        }
    }
    [[nodiscard]] bool combined(PartId a, PartId b) const { return mechanics->cluster(a) == mechanics->cluster(b); }

    /// `script` runs where a game's scripts do: after `before_physics`.
    void wait(int ticks, const std::function<void()>& script = {}) {
        for (int i = 0; i < ticks; ++i) {
            mechanics->before_physics({});
            script ? script() : void();
            step();
            const std::span<const Event> now = mechanics->after_physics();
            events.insert(events.end(), now.begin(), now.end());
        }
    }
    [[nodiscard]] auto count(EventType type) const { return std::ranges::count(events, type, &Event::type); }

    std::unique_ptr<Mechanics> mechanics =
        Mechanics::create({.queries = &physics, .bodies = &physics, .links = &physics});
    PartId floor;
    WeaveableType cube;
    std::vector<Event> events;
};

}  // namespace spinneret::test
