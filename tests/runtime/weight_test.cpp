// Things that lie on each other, on players and on meshes, and things that are put where others are.
#include "support/play.hpp"

namespace spinneret::test {
namespace {

TEST(Boards, ThatToppleOrAreThrownStayOnAMesh) {
    for (const float bumps : {0.0f, 0.08f}) {
        std::string boards;
        for (int i = 0; i < 64; ++i) {
            const int row = i / 8;
            const float height = 0.8f + 0.019f * i;
            boards +=
                prop("b" + std::to_string(i), {0.02f + 0.01f * (i % 3), height, 0.4f},
                     {3.03f * (i % 8) - 12, height / 2 + 0.1f, 2.07f * row - 8}, 2, turn({0, 0, 1}, -8.0f - i % 7));
        }
        Play play(on_a_mesh(scene_of(ground() + boards), 40, bumps));
        for (int i = 0; i < 64; i += 4) {
            play.act(Action::Kind::knock, "b" + std::to_string(i), {1, -0.3f * i, 0.5f});
        }
        play.wait(180);
        for (std::size_t board = 1; board <= 64; ++board) {
            EXPECT_GT(play.game.entity(board).pose.position.y, -bumps) << board;
            EXPECT_FALSE(is_pierced(play.game, board)) << board;
        }
    }
}

TEST(Boards, AreNotSnappedIntoTheGround) {
    const std::string point = R"(, "snap_points": [{"position": [0, 0, 0], "normal": [1, 0, 0]}], "fixed": true)";
    for (const float height : {-0.005f, 0.008f}) {
        Play play(ground() + prop("peg", {0.01f, 0.01f, 0.01f}, {0, height, 0}, 1, point) +
                  prop("board", {1, 0.02f, 1}, {1, 0.01f, 0}, 5,
                       R"(, "snap_points": [{"position": [-0.52, 0, 0], "normal": [-1, 0, 0]}])"));
        ASSERT_TRUE(play.mechanics().grab({}, play.part("board")));
        EXPECT_EQ(play.wait(20).mechanics().combine({}), height < 0 ? Reason::blocked : Reason::none);
    }
}

TEST(Weight, AHeavyCrateRestsOnLighterOnes) {
    for (const std::vector<float>& masses :
         std::vector<std::vector<float>>{{1, 1500}, {0.2f, 60}, {1, 10, 100, 2000}, {1, 300, 1, 2000}}) {
        std::string pile;
        for (std::size_t i = 0; i < masses.size(); ++i) {
            pile +=
                prop("c" + std::to_string(i), {1, 1, 1}, {0, i + (i + 1 < masses.size() ? 0.5f : 0.75f), 0}, masses[i]);
        }
        Play play(ground() + pile);
        const std::string top = "c" + std::to_string(masses.size() - 1);
        float sunk = 0;
        play.after_each_tick = [&] { sunk = std::max(sunk, masses.size() - 0.5f - play.at(top).y); };
        play.wait(240);
        EXPECT_LT(sunk, 0.03f * masses.size()) << masses.back() << " kg on " << masses.size() - 1;
        EXPECT_NEAR(play.game.bodies().body(play.part("c0")).mass, masses[0], 1e-3f);
    }
}

TEST(Weight, ALightSeesawTipsToItsHeavierEnd) {
    Play play(ground() + box("fulcrum", {0.05f, 0.3f, 2}, {0, 0.15f, 0}) +
              prop("plank", {6, 0.1f, 1}, {0, 0.35f, 0}, 2) + prop("near", {0.5f, 0.5f, 0.5f}, {-1, 0.65f, 0}, 600) +
              prop("far", {0.5f, 0.5f, 0.5f}, {2.5f, 0.65f, 0}, 200));
    play.wait(120);
    EXPECT_LT(play.at("near").y, play.at("far").y - 0.2f);
}

TEST(Weight, NothingThatLiesOrLeansOnAPlayerStopsThem) {
    const std::string plank =
        box("wall", {0.4f, 1.8f, 4}, {2, 0.9f, 0}) + prop("plank", {3, 0.2f, 1}, {0.9f, 1.95f, 0}, 30);
    std::string tent;
    for (int i = 0; i < 4; ++i) {
        const Quat side = rotation_about(up, 90.0f * i), lean = side * rotation_about({0, 0, 1}, 14);
        tent += prop("slab" + std::to_string(i), {0.1f, 1.7f, 0.5f}, side * Vec3{0.56f, 0.84f, 0}, 500,
                     R"(, "friction": 3, "rotation": [)" + std::to_string(lean.x) + "," + std::to_string(lean.y) + "," +
                         std::to_string(lean.z) + "," + std::to_string(lean.w) + "]");
    }
    for (const std::string& load : {plank, tent}) {
        for (const Vec2 way : {Vec2{-1, 0}, Vec2{0, 1}}) {
            Play play(ground() + player() + load);
            EXPECT_GT(length(play.wait(90).move(way).wait(120).at("p1")), 5);
        }
    }
}

TEST(Weight, ALiftThatComesDownAslantLeavesRoomToWalkOut) {
    Play play(ground() + player() +
              box("lift", {6, 0.2f, 6}, {1.5f, 3, 0}, R"(, "role": "platform", "travel": [-4, -2.8, 0])"));
    EXPECT_GT(play.wait(150).at("lift").y, 1.9f);
    EXPECT_GT(play.move({0, -1}).wait(60).at("p1").z, 4);
}

TEST(Weight, ALowBeamStillStopsAPlayer) {
    Play play(ground() + player() + box("left", {1, 1.6f, 1}, {3, 0.8f, 2}) +
              box("right", {1, 1.6f, 1}, {3, 0.8f, -2}) + prop("beam", {0.5f, 0.5f, 5}, {3, 1.85f, 0}, 900));
    EXPECT_LT(play.move({1, 0}).wait(120).at("p1").x, 2.7f);
}

TEST(Room, IsMadeForAFixedWeaveableThatComesBack) {
    Play play(ground() + prop("block", {3, 1, 3}, {0, 0.5f, 0}, 20, R"(, "fixed": true)") + player({8, 0, 0}) +
              crate("a", {8, 0.5f, 3}) + guard({8, 0, -3}));
    play.act(Action::Kind::remove, "block").act(Action::Kind::teleport, "p1", {-0.7f, 0, -0.7f});
    play.act(Action::Kind::teleport, "a", {0.6f, 0.5f, 0.6f})
        .act(Action::Kind::teleport, "guard", {0.8f, 0, -0.8f})
        .wait(10);
    play.act(Action::Kind::reset, "block").wait(60);
    EXPECT_CLOSE(play.at("block"), up * 0.5f, 1e-4f);
    for (const char* name : {"p1", "a", "guard"}) {
        EXPECT_GT(clearance(play, "block", play.at(name) + up * 0.1f), 0.09f) << name;
        EXPECT_LT(length(play.at(name)), 3) << name;
    }
}

TEST(Room, IsFoundForAPlayerWhoseStartAPlatformHasTaken) {
    Play play(ground() + player({0, 0.2f, 0}) +
              box("lift", {4, 0.2f, 4}, {0, 0.1f, 0}, R"(, "role": "platform", "travel": [0, 1.2, 0])"));
    play.wait(110).act(Action::Kind::reset, "p1").move({1, 0}).wait(60);
    EXPECT_GT(play.at("p1").x, 3);
}

TEST(Room, IsNotUsedUpByARefusedSpawn) {
    Play play(ground() + marker("pickup", "gift", {9, 0.5f, 9}));
    const std::vector<Action> spawns(300, {Action::Kind::spawn, 1, {}});
    play.game.step({}, spawns);
    EXPECT_EQ(play.game.entity_count(), 1 + Limits{}.pickups);
}

}  // namespace
}  // namespace spinneret::test
