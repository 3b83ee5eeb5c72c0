// Clusters and contraptions, against a body and one of Jolt's joints for each part.
#include "stage.hpp"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

namespace spinneret::bench {
namespace {

constexpr float wheel_speed = 360, wheel_torque = 2000;

Scene flat_ground() { return scene_of(entity(R"("box": [400, 1, 400], "friction": 1)", {0, -1, 0})); }

/// What a programmer would make of a scene's links and hinges without the library.
class Jointed {
public:
    /// The parts after the ground come in groups of this size, and those of a group do not collide with each other.
    Jointed(const Scene& scene, std::size_t group) : stage(unlinked(scene), Stage::World::hosts) {
        const JPH::Ref<JPH::GroupFilterTable> filter = new JPH::GroupFilterTable(1);
        for (std::size_t i = 1; i < scene.entities.size(); ++i) {
            stage.body(i).SetCollisionGroup({filter, static_cast<JPH::uint32>((i - 1) / group), 0});
        }
        JPH::FixedConstraintSettings weld;
        weld.mAutoDetectPoint = true;
        for (const auto& [a, b] : scene.links) {
            welds_.push_back(static_cast<JPH::FixedConstraint*>(weld.Create(stage.body(a), stage.body(b))));
            stage.system().AddConstraint(welds_.back());
        }
        for (const SceneJoint& joint : scene.joints) {
            joint.def.settings.kind == JointKind::hinge ? add_axle(joint) : void();
        }
    }

    [[nodiscard]] bool is_overloaded(float strength) const {
        return std::ranges::any_of(welds_, [&](const JPH::FixedConstraint* weld) {
            const float impulse =
                std::max(weld->GetTotalLambdaPosition().Length(), weld->GetTotalLambdaRotation().Length() / 2);
            return impulse > strength * tick_seconds;
        });
    }

    Stage stage;

private:
    static Scene unlinked(Scene scene) {
        scene.links.clear();
        scene.joints.clear();
        return scene;
    }

    void add_axle(const SceneJoint& joint) const {
        JPH::HingeConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = to_position(joint.def.at);
        settings.mHingeAxis1 = settings.mHingeAxis2 = to_jolt(joint.def.axis);
        settings.mNormalAxis1 = settings.mNormalAxis2 = to_jolt(up);
        settings.mMotorSettings.SetTorqueLimit(wheel_torque);
        auto* hinge =
            static_cast<JPH::HingeConstraint*>(settings.Create(stage.body(joint.a.value_or(0)), stage.body(joint.b)));
        hinge->SetMotorState(JPH::EMotorState::Velocity);
        hinge->SetTargetAngularVelocity(wheel_speed * radians_per_degree);
        stage.system().AddConstraint(hinge);
    }

    std::vector<JPH::FixedConstraint*> welds_;
};

Times compare(const Stage& ours, const Jointed& theirs, float strength) {
    ours.keep_awake();
    theirs.stage.keep_awake();
    const auto round = [&] {
        return Times{time_of_a_tick([&] { ours.tick(); }), time_of_a_tick([&] {
                         theirs.stage.step();
                         require(strength == 0 || !theirs.is_overloaded(strength), "no joint breaks");
                     })};
    };
    median_of(5, round);
    return median_of(21, round);
}

Times time_clusters(Stage::World world, float strength) {
    Scene scene = flat_ground();
    add_clusters(scene, strength);
    const Stage combined(scene, world);
    const Times times = compare(combined, Jointed(scene, cluster_block.count()), strength);
    require(combined.awake_bodies() == (world == Stage::World::hosts ? 32 * 33 : 32), "32 clusters are awake");
    require(strength == 0 || combined.mechanics().link_status(0).strain > 0, "the links have loads");
    return times;
}

}  // namespace

Times clusters() { return time_clusters(Stage::World::own, 0); }
Times clusters_borrowed() { return time_clusters(Stage::World::hosts, 0); }
Times breaking() { return time_clusters(Stage::World::own, 1e5f); }

Times contraptions() {
    constexpr Block deck{4, 5, 1};
    constexpr JointSettings axle{
        .kind = JointKind::hinge, .motor_speed = wheel_speed, .motor_force = wheel_torque, .motor_on = 1};
    const std::string wheel = R"("role": "weaveable", "cylinder": [0.8, 0.4], "mass": 20, "friction": 1)";
    Scene scene = flat_ground();
    for (int cart = 0; cart < 16; ++cart) {
        const Vec3 corner{8.0f * static_cast<float>(cart) - 64, 0.3f, 0};
        const std::size_t first = deck.add_to(scene, corner);
        for (const int bearer : {0, 3, 16, 19}) {
            const Vec3 hub = corner + deck.place(bearer) + Vec3{bearer % 4 == 0 ? -0.75f : 0.75f, 0, 0};
            scene.joints.push_back({first + bearer, scene.entities.size(), {axle, hub, unit_axes[0]}});
            scene.entities.push_back(scene_of(entity(wheel, hub)).entities[0]);
            scene.entities.back().pose.rotation = rotation_about(unit_axes[2], 90);
        }
    }
    const Stage combined(scene);
    const Jointed jointed(scene, 24);
    const Times times = compare(combined, jointed, 0);
    for (const Stage* stage : {&combined, &jointed.stage}) {
        require(std::abs(stage->game->entity(1).pose.position.z) > 15, "the carts drive");
    }
    return times;
}

}  // namespace spinneret::bench
