// What buttons do, called directly: for a player, for an enemy and for no character.
#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

constexpr Reason done = Reason::none;
constexpr PartId nobody{};

TEST(Commands, NobodyMovesAndTurnsACrateAtAnyDistance) {
    Play play(ground() + crate("a", {30, 0.5f, 0}) + box("wall", {1, 4, 8}, {20, 2, 0}));
    Mechanics& mechanics = play.mechanics();
    ASSERT_EQ(mechanics.grab(nobody, play.part("a")), done);
    EXPECT_CLOSE(play.wait(40).at("a"), (Vec3{30, 0.75f, 0}), 0.01f);
    const Pose goal{{28, 3, 2}, rotation_about(normalized(Vec3{1, 2, 0}), 70)};
    EXPECT_EQ(mechanics.set_goal(nobody, goal), done);
    EXPECT_CLOSE(play.wait(90).at("a"), goal.position, 0.01f);
    EXPECT_LT(degrees_between(play.pose("a").rotation, goal.rotation), 1);
    EXPECT_EQ(mechanics.status_of(nobody).hold.value().part, play.part("a"));

    mechanics.set_goal(nobody, Pose{{15, 2, 0}});
    EXPECT_GT(play.wait(120).at("a").x, 20.98f) << "the wall stops it";
    EXPECT_EQ(mechanics.release(nobody, Vec3{12, 0, 0}), done);
    const Vec3 from = play.at("a");
    EXPECT_NEAR(play.wait(6).at("a").x - from.x, 1.2f, 0.02f);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::thrown);
    EXPECT_EQ(play.count(EventType::weave_thrown), 1);
    EXPECT_EQ(mechanics.release(nobody), Reason::not_holding);
    EXPECT_EQ(play.wait(1).last(EventType::weave_refused).reason, Reason::not_holding);
}

TEST(Commands, EachIdHasAHoldOfItsOwn) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0}) + crate("b", {3, 0.5f, 4}));
    Mechanics& mechanics = play.mechanics();
    const PartId first{9001}, second{9002};
    EXPECT_EQ(mechanics.grab(first, play.part("a")), done);
    EXPECT_EQ(mechanics.grab(first, play.part("b")), Reason::busy);
    EXPECT_EQ(mechanics.grab(second, play.part("a")), Reason::taken);
    EXPECT_EQ(mechanics.grab(second, play.part("b")), done);
    play.aim(play.at("a")).press(Button::weave);
    EXPECT_EQ(play.last(EventType::weave_refused).reason, Reason::taken);
    mechanics.remove(first);
    const Event released = play.wait(1).last(EventType::weave_released);
    EXPECT_TRUE(released.actor == first && !released.player && released.reason == Reason::removed);
    EXPECT_TRUE(mechanics.status_of(second).hold);
}

TEST(Commands, AnEnemyHoldsByACharactersRulesUntilItIsKnockedDown) {
    Play play(ground() + player() + guard({6, 0, 0}) + crate("a", {6, 0.5f, 3}) + crate("far", {6, 0.5f, 12}));
    Mechanics& mechanics = play.mechanics();
    const PartId enemy = play.part("guard");
    EXPECT_EQ(mechanics.grab(enemy, play.part("far")), Reason::out_of_reach);
    ASSERT_EQ(mechanics.grab({enemy.value + 2}, play.part("a")), done) << "any limb names it";
    mechanics.set_goal(enemy, Pose{{6, 1, -30}});
    EXPECT_CLOSE(play.wait(150).at("a"), (Vec3{6, 1, -8}), 0.05f) << "round its holder, and no further than its reach";
    play.aim({6, 1.3f, 0}).press(Button::web).wait(1);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::knocked_down);
    EXPECT_EQ(play.last(EventType::weave_released).actor, enemy);
    EXPECT_EQ(mechanics.grab(enemy, play.part("a")), Reason::knocked_down);
}

TEST(Commands, AGoalOverridesAPlayersAimUntilItIsTakenAway) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0}));
    play.grab("a").mechanics().set_goal(play.part("p1"), Pose{{0, 2, 4}});
    EXPECT_CLOSE(play.wait(80).at("a"), (Vec3{0, 2, 4}), 0.01f);
    play.mechanics().set_goal(play.part("p1"), std::nullopt);
    EXPECT_CLOSE(play.wait(80).at("a"), (Vec3{3, 2, 0}), 0.02f);
}

TEST(Commands, CombinesTheGivenPairAndNotTheNearest) {
    Sandbox box;
    const PartId held = box.add_cube({3, 0.5f, 0});
    const PartId near = box.add_cube({3, 0.5f, 1.3f});
    const PartId other = box.add_cube({4.6f, 0.5f, 0});
    const PartId far = box.add_cube({3, 0.5f, -9});
    Mechanics& mechanics = *box.mechanics;
    EXPECT_EQ(mechanics.combine(nobody, SnapPair{held, other}), Reason::not_holding);
    mechanics.grab(nobody, held);
    box.wait(30);
    EXPECT_EQ(mechanics.status_of(nobody).hold->ghost.value().staying, near);
    EXPECT_EQ(mechanics.combine(nobody, SnapPair{near, other}), Reason::not_holding);
    EXPECT_EQ(mechanics.combine(nobody, SnapPair{held, box.body}), Reason::no_target);
    EXPECT_EQ(mechanics.combine(nobody, SnapPair{held, far}), Reason::no_snap);
    EXPECT_EQ(mechanics.combine(nobody, SnapPair{held, other, 0, 6}).status, Status::unknown);
    // Its top, which is not its nearest face, to the other's near side.
    ASSERT_EQ(mechanics.combine(nobody, SnapPair{held, other, 2, 1}), done);
    box.wait(45);
    ASSERT_EQ(mechanics.cluster(held), mechanics.cluster(other));
    EXPECT_CLOSE(box.pose(held) * (up / 2), (box.pose(other) * Vec3{-0.5f, 0, 0}), 0.001f);
    EXPECT_EQ(mechanics.undo(box.body), Reason::nothing_to_undo);
    EXPECT_EQ(mechanics.undo(nobody), done);
    EXPECT_EQ(mechanics.uncombine(nobody), Reason::not_combined);
}

TEST(Commands, ATrapsClawFetchesButCannotPull) {
    Play play(ground() + box("trap", {1, 1, 1}, {0, 0.5f, 0}) + gem({8, 0.3f, 0}));
    Mechanics& mechanics = play.mechanics();
    const PartId trap = play.part("trap");
    EXPECT_EQ(mechanics.cancel_cast(trap), Reason::idle);
    ASSERT_EQ(mechanics.cast(trap, play.at("gem"), Vec3{0.5f, 0.5f, 0}), done);
    EXPECT_EQ(mechanics.cast(trap, play.at("gem")), Reason::busy);
    EXPECT_EQ(play.until(EventType::claw_ended).last(EventType::claw_ended).reason, Reason::finished);
    EXPECT_CLOSE(play.at("gem"), (Vec3{1, 0.5f, 0}), 0.1f);
    mechanics.cast(trap, {-5, 0, 0});
    EXPECT_EQ(play.until(EventType::claw_ended).last(EventType::claw_missed).reason, Reason::no_character);
}

TEST(Commands, AnEnemyGrapplesCarriesAndTakesAnotherDown) {
    Play play(ground() + guard({0, 0, 0}) + box("wall", {1, 6, 8}, {10, 3, 0}) + gem({0, 0.3f, 1}) +
              marker("enemy", "rival", {8, 0, 2}));
    Mechanics& mechanics = play.mechanics();
    const PartId enemy = play.part("guard");
    EXPECT_EQ(mechanics.carry(nobody, play.part("gem")), Reason::no_character);
    EXPECT_EQ(mechanics.start_takedown(nobody, enemy), Reason::no_character);
    EXPECT_EQ(mechanics.start_takedown(enemy, enemy), Reason::no_target);
    EXPECT_EQ(mechanics.start_takedown(enemy, play.part("rival")), Reason::out_of_reach);
    ASSERT_EQ(mechanics.carry(enemy, play.part("gem")), done);
    EXPECT_GT(play.wait(40).at("gem").y, 2);
    ASSERT_EQ(mechanics.cast(enemy, {9.5f, 1.3f, 0}), done);
    EXPECT_GT(play.until(EventType::claw_ended).wait(30).at("guard").x, 8.5f);
    EXPECT_EQ(mechanics.carry(enemy, {}), done);
    ASSERT_EQ(play.until(EventType::carry_dropped).mechanics().start_takedown(enemy, play.part("rival")), done);
    EXPECT_EQ(mechanics.shoot_web(play.part("rival"), {}), Reason::busy);
    EXPECT_EQ(play.until(EventType::takedown_ended).last(EventType::takedown_ended).reason, Reason::finished);
    EXPECT_TRUE(play.entity("rival").ragdoll && !play.entity("guard").ragdoll);
}

TEST(Commands, ACastNeedsNoAbilityAndSpendsNone) {
    Play play(ground() + armed() + gem({6, 0.3f, 0}) + marker("familiar", "owl", {0, 0, 3}));
    Mechanics& mechanics = play.mechanics();
    mechanics.cast(play.part("p1"), play.at("gem"));
    EXPECT_EQ(play.until(EventType::claw_ended).wait(20).status().ability_phase, AbilityPhase::ready);
    EXPECT_EQ(mechanics.possess({1}, play.part("owl")), done);
    EXPECT_EQ(mechanics.use_ability({1}), Reason::possessing);
    EXPECT_EQ(mechanics.possess({1}, {}), done);
    EXPECT_EQ(mechanics.use_ability({1}), done);
    EXPECT_EQ(play.status().ability_phase, AbilityPhase::active);
}

TEST(Commands, AWebIsShotFromAPointAndReleased) {
    Play play(ground() + guard({6, 0, 0}));
    Mechanics& mechanics = play.mechanics();
    EXPECT_EQ(mechanics.shoot_web(nobody, {6, 30, 0}, Vec3{0, 3, 0}), Reason::no_target);
    ASSERT_EQ(mechanics.shoot_web(nobody, {6, 1.3f, 0}, Vec3{0, 3, 0}), done);
    EXPECT_GT(play.until(EventType::web_locked).mechanics().web_at(0).ties, 0U);
    const WebId web = mechanics.web_at(0).id;
    EXPECT_EQ(mechanics.release_web(web), done);
    EXPECT_EQ(mechanics.release_web(web).status, Status::unknown);
    EXPECT_EQ(play.wait(1).last(EventType::web_released).reason, Reason::let_go);
}

TEST(Commands, RefuseWrongArgumentsAndChangeNothing) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0}));
    Mechanics& mechanics = play.grab("a").mechanics();
    const PartId hero = play.part("p1");
    const std::uint64_t before = mechanics.hash();
    for (const Result result :
         {mechanics.set_goal(hero, Pose{{NAN, 0, 0}}), mechanics.set_goal(hero, Pose{{}, {0, NAN, 0, 1}}),
          mechanics.release(hero, Vec3{INFINITY, 0, 0}), mechanics.cast(nobody, {}, Vec3{}),
          mechanics.shoot_web(hero, {0, NAN, 0})}) {
        EXPECT_EQ(result.status, Status::invalid);
    }
    for (const Result result : {mechanics.grab(nobody, {900}), mechanics.shoot_web(nobody, up),
                                mechanics.use_ability({2}), mechanics.possess({1}, {900}), mechanics.struggle({900}),
                                mechanics.carry(hero, {900}), mechanics.start_takedown(hero, {})}) {
        EXPECT_EQ(result.status, Status::unknown);
    }
    EXPECT_EQ(mechanics.hash(), before);
}

TEST(HeldButtons, PressOnceAndRepeatSteps) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0}));
    const auto hold = [&](Button button, int ticks) {
        play.intents[0].held = static_cast<std::uint32_t>(button);
        play.wait(ticks).intents[0].held = 0;
    };
    play.aim(play.at("a"));
    hold(Button::weave, 50);
    EXPECT_TRUE(play.wait(5).status().hold);
    hold(Button::raise, 10);
    EXPECT_NEAR(play.wait(30).at("a").y, 1, 0.01f);
    // At once, after 0.4 s, and then every 0.13 s.
    hold(Button::raise, 60);
    EXPECT_NEAR(play.wait(30).at("a").y, 1 + 6 * 0.25f, 0.01f);
    hold(Button::jump, 120);
    EXPECT_EQ(play.count(EventType::player_jumped), 1);

    play.mechanics().tune(play.part("p1"), *find_tunable("weave", "hold_to_weave"), 1);
    play.press(Button::weave).wait(90).aim(play.at("a"));
    hold(Button::weave, 30);
    EXPECT_TRUE(play.status().hold);
    EXPECT_FALSE(play.wait(1).status().hold);
}

TEST(Commands, AnEnemyThatIsWebbedOnItsFeetLetsGo) {
    Play play(ground() + player() + guard({6, 0, 0}) + crate("a", {6, 0.5f, 3}),
              R"(, "tuning": {"web": {"knock_down": false}})");
    const PartId enemy = play.part("guard");
    ASSERT_EQ(play.mechanics().grab(enemy, play.part("a")), done);
    play.aim({6, 1.3f, 0}).press(Button::web).wait(1);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::webbed);
    EXPECT_TRUE(play.mechanics().status_of(enemy).webbed);
    EXPECT_EQ(play.mechanics().grab(enemy, play.part("a")), Reason::webbed);
}

TEST(Commands, ATurretThatIsDestroyedLetsGoAndItsWebsLastAsTuned) {
    Sandbox box;
    const PartId turret = box.add_box({1, 1, 1}, {5, 0.5f, 5}, Mobility::fixed);
    const PartId held = box.add_cube({3, 0.5f, 0});
    Mechanics& mechanics = *box.mechanics;
    mechanics.tune(turret, *find_tunable("web", "lifetime"), 100);
    ASSERT_EQ(mechanics.shoot_web(turret, {9, 0, 9}), done);
    ASSERT_EQ(mechanics.grab(turret, held), done);
    box.wait(6);
    box.world->remove_body(turret);
    box.wait(54);
    EXPECT_FALSE(mechanics.status_of(turret).hold);
    EXPECT_NEAR(mechanics.web_at(0).time_left, 99, 0.1f);
}

TEST(Commands, AShotTurnsItsShooterForOneTick) {
    Sandbox box;
    box.wait(1);
    ASSERT_EQ(box.mechanics->shoot_web(box.body, {0, 0, 6}), done);
    box.wait(1);
    EXPECT_CLOSE(box.mechanics->control(box.body).facing, (Vec3{0, 0, 1}), 1e-4f);
    box.wait(1);
    EXPECT_EQ(box.mechanics->control(box.body).facing, Vec3{});
}

TEST(Commands, ARepeatOfAHeldButtonIsNoStruggle) {
    Play play(ground() + player());
    ASSERT_EQ(play.mechanics().shoot_web(nobody, {0, 1.2f, 0}, Vec3{4, 1.2f, 0}), done);
    play.intents[0].held = static_cast<std::uint32_t>(Button::raise);
    EXPECT_TRUE(play.wait(240).status().webbed);
}

}  // namespace
}  // namespace spinneret::test
