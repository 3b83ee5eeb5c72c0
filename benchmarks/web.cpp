// One web over a ragdoll on rough ground, against a soft body of the same size that is dropped on it.
#include "host.hpp"

#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodySharedSettings.h>

#include <cstdio>

#include "base/geometry.hpp"
#include "rough_ground.hpp"

namespace spinneret::bench {
namespace {

constexpr std::uint32_t side = WebTuning{}.sheet_side;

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

/// A guard is shot from 3 m away, and falls. The soft body has a second world, and a third is without it.
class Fall {
public:
    Fall() : host_(scene()), bare_(scene(), Stage::World::hosts), draped_(scene(), Stage::World::hosts) {
        const Vec3 chest{0, 1.4f, 0};
        host_.tick();
        for (const Stage* stage : {&bare_, &draped_}) {
            // These guards are thrown as ours is, and their webs go at once.
            stage->game->step({});
            stage->mechanics().shoot_web({}, chest, chest + Vec3{0, 0, 3});
            stage->mechanics().release_web(stage->mechanics().web_at(0).id);
        }
        host_.call([&](Mechanics& mechanics) { mechanics.shoot_web({}, chest, chest + Vec3{0, 0, 3}); });
        add_cloth(draped_.system(), {0, 2.1f, -0.7f}, WebTuning{}.size);
    }

    /// The soft body's share of a step is what the step costs more than the same one without it.
    Times tick() {
        return {host_.tick().ours(), timed([&] { draped_.step(); }) - timed([&] { bare_.step(); })};
    }

    /// Means over the ticks until the web locks.
    Times settle() {
        Times sum;
        int ticks = 0;
        for (; host_.stage.mechanics().web_at(0).blanket->locked == 0; ++ticks) {
            const Times times = tick();
            sum = {sum.ours + times.ours, sum.baseline + times.baseline};
        }
        require(host_.stage.mechanics().web_at(0).ties > 0, "the web holds the guard down");
        return {sum.ours / ticks, sum.baseline / ticks};
    }

    [[nodiscard]] const Game& game() const { return *host_.stage.game; }

private:
    static const Scene& scene() {
        static const Scene made = [] {
            Scene still = guard_on_rough_ground(201);
            still.tuning.web.struggle = 0;
            return still;
        }();
        return made;
    }

    Host host_;
    Stage bare_, draped_;
};

/// Hands Jolt one ray at a time.
class PlainRays final : public Queries {
public:
    explicit PlainRays(const Queries& real) : real_(real) {}

    void cast_rays(std::span<const Ray> rays, const Filter& filter, std::span<Hit> hits) const override {
        std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return real_.cast_ray(ray, filter); });
    }
    [[nodiscard]] Hit cast_sphere(const Ray& ray, float radius, const Filter& filter) const override {
        return real_.cast_sphere(ray, radius, filter);
    }
    [[nodiscard]] std::optional<Pose> pose(PartId part) const override { return real_.pose(part); }

private:
    const Queries& real_;
};

}  // namespace

Times web_settling() {
    return median_of(7, [] { return Fall().settle(); });
}

Times web_locked() {
    Fall fall;
    fall.settle();
    median_of(300, [&] { return fall.tick(); });
    return median_of(301, [&] { return fall.tick(); });
}

void print_bundles() {
    Fall fall;
    fall.settle();
    Blanket blanket = *fall.game().mechanics().web_at(0).blanket;
    blanket.locked = 0;
    Sheet sheet;
    const auto print = [&](const char* what, const auto& work) {
        const Queries& bundled = fall.game().queries();
        const Times times = median_of(51, [&] {
            return Times{time_of_a_tick([&] { work(bundled); }), time_of_a_tick([&] { work(PlainRays(bundled)); })};
        });
        std::printf("%-44s %10.1f %10.1f\n", what, times.ours * 1e6, times.baseline * 1e6);
    };
    std::printf("\n%-44s %10s %10s\n", "bundles, us", "bundled", "plain");
    print("Finding a settling web's joints",
          [&](const Queries& queries) { project_blanket(blanket, queries, {}, {}); });
    print("A sheet on colliders", [&](const Queries& queries) { sheet.update(blanket, queries, {}, {}); });
}

}  // namespace spinneret::bench
