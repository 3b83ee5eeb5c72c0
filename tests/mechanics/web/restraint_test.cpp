#include "support/play.hpp"

namespace spinneret::test {
namespace {

const std::string yard = ground() + armed();
const std::string wall = box("wall", {0.5f, 8, 12}, {7.25f, 4, 0});
const std::string backed = yard + wall + guard({6, 0, 0});
/// A crate on a shelf against the wall.
const std::string shelved = yard + wall + box("shelf", {1, 1, 1}, {6.5f, 0.5f, 0}) + crate("a", {6.5f, 1.5f, 0});

Play& shoot(Play& play, Vec3 aim) { return play.aim(aim).press(Button::web).until(EventType::web_locked); }
WebStatus web_of(const Play& play, std::size_t index = 0) { return play.game.mechanics().web_at(index); }
Reason ending(const Play& play) { return play.last(EventType::web_released).reason; }

float buried_share(Play& play) {
    const std::vector<Vec3> vertices = play.view().webs.at(0).vertices;
    return std::ranges::count_if(vertices, [&](Vec3 v) { return clearance(play, "guard", v) < -0.01f; }) /
           static_cast<float>(vertices.size());
}

TEST(Web, TellsTheShooterTheBlanketsFrame) {
    Play play(yard + wall);
    play.aim({7, 3, 1}).press(Button::web);
    EXPECT_CLOSE(play.last(EventType::web_attached).pose.position, web_of(play).blanket->frame.position, 1e-5f);
    EXPECT_LT(degrees_between(play.last(EventType::web_attached).pose.rotation, web_of(play).blanket->frame.rotation),
              0.01f);
    EXPECT_EQ(play.until(EventType::web_locked).game.tick(), 62U);
    play.aim({-30, 5, 0}).press(Button::web);
    EXPECT_EQ(play.count(EventType::web_missed), 1);
}

TEST(Web, PinsAnEnemyToAWallWhereItStrugglesUntilTheWebExpires) {
    Play play(backed, R"(, "tuning": {"web": {"lifetime": 8}})");
    const Vec3 pinned = shoot(play, {6, 1.3f, 0}).at("guard");
    EXPECT_GT(pinned.x, 6.7f);
    EXPECT_GT(pinned.y, 0.9f);
    EXPECT_GE(web_of(play).ties, 8U);
    const Quat turned = play.pose("guard").rotation * inverse(play.game.definition(3).rig->limbs[0].rest.rotation);
    EXPECT_LT(degrees_between(turned * unit_axes[2], -unit_axes[0]), 25)
        << "it stood side on, and is turned to face out";
    float liveliest = 0;
    const PartId forearm{play.part("guard").value +
                         static_cast<std::uint32_t>(play.game.definition(3).rig->forearms[0])};
    const Vec3 rest = play.game.queries().pose(forearm)->position;
    for (int i = 0; i < 15; ++i) {
        liveliest = std::max(liveliest, distance(play.wait(20).game.queries().pose(forearm)->position, rest));
        EXPECT_CLOSE(play.at("guard"), pinned, 0.05f);
        EXPECT_LT(buried_share(play), 0.01f);
    }
    EXPECT_GT(liveliest, 0.003f);
    EXPECT_LT(play.until(EventType::web_released).wait(120).at("guard").y, 0.4f);
    EXPECT_EQ(ending(play), Reason::expired);
}

TEST(Web, SticksAnEnemyWhereItFallsWithNoWallNear) {
    Play play(yard + wall + guard({2, 0, 0}));
    const Vec3 fallen = shoot(play, {2, 1.3f, 0}).at("guard");
    EXPECT_EQ(web_of(play).surface, play.part("floor"));
    EXPECT_GT(fallen.x, 2.5f);
    EXPECT_LT(buried_share(play), 0.01f);
    EXPECT_CLOSE(play.act(Action::Kind::knock, "guard", {0, 8, 0}).wait(15).at("guard"), fallen, 0.1f);
}

TEST(Web, AStickFindsAFallenEnemy) {
    Play play(yard + guard({6, 0, 0}));
    play.act(Action::Kind::knock, "guard", {1, 0, 0}).wait(150).stick({1, 0}).press(Button::web);
    EXPECT_EQ(play.last(EventType::web_attached).part, play.part("guard"));
}

TEST(Web, SeveralHoldOneBodyUntilTheLastGoes) {
    Play play(backed, R"(, "tuning": {"web": {"lifetime": 6}})");
    shoot(play, {6, 1.3f, 0});
    shoot(play, play.at("guard") + up * 0.2f);
    EXPECT_EQ(web_of(play, 1).surface, play.part("wall"));
    EXPECT_GT(play.until(EventType::web_released).wait(30).at("guard").y, 0.8f);
    EXPECT_LT(play.until(EventType::web_released).wait(120).at("guard").y, 0.4f);
}

TEST(Web, PastTheCapacityTheOldestGoes) {
    Play play(yard + wall, R"(, "tuning": {"web": {"capacity": 3}})");
    for (int i = 0; i < 4; ++i) {
        play.aim({7, 2, 1.0f * i}).press(Button::web);
    }
    EXPECT_EQ(play.game.mechanics().web_count(), 3U);
    EXPECT_EQ(play.last(EventType::web_released).value, 1U);
    EXPECT_EQ(ending(play), Reason::over_capacity);
}

TEST(Web, RidesAWalkingEnemyWhenKnockDownIsOff) {
    Play play(yard + guard({5, 0, 0}, R"(, "velocity": [0, 0, 1.5])"), R"(, "tuning": {"web": {"knock_down": false}})");
    play.aim(play.wait(30).at("guard") + up * 1.3f).press(Button::web).wait(30);
    play.after_each_tick = [&] {
        Box all = empty_box;
        for (const BlanketJoint& joint : web_of(play).blanket->joints()) {
            all = grown(all, joint.pose.position);
        }
        EXPECT_CLOSE(level(center(all)), level(play.at("guard")), 0.5f);
        EXPECT_GT(half_size(all).y, 0.5f);
    };
    play.until(EventType::web_locked).wait(120);
    EXPECT_FALSE(play.entity("guard").ragdoll);
    EXPECT_GT(play.at("guard").z, 7);
}

TEST(Web, HoldsACrateToAWallUntilItIsTorn) {
    for (const bool by_claw : {false, true}) {
        Play play(shelved);
        shoot(play, {6, 1.5f, 0}).act(Action::Kind::remove, "shelf").wait(120);
        EXPECT_CLOSE(play.at("a"), (Vec3{6.5f, 1.5f, 0}), 0.05f);
        if (by_claw) {
            play.press(Button::ability).wait(90);
        } else {
            EXPECT_EQ(play.grab("a").wait(60).count(EventType::web_released), 0) << "only a pull tears it";
            play.aim({1.5f, 0, 0}).wait(90);
        }
        EXPECT_EQ(ending(play), Reason::torn);
        EXPECT_LT(play.at("a").x, 1.6f);
    }
}

TEST(Web, KeepsHoldingAPartThatIsUncombined) {
    Play play(shelved + crate("b", {6.5f, 1.5f, 1}) + crate("c", {6.5f, 1.5f, 2}),
              R"(, "links": [["a", "b"], ["b", "c"]])");
    play.aim({6, 1.5f, 0})
        .press(Button::web)
        .wait(100)
        .grab("c")
        .press(Button::uncombine)
        .act(Action::Kind::remove, "shelf")
        .wait(120);
    EXPECT_EQ(play.count(EventType::web_released), 0);
    EXPECT_GT(play.at("a").y, 1.35f);
}

TEST(Web, DoesNotTrapWhoeverStandsBetweenItsPreyAndTheWall) {
    Play play(yard + wall + guard({4.5f, 0, 0}) + player({6.6f, 0, 3}, "p2"));
    play.aim({4.5f, 1.2f, 0}).press(Button::web);
    play.act(Action::Kind::teleport, "p2", {6.65f, 0, 0}).until(EventType::web_locked);
    ASSERT_GT(web_of(play).ties, 0U);
    ASSERT_GT(play.at("p2").x, play.at("guard").x);
    EXPECT_LT(play.seat(1).move({-1, 0}).wait(60).at("p2").x, 4);
}

TEST(Web, ThatTiesTheTwoSidesOfASnapTogetherIsTornByIt) {
    Play play(yard + prop("board", {2, 0.2f, 2}, {3, 0.1f, 0}) + prop("lamp", {0.4f, 0.4f, 0.4f}, {3.3f, 0.4f, 0}, 5));
    shoot(play, play.at("lamp"));
    ASSERT_EQ(web_of(play).surface, play.part("board"));
    ASSERT_GT(web_of(play).ties, 0U);
    ASSERT_EQ(play.mechanics().grab(play.part("p1"), play.part("board")), Reason::none);
    play.wait(1).press(Button::combine).until(EventType::weave_combined);
    EXPECT_EQ(ending(play), Reason::torn);
}

TEST(Web, ThatLandsDuringASnapIsTornByIt) {
    Play play(yard + player({3, 0, -4}, "p2") + crate("a", {3, 0.5f, 0}) + crate("b", {3, 0.5f, 2.3f}),
              R"(, "tuning": {"weave": {"snap_time": 3}})");
    play.grab("a").press(Button::combine).seat(1).aim({3, 0.75f, -0.5f}).press(Button::web);
    ASSERT_GT(web_of(play).ties, 0U);
    EXPECT_CLOSE(play.until(EventType::weave_combined).wait(1).at("b"), (Vec3{3, 0.5f, 2.3f}), 0.05f);
    EXPECT_EQ(ending(play), Reason::torn);
}

TEST(Web, RidesWhatAnotherPlayerHolds) {
    Play play(yard + player({4, 0, 4}, "p2") + crate("a", {4, 0.5f, 0}));
    play.seat(1).grab("a");
    for (int i = 0; i < 10; ++i) {
        play.press(Button::raise);
    }
    play.wait(60).seat(0);
    shoot(play, play.at("a"));
    play.seat(1).aim({8, 0, 3}).wait(90);
    EXPECT_NEAR(play.at("a").x, 8, 0.02f);
    for (const BlanketJoint& joint : web_of(play).blanket->joints()) {
        EXPECT_LT(clearance(play, "a", joint.pose.position), 0.3f);
    }
}

TEST(Web, LetsGoOnceOnWhateverTickEitherEndGoes) {
    using Kind = Action::Kind;
    for (const int ticks : {0, 3, 10, 25, 50, 200}) {
        for (const auto& [kind, name, reason] : {std::tuple{Kind::remove, "wall", Reason::surface_lost},
                                                 {Kind::remove, "guard", Reason::removed},
                                                 {Kind::teleport, "guard", Reason::teleported},
                                                 {Kind::reset, "guard", Reason::reset}}) {
            Play play(backed);
            play.aim({6, 1.3f, 0}).press(Button::web).wait(ticks).act(kind, name, {-9, 1, 0}).wait(150);
            EXPECT_EQ(play.count(EventType::web_released), 1);
            EXPECT_EQ(ending(play), reason);
            EXPECT_LT(play.at("guard").y, 0.4f);
        }
    }
}

TEST(Ragdoll, HoldsTogetherAtThirtyMetresASecondAndComesToRest) {
    Play play(yard + box("wall", {0.1f, 20, 20}, {12, 10, 0}) + guard({3, 0, 0}));
    const Rig& rig = *play.game.definition(3).rig;
    const auto limb = [&](std::size_t i) {
        return play.game.queries().pose({play.part("guard").value + static_cast<std::uint32_t>(i)}).value();
    };
    float widest = 0;
    play.after_each_tick = [&] {
        for (std::size_t i = 1; i < rig.limbs.size(); ++i) {
            const auto pivot = [&](std::size_t of) {
                return limb(of) * (inverse(rig.limbs[of].rest) * rig.limbs[i].pivot);
            };
            widest = std::max(widest, distance(pivot(i), pivot(rig.limbs[i].parent)));
            EXPECT_LT(limb(i).position.x, 12);
        }
    };
    // Bullet's joints creep by some millimetres a second, and it lets a body sleep only after two calm seconds.
    const Vec3 rest = play.act(Action::Kind::knock, "guard", {30, 3, 0}).wait(480).at("guard");
    EXPECT_LT(widest, 0.15f);
    EXPECT_CLOSE(play.wait(60).at("guard"), rest, 0.001f);
}

}  // namespace
}  // namespace spinneret::test
