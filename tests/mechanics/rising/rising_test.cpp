#include "spinneret/get_up.hpp"
#include "support/play.hpp"

namespace spinneret::test {
namespace {

using Kind = Action::Kind;
const std::string gets_up = R"(, "gets_up": 1)";

TEST(GetUpJob, KeepsTheLimbsTogetherAndOnTheGround) {
    const std::array<GetUpLimb, 2> limbs{{{-1, {}, 0.1f, 0.4f}, {0, up * -0.5f, 0.1f, 0.4f}}};
    const Quat flat = rotation_about({0, 0, 1}, 90);
    const std::array<Pose, 2> lying{{{{0, 0.1f, 0}, flat}, {{-1, 0.1f, 0}, flat}}},
        standing{{{up * 0.5f}, {up * 1.5f}}};
    std::array<Pose, 2> out;
    for (const float share : {0.0f, 0.2f, 0.5f, 0.8f, 1.0f}) {
        ASSERT_TRUE((GetUpJob{limbs, lying, standing, share, out}.run()));
        EXPECT_CLOSE(out[0] * (up * 0.5f), out[1] * (up * -0.5f), 1e-5f);
        EXPECT_NEAR((out[0] * (up * -0.4f)).y, 0.1f, 1e-5f);
    }
    EXPECT_CLOSE(out[1].position, standing[1].position, 1e-5f);
    EXPECT_FALSE((GetUpJob{limbs, std::span(lying).first(1), standing, 0, out}.run()));
    const std::array<GetUpLimb, 2> looped{{{-1}, {1}}};
    EXPECT_FALSE((GetUpJob{looped, lying, standing, 0, out}.run()));
}

TEST(GettingUp, GoesFromFaceUpOrDownWithNoJumpAndThePatrolGoesOn) {
    std::array<bool, 2> faces{};
    for (const Vec3 push : {Vec3{5, 0, 0}, Vec3{-5, 0, 0}, Vec3{0, 0, 5}, Vec3{0, 0, -5}}) {
        Play play(ground() + player({9, 0, 9}) + guard({}, gets_up + R"(, "travel": [0, 0, 6], "seconds": 6)"));
        play.wait(10).act(Kind::knock, "guard", push).wait(60);
        std::vector<Pose> before = play.view().entities[2].limbs;
        play.after_each_tick = [&] {
            const std::vector<Pose>& limbs = play.view().entities[2].limbs;
            for (std::size_t i = 0; play.entity("guard").getting_up > 0 && i < limbs.size(); ++i) {
                ASSERT_LT(distance(limbs[i].position, before[i].position), 0.09f) << play.game.tick();
                ASSERT_LT(degrees_between(limbs[i].rotation, before[i].rotation), 15) << play.game.tick();
                ASSERT_GT(limbs[i].position.y, 0);
            }
            before = limbs;
        };
        play.until(EventType::enemy_getting_up, 400);
        const Quat turn = before[0].rotation * inverse(play.game.definition(2).rig->limbs[0].rest.rotation);
        faces[(turn * unit_axes[2]).y > 0 ? 1 : 0] = true;
        const Vec3 feet = play.until(EventType::enemy_got_up, 100).at("guard");
        EXPECT_CLOSE(feet, play.last(EventType::enemy_getting_up).pose.position, 0.05f);
        EXPECT_FALSE(play.entity("guard").ragdoll);
        EXPECT_GT(distance(play.wait(60).at("guard"), feet), 0.5f);
    }
    EXPECT_EQ(faces, (std::array{true, true}));
}

TEST(GettingUp, WaitsForTheWebToGoAndNeverComesWithoutTheKey) {
    Play play(ground() + player() + guard({4, 0, 0}, gets_up) + marker("enemy", "other", {0, 0, 6}));
    play.act(Kind::knock, "other").aim({4, 1.2f, 0}).press(Button::web).wait(500);
    EXPECT_EQ(play.count(EventType::enemy_getting_up), 0);
    play.mechanics().release_web(play.mechanics().web_at(0).id);
    EXPECT_EQ(play.wait(55).count(EventType::enemy_getting_up), 0);
    play.until(EventType::enemy_got_up).wait(200);
    EXPECT_TRUE(play.entity("other").ragdoll);

    play.aim(play.at("guard") + up).press(Button::web).wait(5);
    EXPECT_TRUE(play.entity("guard").ragdoll);
}

TEST(GettingUp, WaitsForRoom) {
    Play play(ground() + player({9, 0, 9}) + guard({}, R"(, "gets_up": 4)") +
              box("lid", {9, 0.2f, 9}, {0, 1, 20}, R"(, "role": "platform", "travel": [0, 0, -20], "seconds": 5)"));
    play.act(Kind::knock, "guard", {2, 0, 0}).wait(330);
    EXPECT_EQ(play.count(EventType::enemy_getting_up), 0);
    play.until(EventType::enemy_getting_up);
    EXPECT_GT(clearance(play, "lid", play.at("guard") + up), 0.25f);
}

TEST(GettingUp, RidesADeck) {
    Play play(ground() + player({9, 0, 9}) + guard({0, 1, 0}, gets_up) +
              box("deck", {12, 0.2f, 12}, {0, 0.9f, 0}, R"(, "role": "platform", "velocity": [-2, 0, 0])"));
    play.wait(30).act(Kind::knock, "guard", {-2, 0, 3}).until(EventType::enemy_getting_up, 400);
    const Vec3 on_deck = play.at("guard") - play.at("deck");
    play.until(EventType::enemy_got_up);
    EXPECT_CLOSE(play.at("guard") - play.at("deck"), on_deck, 0.15f);
}

TEST(GettingUp, SurvivesWhateverHappensOnAnyTick) {
    for (const int ticks : {0, 1, 40, 93}) {
        for (const Kind kind : {Kind::knock, Kind::reset, Kind::remove, Kind::teleport}) {
            Play play(ground() + player({9, 0, 9}) + guard({}, gets_up));
            play.act(Kind::knock, "guard", {3, 0, 0}).until(EventType::enemy_getting_up, 400);
            play.wait(ticks).act(kind, "guard", {3, 0, 0}).wait(500);
            const EntityStatus guard = play.entity("guard");
            EXPECT_EQ(guard.exists, kind != Kind::remove);
            EXPECT_TRUE(!guard.ragdoll && guard.getting_up == 0);
            EXPECT_LE(play.count(EventType::enemy_got_up), 1);
        }
    }
}

}  // namespace
}  // namespace spinneret::test
