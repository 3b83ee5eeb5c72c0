// Each is a way in which long random play once put a plank into the floor.
#include "physics/conformance/stage.hpp"

namespace spinneret::test {
namespace {

class Terrain : public Physics {
protected:
    PartId plank(Vec3 at, float mass = 5) {
        return add({.half_size = {1, 0.05f, 0.25f}}, {at}, Mobility::dynamic, mass);
    }

    /// The most that the part is in the floor after any tick.
    template <class EachTick>
    float deepest(PartId part, int ticks, EachTick before_each) {
        const FilterBy only_floor([&](PartId other) { return other == floor; });
        float most = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            before_each(tick);
            run(1);
            most = std::max(most, bodies.overlap(part, pose(part), only_floor));
        }
        return most;
    }
    float deepest(PartId part, int ticks) {
        return deepest(part, ticks, [](int /*tick*/) {});
    }

    /// Less than half of the plank's thickness.
    static constexpr float shallow = 0.04f;
};

TEST_P(Terrain, StopsTheTipOfASwingingCluster) {
    for (int i = 0; i < 6; ++i) {
        const Vec3 at{0, 0.5f + 0.03f * i, 3.0f * i};
        const PartId tip = plank(at);
        ASSERT_TRUE(join({tip, plank(at + Vec3{2, 0, 0}), crate(at + Vec3{3.5f, 0.3f, 0}, 300)}));
        bodies.set_velocity(tip, {}, {0, 0, 2});
        EXPECT_LT(deepest(tip, 120), shallow) << i;
        EXPECT_LT(length(bodies.body(tip).velocity), 0.1f) << i;
    }
}

TEST_P(Terrain, IsNotOverlappedByACrateThatOnlyTouchesIt) {
    const PartId slab = wall({0, -1, 0}, {13.5f, 1, 13.5f});
    const FilterBy only_slab([&](PartId other) { return other == slab; });
    const Pose touching{{-11.7005301f, 0.499999911f, 11.6994438f},
                        {-1.04160698e-07f, -0.000551923935f, -1.78138251e-07f, 0.999999881f}};
    EXPECT_LT(bodies.overlap(crate(up * 5), touching, only_slab), 0.001f);
}

TEST_P(Terrain, BearsALightPlankThatAHeavyPropLandsOn) {
    const PartId light = plank(up * 0.05f, 0.5f);
    const PartId heavy = crate({1.1f, 1.5f, 0}, 95);
    bodies.set_velocity(heavy, {0, -4, 0}, {});
    EXPECT_LT(deepest(light, 90), shallow);
}

TEST_P(Terrain, BearsAPlankThatAnimatedFeetTreadOn) {
    const PartId trodden = plank(up * 0.05f);
    const PartId foot = add_limbs(up * 0.3f);
    EXPECT_LT(deepest(trodden, 60,
                      [&](int tick) { world->move_kinematic(foot, {up * std::max(0.55f - 0.02f * tick, 0.25f)}); }),
              0.01f);
}

TEST_P(Terrain, BearsAPlankThatACharacterIsPutInto) {
    const PartId trodden = plank(up * 0.05f);
    add_character({0.8f, 0, 0});
    EXPECT_LT(deepest(trodden, 60), shallow);
}

TEST_P(Terrain, BearsAPlankThatARopeDragsDown) {
    const PartId tied = plank(up * 0.05f);
    links.tie(0, {{tied, {0.9f, 0, 0}}, {floor, {0.9f, -0.5f, 0}}, 0.8f});
    EXPECT_LT(deepest(tied, 60), shallow);
}

TEST_P(Terrain, BearsAPlankThatIsDeepInOtherTerrain) {
    const PartId buried = plank(up * 0.05f);
    wall({0, 0.5f, 0}, {2, 0.5f, 2});
    EXPECT_LT(deepest(buried, 60), shallow);
}

TEST_P(Terrain, LetsAPropThatIsFlungIntoACornerFall) {
    wall({2.5f, 5, 0}, {0.5f, 5, 5});
    wall({0, 5, 2.5f}, {5, 5, 0.5f});
    const PartId flung = plank(up * 3);
    bodies.set_velocity(flung, {20, 0, 20}, {30, 20, 10});
    run(300);
    EXPECT_LT(position(flung).y, 1.05f);
    EXPECT_LT(std::max(position(flung).x, position(flung).z), 2);
    EXPECT_LT(length(bodies.body(flung).velocity), 0.1f);
}

INSTANTIATE_TEST_SUITE_P(On, Terrain, ::testing::ValuesIn(engines()));

}  // namespace
}  // namespace spinneret::test
