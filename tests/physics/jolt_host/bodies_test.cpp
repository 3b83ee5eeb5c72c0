// What a host does to its own bodies goes on working while they are combined.
#include "physics/jolt_host/host.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>

namespace spinneret::test {
namespace {

TEST_F(JoltHost, AClusterTakesAnImpulseOnAMemberAndEveryMemberIsCurrent) {
    const PartId a = crate({0, 5, 0}, 20, weightless), b = crate({1, 5, 0}, 60, weightless);
    link({a, b});
    wait(60);
    ASSERT_FALSE(body(a).IsActive() || body(b).IsActive()) << "followers sleep with their cluster";
    bodies().AddImpulse(own_body(a), {160, 0, 0});
    wait(30);
    EXPECT_NEAR(velocity(b).x, 2, 1e-3f);
    EXPECT_NEAR(at(b).x, 2, 1e-3f);
    wait(1, [&] { bodies().AddForce(own_body(b), {-80 * 60, 0, 0}); });
    EXPECT_NEAR(velocity(a).x, 1, 1e-3f);
    bodies().AddImpulse(own_body(a), {0, 0, 40});
    wait(45);
    EXPECT_GT(std::abs(physics.body(a).spin.y), 0.5f);
    EXPECT_NEAR(physics.body(a).velocity.z, 0.5f, 1e-3f);
    EXPECT_LT(distance(at(a), physics.pose(a)->position), 1e-5f);
}

TEST_F(JoltHost, AClusterGoesWhereAMemberIsPut) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0});
    link({a, b});
    bodies().SetPosition(own_body(a), {10, 0.5f, 0}, JPH::EActivation::Activate);
    wait(1);
    EXPECT_LT(distance(at(b), {11, 0.5f, 0}), 0.01f);
    wait(1, [&] { bodies().SetPosition(own_body(b), {-5, 0.5f, 0}, JPH::EActivation::Activate); });
    EXPECT_LT(distance(at(a), {-6, 0.5f, 0}), 0.01f);
}

TEST_F(JoltHost, ASensorSeesOnlyWhatHappened) {
    const auto restless = [](auto& settings) { settings.mAllowSleeping = false; };
    const PartId a = crate({0, 0.5f, 0}, 20, restless), b = crate({1, 0.5f, 0}), c = crate({2, 0.5f, 0});
    listener.sensor = own_body(add({1.6f, 3, 3}, {0.2f, 1, 0}, 0, [](auto& settings) {
        settings.mIsSensor = true;
        settings.mObjectLayer = trigger;
    }));
    wait(5);
    link({a, b, c});
    wait(120);
    EXPECT_TRUE(body(c).IsActive()) << "one member may not sleep";
    mechanics->remove(c);
    wait(5);
    std::ranges::sort(listener.entered);
    EXPECT_EQ(listener.entered, (std::vector{a, b}));
    EXPECT_EQ(listener.exits, 0);
    physics.set_pose(a, {{20, 0.5f, 0}});
    wait(2);
    EXPECT_EQ(listener.exits, 2);
}

TEST_F(JoltHost, AContactWithTheFloorOutlastsAJoinAndASplit) {
    const auto restless = [](auto& settings) { settings.mAllowSleeping = false; };
    const PartId a = crate({0, 0.5f, 0}, 20, restless), b = crate({1.1f, 0.5f, 0}, 20, restless);
    wait(10);
    link({a, b});
    wait(10);
    mechanics->remove(b);
    wait(10);
    EXPECT_EQ(listener.contacts, 2);
    ASSERT_EQ(mechanics->add_weaveable(b, cube), Status::ok);
    link({a, b});
    wait(10);
    ASSERT_EQ(listener.touching.size(), 2U);
    EXPECT_EQ((listener.touching[{own_body(floor), own_body(b)}]), 1);
    physics.set_pose(a, {{0, 9, 0}});
    wait(2);
    for (const auto& [pair, contacts] : listener.touching) {
        EXPECT_EQ(contacts, 0);
    }
}

TEST_F(JoltHost, TheHostsRayHitsTheMemberAlone) {
    const PartId a = crate({0, 5, 0}), b = crate({1, 5, 0});
    link({a, b, crate({2, 5, 0})});
    wait(1);
    JPH::AllHitCollisionCollector<JPH::CastRayCollector> hits;
    system.GetNarrowPhaseQuery().CastRay({{1, 9, 0}, {0, -6, 0}}, {}, hits);
    ASSERT_EQ(hits.mHits.size(), 1U);
    EXPECT_EQ(hits.mHits[0].mBodyID, own_body(b));
}

TEST_F(JoltHost, ASoftBodyRestsOnACluster) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0});
    link({a, b});
    const JPH::SoftBodyCreationSettings jelly(JPH::SoftBodySharedSettings::sCreateCube(3, 0.2f), {0.5f, 1.5f, 0},
                                              JPH::Quat::sIdentity(), moving);
    const PartId soft = own_part(bodies().CreateAndAddSoftBody(jelly, JPH::EActivation::Activate));
    wait(120);
    EXPECT_NEAR(at(soft).y, 1.2f, 0.05f);
    EXPECT_LT(distance(at(b), {1, 0.5f, 0}), 0.03f);
}

TEST_F(JoltHost, GravityAndDampingAreByMassInEitherOrder) {
    for (const bool balloon_first : {true, false}) {
        const float x = balloon_first ? 0 : 10;
        const PartId balloon = crate({x, 51, 0}, 1, [](auto& settings) { settings.mGravityFactor = -1; });
        const PartId anvil = crate({x, 50, 0}, 499);
        balloon_first ? link({balloon, anvil}) : link({anvil, balloon});
        wait(60);
        EXPECT_NEAR(velocity(anvil).y, -9.81f * 0.996f, 0.005f);
        EXPECT_NEAR(physics.body(anvil).gravity.y, -9.81f * 0.996f, 0.005f);
    }
    const PartId a = crate({0, 9, 9}, 10, weightless), b = crate({1, 9, 9}, 30, weightless);
    link({a, b});
    body(a).GetMotionProperties()->SetLinearDamping(4);
    physics.set_velocity(a, {3, 0, 0}, {});
    wait(60);
    EXPECT_NEAR(velocity(b).x, 3 * std::exp(-1.0f), 0.02f);
}

TEST_F(JoltHost, TheStrictestLimitsAndLocksCount) {
    const PartId slow = crate({0, 40, 0}, 1, [](auto& settings) { settings.mMaxLinearVelocity = 2; });
    const PartId flat =
        crate({1, 40, 0}, 5, [](auto& settings) { settings.mAllowedDOFs = JPH::EAllowedDOFs::Plane2D; });
    const PartId heavy = crate({2, 40, 0}, 100);
    link({heavy, flat, slow});
    bodies().AddImpulse(own_body(heavy), {0, 0, 300});
    wait(60);
    EXPECT_NEAR(velocity(heavy).y, -2, 0.01f);
    EXPECT_NEAR(at(heavy).z, 0, 1e-4f);
}

TEST_F(JoltHost, EachPartKeepsItsFriction) {
    const auto slide = [&](float z, float lower, float upper) {
        const PartId below = crate({0, 0.5f, z}, 20, [&](auto& settings) { settings.mFriction = lower; });
        const PartId above = crate({0, 1.5f, z}, 20, [&](auto& settings) { settings.mFriction = upper; });
        link({above, below});
        physics.set_velocity(below, {1, 0, 0}, {});
        wait(60);
        return at(below).x;
    };
    EXPECT_NEAR(slide(0, 0, 0.3f), 1, 0.01f);
    const int heard = listener.contacts;
    EXPECT_LT(slide(5, 0.3f, 0), 0.15f);
    EXPECT_GT(listener.contacts, heard) << "the host's listener is still told";
    while (mechanics->link_count() > 0) {
        mechanics->remove(mechanics->link_at(0).a);
    }
    wait(1);
    EXPECT_EQ(system.GetContactListener(), &listener);
}

TEST_F(JoltHost, EachPartKeepsItsLayerAndTheHostsFilter) {
    struct Ghostly final : JPH::SimShapeFilter {
        [[nodiscard]] bool ShouldCollide(const JPH::Body& a, const JPH::Shape* /*shape*/, const JPH::SubShapeID& /*id*/,
                                         const JPH::Body& b, const JPH::Shape* /*other*/,
                                         const JPH::SubShapeID& /*other_id*/) const override {
            return a.GetUserData() + b.GetUserData() != 3;
        }
    };
    static const Ghostly filter;
    const PartId shelf = add({3, 1, 3}, {0, 0.5f, 0}, 500, [](auto& settings) { settings.mUserData = 1; });
    const PartId scrap = crate({0, 1.5f, 0}, 50, [](auto& settings) { settings.mObjectLayer = debris; });
    const PartId lid = crate({0, 2.5f, 0}, 20, [](auto& settings) { settings.mUserData = 2; });
    link({scrap, lid});
    wait(90);
    EXPECT_NEAR(at(lid).y, 1.5f, 0.03f) << "the debris has sunk into the shelf";
    physics.set_pose(scrap, {{0, 2.5f, 0}, rotation_about({1, 0, 0}, 180)});
    wait(60);
    EXPECT_NEAR(at(lid).y, 1.5f, 0.05f) << "the lid rests on it";
    system.SetSimShapeFilter(&filter);
    bodies().InvalidateContactCache(own_body(shelf));
    bodies().ActivateBody(own_body(lid));
    wait(60);
    EXPECT_NEAR(at(lid).y, 0.5f, 0.03f);
    mechanics->remove(lid);
    wait(1);
    EXPECT_EQ(system.GetSimShapeFilter(), &filter);
}

TEST_F(JoltHost, ADestroyedMemberIsNoticedAndLeavesNoGhost) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0}), c = crate({2, 0.5f, 0}), d = crate({3, 0.5f, 0});
    link({a, b, c, d});
    physics.tie(900, {{d}, {floor}, 9});
    wait(60);
    EXPECT_EQ(physics.cast_ray({{2, 5, 0}, -up, 9}, {}).part, c);
    destroy(b);
    wait(1);
    EXPECT_EQ(physics.cast_ray({{1, 5, 0}, -up, 9}, {}).part, floor);
    EXPECT_TRUE(combined(c, d) && !combined(a, c));
    wait(1, [&] { destroy(d); });
    EXPECT_EQ(mechanics->link_count(), 0U);
    EXPECT_EQ(system.GetNumBodies(), 3U);
    EXPECT_EQ(count(EventType::weave_uncombined), 3);
    physics.tie(900, {{c}, {floor}, 9});
    wait(2, [&, done = false]() mutable { std::exchange(done, true) ? void() : destroy(c); });
}

TEST_F(JoltHost, TwoMembersAreDestroyedAtOnce) {
    std::vector<PartId> row;
    for (const float x : {0.0f, 1.0f, 2.0f, 3.0f}) {
        row.push_back(crate({x, 0.5f, 7}));
    }
    link(row);
    destroy(row[0]);
    destroy(row[3]);
    wait(2);
    EXPECT_TRUE(combined(row[1], row[2]));
    EXPECT_LT(distance(at(row[2]), {2, 0.5f, 7}), 0.01f);
    EXPECT_EQ(count(EventType::weave_uncombined), 2);
}

TEST_F(JoltHost, ANewShapeOrMassCounts) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0});
    link({a, b});
    bodies().SetShape(own_body(b), new JPH::BoxShape({0.5f, 0.5f, 2}), false, JPH::EActivation::Activate);
    body(a).GetMotionProperties()->ScaleToMass(100);
    wait(2);
    EXPECT_EQ(physics.cast_ray({{1, 5, 1.5f}, -up, 9}, {}).part, b);
    EXPECT_NEAR(physics.body(b).mass, 120, 0.01f);
}

TEST_F(JoltHost, TwoAdaptersShareASystem) {
    const PartId a = crate({0, 2, 0}), b = crate({1, 2, 0}), c = crate({0, 4, 0}), d = crate({1, 4, 0});
    auto other = std::make_unique<JoltPhysics>(system);
    const std::array members{Member{c}, Member{d, {{1, 0, 0}}}};
    ASSERT_TRUE(other->join(members, {{0, 4, 0}}, false));
    link({a, b});
    EXPECT_FALSE(physics.can_join(c));
    wait(120);
    EXPECT_NEAR(at(d).y, 1.5f, 0.05f);
    other.reset();
    wait(30);
    EXPECT_LT(distance(at(b), {1, 0.5f, 0}), 0.05f);
}

}  // namespace
}  // namespace spinneret::test
