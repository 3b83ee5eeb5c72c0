// BulletPhysics by itself, on a world that is a game's own.
#include <btBulletDynamicsCommon.h>
#include <gtest/gtest.h>

#include <array>

#include "spinneret/bullet.hpp"

namespace spinneret {
namespace {

class BorrowedBullet : public ::testing::Test {
protected:
    BorrowedBullet() {
        right.translate({1, 0, 0});
        right.setUserIndex(42);
        world.addRigidBody(&left, 4, 12);
        world.addRigidBody(&right, 8, 28);
        left.setGravity({0, -2, 0});
    }
    ~BorrowedBullet() override {
        world.removeRigidBody(&left);
        world.removeRigidBody(&right);
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btBoxShape cube{{0.5f, 0.5f, 0.5f}};
    btDefaultMotionState drawn;
    btRigidBody left{1, &drawn, &cube, {1, 1, 1}};
    btRigidBody right{3, nullptr, &cube, {1, 1, 1}};
};

TEST_F(BorrowedBullet, SeesOnlyWhatWasAdded) {
    BulletPhysics physics(world);
    const PartId part = physics.add(right, {{0, -0.5f, 0}});
    const Ray ray{{-5, 0, 0}, {1, 0, 0}, 10};
    EXPECT_EQ(physics.cast_ray(ray, {}).part, part);
    EXPECT_EQ(physics.add(right), part);
    EXPECT_FALSE(physics.part(left));
    EXPECT_EQ(physics.pose(part).value().position, (Vec3{1, -0.5f, 0}));
    EXPECT_FLOAT_EQ(physics.bounds(part).max.y, 1);
    physics.remove(part);
    EXPECT_FALSE(physics.cast_ray(ray, {}));
    EXPECT_NE(physics.add(right), part);
}

TEST_F(BorrowedBullet, GivesCombinedBodiesBackAsTheyWere) {
    {
        BulletPhysics physics(world);
        const std::array members{Member{physics.add(left)}, Member{physics.add(right), {{1, 0, 0}}}};
        physics.tie(0, {{members[0].part}, {members[1].part}, 2});
        ASSERT_TRUE(physics.join(members, {}, false));
        EXPECT_TRUE(left.isInWorld() && right.isInWorld());
        const btRigidBody& compound = *physics.rigid_body(members[1].part);
        EXPECT_EQ(compound.getUserIndex(), 42);

        for (int tick = 0; tick < 60; ++tick) {
            world.stepSimulation(1.0f / 60, 0);
        }
    }
    EXPECT_EQ(world.getNumCollisionObjects(), 2);
    EXPECT_EQ(world.getNumConstraints(), 0);
    EXPECT_EQ(left.getBroadphaseHandle()->m_collisionFilterGroup, 4);
    EXPECT_FLOAT_EQ(left.getGravity().y(), -2);
    EXPECT_NEAR((left.getLinearVelocity() + 3 * right.getLinearVelocity()).y() / 4, -8, 0.01f)
        << "1 kg at -2 and 3 kg at -10";
    EXPECT_NEAR((drawn.m_graphicsWorldTrans.getOrigin() + 3 * right.getCenterOfMassPosition()).y() / 4, -4.07f, 0.03f);
}

TEST_F(BorrowedBullet, ASweepMeetsWhatTheBodyWouldCollideWith) {
    BulletPhysics physics(world);
    const PartId mover = physics.add(left), other = physics.add(right);
    const auto sweep = [&] { return physics.sweep(mover, {{-3, 0, 0}}, {5, 0, 0}, {}).part; };
    EXPECT_EQ(sweep(), other);
    right.getBroadphaseHandle()->m_collisionFilterMask = 16;
    EXPECT_FALSE(sweep());
}

TEST_F(BorrowedBullet, AJointedBodyComesAlongUnlessItIsHeldToTheWorld) {
    BulletPhysics physics(world);
    const std::array members{Member{physics.add(left)}, Member{physics.add(right), {{1, 0, 0}}}};
    btPoint2PointConstraint axle(left, right, {1, 0, 0}, {0, 0, 0}), nail(right, {0, 0, 0});
    std::array<PartId, 4> found{};
    world.addConstraint(&axle);
    EXPECT_EQ(physics.attached(members[0].part, found), 1U);
    EXPECT_EQ(found[0], members[1].part);
    world.addConstraint(&nail);
    EXPECT_EQ(physics.attached(members[0].part, found), 0U) << "it leads to the world";

    world.removeConstraint(&axle);
    world.removeConstraint(&nail);
}

}  // namespace
}  // namespace spinneret
