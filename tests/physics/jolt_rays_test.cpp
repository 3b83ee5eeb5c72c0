// Bundled rays must find what Jolt finds for each ray alone, in a borrowed world with the shapes that hosts have.
#include "physics/jolt/simulation.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <random>

#include "physics/conformance/stage.hpp"

namespace spinneret::test {
namespace {

using Shape = JPH::RefConst<JPH::Shape>;

float ground_height(float x, float z) { return 0.2f * std::sin(3 * x) * std::cos(2 * z); }

/// 4 m square.
Shape ground_mesh(int cells) {
    JPH::TriangleList triangles;
    const auto at = [&](int column, int row) {
        const float x = 4.0f * column / cells - 2;
        const float z = 4.0f * row / cells - 2;
        return JPH::Vec3(x, ground_height(x, z), z);
    };
    for (int i = 0; i < cells * cells; ++i) {
        const int column = i % cells;
        const int row = i / cells;
        triangles.emplace_back(at(column, row), at(column, row + 1), at(column + 1, row));
        triangles.emplace_back(at(column + 1, row), at(column, row + 1), at(column + 1, row + 1));
    }
    return JPH::MeshShapeSettings(triangles).Create().Get();
}

Shape height_field() {
    constexpr int side = 16;
    std::vector<float> heights;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        heights.push_back(ground_height(0.25f * (i % side), 0.25f * row));
    }
    return JPH::HeightFieldShapeSettings(heights.data(), {-2, 0, -2}, {0.25f, 1, 0.25f}, side).Create().Get();
}

Shape compound(const std::vector<Shape>& shapes) {
    JPH::StaticCompoundShapeSettings settings;
    float x = -1;
    for (const Shape& shape : shapes) {
        x += 0.5f;
        settings.AddShape({x, 0, 0}, JPH::Quat::sRotation(JPH::Vec3::sAxisX(), x), shape);
    }
    return settings.Create().Get();
}

class JoltRays : public ::testing::Test {
protected:
    float any(float most) { return std::uniform_real_distribution(-most, most)(random); }
    Vec3 anywhere(float most) { return {any(most), any(most), any(most)}; }

    void add(const Shape& shape, const Pose& pose) {
        static_cast<JoltSimulation&>(*world).system().GetBodyInterface().CreateAndAddBody(
            {shape, to_position(pose.position), to_jolt(pose.rotation), JPH::EMotionType::Static, still_layer},
            JPH::EActivation::DontActivate);
    }

    /// Returns how many hit.
    int compare(const std::vector<Ray>& rays, const Filter& filter = {}) const {
        std::vector<Hit> hits(rays.size());
        world->queries().cast_rays(rays, filter, hits);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Hit alone = world->queries().cast_ray(rays[i], filter);
            EXPECT_EQ(hits[i].part.value, alone.part.value) << "ray " << i;
            EXPECT_NEAR(hits[i].distance, alone.distance, 0.001f) << "ray " << i;
            EXPECT_TRUE(near(hits[i].point, alone.point, 0.001f)) << "ray " << i;
            EXPECT_TRUE(near(hits[i].normal, alone.normal, 0.02f)) << "ray " << i;
        }
        return static_cast<int>(std::ranges::count_if(hits, [](const Hit& hit) { return bool(hit); }));
    }

    std::vector<Ray> rays_round(Vec3 middle, std::size_t count) {
        std::vector<Ray> rays(count);
        std::ranges::generate(rays, [&] { return Ray{middle + anywhere(1), normalized(anywhere(1)), 2 + any(1)}; });
        return rays;
    }

    std::unique_ptr<Simulation> world = jolt_backend()({.max_parts = 512});
    std::mt19937 random{1};
};

TEST_F(JoltRays, FindEveryKindOfShapeAsSingleRaysDo) {
    const Shape cuboid = new JPH::BoxShape({0.5f, 0.2f, 0.3f});
    const Shape ball = new JPH::SphereShape(0.3f);
    const Shape capsule = new JPH::CapsuleShape(0.4f, 0.2f);
    const Shape drum = new JPH::CylinderShape(0.4f, 0.3f);
    Vec3 place{-30, 7, 20};
    for (const Shape& shape :
         {cuboid, ball, capsule, drum, ground_mesh(12), height_field(), compound({cuboid, capsule, drum, ball})}) {
        for (const float scale : {1.0f, -1.5f}) {
            SCOPED_TRACE(JPH::sSubShapeTypeNames[static_cast<int>(shape->GetSubType())] + std::to_string(scale));
            place.x += 12;
            add(new JPH::ScaledShape(shape, JPH::Vec3::sReplicate(scale)),
                {place, rotation_about(normalized(anywhere(1)), any(180))});
            EXPECT_GT(compare(rays_round(place, 701)), 15);
        }
    }
}

TEST_F(JoltRays, KeepToTheFilterAndToTheLowerIdAmongManyBodies) {
    const FilterBy odd([](PartId part) { return part.value % 2 == 1; });
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 150; ++i) {
            add(new JPH::SphereShape(0.15f), {anywhere(1)});
        }
        EXPECT_GT(compare(rays_round({}, 100)), 50);
        EXPECT_GT(compare(rays_round({}, 100), odd), 30);
    }
}

TEST_F(JoltRays, GoDownTheTreeOfAMeshThatIsFinerThanTheyAre) {
    add(ground_mesh(100), {});
    EXPECT_GT(compare(rays_round({}, 30)), 5);
}

TEST_F(JoltRays, SlipThroughNoSeam) {
    add(ground_mesh(8), {});
    std::vector<Ray> rays;
    for (int i = 0; i < 169; ++i) {
        const int row = i / 13;
        rays.push_back({{0.25f * (i % 13) - 1.5f, 1, 0.25f * row - 1.5f}, -up, 2});
    }
    std::vector<Hit> hits(rays.size());
    world->queries().cast_rays(rays, {}, hits);
    EXPECT_TRUE(std::ranges::all_of(hits, [](const Hit& hit) { return bool(hit); }));
}

TEST_F(JoltRays, ThatAreNoRaysMissAndSpoilNoOthers) {
    add(new JPH::CapsuleShape(0.5f, 0.5f), {});
    add(ground_mesh(4), {-up * 0.7f});
    std::vector<Ray> rays(21, {{0.1f, 3, 0.05f}, -up, 9});
    const float nan = std::nanf("");
    rays[0].origin.x = nan;
    rays[5].direction.y = nan;
    rays[6].length = 0;
    rays[7].length = -1;
    rays[12].length = INFINITY;
    rays[20].length = nan;
    EXPECT_EQ(compare(rays), 15);
    EXPECT_EQ(compare(std::vector<Ray>(20, rays[0])), 0);
}

}  // namespace
}  // namespace spinneret::test
