// Weights that swing on lines over beams, against the same weights on chains of capsules.
#include "stage.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include "base/geometry.hpp"
#include "game/line_views.hpp"

namespace spinneret::bench {
namespace {

constexpr std::size_t lines = 16;
constexpr float chain_radius = 0.03f;

/// From the ground, over the two top edges of a beam, to a weight that is pulled aside.
std::array<Vec3, 4> route_of(std::size_t line) {
    const float z = 4.0f * static_cast<float>(line), edge = 0.5f + chain_radius;
    return {{{-2.5f, 0, z}, {-edge, 5 + edge, z}, {edge, 5 + edge, z}, {1.5f, 2.3f, z}}};
}

void add_chain(const Stage& stage, std::size_t line, JPH::Body& weight) {
    const JPH::Ref<JPH::GroupFilterTable> filter = new JPH::GroupFilterTable(1);
    const JPH::CollisionGroup group(filter, static_cast<JPH::uint32>(line), 0);
    weight.SetCollisionGroup(group);
    JPH::BodyInterface& bodies = stage.system().GetBodyInterface();
    JPH::Body* last = &JPH::Body::sFixedToWorld;
    const auto pin = [&](JPH::Body& next, Vec3 at) {
        JPH::PointConstraintSettings joint;
        joint.mPoint1 = joint.mPoint2 = to_position(at);
        stage.system().AddConstraint(joint.Create(*std::exchange(last, &next), next));
    };
    const std::array<Vec3, 4> route = route_of(line);
    constexpr std::array capsules{18, 3, 11};
    for (std::size_t leg = 0; leg < capsules.size(); ++leg) {
        const Vec3 step = (route[leg + 1] - route[leg]) / static_cast<float>(capsules[leg]);
        for (int i = 0; i < capsules[leg]; ++i) {
            const Vec3 from = route[leg] + step * static_cast<float>(i);
            JPH::BodyCreationSettings settings(
                new JPH::CapsuleShape(length(step) / 2, chain_radius), to_position(from + step / 2),
                to_jolt(rotation_between(up, normalized(step))), JPH::EMotionType::Dynamic, moving_layer);
            settings.mCollisionGroup = group;
            JPH::Body& link = *bodies.CreateBody(settings);
            bodies.AddBody(link.GetID(), JPH::EActivation::Activate);
            pin(link, from);
        }
    }
    pin(weight, route.back());
}

}  // namespace

Times line() {
    std::string entities;
    for (std::size_t i = 0; i < lines; ++i) {
        entities += entity(R"("role": "weaveable", "box": [0.4, 0.4, 0.4], "mass": 5)", route_of(i)[3] - up * 0.2f);
    }
    Scene scene = scene_of(entities + entity(R"("box": [20, 1, 200])", {0, -0.5f, 0}) +
                           entity(R"("box": [1, 1, 200])", {0, 5, 0}));
    const Stage chained(scene, Stage::World::hosts);
    for (std::size_t i = 0; i < lines; ++i) {
        add_chain(chained, i, chained.body(i));
        const std::array<Vec3, 4> route = route_of(i);
        scene.joints.push_back({lines, i, {{.kind = JointKind::line}, route[0], up, route[3]}, {route[1], route[2]}});
    }
    chained.system().OptimizeBroadPhase();
    chained.keep_awake();
    const Stage tied(scene, Stage::World::hosts);
    LineShaper shaper;
    LineView view;
    const auto tick = [&] {
        tied.tick();
        for (std::size_t i = 0; i < lines; ++i) {
            static_cast<LineStatus&>(view) = tied.mechanics().line_at(i);
            shaper.shape(*tied.game, view.points().front(), view);
        }
    };
    const Times times = median_of(31, [&] {
        const Times round{time_of_a_tick(tick), time_of_a_tick([&] { chained.step(); })};
        require(view.point_count >= 4, "the lines have two bends");
        return round;
    });
    require(tied.awake_bodies() == lines, "the weights swing");
    require(chained.game->entity(0).pose.position.y > 1, "the chains hold");
    return times;
}

}  // namespace spinneret::bench
