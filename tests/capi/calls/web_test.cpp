#include "capi/calls/stage.hpp"

namespace spinneret::test {
namespace {

using CApiWeb = Stage;

TEST_F(CApiWeb, ASheetLiesOnDrawnTrianglesAndHasThreads) {
    play({3, 0, 0}, SPN_BUTTON_WEB, 80);
    const std::vector<SpnVec3> corners{{-9, 0, -9}, {-9, 0, 9}, {19, 0, 0}};
    const std::vector<uint32_t> indices{0, 1, 2};
    SpnDrawnMesh grass{.positions = corners.data(),
                       .indices = indices.data(),
                       .position_count = 3,
                       .index_count = 3,
                       .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.1f, 0, 1}};
    SpnSheet* sheet = nullptr;
    ASSERT_TRUE(ok(spn_sheet_create(&sheet)));
    ASSERT_TRUE(ok(spn_mechanics_web_sheet_on(mechanics, 0, &grass, 1, sheet)));
    std::vector<SpnPose> joints(36);
    std::vector<SpnThreadPoint> points(9000);
    std::vector<float> film(961);
    uint32_t count = 0;
    ASSERT_TRUE(ok(spn_sheet_joints(sheet, joints.data(), 36, &count)));
    EXPECT_NEAR(joints[14].position.y, 0.11f, 0.01f);
    SpnWebStatus web{sizeof web};
    ASSERT_TRUE(ok(spn_mechanics_web(mechanics, 0, &web)));
    ASSERT_TRUE(ok(spn_sheet_threads(sheet, web.id, web.age, web.wear, points.data(), 9000, &count)));
    EXPECT_GT(count, 1000U);
    EXPECT_NEAR(points[count / 2].position.y, 0.11f, 0.01f);
    ASSERT_TRUE(ok(spn_sheet_film(sheet, film.data(), 961, &count)));
    EXPECT_GT(film[480], 0.1f);

    grass.joint_count = 1;
    EXPECT_TRUE(fails(spn_mechanics_web_sheet_on(mechanics, 0, &grass, 1, sheet), SPN_INVALID, "joints is null"));
    spn_sheet_destroy(sheet);
}

TEST_F(CApiWeb, AHostsOwnTakedownIsChosenByRoomAndItsVictimGetsUp) {
    const std::vector<SpnTakedownMove> moves{{-1, 1, 0, SPN_FINISH_THROWN, 0.1f, 0.2f, 0.3f},
                                             {-1, 1, 2, SPN_FINISH_THROWN, 0.2f, 0.4f, 0.6f},
                                             {-1, 1, 4, SPN_FINISH_THROWN, 0.3f, 0.6f, 0.9f}};
    def.takedowns = moves.data();
    def.takedown_count = 3;
    callbacks.stand_up = [](void* user, SpnPart enemy, const SpnVec3* feet) -> SpnBool {
        static_cast<TinyWorld*>(user)->boxes[enemy] = {
            .center = {feet->x, feet->y + 0.9f, feet->z}, .half = {0.3f, 0.9f, 0.3f}, .cluster = enemy};
        return 1;
    };
    start();
    tiny_add(&world, {0, 2, 3.5f}, {9, 2, 0.5f}, 0);
    const SpnPart guard = add_person(2, 0, 0);
    const double soon = 0.2;
    ASSERT_TRUE(ok(spn_mechanics_add_enemy(mechanics, &guard, 1, 0)));
    ASSERT_TRUE(ok(spn_mechanics_tune(mechanics, guard, "character.gets_up", &soon)));
    play(at(guard), SPN_BUTTON_TAKEDOWN, 5);
    EXPECT_EQ(player().takedown_move, 1U);
    EXPECT_EQ(player().release_time, 0.4f);
    play(at(guard), 0, 40);
    EXPECT_EQ(seen(SPN_EVENT_TAKEDOWN_ENDED), 1);

    play({}, 0, 120);
    ASSERT_TRUE(ok(spn_mechanics_release_web(mechanics, 1)));
    play({}, 0, 60);
    SpnCharacterControl control{sizeof control};
    ASSERT_TRUE(ok(spn_mechanics_control(mechanics, guard, &control)));
    EXPECT_TRUE(control.locked && control.getting_up > 0.3f && control.getting_up < 0.7f) << control.getting_up;
    play({}, 0, 60);
    EXPECT_EQ(seen(SPN_EVENT_ENEMY_GOT_UP), 1);
}

TEST(CApiGetUp, BlendsInPlace) {
    const SpnGetUpLimb limb{-1, {}, 0.1f, 0.4f};
    SpnPose pose{{0, 0.1f, 0}, {0, 0, 0.7071f, 0.7071f}};
    const SpnPose standing{{0, 0.5f, 0}};
    ASSERT_TRUE(ok(spn_get_up(&limb, &pose, &standing, 1, 0.5f, &pose)));
    EXPECT_NEAR(pose.position.y, 0.1f + 0.4f * 0.7071f, 1e-3f);
    EXPECT_TRUE(fails(spn_get_up(&limb, &pose, &standing, 65, 0.5f, &pose), SPN_INVALID, "1 to 64"));
}

}  // namespace
}  // namespace spinneret::test
