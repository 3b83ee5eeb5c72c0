// One web over a ragdoll on rough ground, against a soft body of the same size lying there.
#include "physics/jolt/simulation.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodySharedSettings.h>

#include "base/geometry.hpp"
#include "rough_ground.hpp"

namespace spinneret::bench {
namespace {

constexpr std::uint32_t side = 21;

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
    const Scene scene = guard_on_rough_ground(201);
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
