// What a host does to its own bodies goes on working while they are combined.
#include <random>

#include "physics/bullet_host/host.hpp"

namespace spinneret::test {
namespace {

TEST_F(BulletHost, AClusterTakesAnImpulseOnAMemberAndEveryMemberIsCurrent) {
    const PartId a = crate({0, 5, 0}, 20, weightless), b = crate({1, 5, 0}, 60, weightless);
    link({a, b});
    wait(150);
    ASSERT_FALSE(body(a).isActive() || body(b).isActive()) << "followers sleep with their cluster";
    body(a).activate();
    body(a).applyCentralImpulse({160, 0, 0});
    wait(30);
    EXPECT_NEAR(velocity(b).x, 2, 1e-3f);
    EXPECT_NEAR(at(b).x, 2, 1e-3f);
    wait(1, [&] { body(b).applyCentralForce({-80 * 60, 0, 0}); });
    EXPECT_NEAR(velocity(a).x, 1, 1e-3f);
    body(a).applyCentralImpulse({0, 0, 40});
    wait(45);
    EXPECT_GT(std::abs(physics.body(a).spin.y), 0.5f);
    EXPECT_NEAR(physics.body(a).velocity.z, 0.5f, 1e-3f);
    EXPECT_LT(distance(at(a), physics.pose(a)->position), 1e-5f);
    EXPECT_EQ(pre_ticks, 226) << "the host's callback is still called";
}

TEST_F(BulletHost, AClusterGoesWhereAMemberIsPut) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0});
    link({a, b});
    body(a).translate({10, 0, 0});
    wait(1);
    EXPECT_LT(distance(at(b), {11, 0.5f, 0}), 0.01f);
    wait(1, [&] { body(b).translate({-16, 0, 0}); });
    EXPECT_LT(distance(at(a), {-6, 0.5f, 0}), 0.01f);
}

TEST_F(BulletHost, AGhostARayAndTheManifoldsSeeOnlyMembers) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0}), c = crate({2, 0.5f, 0});
    ghost.setCollisionShape(&shapes.emplace_back(btVector3(0.8f, 0.3f, 1)));
    ghost.setWorldTransform(to_bullet(Pose{{0.2f, 0.6f, 0}}));
    ghost.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    world.addCollisionObject(&ghost, hero, moving);
    link({a, b, c});
    wait(60, [&] {
        EXPECT_EQ(ghost.getNumOverlappingObjects(), 2);
        for (int i = 0; i < engine.dispatcher.getNumManifolds(); ++i) {
            const btPersistentManifold& contact = *engine.dispatcher.getManifoldByIndexInternal(i);
            EXPECT_TRUE(contact.getBody0() != physics.rigid_body(a) && contact.getBody1() != physics.rigid_body(a));
        }
    });
    btCollisionWorld::AllHitsRayResultCallback hits({2, 5, 0}, {2, 0.2f, 0});
    world.rayTest(hits.m_rayFromWorld, hits.m_rayToWorld, hits);
    ASSERT_EQ(hits.m_collisionObjects.size(), 1);
    EXPECT_EQ(hits.m_collisionObjects[0], &body(c));
}

TEST_F(BulletHost, GravityAndDampingAreByMassAndTheStrictestLockCounts) {
    for (const bool balloon_first : {true, false}) {
        const float x = balloon_first ? 0 : 10;
        const PartId balloon = crate({x, 51, 0}, 1, [](btRigidBody& own) { own.setGravity({0, 9.81f, 0}); });
        const PartId anvil = crate({x, 50, 0}, 499);
        balloon_first ? link({balloon, anvil}) : link({anvil, balloon});
        wait(60);
        EXPECT_NEAR(velocity(anvil).y, -9.81f * 0.996f, 0.005f);
        EXPECT_NEAR(physics.body(anvil).gravity.y, -9.81f * 0.996f, 0.005f);
    }
    const PartId a = crate({0, 9, 9}, 10, weightless), b = crate({1, 9, 9}, 30, weightless);
    body(a).setLinearFactor({1, 1, 0});
    link({a, b});
    body(a).setDamping(1 - std::exp(-4.0f), 0);
    physics.set_velocity(a, {3, 0, 0}, {});
    wait(60);
    EXPECT_NEAR(velocity(b).x, 3 * std::exp(-1.0f), 0.03f);
    body(b).applyCentralImpulse({0, 0, 100});
    wait(1);
    EXPECT_NEAR(physics.body(b).velocity.z, 0, 1e-4f);
}

TEST_F(BulletHost, EachPartKeepsItsFrictionAndItsFilter) {
    const auto slide = [&](float z, float lower, float upper) {
        const PartId below = crate({0, 0.5f, z}, 20, [&](btRigidBody& own) { own.setFriction(lower); });
        const PartId above = crate({0, 1.5f, z}, 20, [&](btRigidBody& own) { own.setFriction(upper); });
        link({above, below});
        physics.set_velocity(below, {1, 0, 0}, {});
        wait(60);
        return at(below).x;
    };
    EXPECT_NEAR(slide(5, 0, 0.5f), 1, 0.01f);
    EXPECT_LT(slide(10, 0.5f, 0), 0.2f);

    add({3, 1, 3}, {0, 0.5f, 0}, 500);
    const PartId scrap = add({1, 1, 1}, {0, 1.5f, 0}, 50, {}, debris), lid = crate({0, 2.5f, 0});
    mechanics->add_weaveable(scrap, cube);
    link({scrap, lid});
    wait(90);
    EXPECT_NEAR(at(lid).y, 1.5f, 0.03f) << "the debris has sunk into the shelf";
}

TEST_F(BulletHost, ADestroyedMemberIsNoticedAndLeavesNoGhost) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0}), c = crate({2, 0.5f, 0}), d = crate({3, 0.5f, 0});
    link({a, b, c, d});
    physics.tie(900, {{d}, {floor}, 9});
    wait(60);
    destroy(b);
    wait(1);
    EXPECT_EQ(physics.cast_ray({{1, 5, 0}, -up, 9}, {}).part, floor);
    EXPECT_TRUE(combined(c, d) && !combined(a, c));
    wait(1, [&] { destroy(d); });
    EXPECT_EQ(mechanics->link_count(), 0U);
    EXPECT_EQ(world.getNumCollisionObjects(), 3);
    EXPECT_EQ(count(EventType::weave_uncombined), 3);
}

TEST_F(BulletHost, ANewShapeOrMassCounts) {
    const PartId a = crate({0, 0.5f, 0}), b = crate({1, 0.5f, 0});
    link({a, b});
    body(b).setCollisionShape(&shapes.emplace_back(btVector3(0.5f, 0.5f, 2)));
    body(a).setMassProps(100, {17, 17, 17});
    wait(2);
    EXPECT_EQ(physics.cast_ray({{1, 5, 1.5f}, -up, 9}, {}).part, b);
    EXPECT_NEAR(physics.body(b).mass, 120, 0.01f);
}

TEST_F(BulletHost, TwoAdaptersShareAWorld) {
    const PartId a = crate({0, 2, 0}), b = crate({1, 2, 0}), c = crate({0, 4, 0}), d = crate({1, 4, 0});
    auto other = std::make_unique<BulletPhysics>(world);
    const std::array members{Member{other->add(body(c))}, Member{other->add(body(d)), {{1, 0, 0}}}};
    ASSERT_TRUE(other->join(members, {{0, 4, 0}}, false));
    link({a, b});
    EXPECT_FALSE(physics.can_join(c));
    wait(120);
    EXPECT_NEAR(at(d).y, 1.5f, 0.05f);
    other.reset();
    wait(30);
    EXPECT_LT(distance(at(b), {1, 0.5f, 0}), 0.05f);
}

TEST_F(BulletHost, AHeldCratePassesWhatItWouldNotCollideWith) {
    const PartId held = crate({0, 0.5f, 0});
    add({0.2f, 4, 9}, {3, 2, 0}, 0, {}, fence);
    add({1, 3, 3}, {5, 1.5f, 0}, 900, {}, debris);
    add({1, 4, 9}, {9, 2, 0}, 0);
    ASSERT_TRUE(mechanics->grab({}, held));
    mechanics->set_goal({}, Pose{{12, 1, 0}});
    wait(150);
    EXPECT_NEAR(at(held).x, 8, 0.03f);
}

TEST_F(BulletHost, APartSnapsToALiftAndRidesAlong) {
    const PartId lift = crate({0, 1, 0}, 0, [](btRigidBody& own) {
        own.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        own.forceActivationState(DISABLE_DEACTIVATION);
    });
    const PartId held = crate({1.3f, 0.8f, 0});
    ASSERT_TRUE(mechanics->grab({}, held));
    wait(20);
    ASSERT_TRUE(mechanics->combine({}));
    wait(40);
    ASSERT_TRUE(combined(lift, held));
    const PartId rider = crate({1, 2, 0});
    wait(120, [&] { body(lift).translate({0, tick, 0}); });
    EXPECT_LT(distance(at(held), {1, 3, 0}), 0.005f);
    EXPECT_NEAR(velocity(held).y, 1, 0.01f);
    EXPECT_NEAR(at(rider).y, 4, 0.05f);
}

TEST_F(BulletHost, AHeroThatIsAGhostFetchesACan) {
    ghost.setCollisionShape(&shapes.emplace_back(btVector3(0.3f, 0.9f, 0.3f)));
    world.addCollisionObject(&ghost, hero, moving);
    const PartId player = physics.add_object(ghost), can = add({0.2f, 0.2f, 0.2f}, {12, 0.1f, 0}, 0.3f);
    ASSERT_EQ(mechanics->add_player(PlayerId{1}, player), Status::ok);
    mechanics->set_character(player, {.chest = {0, 1.3f, 0}, .ground = floor});
    ASSERT_TRUE(mechanics->cast(player, at(can)));
    wait(180, [&] { EXPECT_FALSE(mechanics->control(player).driven); });
    EXPECT_LT(at(can).x, 2);
    EXPECT_EQ(mechanics->player(PlayerId{1}).body, player);
}

TEST_F(BulletHost, BodiesStayWhereTheirClustersAreWhileTheHostPokesAtRandom) {
    std::vector<PartId> crates(16);
    for (int i = 0; i < 16; ++i) {
        const int row = i / 4;
        crates[i] = crate({1.1f * (i % 4), 0.5f, 1.1f * row}, 5.0f + 7 * i);
    }
    joint<btHingeConstraint>(body(crates[0]), btVector3(-0.5f, 0, -0.5f), btVector3(0, 1, 0));
    std::mt19937 random(1);
    const auto way = [&] {
        return Vec3{random() % 200 - 100.0f, random() % 100 + 0.0f, random() % 200 - 100.0f} / 100;
    };
    for (int i = 0; i < 8000 && !HasFailure(); ++i) {
        PartId& part = crates[random() % crates.size()];
        const std::array<std::function<void()>, 9> pokes{
            [&] { body(part).activate(), body(part).applyCentralImpulse(to_bullet(way() * 30)); },
            [&] { mechanics->grab({}, part); },
            [&] { mechanics->set_goal({}, Pose{way() * 3 + up}); },
            [&] { mechanics->combine({}); },
            [&] { mechanics->combine({}); },
            [&] { mechanics->release({}); },
            [&] { random() % 4 == 0 ? void(mechanics->uncombine({})) : void(); },
            [&] { random() % 8 == 0 ? void(mechanics->shoot_web({}, at(part), at(part) + up * 6 + way())) : void(); },
            [&] {
                part != crates[0] && random() % 4 == 0 ? destroy(part), void(part = crate(way() * 3 + up * 7)) : void();
            }};
        if (const std::size_t choice = random() % 40; choice < pokes.size()) {
            pokes[choice]();
        }
        wait(1);
        for (const PartId each : crates) {
            EXPECT_LT(distance(at(each), physics.pose(each).value().position), 1e-4f) << "tick " << i;
            EXPECT_TRUE(length(velocity(each)) < 40 && at(each).y > 0.2f)
                << "tick " << i << ", height " << at(each).y << ", speed " << length(velocity(each));
        }
    }
    EXPECT_GT(count(EventType::weave_combined), 0);
}

}  // namespace
}  // namespace spinneret::test
