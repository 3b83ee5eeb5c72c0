#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

const std::string yard = ground() + armed();
const std::string wall = box("wall", {1, 12, 24}, {10.5f, 6, 0});

Play& cast(Play& play, Vec3 aim) { return play.aim(aim).press(Button::ability).until(EventType::claw_ended); }
Reason ending(const Play& play) { return play.last(EventType::claw_ended).reason; }

TEST(Slot, FillsShortlyAfterAPickupWhichComesBack) {
    Play play(ground() + player() + marker("pickup", "gift", {0, 0.5f, -0.9f}, R"(, "ability": "claw", "respawn": 2)"));
    EXPECT_FALSE(play.wait(15).press(Button::ability).status().ability);
    EXPECT_EQ(play.count(EventType::claw_cast) + play.count(EventType::ability_refused), 0);
    EXPECT_EQ(play.wait(1).status().ability, claw_ability);
    EXPECT_FALSE(play.entity("gift").exists);
    EXPECT_TRUE(play.wait(110).entity("gift").exists) << "a full slot leaves it lying";
}

TEST(Slot, HoldsAGamesOwnAbility) {
    Sandbox box;
    box.press(Button::ability);
    EXPECT_EQ(box.count(EventType::ability_refused, Reason::no_ability), 1);
    ASSERT_EQ(box.mechanics->give_ability(Sandbox::hero, first_custom_ability), Status::ok);
    box.press(Button::ability);
    EXPECT_EQ(box.events.back().value, first_custom_ability.value);
    box.press(Button::ability);
    EXPECT_EQ(box.count(EventType::ability_activated), 1);
    EXPECT_EQ(box.mechanics->give_ability(Sandbox::hero, claw_ability), Status::invalid);
    EXPECT_EQ(box.mechanics->end_ability(Sandbox::hero, true), Status::ok);
    box.press(Button::ability, 4);
    EXPECT_EQ(box.mechanics->player(Sandbox::hero).ability_phase, AbilityPhase::ending);
    box.wait(1);
    EXPECT_EQ(box.count(EventType::ability_emptied), 1);
    EXPECT_EQ(box.count(EventType::ability_activated), 1);
}

TEST(Claw, TheMarkerTellsEachOutcomeBeforehand) {
    const std::string scene = yard + wall + gem({0, 0.3f, 8}) + crate("light", {-6, 0.5f, 0}) +
                              prop("heavy", {1, 1, 1}, {0, 0.5f, -6}, 31) +
                              box("ice", {2, 4, 2}, {-6, 2, 6}, R"(, "no_claw": true)");
    for (const auto& [aim, outcome, event] : {std::tuple{Vec3{10, 3, 0}, ClawOutcome::pull, EventType::claw_latched},
                                              {{0.7f, 0.3f, 8}, ClawOutcome::fetch, EventType::claw_caught},
                                              {{-6, 0.5f, 0}, ClawOutcome::fetch, EventType::claw_caught},
                                              {{0, 0.5f, -6}, ClawOutcome::pull, EventType::claw_latched},
                                              {{-6, 2, 6}, ClawOutcome::miss, EventType::claw_missed},
                                              {{0, 30, 1}, ClawOutcome::miss, EventType::claw_missed}}) {
        Play play(scene);
        const ClawPreview preview = play.aim(aim).wait(1).game.mechanics().claw_preview({1});
        EXPECT_EQ(preview.outcome, outcome) << aim;
        EXPECT_CLOSE(cast(play, aim).last(event).pose.position, preview.point, 0.01f);
        EXPECT_EQ(static_cast<bool>(play.wait(7).status().ability), outcome == ClawOutcome::miss);
    }
}

TEST(Claw, FetchesInHalfASecondWhileThePlayerIsLocked) {
    Play play(yard + gem({12, 0.3f, 0}) + crate("a", {0, 0.5f, 3}));
    play.aim({12, 0.3f, 0})
        .press(Button::ability)
        .move({0, 1})
        .aim({0, 0.5f, 3})
        .press(Button::weave)
        .until(EventType::claw_caught);
    const std::uint32_t caught = play.game.tick();
    play.wait(25).move({}).until(EventType::claw_ended);
    EXPECT_NEAR(play.game.tick() - caught, 30, 2);
    EXPECT_EQ(play.last(EventType::weave_refused).reason, Reason::busy);
    EXPECT_CLOSE(play.wait(60).at("p1"), Vec3{}, 0.01f);
    EXPECT_CLOSE(play.at("gem"), (Vec3{0.8f, 0.3f, 0}), 0.1f);
}

TEST(Claw, DropsACatchThatIsBlocked) {
    Play play(yard + crate("a", {9, 0.5f, 0}) + box("left", {0.02f, 6, 4}, {5, 3, 2.3f}) +
              box("right", {0.02f, 6, 4}, {5, 3, -2.3f}));
    EXPECT_EQ(ending(cast(play, {9, 0.5f, 0})), Reason::blocked);
    EXPECT_CLOSE(play.wait(60).at("a"), (Vec3{5.51f, 0.5f, 0}), 0.05f);
}

TEST(Claw, PullsInHalfASecondAndLetsGoAtWalkingSpeed) {
    Play play(yard + wall);
    play.aim({10, 6, 3}).press(Button::ability).until(EventType::claw_latched);
    const std::uint32_t latched = play.game.tick();
    const Vec3 anchor = play.last(EventType::claw_latched).pose.position;
    const Vec3 there = play.until(EventType::claw_ended).at("p1");
    EXPECT_NEAR(play.game.tick() - latched, 30, 2);
    EXPECT_NEAR(distance(there + up * 1.3f, anchor), 0.6f, 0.1f);
    EXPECT_LT(distance(play.wait(1).at("p1"), there) * 60, 5.1f);
    EXPECT_LT(play.wait(150).at("p1").y, 0.01f);
}

TEST(Claw, PullsToAPointOnTheFloor) {
    Play play(yard);
    EXPECT_EQ(ending(cast(play, {8, 0, 0})), Reason::finished);
    EXPECT_NEAR(play.at("p1").x, 7.5f, 0.5f);
}

TEST(Claw, FollowsAMovingAnchor) {
    Play play(yard + box("barge", {1, 6, 6}, {10, 4, 0}, R"(, "role": "platform", "velocity": [0, 0, 4])"));
    cast(play, {9.5f, 3, 1});
    EXPECT_NEAR(play.at("p1").z, play.at("barge").z, 0.5f);
    EXPECT_GT(play.at("p1").x, 8.7f);
}

TEST(Claw, EndsAPullThatMakesNoProgress) {
    Play play(yard + wall + box("left", {0.2f, 12, 10}, {4, 6, 5.2f}) + box("right", {0.2f, 12, 10}, {4, 6, -5.2f}));
    EXPECT_EQ(ending(cast(play, {10, 1.3f, 0})), Reason::blocked);
    EXPECT_LT(play.at("p1").x, 3.8f);
}

TEST(Claw, MantlesNearATopEdgeOnlyWithRoom) {
    const std::string cliff = yard + box("cliff", {6, 5, 6}, {9, 2.5f, 0});
    const auto height_after = [](const std::string& scene, float y) {
        Play play(scene);
        return cast(play, {6, y, 0}).wait(120).at("p1").y;
    };
    EXPECT_NEAR(height_after(cliff, 4.4f), 5, 0.01f);
    EXPECT_NEAR(height_after(cliff, 3.5f), 0, 0.01f);
    EXPECT_NEAR(height_after(cliff + box("roof", {6, 1, 6}, {9, 6.7f, 0}), 4.4f), 0, 0.01f);
}

TEST(Claw, AStickFindsALedgeOverheadOrAGemBelow) {
    for (const std::string& ledge :
         {box("cliff", {6, 5, 6}, {9, 2.5f, 0}), box("shelf", {4, 0.3f, 4}, {7, 4.85f, 0})}) {
        Play play(yard + ledge + gem({0, 0.3f, 5}));
        EXPECT_NEAR(play.stick({1, 0}).press(Button::ability).wait(180).at("p1").y, 5, 0.01f);
    }
    Play play(yard + gem({0.3f, 0.3f, 5}));
    play.stick({0, -1}).press(Button::ability).until(EventType::claw_caught);
}

TEST(Claw, ASecondPressCancels) {
    Play early(yard + wall);
    early.aim({10, 5, 0}).press(Button::ability).wait(3).press(Button::ability).wait(10);
    EXPECT_EQ(ending(early), Reason::cancelled);
    EXPECT_EQ(early.status().ability, claw_ability);

    Play late(yard + wall);
    late.aim({10, 5, 0}).press(Button::ability).wait(25).press(Button::ability).wait(90);
    EXPECT_LT(late.at("p1").x, 7);
    EXPECT_FALSE(late.status().ability);
}

TEST(Claw, EndsOnceOnWhateverTickItIsInterrupted) {
    using Kind = Action::Kind;
    for (int ticks = 0; ticks < 80; ticks += 4) {
        for (const auto& [kind, name] : {std::pair{Kind::remove, "cliff"},
                                         {Kind::teleport, "cliff"},
                                         {Kind::teleport, "p1"},
                                         {Kind::reset, "p1"}}) {
            Play play(yard + box("cliff", {6, 5, 6}, {9, 2.5f, 0}));
            play.aim({6, 4.5f, 0}).press(Button::ability).wait(ticks).act(kind, name, {-20, 0, 0}).wait(120);
            EXPECT_EQ(play.count(EventType::claw_ended), 1) << ticks;
            EXPECT_NEAR(play.at("p1").y, 0, 0.01f) << ticks;
        }
    }
}

TEST(Claw, KeepsItsGripOnAPartThatIsUncombined) {
    Play play(yard + player({10, 0, 4}, "p2") + prop("a", {1, 3, 1}, {10, 1.5f, 0}, 100) + crate("b", {11, 0.5f, 0}),
              R"(, "links": [["a", "b"]])");
    play.seat(1).grab("a").seat(0).aim({9.5f, 1.3f, 0}).press(Button::ability).until(EventType::claw_latched);
    play.seat(1).press(Button::uncombine).until(EventType::claw_ended);
    EXPECT_EQ(ending(play), Reason::finished);
    EXPECT_NEAR(play.at("p1").x, 8.9f, 0.1f);
}

TEST(Claw, ContestsHaveOneWinnerAndFavourNoSeat) {
    int first_seat = 0;
    for (int delay = 0; delay < 40; ++delay) {
        Play play(ground() + armed({-8, 0, 0}) + armed({8, 0, 0}, "p2") + gem({0, 0.3f, 0}));
        play.wait(delay)
            .aim({0, 0.3f, 0})
            .queue(Button::ability)
            .seat(1)
            .aim({0, 0.3f, 0})
            .press(Button::ability)
            .wait(60);
        EXPECT_EQ(play.count(EventType::claw_caught), 1);
        EXPECT_EQ(play.last(EventType::claw_missed).reason, Reason::taken);
        first_seat += play.last(EventType::claw_caught).player.value == 1 ? 1 : 0;
    }
    EXPECT_NEAR(first_seat, 20, 8);
}

TEST(Carry, PicksUpWithinReachAndPutsDown) {
    Play far(yard + gem({2, 0.3f, 0}));
    EXPECT_EQ(far.press(Button::grab).last(EventType::carry_refused).reason, Reason::no_target);

    Play play(yard + gem({1.5f, 0.3f, 0}) + box("lintel", {0.4f, 3, 8}, {-4, 3.5f, 0}));
    play.press(Button::grab).wait(30).press(Button::jump).wait(60).move({-1, 0}).wait(120).move({}).wait(30);
    EXPECT_CLOSE(play.at("gem"), (Vec3{-10, 2.25f, 0}), 0.2f);
    play.press(Button::grab).wait(60);
    EXPECT_CLOSE(play.at("gem"), (Vec3{-10.75f, 0.3f, 0}), 0.2f);
    EXPECT_EQ(play.count(EventType::carry_dropped), 1);
}

TEST(Carry, StaysWithACasterAndCanBeStolen) {
    Play play(yard + wall + armed({3, 0, 8}, "p2") + gem({1, 0.3f, 0}));
    cast(play.press(Button::grab).wait(30), {10, 4, 0}).wait(90);
    EXPECT_CLOSE(play.at("gem"), play.at("p1") + up * 2.25f, 0.1f);
    cast(play.seat(1), play.at("gem")).wait(30);
    EXPECT_EQ(play.last(EventType::carry_dropped).reason, Reason::stolen);
    EXPECT_CLOSE(play.at("gem"), play.at("p2"), 1.0f);
}

TEST(Claw, TakesALightPropOutOfAnotherPlayersHold) {
    Play play(yard + player({8, 0, 4}, "p2") + crate("a", {8, 0.5f, 0}));
    cast(play.seat(1).grab("a").seat(0), {8, 0.75f, 0});
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::stolen);
    EXPECT_LT(play.at("a").x, 1.2f);
}

}  // namespace
}  // namespace spinneret::test
