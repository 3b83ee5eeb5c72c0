// On a deck that slides, rises, sinks or turns, every mechanic does what it does on still ground.
#include "support/play.hpp"

namespace spinneret::test {
namespace {

class OnADeck : public testing::TestWithParam<const char*> {
protected:
    /// Positions are the deck's, whose top is at 0. The player is off its middle, and the props have caught up.
    static Play start(const std::string& entities) {
        return Play(box("deck", {30, 0.4f, 30}, {0, -0.2f, 0}, std::string(R"(, "role": "platform", )") + GetParam()) +
                    armed({2, 0, 2}) + entities);
    }
    static Pose deck(const Play& play) { return play.pose("deck") * Pose{up * 0.2f}; }
    static Pose aboard(const Play& play, const std::string& name) { return inverse(deck(play)) * play.pose(name); }
};

TEST_P(OnADeck, AHeldCrateKeepsItsPlaceAndIsSetDownAtRest) {
    Play play = start(crate("a", {2, 0.5f, -2}));
    play.wait(90).aim(play.at("a")).press(Button::weave).stick({}).wait(60);
    const Pose held = aboard(play, "a");
    const Vec3 holder = aboard(play, "p1").position;
    EXPECT_NEAR(held.position.y, 0.75f, 0.03f);
    play.press(Button::jump).wait(200);
    EXPECT_CLOSE(aboard(play, "a").position, held.position, 0.15f);
    EXPECT_LT(degrees_between(aboard(play, "a").rotation, held.rotation), 1);
    EXPECT_CLOSE(aboard(play, "p1").position, holder, 0.3f);
    const Vec3 before = aboard(play, "a").position;
    play.press(Button::weave).wait(60);
    EXPECT_CLOSE(aboard(play, "a").position, level(before) + up * 0.5f, 0.05f);
}

TEST_P(OnADeck, ASnapArrivesWithoutBeingForced) {
    for (const float side : {-1.0f, 1.0f}) {
        Play play = start(crate("a", {2, 0.5f, -2}) + crate("b", {2 + 1.6f * side, 0.5f, -2}));
        play.wait(90).aim(play.at("a")).press(Button::weave).stick({}).wait(30);
        play.press(Button::combine).until(EventType::weave_combined, 25);
    }
}

TEST_P(OnADeck, TheClawFetchesWhatItWasAimedAtAndTheCarrierKeepsIt) {
    Play play = start(marker("collectible", "gem", {2, 0.15f, -10}, R"(, "box": [0.3, 0.3, 0.3])"));
    play.wait(90).aim(play.at("gem")).press(Button::ability).until(EventType::claw_ended).wait(30);
    EXPECT_EQ(play.last(EventType::claw_ended).reason, Reason::finished);
    EXPECT_LT(distance(play.at("gem"), play.at("p1")), 0.9f);
    play.press(Button::grab).wait(60);
    EXPECT_CLOSE(play.at("gem"), play.at("p1") + up * 2.1f, 0.06f);
    play.press(Button::grab).wait(90);
    EXPECT_LT(distance(play.at("gem"), play.at("p1")), 0.9f);
}

TEST_P(OnADeck, AWebHoldsAGuardAndLocksAsSoon) {
    Play play = start(guard({2, 0, -2}));
    play.wait(90).aim(play.at("guard") + up).press(Button::web).until(EventType::web_locked, 160).wait(60);
    EXPECT_GT(play.game.mechanics().web_at(0).ties, 0U);
    EXPECT_LT(distance(aboard(play, "guard").position, {2, 0, -3}), 1.5f);
}

TEST_P(OnADeck, ATakedownAndItsCameraRideAlong) {
    Play still(box("deck", {30, 0.4f, 30}, {0, -0.2f, 0}) + player({2, 0, 2}) + guard({4, 0, 2}));
    Play play = start(guard({4, 0, 2}));
    for (Play* each : {&still, &play}) {
        each->after_each_tick = [each] { EXPECT_GT(clearance(*each, "deck", each->view().camera.position), 0.1f); };
        each->wait(30).aim(each->at("guard") + up).press(Button::takedown).until(EventType::takedown_sync).wait(30);
    }
    EXPECT_CLOSE(inverse(deck(play)) * play.view().camera.position, still.view().camera.position, 0.15f);
    EXPECT_CLOSE(play.status().takedown.value().attacker_feet, play.at("p1"), 0.05f);
    play.until(EventType::takedown_ended);
    EXPECT_EQ(play.last(EventType::takedown_ended).reason, Reason::finished);
}

INSTANTIATE_TEST_SUITE_P(That, OnADeck,
                         testing::Values(R"("velocity": [3, 0, -1])", R"("velocity": [0.5, 2, 0])",
                                         R"("velocity": [0, -1.5, 0])", R"("spin": 20)"));

TEST(MovingGround, AClawFromAFerryHitsTheShoreWhereItWasAimed) {
    Play play(box("deck", {9, 0.4f, 9}, {0, -0.2f, 0}, R"(, "role": "platform", "velocity": [4, 0, 0])") + armed() +
              box("post", {0.3f, 9, 0.3f}, {0, 0, -13}));
    play.aim({0, 1.3f, -13}).press(Button::ability).until(EventType::claw_latched, 30);
}

TEST(MovingGround, AWallThatComesBetweenEndsATakedown) {
    Play play(ground() + player() + guard({2.5f, 0, 0}) +
              box("gate", {0.2f, 3, 3}, {1.2f, 1.5f, 3}, R"(, "role": "platform", "velocity": [0, 0, -3])"));
    play.aim({2.5f, 1, 0}).press(Button::takedown).until(EventType::takedown_ended, 60);
    EXPECT_EQ(play.last(EventType::takedown_ended).reason, Reason::out_of_sight);
}

TEST(MovingGround, TheTakedownCameraKeepsOutOfWhatDrivesIntoIt) {
    for (const float side : {-1.0f, 1.0f}) {
        Play play(ground() + player() + guard({2, 0, 0}) +
                  box("truck", {20, 5, 5}, {-17, 2.5f, 5.5f * side}, R"(, "role": "platform", "velocity": [5, 0, 0])"));
        play.after_each_tick = [&] { EXPECT_GT(clearance(play, "truck", play.view().camera.position), 0.03f); };
        play.aim({2, 1, 0}).press(Button::takedown).until(EventType::takedown_ended);
    }
}

TEST(Slope, AWebTakesHoldOfAGuardWhoWouldSlideDown) {
    const Quat tilt = rotation_about({0, 0, 1}, -35);
    Play play(box("slope", {60, 1, 20}, tilt * (up * -0.5f), turn({0, 0, 1}, -35) + R"(, "friction": 0.1)") +
              box("perch", {1, 1, 1}, {0, 0.5f, 4}) + player({0, 1, 4}) + guard({0, 0.1f, 0}));
    play.aim({0, 1, 0}).press(Button::web).wait(120);
    EXPECT_GT(play.game.mechanics().web_at(0).ties, 0U);
    EXPECT_LT(length(play.wait(300).at("guard")), 3);
}

}  // namespace
}  // namespace spinneret::test
