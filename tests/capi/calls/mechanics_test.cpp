// Each mechanic through the C API: on a host's callbacks, alone, and in our world.
#include <array>
#include <cmath>

#include "capi/calls/stage.hpp"
#include "support/files.hpp"

namespace spinneret::test {
namespace {

using CApi = Stage;

TEST_F(CApi, CommandsWorkWithNoCharacterAndSayWhyNot) {
    const SpnPart held = add_crate(20, 0);
    const SpnPart other = add_crate(20, 2);
    uint32_t reason = 99;
    play({}, 0, 1);
    ASSERT_TRUE(ok(spn_mechanics_set_user_data(mechanics, held, 1ULL << 40U)));
    EXPECT_TRUE(fails(spn_mechanics_grab(mechanics, hero, held, &reason), SPN_REFUSED, "Too far away"));
    EXPECT_EQ(reason, uint32_t{SPN_REASON_OUT_OF_REACH});
    EXPECT_TRUE(fails(spn_mechanics_grab(mechanics, 0, 60, nullptr), SPN_UNKNOWN, "no such part"));
    EXPECT_TRUE(fails(spn_mechanics_cast(mechanics, 0, nullptr, nullptr, nullptr), SPN_INVALID, "target is null"));
    ASSERT_TRUE(ok(spn_mechanics_grab(mechanics, 500, held, &reason)));
    EXPECT_EQ(reason, uint32_t{SPN_REASON_NONE});
    const SpnSnapPair pair{held, other, 1, 2};
    ASSERT_TRUE(ok(spn_mechanics_combine(mechanics, 500, &pair, nullptr)));
    play({}, 0, 40);
    const SpnEvent& combined = *std::ranges::find(events, uint32_t{SPN_EVENT_WEAVE_COMBINED}, &SpnEvent::type);
    EXPECT_TRUE(combined.actor == 500 && combined.player == 0 && combined.part_data == 1ULL << 40U);
    SpnDebugLine line{};
    uint32_t count = 0;
    ASSERT_TRUE(ok(spn_mechanics_debug_lines(mechanics, SPN_LAYER_LINKS, &line, 1, &count)));
    EXPECT_NEAR(line.to.z - line.from.z, 1, 1e-3);

    const double reach = 30;
    ASSERT_TRUE(ok(spn_mechanics_release(mechanics, 500, nullptr, nullptr)));
    ASSERT_TRUE(ok(spn_mechanics_tune(mechanics, hero, "weave.reach", &reach)));
    EXPECT_TRUE(ok(spn_mechanics_grab(mechanics, hero, held, nullptr)));
    EXPECT_TRUE(fails(spn_mechanics_tune(mechanics, hero, "weave.lift", &reach), SPN_INVALID, "from 0 to 2"));
    EXPECT_TRUE(fails(spn_mechanics_before_physics_for(mechanics, 0.5f), SPN_INVALID, "from 0 to 0.1"));
}

TEST_F(CApi, FillsOnlyAsMuchOfAnEventAsTheFirstReleaseHad) {
    constexpr uint32_t first_size = 56;
    play({3, 0, 0}, SPN_BUTTON_WEB);
    SpnEvent event{.size = first_size, .part_data = 5};
    ASSERT_TRUE(ok(spn_mechanics_event(mechanics, 0, &event)));
    EXPECT_EQ(event.type, uint32_t{SPN_EVENT_WEB_ATTACHED});
    EXPECT_EQ(event.part_data, 5U);
}

TEST_F(CApi, HoldsAndCombinesWhereTheGhostSaid) {
    const SpnPart held = add_crate(3, 0);
    const SpnPart other = add_crate(3, 4);
    const SpnRay pointer{{3, 10, 0}, {0, -2, 0}, INFINITY};
    SpnVec3 aim{};
    ASSERT_TRUE(ok(spn_mechanics_pick(mechanics, 1, &pointer, &aim)));
    EXPECT_NEAR(aim.y, 1, 1e-4);
    play(aim, SPN_BUTTON_WEAVE);
    play({3, 0, 2.5f}, 0, 60);
    const SpnPlayerStatus status = player();
    EXPECT_EQ(status.held, held);
    EXPECT_EQ(status.ghost_staying, other);
    EXPECT_NEAR(status.held_center.z, 2.5, 0.02);
    EXPECT_NEAR(status.ghost_pose.position.z, 3, 1e-3);
    SpnHit landing{};
    ASSERT_TRUE(ok(spn_mechanics_landing(mechanics, 1, &landing)));
    EXPECT_EQ(landing.part, floor);

    play({3, 0, 2.5f}, SPN_BUTTON_COMBINE, 40);
    std::array<SpnPart, 2> parts{};
    uint32_t count = 0;
    ASSERT_TRUE(ok(spn_mechanics_cluster(mechanics, held, parts.data(), 2, &count)));
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(std::max(parts[0], parts[1]), other);
    EXPECT_NEAR(at(other).z - at(held).z, 1, 1e-3);
    play({3, 0, 2.5f}, SPN_BUTTON_UNDO);
    EXPECT_TRUE(ok(spn_mechanics_links(mechanics, nullptr, 0, &count)));
    EXPECT_EQ(count, 0U);
}

TEST_F(CApi, BuildsABlueprintFromOtherParts) {
    const SpnLink link{add_crate(3, 0), add_crate(3, 1)};
    ASSERT_TRUE(ok(spn_mechanics_link(mechanics, &link, 1)));
    std::array<SpnMember, 2> members{};
    SpnLink joint{};
    uint32_t parts = 0;
    uint32_t links = 0;
    EXPECT_EQ(spn_mechanics_blueprint(mechanics, link.a, nullptr, 0, &parts, nullptr, 0, &links), SPN_BUFFER_TOO_SMALL);
    ASSERT_TRUE(ok(spn_mechanics_blueprint(mechanics, link.a, members.data(), parts, &parts, &joint, links, &links)));
    members[0].part = add_crate(-5, 0);
    members[1].part = add_crate(5, 9);
    const SpnPose frame{{10, 2, 0}};
    ASSERT_TRUE(ok(spn_mechanics_build(mechanics, members.data(), parts, &joint, links, &frame)));
    EXPECT_NEAR(at(members[1].part).x, 10, 1e-3);
    EXPECT_NEAR(std::abs(at(members[0].part).z - at(members[1].part).z), 1, 1e-3);
    joint.b = 7;
    EXPECT_EQ(spn_mechanics_build(mechanics, members.data(), parts, &joint, links, &frame), SPN_INVALID);
}

TEST_F(CApi, TheClawComesFromAPickupAndPullsToAWall) {
    const SpnPart wall = tiny_add(&world, {10, 5, 0}, {0.5f, 5, 5}, 0);
    const SpnPickupDef pickup{.size = sizeof pickup, .position = {0, 0.5f, 0}};
    ASSERT_TRUE(ok(spn_mechanics_add_pickup(mechanics, 100, &pickup)));
    play({9.5f, 2, 0}, 0, 30);
    EXPECT_EQ(player().ability, SPN_ABILITY_CLAW);
    EXPECT_EQ(player().slot, SPN_SLOT_READY);

    SpnClawPreview preview{sizeof preview};
    ASSERT_TRUE(ok(spn_mechanics_set_surface(mechanics, wall, SPN_SURFACE_NO_CLAW)));
    ASSERT_TRUE(ok(spn_mechanics_claw_preview(mechanics, 1, &preview)));
    EXPECT_EQ(preview.outcome, SPN_OUTCOME_MISS);
    ASSERT_TRUE(ok(spn_mechanics_set_surface(mechanics, wall, 0)));
    ASSERT_TRUE(ok(spn_mechanics_claw_preview(mechanics, 1, &preview)));
    EXPECT_EQ(preview.outcome, SPN_OUTCOME_PULL);

    play({9.5f, 2, 0}, SPN_BUTTON_ABILITY, 90);
    EXPECT_EQ(seen(SPN_EVENT_CLAW_ENDED), 1);
    EXPECT_GT(at(hero).x, 8);
}

TEST_F(CApi, ATakedownEndsInAWebThatTiesAndHasASheet) {
    const SpnPart guard = add_person(2, 0, 0);
    ASSERT_TRUE(ok(spn_mechanics_add_enemy(mechanics, &guard, 1, 0)));
    play(at(guard), SPN_BUTTON_TAKEDOWN, 30);
    EXPECT_EQ(player().victim, guard);
    play(at(guard), 0, 300);
    EXPECT_EQ(seen(SPN_EVENT_TAKEDOWN_ENDED), 1);

    SpnWebStatus web{sizeof web};
    ASSERT_TRUE(ok(spn_mechanics_web(mechanics, 0, &web)));
    EXPECT_EQ(web.target, guard);
    EXPECT_TRUE(web.locked);
    EXPECT_GT(web.ties, 0U);
    EXPECT_EQ(std::ranges::count_if(world.ties, [](const SpnTie& tie) { return tie.a != 0; }), web.ties);
    SpnSheet* sheet = nullptr;
    uint32_t count = 0;
    ASSERT_TRUE(ok(spn_sheet_create(&sheet)));
    EXPECT_TRUE(ok(spn_mechanics_web_sheet(mechanics, 0, sheet)));
    EXPECT_EQ(spn_sheet_vertices(sheet, nullptr, 0, &count), SPN_BUFFER_TOO_SMALL);
    EXPECT_EQ(count, 31U * 31U);
    spn_sheet_destroy(sheet);

    ASSERT_TRUE(ok(spn_mechanics_remove(mechanics, guard)));
    EXPECT_TRUE(std::ranges::none_of(world.ties, [](const SpnTie& tie) { return tie.a != 0; }));
}

TEST_F(CApi, PossessesAFamiliarWithAnIntentThatLastsOneTick) {
    const SpnPart familiar = add_person(3, 0);
    ASSERT_TRUE(ok(spn_mechanics_add_familiar(mechanics, familiar)));
    play(at(familiar), SPN_BUTTON_POSSESS);
    tick();
    EXPECT_EQ(player().controlling, familiar);
}

TEST_F(CApi, PlaysTheSameAgainAfterARestore) {
    play(at(add_crate(3, 0)), SPN_BUTTON_WEAVE, 5);
    uint32_t size = 0;
    EXPECT_EQ(spn_mechanics_save(mechanics, nullptr, 0, &size), SPN_BUFFER_TOO_SMALL);
    std::vector<char> bytes(size);
    ASSERT_TRUE(ok(spn_mechanics_save(mechanics, bytes.data(), size, &size)));
    const TinyWorld saved = world;
    std::array<uint64_t, 2> hashes{};
    for (uint64_t& hash : hashes) {
        play({4, 0, 2}, SPN_BUTTON_RAISE, 20);
        EXPECT_TRUE(ok(spn_mechanics_hash(mechanics, &hash)));
        EXPECT_TRUE(ok(spn_mechanics_restore(mechanics, bytes.data(), size)));
        world = saved;
    }
    EXPECT_EQ(hashes[0], hashes[1]);
    EXPECT_TRUE(fails(spn_mechanics_restore(mechanics, bytes.data(), size - 1), SPN_INVALID, "cut short"));
    bytes[size / 2] ^= 1;
    EXPECT_TRUE(fails(spn_mechanics_restore(mechanics, bytes.data(), size), SPN_INVALID, "damaged"));
}

TEST_F(CApi, ABlanketNeedsOnlyRaysAndPoses) {
    const SpnPhysicsDef rays{
        .size = sizeof rays, .user = &world, .cast_rays = callbacks.cast_rays, .pose = callbacks.pose};
    SpnPhysics* plain = nullptr;
    ASSERT_TRUE(ok(spn_physics_create(&rays, &plain)));
    const SpnBlanketFrameDef where{.size = sizeof where, .shooter = {0, 5, 0}};
    SpnBlanketDef over_hero{.size = sizeof over_hero, .ignore_count = 1, .physics = plain, .ignore = &hero};
    SpnBlanket* blanket = nullptr;
    ASSERT_TRUE(ok(spn_blanket_frame(&where, &over_hero.frame)));
    ASSERT_TRUE(ok(spn_blanket_create(&over_hero, &blanket)));
    spn_physics_destroy(plain);
    for (int i = 0; i < 90; ++i) {
        ASSERT_TRUE(ok(spn_blanket_update(blanket, tick_seconds)));
    }
    SpnBlanketStatus status{sizeof status};
    std::array<SpnPose, 36> joints{};
    uint32_t count = 0;
    EXPECT_TRUE(ok(spn_blanket_status(blanket, &status)));
    EXPECT_TRUE(status.locked);
    EXPECT_TRUE(ok(spn_blanket_joints(blanket, joints.data(), 36, &count)));
    EXPECT_NEAR(std::abs(joints[0].position.x), 0.9, 0.01);

    SpnSheet* sheet = nullptr;
    std::vector<SpnSheetVertex> vertices(961);
    ASSERT_TRUE(ok(spn_sheet_create(&sheet)));
    EXPECT_TRUE(ok(spn_blanket_sheet(blanket, sheet)));
    EXPECT_TRUE(ok(spn_sheet_vertices(sheet, vertices.data(), 961, &count)));
    EXPECT_TRUE(std::ranges::all_of(vertices, [](auto v) { return v.position.y > 0 && v.position.y < 0.05f; }));
    EXPECT_EQ(vertices.back().uv.x, 1);
    spn_sheet_destroy(sheet);
    spn_blanket_destroy(blanket);
}

TEST_F(CApi, TheCameraPullsInOnUnevenGround) {
    const SpnCameraPose track{{0, 1.4f, 6}, {0, 1.4f, 0}};
    const auto distance_at_sync = [&](float rise) {
        const SpnCameraDef shot{.size = sizeof shot,
                                .play = {{10, 10, 10}, {}},
                                .victim_feet = {1, rise, 0},
                                .track_count = 1,
                                .ignore_count = 1,
                                .physics = physics,
                                .track = &track,
                                .ignore = &hero};
        SpnCamera* camera = nullptr;
        SpnCameraPose pose{};
        EXPECT_TRUE(ok(spn_camera_create(&shot, &camera)));
        EXPECT_TRUE(ok(spn_camera_at(camera, 0, &pose)));
        EXPECT_EQ(pose.position.x, 10);
        EXPECT_TRUE(ok(spn_camera_at(camera, 1, &pose)));
        spn_camera_destroy(camera);
        return std::hypot(pose.position.x - pose.target.x, pose.position.z - pose.target.z);
    };
    EXPECT_NEAR(distance_at_sync(0), 6, 0.01);
    EXPECT_LT(distance_at_sync(1), 5);
}

TEST_F(CApi, WarpsAStrandInPlace) {
    std::array<SpnPose, 3> strand{{{{0, 0, 0}}, {{1, 0, 0}}, {{2, 0, 0}}}};
    const SpnPose root{};
    const SpnPose end{{2, 1, 0}};
    ASSERT_TRUE(ok(spn_strand_warp(strand.data(), 3, &root, &end, 1, strand.data())));
    EXPECT_NEAR(strand[1].position.y, 0.5, 1e-4);
    EXPECT_EQ(strand[2].position.y, 1);
    EXPECT_EQ(strand[2].rotation.w, 1);
    EXPECT_TRUE(fails(spn_strand_warp(strand.data(), 1, &root, &end, 1, strand.data()), SPN_INVALID, "2 to 256"));
}

TEST_F(CApi, PhysicsWithoutJointsHasThemRefused) {
    const SpnJointDef hinge{.settings = {.kind = SPN_JOINT_HINGE}, .at = {3, 0.5f, 0.5f}, .axis = {0, 0, 1}};
    uint32_t reason = 0;
    EXPECT_EQ(spn_mechanics_join(mechanics, add_crate(3, 0), add_crate(3, 1), &hinge, &reason), SPN_REFUSED);
    EXPECT_EQ(reason, SPN_REASON_NO_JOINTS);
    const SpnJointDef no_axis{.settings = hinge.settings};
    EXPECT_EQ(spn_mechanics_join(mechanics, add_crate(9, 0), add_crate(9, 1), &no_axis, &reason), SPN_INVALID);

    const SpnSnapPoint hub{{0, 0, -0.5f}, {0, 0, -1}};
    const SpnWeaveableDef kind{
        .size = sizeof kind, .snap_point_count = 1, .snap_points = &hub, .joints = &hinge.settings};
    const SpnPart wheel = tiny_add(&world, {3, 0.5f, 2.3f}, {0.5f, 0.5f, 0.5f}, 20);
    uint32_t type = 0;
    ASSERT_TRUE(ok(spn_mechanics_add_weaveable_type(mechanics, &kind, &type)));
    ASSERT_TRUE(ok(spn_mechanics_add_weaveable(mechanics, wheel, type)));
    play(at(wheel), SPN_BUTTON_WEAVE, 20);
    play(at(wheel), SPN_BUTTON_COMBINE);
    EXPECT_EQ(std::ranges::count(events, SPN_REASON_NO_JOINTS, &SpnEvent::reason), 1);
}

TEST(CApiWorld, ReadsAContraption) {
    const Scratch scratch;
    const std::string scene = scratch.write("mill.json", R"({"entities": [
        {"name": "post", "role": "weaveable", "box": [1, 1, 1], "fixed": true},
        {"name": "stone", "role": "weaveable", "cylinder": [1, 0.2], "position": [0, 0.7, 0], "mass": 50}],
        "links": [{"parts": ["post", "stone"], "joint": "hinge", "at": [0, 0.6, 0], "axis": [0, 1, 0],
                   "motor": {"speed": 90, "force": 1e4, "on": true}, "strength": 1e5}]})");
    const SpnWorldDef def{.size = sizeof def, .scene = scene.c_str()};
    SpnWorld* world = nullptr;
    SpnMechanics* mechanics = nullptr;
    SpnPart post = 0, stone = 0;
    ASSERT_TRUE(ok(spn_world_load(&def, &world)) && ok(spn_world_mechanics(world, &mechanics)));
    ASSERT_TRUE(ok(spn_world_part(world, "post", &post)) && ok(spn_world_part(world, "stone", &stone)));
    for (int i = 0; i < 60; ++i) {
        ASSERT_TRUE(ok(spn_world_step(world)));
    }
    SpnPose pose{};
    SpnLinkStatus link{sizeof link};
    SpnJointDef axle{};
    uint32_t count = 0;
    std::array<SpnPart, 2> parts{};
    EXPECT_TRUE(ok(spn_world_pose(world, "stone", &pose)));
    EXPECT_NEAR(pose.rotation.y, 0.7071f, 0.02f);
    EXPECT_TRUE(ok(spn_mechanics_link_status(mechanics, 0, &link)));
    EXPECT_TRUE(link.running != 0 && link.joint.settings.limited == 0);
    EXPECT_NEAR(link.strain, 50 * 9.81f / 1e5f, 5e-4f);
    EXPECT_TRUE(ok(spn_mechanics_contraption(mechanics, stone, parts.data(), 2, &count)));
    EXPECT_EQ(count, 2U);
    EXPECT_TRUE(std::ranges::is_permutation(parts, std::array{post, stone}));
    EXPECT_TRUE(ok(spn_mechanics_blueprint_joints(mechanics, stone, &axle, 1, &count)));
    EXPECT_EQ(axle.settings.motor_speed, 90);
    spn_mechanics_destroy(mechanics);
    spn_world_destroy(world);
}

TEST(CApiWorld, PlaysALevelAndRewindsIt) {
    const Scratch scratch;
    const std::string scene = scratch.write("cour\xC3\xA9.json", R"({"entities": [
        {"name": "floor", "box": [40, 1, 40], "position": [0, -0.5, 0]},
        {"name": "crate", "role": "weaveable", "box": [1, 1, 1], "position": [3, 0.5, 0]},
        {"name": "p1", "role": "player"}]})");
    const SpnWorldDef def{.size = sizeof def, .scene = scene.c_str()};
    SpnWorld* world = nullptr;
    SpnMechanics* mechanics = nullptr;
    ASSERT_TRUE(ok(spn_world_load(&def, &world)));
    ASSERT_TRUE(ok(spn_world_mechanics(world, &mechanics)));
    std::vector<char> start(1 << 20);
    uint32_t count = 0;
    ASSERT_TRUE(ok(spn_world_save(world, start.data(), 1 << 20, &count)));

    SpnIntent intent{.size = sizeof intent, .aim = {3, 0.5f, 0}, .steering = SPN_STEERING_POINTER};
    for (int i = 0; i < 60; ++i) {
        intent.buttons = i == 5 ? SPN_BUTTON_WEAVE : 0;
        intent.aim.z = i > 5 ? 2 : 0;
        ASSERT_TRUE(ok(spn_mechanics_set_intent(mechanics, 1, &intent)));
        ASSERT_TRUE(ok(spn_world_step(world)));
    }
    SpnPose crate{};
    SpnPlayerStatus player{sizeof player};
    std::array<char, 6> name{};
    EXPECT_TRUE(ok(spn_world_pose(world, "crate", &crate)));
    EXPECT_NEAR(crate.position.z, 2, 0.05);
    EXPECT_TRUE(ok(spn_mechanics_player(mechanics, 1, &player)));
    EXPECT_TRUE(ok(spn_world_name(world, player.held, name.data(), 6, &count)));
    EXPECT_STREQ(name.data(), "crate");
    EXPECT_TRUE(fails(spn_world_pose(world, "barrel", &crate), SPN_UNKNOWN, "'barrel'"));
    EXPECT_TRUE(fails(spn_mechanics_before_physics(mechanics), SPN_INVALID, "belong to a world"));

    SpnWorldStatus status{sizeof status};
    EXPECT_TRUE(ok(spn_world_restore(world, start.data(), 1 << 20)));
    EXPECT_TRUE(ok(spn_world_status(world, &status)));
    EXPECT_EQ(status.tick, 0U);
    EXPECT_EQ(status.player_count, 1U);
    spn_world_destroy(world);
    EXPECT_TRUE(ok(spn_mechanics_player(mechanics, 1, &player)));
    EXPECT_EQ(player.held, 0U);
    spn_mechanics_destroy(mechanics);
}

TEST(CApiWorld, NamesABadFile) {
    const Scratch scratch;
    const std::string scene = scratch.write("100%s.json", R"({"entities": [{"name": "a", "role": "wevable"}]})");
    const SpnWorldDef def{.size = sizeof def, .scene = scene.c_str()};
    SpnWorld* world = nullptr;
    EXPECT_TRUE(fails(spn_world_load(&def, &world), SPN_BAD_FILE, "100%s.json"));
    EXPECT_EQ(world, nullptr);
}

}  // namespace
}  // namespace spinneret::test
