// One web over a ragdoll on rough ground, against a soft body of the same size lying there.
#include "physics/jolt/simulation.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodySharedSettings.h>

#include "bench.hpp"
#include "core/geometry.hpp"

namespace spinneret::bench {
namespace {

constexpr std::uint32_t side = 21;

template <class Add>
void for_triangles(std::uint32_t vertices, Add add) {
    for (std::uint32_t row = 0; row + 1 < vertices; ++row) {
        for (std::uint32_t i = row * vertices; i + 1 < (row + 1) * vertices; ++i) {
            add(i, i + vertices, i + 1);
            add(i + 1, i + vertices, i + vertices + 1);
        }
    }
}

/// 80,000 triangles over 40 m square, with bumps about the size of a head.
std::shared_ptr<const Geometry> rough_ground() {
    constexpr std::uint32_t vertices = 201;
    Collider mesh{.kind = Collider::Kind::mesh};
    for (std::uint32_t row = 0; row < vertices; ++row) {
        for (std::uint32_t column = 0; column < vertices; ++column) {
            const float height = 0.1f * unit_circle(47.0f * row).x * unit_circle(61.0f * column).y +
                                 0.03f * unit_circle(137.0f * row + 173.0f * column).x;
            mesh.points.push_back({0.2f * column - 20, height, 0.2f * row - 20});
        }
    }
    for_triangles(vertices, [&](auto... corners) { (mesh.indices.push_back(corners), ...); });
    return std::make_shared<const Geometry>(Geometry{{mesh}});
}

Scene fallen_guard() {
    Scene scene = scene_of(entity(R"("box": [1, 1, 1])", {}) + entity(R"("role": "enemy")", {0, 0.2f, 0}));
    scene.entities[0].geometry = rough_ground();
    return scene;
}

void add_cloth(JPH::PhysicsSystem& system, Vec3 middle, float size) {
    const JPH::Ref<JPH::SoftBodySharedSettings> cloth = new JPH::SoftBodySharedSettings;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            cloth->mVertices.emplace_back(
                JPH::Float3(size * (column / (side - 1.0f) - 0.5f), 0, size * (row / (side - 1.0f) - 0.5f)));
        }
    }
    for_triangles(side, [&](auto... corners) { cloth->AddFace({corners...}); });
    const JPH::SoftBodySharedSettings::VertexAttributes attributes;
    cloth->CreateConstraints(&attributes, 1);
    cloth->Optimize();
    JPH::SoftBodyCreationSettings settings(cloth, to_position(middle), JPH::Quat::sIdentity(), moving_layer);
    settings.mAllowSleeping = false;
    settings.mVertexRadius = 0.02f;
    settings.mFriction = 1;
    for (JPH::SoftBodySharedSettings::Vertex& vertex : cloth->mVertices) {
        vertex.mInvMass = side * side;  // 1 kg in all.
    }
    system.GetBodyInterface().CreateAndAddSoftBody(settings, JPH::EActivation::Activate);
}

Times web(bool locked) {
    const Scene scene = fallen_guard();
    const Stage bare(scene);
    const Stage draped(scene);
    const Action knock{Action::Kind::knock, 1, {2, 0, 0}};
    for (const Stage* stage : {&bare, &draped}) {
        stage->game->step({}, {&knock, 1});
        stage->wait(300);
    }
    const Vec3 above = bare.game->entity(1).pose.position + up * 0.25f;
    WebTuning tuning{.settle_time = locked ? 1.0f : 10.0f, .sheet_side = side};
    add_cloth(*draped.system, above + up * 0.3f, tuning.size);
    draped.wait(90);

    const Queries& queries = bare.game->queries();
    const Filter& filter = bare.game->mechanics().web_filter();
    Blanket blanket = make_blanket({above}, tuning);
    Sheet sheet;
    const auto tick_web = [&] {
        update_blanket(blanket, queries, filter, tuning, tick_seconds);
        sheet.update(blanket, queries, filter, tuning);
    };
    for (int tick = 0; tick < 90; ++tick) {
        tick_web();
    }
    const Times times = median_of(101, [&] {
        // The soft body's share of a step is what the step costs more than the same one without it.
        return Times{timed(tick_web), timed([&] { draped.wait(1); }) - timed([&] { bare.wait(1); })};
    });
    require((blanket.locked != 0) == locked, "the web is in the state that is measured");
    require(std::ranges::any_of(blanket.joints(), [](const BlanketJoint& joint) { return joint.part.value > 1; }),
            "the web lies on the ragdoll");
    return times;
}

}  // namespace

Times web_settling() { return web(false); }
Times web_locked() { return web(true); }

}  // namespace spinneret::bench
