// BulletPhysics on a world that is a game's own.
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
        left.setUserIndex(42);
        world.addRigidBody(&left, 4, 12);
        world.addRigidBody(&right);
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
        EXPECT_EQ(world.getNumCollisionObjects(), 1);
        const btRigidBody& compound = *physics.rigid_body(members[1].part);
        EXPECT_EQ(compound.getUserIndex(), 42);
        EXPECT_EQ(compound.getBroadphaseHandle()->m_collisionFilterMask, 12);
        for (int tick = 0; tick < 60; ++tick) {
            world.stepSimulation(1.0f / 60, 0);
        }
    }
    EXPECT_EQ(world.getNumCollisionObjects(), 2);
    EXPECT_EQ(world.getNumConstraints(), 0);
    EXPECT_EQ(left.getBroadphaseHandle()->m_collisionFilterGroup, 4);
    EXPECT_FLOAT_EQ(left.getGravity().y(), -2);
    EXPECT_NEAR(right.getLinearVelocity().y(), -2, 0.01f);
    EXPECT_NEAR(drawn.m_graphicsWorldTrans.getOrigin().y(), -1, 0.03f);
}

}  // namespace
}  // namespace spinneret
