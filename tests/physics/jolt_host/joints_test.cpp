// A host's constraints hold while their bodies are combined, and so do our joints in its world.
#include "physics/jolt_host/host.hpp"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "physics/host_contraptions.hpp"

namespace spinneret::test {

INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, HostContraptions, JoltHost, );

namespace {

class JoltJoints : public JoltHost {
protected:
    JPH::Ref<JPH::Constraint> hang(PartId part, Vec3 from) {
        JPH::DistanceConstraintSettings rope;
        rope.mPoint1 = to_position(from);
        rope.mPoint2 = to_position(at(part) + up * 0.5f);
        JPH::Ref<JPH::Constraint> made = rope.Create(JPH::Body::sFixedToWorld, body(part));
        system.AddConstraint(made);
        return made;
    }

    /// Its wheels lie partly inside it, and its group keeps them apart.
    PartId cart(Vec3 position) {
        const JPH::Ref<JPH::GroupFilterTable> apart = new JPH::GroupFilterTable(2);
        const auto in_group = [&](JPH::BodyCreationSettings& settings) { settings.mCollisionGroup = {apart, 1, 0}; };
        const PartId chassis = crate(position, 20, in_group);
        for (const Vec3 corner : {Vec3{-1, -1, -1}, Vec3{-1, -1, 1}, Vec3{1, -1, -1}, Vec3{1, -1, 1}}) {
            const Vec3 hub = position + corner * 0.5f;
            const PartId wheel = add({1, 1, 1}, hub, 10, [&](JPH::BodyCreationSettings& settings) {
                in_group(settings);
                settings.SetShape(new JPH::SphereShape(0.3f));
            });
            axles.push_back(hinge(chassis, wheel, hub, {0, 0, 1}));
        }
        return chassis;
    }
    std::vector<JPH::HingeConstraint*> axles;
};

TEST_F(JoltJoints, ALampCarriesWhatIsCombinedWithItUntilItsRopeIsCut) {
    for (const float load : {20.0f, 200.0f}) {
        const float x = load / 10;
        const PartId lamp = crate({x, 5, 0}, 2), weight = crate({x, 4, 0}, load);
        const JPH::Ref<JPH::Constraint> rope = hang(lamp, {x, 8, 0});
        link({weight, lamp});
        wait(180, [&] { EXPECT_NEAR(at(lamp).y, 5, 0.05f); });
        EXPECT_NEAR(at(lamp).y, 5, 0.01f);
        rope->SetEnabled(false);
        bodies().ActivateBody(own_body(lamp));
        EXPECT_NEAR((wait(90), at(weight).y), 0.5f, 0.03f);
        system.RemoveConstraint(rope);
        hang(lamp, {x, 8, 0});
        physics.set_velocity(weight, {0, 5, 0}, {});
        EXPECT_NEAR((wait(30), at(weight).y), 0.5f, 0.1f) << "a rod added while they are combined";
    }
}

TEST_F(JoltJoints, ADoorStaysOnItsHingeAndItsMotorTurnsTheCluster) {
    const PartId door = crate({0.5f, 2, 0}), a = crate({1.5f, 2, 0}), b = crate({2.5f, 2, 0});
    JPH::HingeConstraint* joint = hinge({}, door, {0, 2, 0}, up);
    const auto on_its_hinge = [&] { EXPECT_LT(distance(pose_of(body(door)) * Vec3{-0.5f, 0, 0}, {0, 2, 0}), 0.03f); };
    link({b, a, door});
    wait(60, on_its_hinge);
    EXPECT_NEAR(at(b).y, 2, 0.03f);
    joint->SetMotorState(JPH::EMotorState::Velocity);
    joint->SetTargetAngularVelocity(1);
    bodies().ActivateBody(own_body(door));
    wait(60, on_its_hinge);
    EXPECT_NEAR(physics.body(b).spin.y, 1, 0.02f);
    EXPECT_NEAR(joint->GetCurrentAngle(), 1, 0.1f);
    mechanics->remove(b);
    wait(30, on_its_hinge);
    joint->SetMotorState(JPH::EMotorState::Off);
    ASSERT_TRUE(mechanics->grab({}, a));
    mechanics->set_goal({}, Pose{{8, 2, 0}});
    wait(90);
    EXPECT_LT(distance(pose_of(body(door)) * Vec3{-0.5f, 0, 0}, {0, 2, 0}), 0.1f);
}

TEST_F(JoltJoints, ACartDrivesWithALoadAndIsHeldAtFullSpeed) {
    const PartId chassis = cart({0, 0.8f, 0}), load = crate({0, 1.8f, 0}, 10), plain = crate({0, 0.8f, 9});
    link({load, chassis});
    for (JPH::HingeConstraint* axle : axles) {
        axle->SetMotorState(JPH::EMotorState::Velocity);
        axle->SetTargetAngularVelocity(-3);
    }
    wait(120);
    EXPECT_NEAR(velocity(load).x, 0.9f, 0.03f);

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
    EXPECT_LT(distance(from_jolt(axles[0]->GetBody2()->GetPosition()), at(chassis)), 0.9f);
}

TEST_F(JoltJoints, AVehicleCarriesALoadOnItsSpringsAndDrives) {
    const PartId car = add({2, 0.4f, 4}, {0, 1, 0}, 1000), load = crate({0, 1.7f, 0}, 200);
    mechanics->add_weaveable(car, cube);
    JPH::VehicleConstraintSettings settings;
    auto* drive = new JPH::WheeledVehicleControllerSettings;
    settings.mController = drive;
    for (const Vec3 hub :
         {Vec3{0.9f, -0.2f, 1.4f}, Vec3{-0.9f, -0.2f, 1.4f}, Vec3{0.9f, -0.2f, -1.4f}, Vec3{-0.9f, -0.2f, -1.4f}}) {
        settings.mWheels.push_back(new JPH::WheelSettingsWV);
        settings.mWheels.back()->mPosition = to_jolt(hub);
    }
    drive->mDifferentials.emplace_back().mLeftWheel = 0;
    drive->mDifferentials[0].mRightWheel = 1;
    const JPH::Ref<JPH::VehicleConstraint> vehicle = new JPH::VehicleConstraint(body(car), settings);
    vehicle->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving));
    system.AddConstraint(vehicle);
    system.AddStepListener(vehicle);
    link({load, car});
    wait(120);
    EXPECT_NEAR(at(car).y, 0.9f, 0.1f);
    static_cast<JPH::WheeledVehicleController*>(vehicle->GetController())->SetDriverInput(1, 0, 0, 0);
    bodies().ActivateBody(own_body(car));
    wait(180);
    EXPECT_GT(at(car).z, 5);
    EXPECT_NEAR(distance(at(car), at(load)), 0.7f, 1e-3f);
    system.RemoveStepListener(vehicle);
}

}  // namespace
}  // namespace spinneret::test
