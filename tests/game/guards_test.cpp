#include "support/contraptions.hpp"
#include "support/files.hpp"

namespace spinneret::test {
namespace {

using Kind = Action::Kind;

/// It faces +Z.
std::string watcher(Vec3 at = {}, const std::string& more = "") {
    return guard(at, R"(, "sees": 10, "hears": 12)" + more);
}
Alert alert(const Play& play) { return play.entity("guard").alert; }

Play& until(Play& play, Alert wanted) {
    for (int tick = 0; tick < 1500 && alert(play) != wanted; ++tick) {
        play.wait(1);
    }
    EXPECT_EQ(alert(play), wanted);
    return play;
}

TEST(Guards, SeeOnlyWhatIsInTheConeAndInTheOpen) {
    const auto notices = [](Vec3 at, const std::string& more = "") {
        return Play(ground() + watcher() + player(at) + more).wait(20).count(EventType::enemy_suspicious) > 0;
    };
    EXPECT_TRUE(notices({0, 0, 9}));
    EXPECT_TRUE(notices({4, 0, 4}));
    EXPECT_FALSE(notices({5, 0, 3}));
    EXPECT_FALSE(notices({0, 0, 11}));
    EXPECT_FALSE(notices({0, 0, -2}));
    EXPECT_TRUE(notices({0, 0, -0.7f}));
    EXPECT_FALSE(notices({0, 0, 6}, crate("low", {0, 0.5f, 3}) + crate("high", {0, 1.5f, 3})));
    EXPECT_FALSE(notices({0, 3, 3}, box("ledge", {1, 0.1f, 0.2f}, {0, 2.95f, 3})));
}

TEST(Guards, WithoutTheirKeysNoticeNothing) {
    Play play(ground() + guard({}) + player({0, 0, 2}) + crate("a", {2, 4, 0}));
    EXPECT_CLOSE(play.wait(200).at("guard"), Vec3{}, 0.01f);
    EXPECT_EQ(play.count(EventType::enemy_suspicious), 0);
}

TEST(Guards, CatchAPlayerOnceAndGoBack) {
    Play play(ground() + watcher() + player({0, 0, 6}));
    play.until(EventType::enemy_alerted).act(Kind::teleport, "p1", {3, 0, 8}).until(EventType::player_caught);
    EXPECT_EQ(play.last(EventType::player_caught).other, play.part("guard"));
    EXPECT_CLOSE(play.at("p1"), (Vec3{0, 0, 6}), 0.05f);
    // The checkpoint is in its cone, which must not be a trap.
    EXPECT_CLOSE(until(play, Alert::calm).wait(300).at("guard"), Vec3{}, 0.15f);
    EXPECT_LT(degrees_between(play.pose("guard").rotation, Quat{}), 1);
    EXPECT_EQ(play.count(EventType::player_caught), 1);
    play.move({1, 0}).until(EventType::enemy_suspicious);
}

TEST(Guards, GoRoundAWallToACrashAndTakeUpTheirRound) {
    Play play(ground() + watcher({}, R"(, "travel": [3, 0, 0], "seconds": 3)") + player({0, 0, -18}) +
              box("wall", {10, 3, 0.3f}, {1, 1.5f, 3}) + crate("a", {1, 0.5f, 7}));
    EXPECT_EQ(play.wait(30).act(Kind::teleport, "a", {1, 0.8f, 7}).wait(40).count(EventType::enemy_suspicious), 0);
    play.act(Kind::teleport, "a", {1, 3, 7}).until(EventType::enemy_suspicious);
    EXPECT_LT(distance(until(play, Alert::searching).at("guard"), play.at("a")), 1.8f);
    until(play, Alert::calm);
    Box round = empty_box;
    for (int tick = 0; tick < 400; ++tick) {
        round = grown(round, play.wait(1).at("guard"));
    }
    EXPECT_CLOSE(round.min, Vec3{}, 0.2f);
    EXPECT_CLOSE(round.max, (Vec3{3, 0, 0}), 0.2f);
}

TEST(Guards, TakeUpTheirRoundBesideACrateOnTheirPost) {
    Play play(ground() + watcher() + player({0, 0, -18}) + crate("a", {0, 3, 7}) + crate("b", {9, 0.5f, 0}));
    until(play, Alert::searching).act(Kind::teleport, "b", {0, 0.5f, 0});
    EXPECT_LT(length(until(play, Alert::calm).at("guard")), 2);
}

TEST(Guards, SpareAPlayerWhoFallsFromAHighCheckpoint) {
    Play play(ground() + watcher() + player({0, 2, 4}));
    EXPECT_EQ(play.wait(900).count(EventType::player_caught), 1);
}

TEST(Guards, HearALinkBreakAndStopAtALedge) {
    Play play(box("floor", {8, 1, 8}, {0, -0.5f, 0}) + box("island", {4, 1, 4}, {0, -0.5f, 9}) + watcher() +
                  player({0, 0, -3}) + prop("shelf", {1, 0.1f, 1}, {0, 0.2f, 9}, 50),
              links(joint("weld", "island", "shelf", {0, 0.2f, 9}, R"(, "strength": 10)")));
    EXPECT_EQ(play.wait(10).count(EventType::enemy_suspicious), 1);
    EXPECT_NEAR(until(play, Alert::searching).at("guard").z, 3.7f, 0.4f);
    EXPECT_NEAR(play.at("guard").y, 0, 0.05f);
}

TEST(Guards, FreeAWebbedComradeWhoThenGetsUp) {
    Play play(ground() + watcher() + marker("enemy", "mate", {0, 0, 6}, R"(, "gets_up": 1)") + player({0, 0, 14}));
    play.wait(2).aim({0, 1.1f, 6}).press(Button::web).until(EventType::enemy_freed, 600);
    EXPECT_EQ(play.last(EventType::enemy_freed).part, play.part("mate"));
    EXPECT_EQ(play.wait(1).mechanics().web_count(), 0U);
    play.until(EventType::enemy_got_up);
}

TEST(Guards, ThatAreDownDoNothingAndThenReturn) {
    Play play(ground() + watcher({}, R"(, "gets_up": 1)") + player({0, 0, 8}));
    play.until(EventType::enemy_alerted)
        .wait(30)
        .act(Kind::knock, "guard", {4, 1, 0})
        .act(Kind::teleport, "p1", {0, 0, -18});
    EXPECT_EQ(alert(play), Alert::calm);
    until(play.until(EventType::enemy_got_up, 600), Alert::returning);
    EXPECT_CLOSE(until(play, Alert::calm).at("guard"), Vec3{}, 0.15f);
}

TEST(Guards, AreRewoundAndSaved) {
    const std::string entities = ground() + watcher() + player({0, 0, 8}) + box("post", {1, 1, 1}, {0, 0.5f, 4});
    Play straight(entities), rewound(entities);
    std::vector<std::byte> snapshot;
    while (straight.game.is_exact() && straight.game.tick() < 300) {
        rewound.game.save(snapshot);
        ASSERT_TRUE(rewound.wait(7).game.restore(snapshot));
        ASSERT_EQ(rewound.wait(3).game.hash(), straight.wait(3).game.hash());
    }
    const Scratch scratch;
    Play play(entities);
    play.until(EventType::player_caught).wait(5).game.save_game(scratch.path("a.save"));
    Game loaded(scene_of(entities), {test_backend(), 1, scratch.path("a.save")});
    while (loaded.tick() < 400) {
        loaded.step({});
    }
    EXPECT_CLOSE(loaded.entity(1).pose.position, Vec3{}, 0.15f);
}

}  // namespace
}  // namespace spinneret::test
