// What needs no OpenGL: picking, blending between ticks, and the shapes that are worked out for drawing.
#include <gtest/gtest.h>

#include "render/blend.hpp"
#include "render/camera.hpp"
#include "render/matrices.hpp"
#include "render/sketch/hull_edges.hpp"

namespace spinneret::app {
namespace {

/// Where OpenGL puts the point.
Vec2 drawn_at(const Camera& camera, Vec3 point) {
    const glm::vec4 clip = camera.projection() * camera.view() * to_glm(point, 1);
    return {0.5f + clip.x / clip.w / 2, 0.5f - clip.y / clip.w / 2};
}

void expect_picks(const Camera& camera, Vec3 point) {
    const Vec2 screen = drawn_at(camera, point);
    const Ray ray = camera.pointer_ray(screen);
    EXPECT_NEAR(length(ray.direction), 1, 1e-5f);
    EXPECT_LT(distance(along(ray, dot(point - ray.origin, ray.direction)), point), 1e-3f);
    EXPECT_GT(ray.length, distance(ray.origin, point));
    const Vec2 reported = camera.to_screen(point).value_or(Vec2{-1, -1});
    EXPECT_NEAR(reported.x, screen.x, 1e-4f);
    EXPECT_NEAR(reported.y, screen.y, 1e-4f);
}

TEST(Camera, ThePointerPicksWhatIsDrawnUnderIt) {
    const CameraPose straight_down{{0, 20, 0}, {}};
    for (const CameraPose& pose : {CameraPose{{12, 14, 12}, {1, 0, 2}}, CameraPose{{-15, 3, -4}, {}}, straight_down}) {
        for (const Vec3 point : {Vec3{}, Vec3{4, 0, -3}, Vec3{-2, 3, 5}}) {
            expect_picks({pose, 16.0f / 9, false}, point);
            expect_picks({pose, 16.0f / 9, true}, point);
            expect_picks({pose, 0.6f, false}, point);
            expect_picks({pose, 0.6f, true}, point);
        }
    }
}

TEST(Camera, OrthographicRaysAreParallelAndShowAsMuchAtTheTarget) {
    const CameraPose pose{{0, 0, 10}, {}};
    const Camera flat{pose, 2, true}, deep{pose, 2, false};
    EXPECT_EQ(flat.pointer_ray({0, 0}).direction, flat.pointer_ray({1, 1}).direction);
    const Vec3 top_left = flat.pointer_ray({0, 0}).origin;
    EXPECT_NEAR(top_left.y, 3.153f, 1e-3f);  // 10 m times the tangent of 17.5 degrees.
    EXPECT_NEAR(top_left.x, -6.306f, 1e-3f);
    EXPECT_NEAR(drawn_at(deep, {top_left.x, top_left.y, 0}).x, 0, 1e-4f);
    EXPECT_FALSE(deep.to_screen({0, 0, 11}));
}

TEST(Camera, AFittedPoseShowsTheWholeBox) {
    for (const Box& box : {Box{{-50, 0, 3}, {20, 2, 9}}, Box{{}, {0.01f, 0.03f, 0}}}) {
        const Camera camera{pose_showing(box, {-1, -1, -1}), 1};
        for (unsigned i = 0; i < 8; ++i) {
            EXPECT_NEAR(drawn_at(camera, corner(box, i)).x, 0.5f, 0.5f);
            EXPECT_NEAR(drawn_at(camera, corner(box, i)).y, 0.5f, 0.5f);
        }
    }
}

class Blend : public testing::Test {
protected:
    Blend() {
        EntityView entity;
        entity.exists = true;
        entity.part = {1};
        entity.limbs.resize(1);
        earlier = {10, {entity}};
        later = {11, {entity}};
        later.entities[0].pose = {{0.2f, 0, 0}, rotation_about(up, 10)};
        later.entities[0].limbs[0].position.y = 0.4f;
    }

    const View& at(float t) {
        blend(earlier, later, t, between);
        return between;
    }

    View earlier, later, between;
};

TEST_F(Blend, MovesAndTurnsEvenly) {
    later.camera = {{{2, 0, 0}, {0, 0, 0.2f}}};
    later.entities[0].animation.time = 0.02f;
    EXPECT_EQ(at(0).entities[0].pose.position, Vec3{});
    EXPECT_EQ(at(1).entities[0].pose, later.entities[0].pose);
    EXPECT_FLOAT_EQ(at(0.25f).entities[0].pose.position.x, 0.05f);
    EXPECT_NEAR(degrees_between(between.entities[0].pose.rotation, Quat{}), 2.5f, 0.02f);
    EXPECT_FLOAT_EQ(between.entities[0].limbs[0].position.y, 0.1f);
    EXPECT_FLOAT_EQ(between.entities[0].animation.time, 0.005f);
    EXPECT_FLOAT_EQ(between.camera.position.x, 0.5f);
}

TEST_F(Blend, DoesNotSmearATeleportOrACut) {
    later.entities[0].pose.position = {3, 0, 0};
    later.camera.position = {15, 0, 0};
    EXPECT_EQ(at(0.5f).entities[0].pose, later.entities[0].pose);
    EXPECT_EQ(between.entities[0].limbs, later.entities[0].limbs);
    EXPECT_EQ(between.camera.position, later.camera.position);
}

TEST_F(Blend, DoesNotSmearEvenAShortReset) {
    later.events.push_back({.type = EventType::weave_reset, .part = {1}});
    EXPECT_EQ(at(0.5f).entities[0].pose, later.entities[0].pose);
}

TEST_F(Blend, ShowsWhatIsNewWhereItIs) {
    earlier.entities[0].exists = false;
    later.entities.push_back(later.entities[0]);
    EXPECT_EQ(at(0.5f).entities[0].pose, later.entities[0].pose);
    EXPECT_EQ(between.entities[1].pose, later.entities[1].pose);
}

TEST_F(Blend, DoesNotGoBackInTime) {
    later.tick = 3;
    EXPECT_EQ(at(0.5f).entities[0].pose, later.entities[0].pose);
}

TEST_F(Blend, MatchesWebsByIdWhenAnOlderOneGoes) {
    earlier.webs = {{.id = {1}, .vertices = {{0.5f, 0, 0}}}, {.id = {2}, .vertices = {{0, 0, 0}}}};
    later.webs = {{.id = {2}, .vertices = {{0, 0.2f, 0}}}};
    ASSERT_EQ(at(0.5f).webs.size(), 1U);
    EXPECT_EQ(between.webs[0].vertices[0], (Vec3{0, 0.1f, 0}));
}

TEST(HullEdges, ACubeHasTwelveWhateverElseLiesInOrOnIt) {
    std::vector<Vec3> points;
    for (const float x : {0.0f, -1.0f, 1.0f}) {
        for (const float y : {0.0f, -1.0f, 1.0f}) {
            points.insert(points.end(), {{x, y, 0}, {x, y, -1}, {x, y, 1}, {x, y, 1}});
        }
    }
    float total = 0;
    for (const auto& edge : hull_edges(points)) {
        total += distance(edge.first, edge.second);
    }
    EXPECT_NEAR(total, 12 * 2, 1e-4f);
    EXPECT_TRUE(hull_edges(std::vector<Vec3>(5)).empty());
}

TEST(HullEdges, ThousandsOfNearlyFlatPointsGiveFewEdges) {
    std::vector<Vec3> points;
    for (int i = 0; i < 5000; ++i) {
        const Vec2 around = unit_circle(137.5f * static_cast<float>(i));
        points.push_back({around.x * 90, static_cast<float>(i % 3) * 1e-3f + static_cast<float>(i % 2), around.y * 90});
    }
    const auto edges = hull_edges(points);
    EXPECT_GT(edges.size(), 100U);
    EXPECT_LT(edges.size(), 600U);
}

}  // namespace
}  // namespace spinneret::app
