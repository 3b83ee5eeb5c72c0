#include <random>

#include "assets/glb.hpp"
#include "assets/scene/tagged_model.hpp"
#include "base/geometry.hpp"

namespace spinneret::test {
namespace {

Triangles blocks(const std::vector<Box>& boxes) {
    std::vector<Visual> visuals;
    visuals.reserve(boxes.size());
    for (const Box& box : boxes) {
        visuals.push_back({unit_cube(), 0, matrix_of(Pose{center(box)}, box.max - box.min)});
    }
    return triangles_of(visuals);
}

float height_over(const Hull& hull, Vec3 point) {
    float height = -endless;
    for (const Plane& plane : hull.planes) {
        height = std::max(height, plane.height_of(point));
    }
    return height;
}

bool is_filled(const std::vector<Hull>& hulls, Vec3 point) {
    return std::ranges::any_of(hulls, [&](const Hull& hull) { return height_over(hull, point) <= 1e-3f; });
}

bool is_clear(const std::vector<Hull>& hulls, const Box& box) {
    const Vec3 step = (box.max - box.min) / 7;
    for (unsigned i = 0; i < 512; ++i) {
        if (is_filled(hulls, box.min + Vec3{step.x * (i & 7U), step.y * (i >> 3U & 7U), step.z * (i >> 6U)})) {
            return false;
        }
    }
    return true;
}

/// The pieces hold all of the mesh, and stay inside its hull.
void expect_faithful(const Triangles& triangles, const std::vector<Hull>& hulls) {
    const Hull outer = solid_hull(triangles.points);
    for (const Hull& hull : hulls) {
        EXPECT_GT(hull.volume, 0);
        EXPECT_TRUE(std::ranges::all_of(hull.points, [&](Vec3 point) { return height_over(outer, point) < 1e-3f; }));
    }
    EXPECT_TRUE(std::ranges::all_of(triangles.points, [&](Vec3 point) { return is_filled(hulls, point); }));
}

TEST(Hull, HoldsEveryPointOfALatticeFullOfTies) {
    std::mt19937 random(1);
    for (int round = 0; round < 50; ++round) {
        const Quat turn = rotation_about(normalized(Vec3{1, 2, 3}), 15.0f * round);
        std::vector<Vec3> points(60);
        for (Vec3& point : points) {
            point = turn * Vec3{1.0f * (random() % 3), 1.0f * (random() % 3), 1.0f * (random() % 3)};
        }
        const Hull hull = convex_hull(points);
        EXPECT_TRUE(std::ranges::all_of(points, [&](Vec3 point) { return height_over(hull, point) < 1e-3f; }));
        EXPECT_TRUE(hull.volume > 4 && hull.volume < 8.001f) << hull.volume;
    }
}

TEST(Hull, WhatHasNoVolumeIsThickenedAboutItsMiddle) {
    const Hull sheet = solid_hull(std::vector<Vec3>{{0, 1, 0}, {1, 1, 0}, {0, 1, 1}, {1, 1, 1}});
    EXPECT_TRUE(is_near(bounds_of(sheet.points).min, {0, 0.99f, 0}));
    EXPECT_TRUE(is_near(bounds_of(sheet.points).max, {1, 1.01f, 1}));
    EXPECT_NEAR(solid_hull(std::vector<Vec3>{{0, 0, 0}, {0, 3, 4}}).volume, 5 * 0.02f * 0.02f, 1e-4f);
    EXPECT_NEAR(solid_hull(std::vector<Vec3>{{1, 2, 3}}).volume, 0.02f * 0.02f * 0.02f, 1e-7f);
}

TEST(Decompose, ACrateFitsUnderATable) {
    std::vector<Box> parts{{{-1, 0.9f, -0.6f}, {1, 1, 0.6f}}};
    for (const Vec3 foot : {Vec3{-0.9f, 0, -0.5f}, Vec3{0.8f, 0, -0.5f}, Vec3{-0.9f, 0, 0.4f}, Vec3{0.8f, 0, 0.4f}}) {
        parts.push_back({foot, foot + Vec3{0.1f, 0.95f, 0.1f}});
    }
    const std::vector<Hull> hulls = decompose(blocks(parts));
    EXPECT_LE(hulls.size(), 10U);
    EXPECT_TRUE(is_clear(hulls, {{-0.75f, 0, -1}, {0.75f, 0.85f, 1}}));
    EXPECT_TRUE(is_clear(hulls, {{-2, 0, -0.35f}, {2, 0.85f, 0.35f}}));
    expect_faithful(blocks(parts), hulls);
}

TEST(Decompose, ACrateFitsThroughAThinDoorwayHoweverItIsTurned) {
    for (const float degrees : {0.0f, 30.0f}) {
        const Quat turn = rotation_about(up, degrees);
        Triangles doorway =
            blocks({{{-2, 0, 0}, {-0.6f, 3, 0.1f}}, {{0.6f, 0, 0}, {2, 3, 0.1f}}, {{-2, 2, 0}, {2, 3, 0.1f}}});
        for (Vec3& point : doorway.points) {
            point = turn * point;
        }
        const std::vector<Hull> hulls = decompose(doorway);
        EXPECT_TRUE(is_clear(hulls, {{-0.4f, 0, -0.35f}, {0.4f, 1.8f, 0.35f}})) << degrees;
        expect_faithful(doorway, hulls);
    }
}

TEST(Decompose, ASmoothRingKeepsItsHole) {
    constexpr std::uint32_t sides = 48;
    Triangles ring;
    for (std::uint32_t i = 0; i < sides; ++i) {
        for (std::uint32_t k = 0; k < sides; ++k) {
            const Vec2 tube = unit_circle(360.0f * k / sides);
            ring.points.push_back(rotation_about(up, -360.0f * i / sides) * Vec3{2 + tube.x / 2, tube.y / 2, 0});
            const auto at = [&](std::uint32_t a, std::uint32_t b) { return (i + a) % sides * sides + (k + b) % sides; };
            ring.indices.insert(ring.indices.end(), {at(0, 0), at(0, 1), at(1, 0), at(1, 0), at(0, 1), at(1, 1)});
        }
    }
    const std::vector<Hull> hulls = decompose(ring);
    EXPECT_TRUE(is_clear(hulls, {{-0.9f, -1, -0.9f}, {0.9f, 1, 0.9f}}));
    EXPECT_TRUE(is_filled(hulls, {2, 0.3f, 0.1f}));
}

TEST(Decompose, ACrateWithRecessedPanelsIsOneHull) {
    const std::vector<Hull> hulls = decompose(
        blocks({{{0.08f, 0, 0.08f}, {0.92f, 1, 0.92f}}, {{0, 0, 0}, {1, 0.1f, 1}}, {{0, 0.9f, 0}, {1, 1, 1}}}));
    ASSERT_EQ(hulls.size(), 1U);
    EXPECT_NEAR(hulls[0].volume, 1, 1e-4f);
}

TEST(Decompose, SamplePropsCollideAsTheyLook) {
    SKIP_WITHOUT_SAMPLE_DATA();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sample_data() / "props")) {
        if (entry.path().extension() == ".glb" || entry.path().extension() == ".gltf") {
            const std::string name = entry.path().filename().string();
            SCOPED_TRACE(name);
            const Triangles triangles =
                triangles_of(TaggedModel(load_model(entry.path())).shape(TaggedModel::whole, {1, 1, 1}).visuals);
            const std::vector<Hull> hulls = decompose(triangles);
            expect_faithful(triangles, hulls);
            EXPECT_TRUE(hulls.size() == 1 || !(name.starts_with("barrel") || name.starts_with("box_large")));
            EXPECT_TRUE(!name.starts_with("table") || is_clear(hulls, {{-2, 0, -1}, {2, 0.6f, 1}}));
        }
    }
}

Scene with_prop(const std::string& members, const std::string& keys = "") {
    const Scratch scratch;
    scratch.write("m.glb", cube_glb(R"("scenes": [{"nodes": [0]}], )" + members));
    return parse_scene(R"({"entities": [{"role": "weaveable", "model": "m.glb")" + keys + "}]}",
                       scratch.path("s.json"));
}

TEST(GivenColliders, KhrShapesMassAndFrictionAreUsed) {
    const Scene scene = with_prop(R"("extensions": {
        "KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [2, 1, 1]}}, {"type": "cylinder"}]},
        "KHR_physics_rigid_bodies": {"physicsMaterials": [{"dynamicFriction": 0.25, "restitution": 0.5}]}},
        "nodes": [{"mesh": 0, "children": [1], "extensions": {"KHR_physics_rigid_bodies": {"motion": {"mass": 7},
                   "collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}, "joint": {}}}},
                  {"extensions": {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 1}}}}}])",
                                  R"(, "scale": 2)");
    const Entity& prop = scene.entities[0];
    EXPECT_EQ(prop.mass, 7);
    EXPECT_EQ(prop.friction, 0.25f);
    EXPECT_EQ(prop.restitution, 0.5f);
    EXPECT_TRUE(is_near(prop.geometry->colliders.at(0).half_size, {2, 1, 1}));
    EXPECT_TRUE(is_near(bounds_of(prop.geometry->colliders.at(1).points).max, {0.5f, 0.5f, 0.5f}));
    EXPECT_TRUE(std::ranges::any_of(prop.geometry->snap_points, [](const SnapPoint& p) { return p.position.x == 2; }));
    EXPECT_TRUE(mentions(scene.warnings, "the joint is skipped"));
}

TEST(GivenColliders, OmiShapesAreUsed) {
    const Scene scene = with_prop(R"("extensions": {"OMI_physics_shape": {"shapes": [
            {"type": "capsule", "capsule": {"radius": 0.5, "height": 3}}, {"type": "convex", "convex": {"mesh": 0}}]}},
        "nodes": [{"children": [1], "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
                  {"translation": [4, 0, 0], "extensions": {"OMI_physics_body": {"collider": {"shape": 1}}}}])");
    const Geometry& geometry = *scene.entities[0].geometry;
    EXPECT_EQ(geometry.colliders.at(0).kind, Collider::Kind::capsule);
    EXPECT_EQ(geometry.colliders[0].half_length, 1);
    EXPECT_TRUE(is_near(bounds_of(geometry.colliders.at(1).points).min, {3.5f, -0.5f, -0.5f}));
    EXPECT_GE(geometry.snap_points.size(), 6U);
}

}  // namespace
}  // namespace spinneret::test
