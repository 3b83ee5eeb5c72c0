// The promises of spinneret/physics.hpp. It uses only the installed headers.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "conformance.hpp"

namespace spinneret::conformance {
namespace {

using Shape = BodyDef::Shape;

constexpr Vec3 east{1, 0, 0}, up{0, 1, 0}, half_metre{0.5f, 0.5f, 0.5f};
constexpr float dt = 1.0f / 60;
constexpr Quat quarter_turn{0, 0.70710678f, 0, 0.70710678f};

struct AllBut final : Filter {
    explicit AllBut(PartId part) : left_out(part) {}
    [[nodiscard]] bool accepts(PartId part) const override { return part != left_out; }
    PartId left_out;
};

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 0.003f) {
    return testing::AssertionResult(length(actual - expected) <= tolerance)
           << "it is (" << actual.x << ", " << actual.y << ", " << actual.z << ")";
}

/// A floor 200 m wide, whose top is at 0.
class Conformance : public testing::TestWithParam<std::string> {
protected:
    static std::unique_ptr<Stage> make_stage() {
        const std::vector<Engine> all = engines();
        return std::ranges::find(all, GetParam(), &Engine::name)->make();
    }

    PartId wall(Vec3 at, Vec3 half = half_metre) { return stage->add({.half_size = half, .pose = {at}}); }
    PartId crate(Vec3 at, float mass = 10) { return stage->add({.pose = {at}, .mass = mass}); }
    [[nodiscard]] Pose pose(PartId part) const { return queries.pose(part).value(); }
    [[nodiscard]] Vec3 position(PartId part) const { return pose(part).position; }

    /// With the calls that the mechanics make round a step.
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            if (links != nullptr) {
                EXPECT_FALSE(links->catch_up());
                links->before_step();
            }
            stage->step();
            EXPECT_FALSE(links != nullptr && links->catch_up());
        }
    }

    std::unique_ptr<Stage> stage = make_stage();
    const Queries& queries = stage->queries();
    Bodies& bodies = stage->bodies();
    Links* links = stage->links();
    const Filter all{};
    const PartId floor = wall({0, -0.5f, 0}, {100, 0.5f, 100});
};

class LinkConformance : public Conformance {
protected:
    void SetUp() override {
        if (links == nullptr) {
            GTEST_SKIP() << "the stage has no links";
        }
    }

    /// Combines them where they are.
    bool join(const std::vector<PartId>& parts, bool anchored = false) {
        const Pose frame = pose(parts[0]);
        std::vector<Member> members(parts.size());
        std::ranges::transform(parts, members.begin(), [&](PartId part) {
            return Member{part, inverse(frame) * pose(part)};
        });
        return links->join(members, frame, anchored);
    }
};

std::vector<std::string> names() {
    std::vector<std::string> all;
    std::ranges::transform(engines(), std::back_inserter(all), &Engine::name);
    return all;
}

INSTANTIATE_TEST_SUITE_P(On, Conformance, testing::ValuesIn(names()), [](const auto& test) { return test.param; });
INSTANTIATE_TEST_SUITE_P(On, LinkConformance, testing::ValuesIn(names()), [](const auto& test) { return test.param; });

TEST_P(Conformance, CastsFindEveryKindOfShape) {
    for (const Shape kind : {Shape::box, Shape::sphere, Shape::capsule, Shape::hull, Shape::mesh}) {
        SCOPED_TRACE(static_cast<int>(kind));
        const float z = 3.0f * static_cast<float>(kind);
        const PartId part = stage->add({.shape = kind, .pose = {{5, 2, z}, quarter_turn}});
        const Ray ray{{0, 2, z}, east, 10};
        for (const float radius : {0.0f, 0.25f}) {
            const Hit hit = radius > 0 ? queries.cast_sphere(ray, radius, all) : queries.cast_ray(ray, all);
            EXPECT_EQ(hit.part, part);
            EXPECT_NEAR(hit.distance, 4.5f - radius, 0.003f);
            EXPECT_TRUE(near(hit.point, {4.5f, 2, z}, 0.01f));
            EXPECT_TRUE(near(hit.normal, -east, 0.02f));
        }
        EXPECT_FALSE(queries.cast_ray({ray.origin, east, 4.4f}, all));
        EXPECT_FALSE(queries.cast_sphere({ray.origin, east, 4.2f}, 0.25f, all));
        EXPECT_TRUE(near(bodies.bounds(part).max, half_metre));
    }
}

TEST_P(Conformance, RaysFindTheNearestThatTheFilterAccepts) {
    const PartId second = wall({6, 2, 0});
    const PartId first = wall({3, 2, 0});
    const std::array<Ray, 3> rays{{{{0, 2, 0}, east, 10}, {{0, 2, 0}, up, 10}, {{0, 2, 0}, -up, 10}}};
    std::array<Hit, 3> hits{{{}, {floor}, {}}};
    queries.cast_rays(rays, all, hits);
    EXPECT_EQ(hits[0].part, first);
    EXPECT_FALSE(hits[1]);
    EXPECT_EQ(hits[2].part, floor);
    EXPECT_EQ(queries.cast_ray(rays[0], AllBut(first)).part, second);
    EXPECT_EQ(queries.cast_sphere(rays[0], 0.2f, AllBut(first)).part, second);
}

TEST_P(Conformance, ATieBetweenHitsGoesToTheLowerId) {
    const PartId lower = wall({3, 2, 0});
    wall({3, 2, 0});
    EXPECT_EQ(queries.cast_ray({{0, 2, 0}, east, 10}, all).part, lower);
    EXPECT_EQ(queries.cast_sphere({{0, 2, 0}, east, 10}, 0.2f, all).part, lower);
}

TEST_P(Conformance, ARayFromInsideHitsAtOnce) {
    for (const Shape kind : {Shape::box, Shape::sphere, Shape::capsule, Shape::hull}) {
        const Vec3 at{0, 2, 3.0f * static_cast<float>(kind)};
        const PartId part = stage->add({.shape = kind, .pose = {at}});
        const Hit hit = queries.cast_ray({at + east * 0.2f, east, 5}, all);
        EXPECT_EQ(hit.part, part);
        EXPECT_EQ(hit.distance, 0);
    }
}

TEST_P(Conformance, SurfacesThatACastIsNotMovingIntoDoNotCount) {
    const PartId box = crate({37, 0.499f, -61});
    const Pose turned{position(box), normalized(Quat{0, 0.15f, 0, 1})};
    EXPECT_FALSE(bodies.sweep(box, turned, {2, 0, 1}, all));
    EXPECT_FALSE(bodies.sweep(box, turned, up, all));
    EXPECT_EQ(bodies.sweep(box, turned, -up, all).part, floor);
    EXPECT_FALSE(queries.cast_sphere({{0, 0.29f, 0}, east, 5}, 0.3f, all));
    const Hit pressed = queries.cast_sphere({{0, 0.29f, 0}, -up, 5}, 0.3f, all);
    EXPECT_EQ(pressed.part, floor);
    EXPECT_EQ(pressed.distance, 0);
}

TEST_P(Conformance, SweepsAndOverlapsTakeThePoseTheyAreGiven) {
    const PartId box = crate({-20, 0.5f, 0});
    for (const Shape kind : {Shape::box, Shape::hull, Shape::mesh}) {
        const float z = 3.0f * static_cast<float>(kind);
        const PartId other = stage->add({.shape = kind, .pose = {{5, 2, z}}});
        const Hit hit = bodies.sweep(box, {{0, 2.2f, z}}, east * 10, all);
        EXPECT_EQ(hit.part, other);
        EXPECT_NEAR(hit.distance, 4, 0.003f);
        EXPECT_TRUE(near(hit.normal, -east, 0.02f));
        EXPECT_FALSE(bodies.sweep(box, {{0, 2.2f, z}}, east * 10, AllBut(other)));
        EXPECT_EQ(bodies.overlap(box, {{3.9f, 2, z}}, all), 0);
        EXPECT_NEAR(bodies.overlap(box, {{4.005f, 2, z}}, all), 0.005f, 0.002f);
        EXPECT_NEAR(bodies.overlap(box, {{4.1f, 2, z}}, all), 0.1f, 0.003f);
        EXPECT_EQ(bodies.overlap(box, {{4.1f, 2, z}}, AllBut(other)), 0);
    }
}

TEST_P(Conformance, AMissingPartIsNoError) {
    const PartId box = crate({0, 0.5f, 0});
    for (const PartId none : {PartId{}, PartId{8000000}}) {
        std::array<PartId, 4> found{};
        bodies.set_velocity(none, up, up);
        bodies.set_pose(none, {});
        if (links != nullptr) {
            links->split(none);
            links->tie(0, {{none}, {box}, 1});
            run(1);
            links->untie(0);
            links->untie(7);
            EXPECT_FALSE(links->join(std::array{Member{box}, Member{none}}, {}, false));
        }
        EXPECT_FALSE(queries.pose(none));
        EXPECT_EQ(bodies.body(none).mass, 0);
        EXPECT_FALSE(bodies.sweep(none, {up}, -up, all));
        EXPECT_EQ(bodies.overlap(none, {}, all), 0);
        EXPECT_EQ(bodies.supports(none, found), 0U);
    }
    EXPECT_TRUE(near(position(box), up * 0.5f, 0.01f));
}

TEST_P(Conformance, APartsFrameNeedNotBeItsCentreOfMass) {
    const PartId part = stage->add({.offset = east, .pose = {up * 5, quarter_turn}, .mass = 7});
    EXPECT_TRUE(near(position(part), up * 5));
    EXPECT_TRUE(near(bodies.body(part).center, {0, 5, -1}));
    EXPECT_TRUE(near(bodies.bounds(part).min, east - half_metre));
    EXPECT_NEAR(bodies.body(part).mass, 7, 1e-4f);
    EXPECT_EQ(bodies.body(floor).mass, 0);
}

TEST_P(Conformance, CancellingGravityKeepsABodyLevelAtAnySpeed) {
    for (const float speed : {0.0f, 9.0f}) {
        const PartId box = crate({0, 5, speed});
        for (int tick = 0; tick < 60; ++tick) {
            bodies.set_velocity(box, east * speed - bodies.body(box).gravity * dt, up);
            run(1);
        }
        EXPECT_TRUE(near(position(box), {speed, 5, speed}, 0.01f));
        EXPECT_TRUE(near(bodies.body(box).spin, up));
    }
}

TEST_P(LinkConformance, ABoxFindsPartsAndKeepsToItsBuffer) {
    const PartId a = crate({0, 3, 0});
    const PartId b = crate({1, 3, 0});
    ASSERT_TRUE(join({a, b, crate({2, 3, 0})}));
    std::array<PartId, 4> found{};
    const Box box = {{0.3f, 2.8f, -0.2f}, {0.7f, 3.2f, 0.2f}};
    EXPECT_EQ(bodies.parts_in(box, all, found), 2U);
    EXPECT_EQ(bodies.parts_in(box, all, std::span(found).first(1)), 1U);
    ASSERT_EQ(bodies.parts_in(box, AllBut(a), found), 1U);
    EXPECT_EQ(found[0], b);
}

TEST_P(Conformance, APileRestsUntilWhatHoldsItIsMovedOrRemoved) {
    const PartId low = crate({0, 0.5f, 0});
    const PartId middle = stage->add({.shape = Shape::hull, .pose = {{0, 1.5f, 0}}, .mass = 10});
    const PartId top = crate({0, 2.5f, 0});
    run(240);
    EXPECT_TRUE(near(position(top), up * 2.5f, 0.03f));
    std::array<PartId, 4> found{};
    ASSERT_EQ(bodies.supports(middle, found), 1U);
    EXPECT_EQ(found[0], low);
    bodies.set_pose(low, {{5, 0.5f, 0}});
    run(240);
    EXPECT_NEAR(position(top).y, 1.5f, 0.03f);
    stage->remove(middle);
    run(240);
    EXPECT_FALSE(queries.pose(middle));
    EXPECT_NEAR(position(top).y, 0.5f, 0.03f);
    bodies.set_velocity(top, up * 3, {});
    run(10);
    EXPECT_GT(position(top).y, 0.8f);
}

TEST_P(LinkConformance, JoiningKeepsMomentumAndSplittingKeepsMotion) {
    const PartId light = crate({0, 5, 0}, 10);
    const PartId heavy = crate({1, 5, 0}, 30);
    bodies.set_velocity(light, {0, 0, 4}, {});
    ASSERT_TRUE(join({light, heavy}));
    const BodyState cluster = bodies.body(light);
    EXPECT_NEAR(cluster.mass, 40, 1e-3f);
    EXPECT_TRUE(near(cluster.center, {0.75f, 5, 0}));
    EXPECT_TRUE(near(cluster.velocity, {0, 0, 1}));
    const float inertia = 40.0f / 6 + 10 * 0.75f * 0.75f + 30 * 0.25f * 0.25f;
    EXPECT_TRUE(near(cluster.spin, up * (0.75f * 40 / inertia), 0.02f));
    EXPECT_FALSE(join({heavy, crate({9, 5, 0})}));

    links->split(heavy);
    EXPECT_NEAR(bodies.body(light).mass, 10, 1e-3f);
    EXPECT_TRUE(near(position(heavy), {1, 5, 0}));
    EXPECT_TRUE(near(bodies.body(light).velocity, cluster.velocity + cross(cluster.spin, east * -0.75f)));
    EXPECT_TRUE(near(bodies.body(heavy).spin, cluster.spin));
}

TEST_P(LinkConformance, AClusterIsOneBodyWhosePartsKeepTheirIds) {
    const PartId a = crate({-9, 1, 0});
    const PartId b = crate({9, 1, 0}, 25);
    const PartId stop = wall({10, 5, 0});
    const Pose local{{1, 0.3f, 0}, normalized(Quat{1, 0, 0, 1})};
    ASSERT_TRUE(links->join(std::array{Member{a}, Member{b, local}}, {up * 5}, false));
    EXPECT_TRUE(near(position(b), {1, 5.3f, 0}));
    EXPECT_EQ(queries.cast_ray({{5, 5, 0}, -east, 10}, all).part, b);
    EXPECT_EQ(queries.cast_ray({{5, 5, 0}, -east, 10}, AllBut(b)).part, a);
    const Hit hit = bodies.sweep(a, pose(a), east * 20, all);
    EXPECT_EQ(hit.part, stop);
    EXPECT_NEAR(hit.distance, 8, 0.003f);
    EXPECT_NEAR(bodies.overlap(a, {{8.1f, 5, 0}}, all), 0.1f, 0.003f);

    bodies.set_pose(b, {{0, 3, 4}, local.rotation});
    EXPECT_TRUE(near(position(a), {-1, 2.7f, 4}));
    run(120);
    EXPECT_LT(position(a).y, 1);
    EXPECT_TRUE(near((inverse(pose(a)) * pose(b)).position, local.position));
}

TEST_P(LinkConformance, AnAnchoredClusterStaysUntilItIsSplit) {
    const PartId a = crate({0, 3, 0});
    ASSERT_TRUE(join({a, crate({1, 3, 0})}, true));
    const PartId load = crate({1, 4, 0}, 100);
    run(240);
    EXPECT_EQ(bodies.body(a).mass, 0);
    EXPECT_TRUE(near(position(a), up * 3));
    links->split(a);
    run(120);
    EXPECT_LT(position(a).y, 0.6f);
    EXPECT_LT(position(load).y, 2);
}

TEST_P(LinkConformance, ATieOnlyPullsAndOutlastsJoinAndSplit) {
    const PartId hook = wall({0, 10, 0});
    const PartId box = crate({0, 8, 0});
    links->tie(3, {{hook, up * -0.5f}, {box, up * 0.5f}, 3});
    run(10);
    EXPECT_LT(bodies.body(box).velocity.y, -1.5f);
    run(120);
    EXPECT_NEAR(position(box).y, 6, 0.03f);
    ASSERT_TRUE(join({crate(position(box) - up), box}));
    run(60);
    EXPECT_NEAR(position(box).y, 6, 0.03f);
    links->split(box);
    run(240);
    EXPECT_NEAR(position(box).y, 6, 0.03f);
    links->untie(3);
    run(30);
    EXPECT_LT(position(box).y, 5);
}

class JointConformance : public LinkConformance {
protected:
    void SetUp() override {
        LinkConformance::SetUp();
        if (links == nullptr || !links->has_joints()) {
            GTEST_SKIP() << "the back end has no joints";
        }
    }
};

INSTANTIATE_TEST_SUITE_P(On, JointConformance, testing::ValuesIn(names()), [](const auto& test) { return test.param; });

TEST_P(JointConformance, AJointCarriesItsLoadThroughJoinAndSplit) {
    const PartId hook = wall({0, 10, 0});
    const PartId box = crate({0, 9.2f, 0}, 10);
    links->set_joint(2, {hook, box, {up * -0.3f}, {up * 0.5f}, {.kind = JointKind::ball}});
    run(20);
    EXPECT_TRUE(near(position(box), {0, 9.2f, 0}, 0.01f)) << "its two bodies pass through each other";
    EXPECT_TRUE(near(links->joint_load(2).force, up * 98.1f, 5));
    ASSERT_TRUE(join({crate(position(box) - up, 30), box}));
    run(20);
    EXPECT_TRUE(near(links->joint_load(2).force, up * 392.4f, 20));
    EXPECT_NEAR(links->part_body(box).mass, 10, 1e-3f);
    EXPECT_TRUE(near(links->part_body(box).center, position(box)));
    links->split(box);
    run(240);
    EXPECT_TRUE(near(position(box), {0, 9.2f, 0}, 0.01f));
    links->clear_joint(2);
    run(30);
    EXPECT_LT(position(box).y, 8.5f);
}

TEST_P(JointConformance, ALineSlidesOverItsBends) {
    const PartId beam = wall({0, 20, 0}), heavy = crate({-2, 10, 0}, 30), light = crate({2, 10, 0}, 10);
    links->set_joint(0, {heavy, light, {}, {}, {.kind = JointKind::line, .most = 24, .collide = 1}});
    if (!links->set_bends(0, std::array<Anchor, 2>{{{beam, {-2, 0, 0}}, {{}, {2, 20, 0}}}})) {
        GTEST_SKIP() << "the back end's lines do not bend";
    }
    run(60);
    EXPECT_TRUE(near(position(heavy), {-2, 7.55f, 0}, 0.1f));
    EXPECT_TRUE(near(position(light), {2, 12.45f, 0}, 0.1f));
    EXPECT_TRUE(near(links->joint_load(0).force, up * 147, 5));
}

TEST_P(JointConformance, AMotorRunsAlongTheAxisUntilItIsStiffOrAtItsLimit) {
    const PartId wheel = crate({0, 5, 0}), lift = crate({3, 5, 0});
    PartJoint axle{{}, wheel, {up * 5}, {}, {.kind = JointKind::hinge, .motor_speed = 90, .motor_force = 500}};
    links->set_joint(0, axle);
    links->set_joint(1, {{},
                         lift,
                         {{3, 5, 0}},
                         {},
                         {.kind = JointKind::slider, .least = 0, .most = 1, .motor_speed = 2, .motor_force = 2000}});
    run(90);
    EXPECT_TRUE(near(bodies.body(wheel).spin, up * 1.5708f, 0.03f));
    EXPECT_TRUE(near(position(lift), {3, 6, 0}, 0.02f));
    axle.stiff = 1;
    links->set_joint(0, axle);
    run(10);
    EXPECT_TRUE(near(bodies.body(wheel).spin, {}, 0.03f));
}

TEST_P(JointConformance, AFaceThatLiesOnAnotherHasAContactAtEachCorner) {
    const PartId box = crate({0, 0.5f, 0});
    run(30);
    std::array<PartContact, 32> found{};
    const std::span contacts(found.data(), links->find_contacts(box, 0.02f, found));
    for (const Vec3 corner : {Vec3{-1, 0, -1}, Vec3{-1, 0, 1}, Vec3{1, 0, -1}, Vec3{1, 0, 1}}) {
        EXPECT_TRUE(std::ranges::any_of(contacts, [&](const PartContact& contact) {
            return contact.part == box && contact.normal.y > 0.99f && distance(contact.point, corner / 2) < 0.1f;
        }));
    }
}

}  // namespace
}  // namespace spinneret::conformance
