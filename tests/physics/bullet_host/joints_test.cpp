// A host's constraints hold while their bodies are combined.
#include "physics/bullet_host/host.hpp"
#include "physics/host_contraptions.hpp"

namespace spinneret::test {

INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, HostContraptions, BulletHost, );

namespace {

TEST_F(BulletHost, ALampCarriesWhatIsCombinedWithItUntilItsRodBreaks) {
    const PartId lamp = crate({0, 5, 0}, 2), weight = crate({0, 4, 0}, 200);
    auto& rod = joint<btPoint2PointConstraint>(body(lamp), btVector3(0, 3, 0));
    link({weight, lamp});
    wait(90, [&] { EXPECT_NEAR(at(lamp).y, 5, 0.01f); });
    EXPECT_EQ(world.getConstraint(0), &rod);
    rod.setBreakingImpulseThreshold(100 * 9.81f * tick);
    wait(90);
    EXPECT_FALSE(rod.isEnabled());
    EXPECT_NEAR(at(weight).y, 0.5f, 0.03f);
}

TEST_F(BulletHost, ADoorStaysOnItsHingeAndItsMotorTurnsTheCluster) {
    const PartId door = crate({0.5f, 2, 0}), a = crate({1.5f, 2, 0}), b = crate({2.5f, 2, 0});
    const auto off_its_hinge = [&] {
        return distance(from_bullet(body(door).getWorldTransform()) * Vec3{-0.5f, 0, 0}, {0, 2, 0});
    };
    const auto on_its_hinge = [&] { EXPECT_LT(off_its_hinge(), 0.03f); };
    link({b, a, door});
    auto& hinge = joint<btHingeConstraint>(body(door), btVector3(-0.5f, 0, 0), btVector3(0, 1, 0));
    wait(60, on_its_hinge);
    EXPECT_NEAR(at(b).y, 2, 0.03f);
    hinge.enableAngularMotor(true, 1, 1000);
    wait(60, on_its_hinge);
    EXPECT_NEAR(std::abs(physics.body(b).spin.y), 1, 0.02f);
    mechanics->remove(b);
    wait(30, on_its_hinge);
    hinge.enableMotor(false);
    ASSERT_TRUE(mechanics->grab({}, a));
    mechanics->set_goal({}, Pose{{8, 2, 0}});
    wait(90);
    EXPECT_LT(off_its_hinge(), 0.1f);
}

TEST_F(BulletHost, ACartDrivesWithALoadAndIsHeldAtFullSpeed) {
    static btSphereShape ball(0.3f);
    const PartId chassis = crate({0, 0.8f, 0}), load = crate({0, 1.8f, 0}, 10), plain = crate({0, 0.8f, 9});
    const btVector3 axle(0, 0, 1);
    PartId wheel;
    for (const Vec3 hub :
         {Vec3{-0.5f, -0.5f, -0.5f}, Vec3{-0.5f, -0.5f, 0.5f}, Vec3{0.5f, -0.5f, -0.5f}, Vec3{0.5f, -0.5f, 0.5f}}) {
        wheel = add({0.6f, 0.6f, 0.6f}, at(chassis) + hub, 10, [](btRigidBody& own) { own.setCollisionShape(&ball); });
        joint<btHingeConstraint>(body(chassis), body(wheel), to_bullet(hub), btVector3(0, 0, 0), axle, axle)
            .enableAngularMotor(true, 3, 1000);
    }
    link({load, chassis});
    wait(120);
    EXPECT_NEAR(std::abs(velocity(load).x), 0.9f, 0.03f);
    const auto carry = [&](PartId part) {
        const Vec3 from = at(part);
        EXPECT_TRUE(mechanics->grab({}, part));
        mechanics->set_goal({}, Pose{{from.x, 3, from.z}});
        wait(60);
        mechanics->set_goal({}, Pose{{from.x + 30, 3, from.z}});
        wait(60);
        mechanics->release({});
        return at(part).x - from.x;
    };
    const float full = carry(plain);
    EXPECT_NEAR(carry(chassis), full, 0.03f * full);
    EXPECT_LT(distance(at(wheel), at(chassis)), 0.9f);
}

}  // namespace
}  // namespace spinneret::test
