// Joints against what mechanics says of them.
#include "support/contraptions.hpp"

namespace spinneret::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

std::string beam() { return box("beam", {0.3f, 0.3f, 0.3f}, {0, 10.5f, 0}); }

/// Seconds between the upward crossings of zero.
template <class Read>
float period_of(Play& play, int ticks, Read read) {
    std::vector<float> crossings;
    for (int tick = 0; tick < ticks; ++tick) {
        const float before = read();
        play.wait(1);
        if (before < 0 && read() >= 0) {
            crossings.push_back(static_cast<float>(tick) + before / (before - read()));
        }
    }
    return crossings.size() < 2
               ? 0
               : (crossings.back() - crossings.front()) / static_cast<float>(crossings.size() - 1) / 60;
}

TEST(Joints, ARodSwingsInAPendulumsTime) {
    Play play(beam() + prop("rod", {0.1f, 2, 0.1f}, {0, 9, 0}, 10),
              links(joint("hinge", "beam", "rod", {0, 10, 0}, about({0, 0, 1}))));
    play.act(Action::Kind::knock, "rod", {0.5f, 0, 0.5f});
    EXPECT_NEAR(period_of(play, 600, [&] { return play.at("rod").x; }), 2 * pi * std::sqrt(2 * 2 / 3.0f / 9.81f),
                0.02f);
    EXPECT_NEAR(play.at("rod").z, 0, 1e-3f);
}

TEST(Joints, SpringsHaveTheirFrequencyWhateverTheMass) {
    const std::string spring = R"(, "spring": {"frequency": 2, "damping": 0})";
    for (const float mass : {0.5f, 800.0f}) {
        Play play(beam() + prop("slide", {1, 1, 1}, {0, 5, 0}, mass) + prop("door", {2, 2, 0.1f}, {6, 5, 0}, mass),
                  links(joint("slider", "beam", "slide", {0, 5, 0}, about({1, 0, 0}) + spring) +
                        joint("hinge", "beam", "door", {5, 5, 0}, about(up) + spring)));
        play.act(Action::Kind::knock, "slide", {2, 0, 0});
        EXPECT_NEAR(period_of(play, 200, [&] { return play.at("slide").x; }), 0.5f, 0.01f);
        play.act(Action::Kind::knock, "door", {0, 0, 2});
        EXPECT_NEAR(period_of(play, 200, [&] { return play.at("door").z; }), 0.5f, 0.01f);
    }
}

TEST(Joints, ASpringSagsByGravityOverItsRateAndAStiffOneIsCalm) {
    const auto hung = [](const std::string& name, float x, const std::string& frequency) {
        return joint("slider", "beam", name, {x, 5, 0},
                     about(up) + R"(, "spring": {"damping": 1, "frequency": )" + frequency + "}");
    };
    Play play(beam() + crate("soft", {0, 5, 0}) + crate("stiff", {3, 5, 0}),
              links(hung("soft", 0, "1") + hung("stiff", 3, "500")));
    play.wait(200);
    EXPECT_NEAR(play.at("soft").y, 5 - 9.81f / (4 * pi * pi), 0.01f);
    EXPECT_NEAR(play.at("stiff").y, 5, 0.002f);
}

TEST(Joints, LimitsStopAHingeASliderAndABall) {
    Play play(beam() + prop("arm", {2, 0.2f, 0.2f}, {1, 5, 0}, 200) + crate("slide", {5, 5, 0}) +
                  prop("bob", {0.2f, 2, 0.2f}, {9, 4, 0}),
              links(joint("hinge", "beam", "arm", {0, 5, 0}, about({0, 0, 1}) + R"(, "limits": [-30, 200])") +
                    joint("slider", "beam", "slide", {5, 5, 0}, about(up) + R"(, "limits": [-2, 0.5])") +
                    joint("ball", "beam", "bob", {9, 5, 0}, R"(, "limits": [0, 20])")));
    float lowest = 5, widest = 0;
    play.after_each_tick = [&] {
        lowest = std::min(lowest, play.at("slide").y);
        widest = std::max(widest, degrees_between(play.pose("bob").rotation * up, up));
    };
    play.act(Action::Kind::knock, "bob", {6, 0, 4}).wait(120);
    EXPECT_CLOSE(play.at("arm"), (Vec3{0.866f, 4.5f, 0}), 0.005f);
    EXPECT_NEAR(lowest, 3, 0.005f);
    EXPECT_NEAR(widest, 20, 0.5f);
}

TEST(Joints, AMotorLiftsWhatItsForceAllowsAndNoMore) {
    Play play(beam() + prop("light", {1, 1, 1}, {0, 2, 0}, 90) + prop("heavy", {1, 1, 1}, {3, 2, 0}, 110),
              links(joint("slider", "beam", "light", {0, 2, 0}, about(up) + motor(0.5f, 1000, true)) +
                    joint("slider", "beam", "heavy", {3, 2, 0}, about(up) + motor(0.5f, 1000, true))));
    play.wait(120);
    EXPECT_NEAR(motion(play, "light").velocity.y, 0.5f, 0.01f);
    EXPECT_NEAR(motion(play, "heavy").velocity.y, (1000 / 110.0f - 9.81f) * 2, 0.15f);
}

TEST(Joints, ASlowMotorDoesNotFallAsleep) {
    Play play(beam() + crate("dial", {0, 5, 0}),
              links(joint("hinge", "beam", "dial", {0, 5, 0}, about(up) + motor(1, 100, true))));
    play.wait(598);
    EXPECT_CLOSE(play.pose("dial").rotation * (Vec3{1, 0, 0}), rotation_about(up, 10) * (Vec3{1, 0, 0}), 0.005f);
}

TEST(Joints, ACartOfATonneKeepsItsHubsThroughADropAndDrives) {
    const Cart cart({-20, 1, 0}, motor(360, 800, true), 1000);
    Play play(ground() + cart.parts, links(cart.axles));
    const GapWatch gaps(play);
    play.wait(240);
    EXPECT_LT(gaps.widest, 0.01f);
    EXPECT_NEAR(motion(play, "chassis").velocity.x, 2 * pi * Cart::radius, 0.05f);
    EXPECT_NEAR(play.at("chassis").y, Cart::radius, 0.01f);
}

TEST(Joints, ALightCartDrivesWithALooseTonneOnIt) {
    const Cart cart({-20, 0, 0}, motor(180, 300, true), 40);
    Play play(ground() + cart.parts + prop("load", {0.8f, 0.4f, 0.8f}, {-20, Cart::radius + 0.31f, 0}, 1000),
              links(cart.axles));
    const GapWatch gaps(play);
    play.wait(240);
    EXPECT_LT(gaps.widest, 0.01f);
    EXPECT_NEAR(motion(play, "load").velocity.x, pi * Cart::radius, 0.05f);
    EXPECT_NEAR(play.at("load").x, play.at("chassis").x, 0.2f);
    EXPECT_NEAR(play.at("chassis").y, Cart::radius, 0.025f);
}

TEST(Joints, MovingSceneryTearsOffWhatItWouldDragThroughTheTerrain) {
    for (const std::string kind : {"weld", "hinge"}) {
        Play play(
            ground() + box("wall", {0.1f, 6, 6}, {3, 3, 0}) +
                box("trolley", {1, 0.2f, 1}, {0, 2, 5}, R"(, "role": "platform", "travel": [8, 0, 0], "seconds": 6)") +
                crate("sign", {0, 2, 0}),
            links(joint(kind, "trolley", "sign", {0, 2, 0}, kind == "weld" ? "" : about({0, 0, 1}))));
        play.after_each_tick = [&] { EXPECT_LT(play.at("sign").x, 2.5f) << kind; };
        play.wait(60);
        EXPECT_EQ(play.mechanics().link_count(), 1U) << kind;
        play.wait(280);
        EXPECT_EQ(play.count(EventType::link_broken), 1) << kind;
        EXPECT_LT(play.at("sign").y, 0.6f) << kind;
    }
}

TEST(Joints, ALightArmThatStrikesDeepTakesItsHeavyBaseBackOut) {
    Play play(ground() + prop("base", {1, 0.3f, 1}, {0, 0.15f, 0}, 220) +
                  prop("arm", {2, 0.15f, 0.5f}, {1, 0.7f, 0}, 12) + prop("stop", {1, 1, 1}, {2.35f, 0.9f, 0}, 6),
              links(joint("hinge", "base", "arm", {0, 0.7f, 0}, about({0, 0, 1}) + R"(, "limits": [0, 0])") +
                    joint("weld", "floor", "stop", {2.35f, 0.9f, 0})));
    EXPECT_LT(play.wait(40).at("arm").x + 1, 1.85f + 0.05f);
}

TEST(Joints, ACartThatFallsFarOntoAMeshStaysOnIt) {
    const Cart cart({0, 15, 0}, "", 500);
    Play play(on_a_mesh(scene_of(ground() + cart.parts, links(cart.axles)), 20, 0.05f));
    const GapWatch gaps(play);
    play.wait(300);
    EXPECT_LT(gaps.widest, 0.05f);
    EXPECT_NEAR(play.at("chassis").y, Cart::radius, 0.06f);
}

/// Twelve links and a weight, laid out along `way`.
Play chain(const std::string& kind, float link_mass, float weight, Vec3 way) {
    std::string parts = beam() + prop("12", {0.8f, 0.8f, 0.8f}, up * 10 + way * 6.5f, weight), joints;
    for (int i = 0; i <= 12; ++i) {
        const Vec3 top = up * 10 + way * (0.5f * static_cast<float>(i));
        parts += i < 12 ? prop(std::to_string(i), Vec3{0.1f, 0.1f, 0.1f} + highest(way, -way) * 0.3f, top + way * 0.25f,
                               link_mass)
                        : "";
        joints += joint(kind, i > 0 ? std::to_string(i - 1) : "beam", std::to_string(i), top, about({0, 0, 1}));
    }
    return Play(parts, links(joints));
}

TEST(Joints, AChainSwingsAnyWeightWithoutStretchingOrGainingEnergy) {
    for (const auto& [kind, link_mass, weight] :
         {std::tuple("ball", 2.0f, 500.0f), {"hinge", 2, 500}, {"ball", 0.1f, 2000}}) {
        Play play = chain(kind, link_mass, weight, {1, 0, 0});
        float longest = 0, highest_y = 0, leftmost = 0;
        play.after_each_tick = [&] {
            longest = std::max(longest, distance(play.at("12"), up * 10));
            highest_y = std::max(highest_y, play.at("12").y);
            leftmost = std::min(leftmost, play.at("12").x);
        };
        play.wait(600);
        EXPECT_LT(longest, 6.5f * 1.002f) << kind << weight;
        EXPECT_LT(highest_y, 10.01f) << kind << weight;
        EXPECT_LT(leftmost, -5.5f) << kind << weight;
    }
}

TEST(Joints, AChainSnapsTautUnderAFallingWeight) {
    Play play = chain("ball", 2, 500, -up);
    const GapWatch gaps(play);
    play.act(Action::Kind::knock, "12", {0.5f, 7, 0.3f}).wait(400);
    EXPECT_LT(gaps.widest, 0.02f);
    EXPECT_LT(length(motion(play, "12").velocity), 3);
}

TEST(Joints, ALightSwivelCarriesAHeavyBoom) {
    Play play(ground() + prop("swivel", {0.2f, 0.2f, 0.2f}, {0, 3, 0}, 0.5f) +
                  prop("boom", {6, 0.3f, 0.3f}, {3.2f, 3, 0}, 600),
              links(joint("hinge", "floor", "swivel", {0, 2.9f, 0}, about(up) + motor(30, 1e5f, true)) +
                    joint("hinge", "swivel", "boom", {0.1f, 3, 0}, about({0, 0, 1}) + motor(0, 1e5f, true))));
    play.wait(178);
    EXPECT_CLOSE(play.at("boom"), (Vec3{0, 3, -3.2f}), 0.05f);
}

TEST(Joints, ALoopOfHingesTurnsFreely) {
    const std::string axis = about({0, 0, 1});
    Play play(
        beam() + prop("left", {0.1f, 2, 0.1f}, {-1, 9, 0}, 1) + prop("right", {0.1f, 2, 0.1f}, {1, 9, 0}, 1) +
            prop("seat", {2, 0.1f, 1}, {0, 8, 0}, 500),
        links(joint("hinge", "beam", "left", {-1, 10, 0}, axis) + joint("hinge", "beam", "right", {1, 10, 0}, axis) +
              joint("hinge", "left", "seat", {-1, 8, 0}, axis) + joint("hinge", "right", "seat", {1, 8, 0}, axis)));
    const GapWatch gaps(play);
    play.act(Action::Kind::knock, "seat", {1, 0, 0});
    EXPECT_NEAR(period_of(play, 600, [&] { return play.at("seat").x; }), 2 * pi * std::sqrt(2 / 9.81f), 0.03f);
    EXPECT_LT(gaps.widest, 0.002f);
}

TEST(Joints, ALineOnlyPulls) {
    Play play(beam() + crate("load", {0, 8, 0}),
              links(joint("line", "beam", "load", {0, 10, 0}, R"(, "to": [0, 8.5, 0], "length": 3)")));
    EXPECT_LT(play.wait(20).at("load").y, 7.5f);
    EXPECT_NEAR(play.wait(100).at("load").y, 6.5f, 0.005f);
}

TEST(Joints, WhatIsJoinedToAPlatformRidesOnIt) {
    Play play(box("ferry", {2, 0.2f, 2}, {0, 5, 0}, R"(, "role": "platform", "velocity": [2, 1, 0])") +
                  crate("sign", {2, 5, 0}) + crate("lamp", {0, 3, 0}),
              links(R"(["sign", "ferry"],)" + joint("ball", "ferry", "lamp", {0, 4.9f, 0})));
    play.wait(400);
    EXPECT_CLOSE(play.at("sign") - play.at("ferry"), (Vec3{2, 0, 0}), 0.005f);
    EXPECT_NEAR(distance(play.at("lamp"), play.at("ferry") - up * 0.1f), 1.9f, 0.005f);
}

TEST(Joints, ASleepingShelfStopsAFallingAnvilAtOnce) {
    Play play(
        beam() + prop("shelf", {2, 0.1f, 2}, {0, 2, 0}, 2) + prop("anvil", {0.5f, 0.5f, 0.5f}, {0.6f, 40, 0}, 800),
        links(R"(["beam", "shelf"])"));
    const GapWatch gaps(play);
    play.wait(300);
    EXPECT_LT(gaps.widest, 0.005f);
    EXPECT_NEAR(play.at("anvil").y, 2.3f, 0.02f);
}

TEST(Joints, JoinedClustersPassThroughEachOtherUnlessTheJointSaysOtherwise) {
    for (const bool collide : {false, true}) {
        Play play(crate("post", {0, 3, 0}, R"(, "fixed": true)") + crate("sleeve", {0, 4.5f, 0}),
                  links(joint("slider", "post", "sleeve", {0, 4, 0},
                              about(up) + R"(, "limits": [-2, 0], "collide": )" + (collide ? "true" : "false"))));
        EXPECT_NEAR(play.wait(90).at("sleeve").y, collide ? 4 : 2.5f, 0.01f);
    }
}

}  // namespace
}  // namespace spinneret::test
