#include "support/contraptions.hpp"

namespace spinneret::test {
namespace {

Play ridden_cart(const std::string& more = "") {
    const Cart cart({}, motor(500, 150, false));
    return Play(ground() + cart.parts + player({0, 0.46f, 0}) + more, links(cart.axles));
}

TEST(Power, SwitchesWhatIsAimedAtOrHeld) {
    const Cart cart({3, 0, 0}, motor(360, 100, false));
    Play play(ground() + player() + cart.parts + crate("plain", {0, 0.5f, 3}), links(cart.axles));
    play.aim(play.at("plain")).press(Button::power);
    EXPECT_EQ(play.last(EventType::power_refused).reason, Reason::no_motor);
    play.aim(play.at("wheel0")).press(Button::power).wait(40);
    EXPECT_GT(motion(play, "chassis").velocity.x, 2);
    EXPECT_FALSE(play.status().riding);

    play.grab("chassis").wait(20);
    EXPECT_NEAR(length(motion(play, "wheel1").spin), 2 * std::numbers::pi_v<float>, 0.1f);
    play.press(Button::power).wait(10);
    EXPECT_LT(length(motion(play, "wheel1").spin), 0.01f);
    EXPECT_EQ(play.count(EventType::power_off), 1);
}

TEST(Power, ARiderSteersEveryWayAndStaysAboard) {
    Play play = ridden_cart();
    play.wait(20).press(Button::power).wait(60);
    ASSERT_TRUE(play.status().riding);
    EXPECT_GT(motion(play, "chassis").velocity.x, 2.8f);
    for (const Vec2 stick : {Vec2{0, 1}, {-1, 0}, {1, 0}, {0.7f, -0.7f}}) {
        play.move(stick).wait(180);
        const Vec3 velocity = motion(play, "chassis").velocity;
        EXPECT_LT(degrees_between(velocity, stick_to_world(stick, 0)), 8) << velocity;
        EXPECT_GT(length(velocity), 2.5f);
        EXPECT_CLOSE(play.at("p1"), play.at("chassis"), 0.4f);
    }
    play.move({}).press(Button::jump).wait(10);
    EXPECT_FALSE(play.status().riding || play.mechanics().is_powered(play.part("chassis")));
    EXPECT_GT(play.at("p1").y, 0.9f);
}

TEST(Power, ARideEndsOnceWhateverEndsIt) {
    using Kind = Action::Kind;
    for (const auto& [kind, name] : {std::pair(Kind::remove, "chassis"),
                                     {Kind::reset, "wheel0"},
                                     {Kind::teleport, "p1"},
                                     {Kind::teleport, "wheel2"},
                                     {Kind::leave, "p1"}}) {
        Play play = ridden_cart();
        play.wait(20).press(Button::power).wait(30).act(kind, name, {0, 2, 9}).wait(40);
        EXPECT_FALSE(play.status().riding || play.mechanics().control(play.part("p1")).locked) << name;
        EXPECT_EQ(play.count(EventType::power_off), 1) << name;
    }
}

TEST(Power, NobodyElseSwitchesWhatIsSteered) {
    Play play = ridden_cart(player({2, 0, 3}, "p2"));
    play.wait(20).press(Button::power);
    EXPECT_EQ(play.mechanics().power(play.part("p2"), play.part("wheel0"), false), Reason::taken);
    EXPECT_EQ(play.mechanics().steer(play.part("p2"), {1, 0, 0}), Reason::idle);
}

TEST(Power, ThrustPushesAndTurnsByNewtonsLaws) {
    Play play(
        prop("body", {1, 1, 1}, {0, 50, 0}, 30) + prop("fan", {1, 1, 1}, {1, 50, 0}, 10, R"(, "thrust": [0, 0, 80])"),
        links(R"(["body", "fan"])"));
    ASSERT_EQ(play.mechanics().power({}, play.part("body"), true), Reason::none);
    play.wait(6);
    const float inertia = 40 / 6.0f + 30 * 0.25f * 0.25f + 10 * 0.75f * 0.75f;
    EXPECT_NEAR(motion(play, "body").velocity.z, 80 / 40.0f * 0.1f, 0.005f);
    EXPECT_NEAR(motion(play, "body").spin.y, -80 * 0.75f / inertia * 0.1f, 0.01f);
}

TEST(Power, AFanDrivesACartOnFreeWheelsAndARiderTurnsIt) {
    const Cart cart({-10, 0, 10});
    Play play(ground() + cart.parts + player({-9.6f, 0.46f, 10}) +
                  prop("fan", {0.2f, 0.4f, 0.4f}, {-10.9f, 0.65f, 10}, 5, R"(, "thrust": [100, 0, 0])"),
              links(cart.axles + R"(["chassis", "fan"])"));
    play.wait(20).press(Button::power).wait(90);
    EXPECT_GT(motion(play, "chassis").velocity.x, 1);
    play.move({0, 1}).wait(240);
    EXPECT_LT(degrees_between(motion(play, "chassis").velocity, {0, 0, -1}), 15);
}

}  // namespace
}  // namespace spinneret::test
