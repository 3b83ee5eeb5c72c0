// The promises of physics/simulation.hpp.
#include "physics/conformance/stage.hpp"

namespace spinneret::test {
namespace {

constexpr Vec3 east{1, 0, 0};

TEST_P(Physics, CollidersWithoutExtentMakeNoShape) {
    EXPECT_FALSE(world->add_shape({}));
    for (const Kind kind : {Kind::sphere, Kind::hull, Kind::mesh}) {
        EXPECT_FALSE(world->add_shape(std::array{Collider{.kind = kind}}));
    }
}

TEST_P(Physics, EveryKindOfPropComesToRestOnAMesh) {
    Collider table = unit(Kind::mesh);
    for (Vec3& point : table.points) {
        point += level(point);
    }
    for (const Kind kind : {Kind::box, Kind::sphere, Kind::capsule, Kind::hull}) {
        const Vec3 at{3.0f * static_cast<float>(kind), 0.5f, 0};
        add(table, {at}, Mobility::fixed);
        const PartId prop = add(unit(kind), {at + up * 1.2f}, Mobility::dynamic);
        run(120);
        EXPECT_TRUE(near(position(prop), at + up, 0.03f)) << static_cast<int>(kind);
    }
}

TEST_P(Physics, AFastClusterDoesNotPassThroughAThinWall) {
    wall({10, 5, 0}, {0.05f, 5, 5});
    const Collider tile{.half_size = {0.05f, 0.3f, 0.3f}};
    const PartId a = add(tile, {{0, 5, 0}}, Mobility::dynamic);
    ASSERT_TRUE(join({a, add(tile, {{0, 5, 0.6f}}, Mobility::dynamic)}));
    bodies.set_velocity(a, east * 30, {});
    run(60);
    EXPECT_LT(position(a).x, 10);
}

TEST_P(Physics, ABouncyBodyBouncesOnAPlainFloor) {
    const PartId ball{++last_part};
    world->add_body(ball,
                    {world->add_shape(std::array{unit(Kind::sphere)}), Mobility::dynamic, {up * 2}, 1, 0.6f, 0.8f});
    run(45);
    EXPECT_GT(bodies.body(ball).velocity.y, 1.5f);
}

TEST_P(Physics, AKinematicBodyArrivesAndCarriesItsLoad) {
    const PartId lift = add({.half_size = {2, 0.5f, 2}}, {up * 2}, Mobility::kinematic);
    const PartId load = crate(up * 3);
    run(240);
    const Vec3 velocity{0.5f, 0.5f, 0};
    for (int tick = 1; tick <= 120; ++tick) {
        world->move_kinematic(lift, {up * 2 + velocity * (static_cast<float>(tick) * dt)});
        ASSERT_TRUE(near(bodies.body(lift).velocity, velocity));
        run(1);
    }
    EXPECT_TRUE(near(position(lift), {1, 3, 0}));
    EXPECT_TRUE(near(position(load), {1, 4, 0}, 0.05f));
}

TEST_P(Physics, LimbsFollowUntilTheyAreARagdollThatKeepsItsJoints) {
    const PartId first = add_limbs(up * 2);
    const auto limb = [&](std::uint32_t i) { return PartId{first.value + i}; };
    run(30);
    EXPECT_TRUE(near(position(first), up * 2.25f));
    for (std::uint32_t i = 0; i < 3; ++i) {
        world->move_kinematic(limb(i), {position(limb(i)) + east * dt});
    }
    run(1);
    world->make_ragdoll(first);
    EXPECT_TRUE(near(bodies.body(limb(2)).velocity, east));
    EXPECT_NEAR(bodies.body(limb(2)).mass, 5, 1e-3f);
    bodies.set_velocity(limb(2), {0, 0, 3}, {});
    run(300);
    for (std::uint32_t i = 1; i < 3; ++i) {
        EXPECT_LT(position(limb(i)).y, 0.4f);
        EXPECT_TRUE(near(pose(limb(i - 1)) * (up * 0.25f), pose(limb(i)) * (up * -0.25f), 0.02f));
        EXPECT_LT(degrees_between(pose(limb(i - 1)).rotation, pose(limb(i)).rotation), 36);
        EXPECT_LT(length(bodies.body(limb(i)).velocity), 0.1f);
    }
    world->remove_body(first);
    EXPECT_FALSE(queries.pose(limb(2)));
}

TEST_P(Physics, ACharacterLandsWalksAndSlidesAlongAWall) {
    const PartId walker = add_character(up);
    const PartId barrier = wall({3.5f, 2, 0}, {0.5f, 2, 20});
    EXPECT_FALSE(walk(walker, {}, 2).ground);
    EXPECT_EQ(walk(walker, {}, 30).ground, floor);
    const Vec3 feet = walk(walker, {5, 0, 2}, 60).feet;
    EXPECT_TRUE(near(feet, {2.7f, 0, 2}, 0.05f));
    EXPECT_EQ(queries.cast_ray({feet + Vec3{-2, 1, 0}, east, 9}, all).part, walker);
    EXPECT_GT(walk(walker, east * 5, 30, barrier).feet.x, 5);

    world->place_character(walker, {-5, 0, 0});
    EXPECT_TRUE(near(position(walker), {-5, 0, 0}));
    EXPECT_EQ(world->character(walker).ground, floor);
    world->remove_character(walker);
    EXPECT_FALSE(queries.pose(walker));
}

TEST_P(Physics, ACharacterClimbsAStepAndNothingHigher) {
    const PartId step = wall({3, 0.15f, 0}, {2, 0.15f, 2});
    wall({4.5f, 0.5f, 0}, {0.5f, 0.5f, 2});
    const CharacterPose end = walk(add_character({}), east * 3, 150);
    EXPECT_EQ(end.ground, step);
    EXPECT_TRUE(near(end.feet, {3.7f, 0.3f, 0}, 0.05f));
}

TEST_P(Physics, ACharacterStandsOnAGentleSlopeAndNotOnASteepOne) {
    const Collider slab{.pose = {up * -0.5f}, .half_size = {20, 0.5f, 2}};
    const PartId gentle = add(slab, {east, rotation_about({0, 0, 1}, 30)}, Mobility::fixed);
    add(slab, {{1, 0, 9}, rotation_about({0, 0, 1}, 65)}, Mobility::fixed);
    const PartId walker = add_character({});
    const CharacterPose high = walk(walker, east * 4, 90);
    EXPECT_EQ(high.ground, gentle);
    EXPECT_GT(high.feet.y, 1.5f);
    EXPECT_TRUE(near(walk(walker, {}, 60).feet, high.feet, 0.03f));
    EXPECT_EQ(walk(walker, east * -4, 10).ground, gentle);
    EXPECT_LT(walk(add_character({0, 0, 9}), east * 4, 90).feet.y, 0.5f);
    world->place_character(walker, {1.7f, 1.95f, 9});
    EXPECT_FALSE(world->character(walker).ground);
}

TEST_P(Physics, ACharacterPushesALightCrateAndStandsOnACluster) {
    const PartId light = crate({2, 0.5f, 0}, 5);
    walk(add_character({}), east * 2, 120);
    EXPECT_GT(position(light).x, 3);
    const PartId under = crate({1, 0.5f, 9});
    ASSERT_TRUE(join({crate({0, 0.5f, 9}), under}));
    EXPECT_EQ(walk(add_character({1, 1.2f, 9}), {}, 60).ground, under);
}

TEST_P(Physics, ARestorePutsEverythingBackAndIsExactWhereThatIsPromised) {
    const PartId hook = wall({0, 6, 0});
    const PartId a = crate({1, 4, 0});
    const PartId b = crate({2, 4, 0});
    const PartId loose = crate({8, 2, 0});
    const PartId ragdoll = add_limbs({-5, 1, 0});
    const PartId standing = add_limbs({-9, 0, 0});
    const PartId walker = add_character({0, 0, 5});
    ASSERT_TRUE(join({a, b}));
    links.tie(0, {{hook}, {a}, 2.5f});
    world->make_ragdoll(ragdoll);
    world->finish_loading();
    walk(walker, east, 20);
    const auto poses = [&, count = last_part] {
        std::vector<Pose> found;
        for (std::uint32_t part = 1; part <= count; ++part) {
            found.push_back(pose({part}));
        }
        return found;
    };
    const std::vector<std::byte> snapshot = save();
    const std::vector<Pose> then = poses();
    walk(walker, east, 30);
    const std::vector<Pose> later = poses();

    links.untie(0);
    links.split(a);
    world->remove_body(loose);
    world->make_ragdoll(standing);
    world->remove_character(walker);
    const PartId newcomer = crate({0, 9, 9});
    run(5);
    ASSERT_TRUE(restore(snapshot));
    EXPECT_FALSE(queries.pose(newcomer));
    EXPECT_TRUE(poses() == then);
    walk(walker, east, 30);
    for (const PartId part : {a, b, loose, standing, walker}) {
        EXPECT_TRUE(near(position(part), later[part.value - 1].position, 0.05f));
    }
    EXPECT_EQ(world->name(), GetParam().name);
    EXPECT_EQ(world->is_exact(), world->name() == "jolt");
    EXPECT_TRUE(!world->is_exact() || poses() == later);
}

TEST_P(Physics, FiltersAndGravityFactorsCountInAStepAndInASweep) {
    const Collider cube = unit(Kind::box);
    const auto add_filtered = [&](Vec3 at, Mobility mobility, CollisionFilter filter, float gravity = 1) {
        world->add_body({++last_part}, {world->add_shape({&cube, 1}), mobility, {at}, 10, 0.6f, 0, gravity, filter});
        return PartId{last_part};
    };
    add_filtered({0, 0.5f, 0}, Mobility::fixed, {1, 1});
    const PartId ghost = add_filtered({0, 2, 0}, Mobility::dynamic, {2, 3}),
                 solid = add_filtered({0, 4, 0}, Mobility::dynamic, {1, 1});
    const PartId balloon = add_filtered({5, 2, 0}, Mobility::dynamic, {}, -0.5f);
    EXPECT_EQ(bodies.sweep(ghost, pose(ghost), up * -5, all).part, floor);
    run(90);
    EXPECT_NEAR(position(ghost).y, 0.5f, 0.02f);
    EXPECT_NEAR(position(solid).y, 1.5f, 0.02f);
    EXPECT_NEAR(bodies.body(balloon).velocity.y, 7.1f, 0.2f);
}

}  // namespace
}  // namespace spinneret::test
