// The loads on links against statics done by hand.
#include "support/contraptions.hpp"
#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

constexpr float g = 9.81f, strong = 1e5f;

std::string weld(const std::string& a, const std::string& b, Vec3 at, float strength = strong) {
    return joint("weld", a, b, at, R"(, "strength": )" + std::to_string(strength));
}

/// The greater of the force through the link and its moment over 2 m.
float load_on(const Play& play, const std::string& a, const std::string& b) {
    for (std::size_t i = 0; i < play.mechanics().link_count(); ++i) {
        if (const LinkStatus link = play.mechanics().link_status(i); link.parts == Link{play.part(a), play.part(b)}) {
            return link.strain * link.joint.settings.strength;
        }
    }
    ADD_FAILURE() << a << " is not linked to " << b;
    return 0;
}

#define EXPECT_LOAD(play, a, b, newtons) EXPECT_NEAR(load_on(play, a, b), newtons, 0.05f * (newtons) + 2)

/// Planks "0", "1" and so on, 2 m long and of 10 kg, from the origin along X at a height of 3 m.
struct Span {
    std::string parts, welds;

    explicit Span(int count, float strength = strong) {
        for (int i = 0; i < count; ++i) {
            const float start = 2 * static_cast<float>(i);
            parts += prop(std::to_string(i), {2, 0.2f, 2}, {start + 1, 3, 0}, 10);
            welds += i > 0 ? weld(std::to_string(i - 1), std::to_string(i), {start, 3, 0}, strength) : "";
        }
    }
};

TEST(Loads, ACantileverCarriesTheMomentOfAllBeyondEachLink) {
    const Span span(4);
    for (const std::string& wall :
         {crate("wall", {-0.5f, 3, 0}, R"(, "fixed": true)"), box("wall", {1, 1, 1}, {-0.5f, 3, 0})}) {
        Play play(wall + span.parts, links(weld("wall", "0", {0, 3, 0}) + span.welds));
        play.wait(10);
        EXPECT_LOAD(play, "wall", "0", 40 * g * 4 / 2);
        EXPECT_LOAD(play, "0", "1", 30 * g * 3 / 2);
        EXPECT_LOAD(play, "2", "3", 10 * g);
    }
}

TEST(Loads, ARestingClusterFeelsWhatLandsOnItAtOnceWhetherOrNotItSleeps) {
    const Span span(2);
    for (const int rested : {20, 21, 22, 23, 24, 25, 26, 27, 120, 121, 122, 123, 124, 125, 126, 127}) {
        Play play(
            box("wall", {1, 1, 1}, {-0.5f, 3, 0}) + span.parts + ground() + prop("load", {1, 1, 1}, {20, 0.5f, 0}, 100),
            links(weld("wall", "0", {0, 3, 0}) + span.welds));
        EXPECT_LOAD(play.wait(rested), "0", "1", 10 * g);
        play.act(Action::Kind::teleport, "load", {3, 3.6f, 0}).wait(1);
        EXPECT_GT(load_on(play, "0", "1"), 100 * g) << rested;
    }
}

TEST(Loads, ABeamOnTwoSupportsBendsMostUnderItsLoad) {
    const Span span(6);
    Play play(box("left", {0.1f, 1, 2}, {0.05f, 2.4f, 0}) + box("right", {0.1f, 1, 2}, {11.95f, 2.4f, 0}) + span.parts +
                  prop("load", {0.5f, 0.5f, 0.5f}, {3.7f, 3.35f, 0}, 100),
              links(span.welds));
    play.wait(60);
    const float right = 30 * g + 100 * g * 3.65f / 11.9f;
    EXPECT_LOAD(play, "1", "2", (right * 7.95f - 40 * g * 4) / 2);
    EXPECT_LOAD(play, "3", "4", (right * 3.95f - 20 * g * 2) / 2);
}

TEST(Loads, ATriangleCarriesItsLoadAlongItsSides) {
    // A strut at 30 degrees under a level tie: the strut is pressed by 2 W, and the tie is pulled by W root 3.
    const float reach = 2 * std::sqrt(3.0f);
    Play play(prop("wall", {1, 3, 1}, {-0.6f, 4, 0}, 1, R"(, "fixed": true)") +
                  prop("tie", {3, 0.1f, 0.1f}, {reach / 2, 5, 0}, 0.1f) +
                  prop("strut", {3.4f, 0.1f, 0.1f}, {reach / 2, 4, 0}, 0.1f, turn({0, 0, 1}, 30)) +
                  prop("load", {0.3f, 0.3f, 0.3f}, {reach, 5, 0}, 100),
              links(weld("wall", "tie", {0, 5, 0}) + weld("wall", "strut", {0, 3, 0}) +
                    weld("tie", "load", {reach, 5, 0}) + weld("strut", "load", {reach, 5, 0})));
    play.wait(5);
    EXPECT_NEAR(load_on(play, "wall", "strut"), 200 * g, 20 * g);
    EXPECT_NEAR(load_on(play, "wall", "tie"), 173 * g, 17 * g);
}

TEST(Loads, TwoLinksOrTwoHingesShareAWeight) {
    const std::string breakable = about(up) + R"(, "strength": 1e5)";
    Play play(
        box("a", {1, 1, 1}, {-1, 3, 0}) + box("b", {1, 1, 1}, {1, 3, 0}) + crate("block", {0, 3, 0}) +
            prop("pole", {0.1f, 2, 0.1f}, {0, 8, 0}, 50),
        links(weld("a", "block", {-0.5f, 3, 0}) + weld("b", "block", {0.5f, 3, 0}) +
              joint("hinge", "a", "pole", {0, 7, 0}, breakable) + joint("hinge", "b", "pole", {0, 9, 0}, breakable)));
    play.wait(10);
    EXPECT_LOAD(play, "a", "block", 10 * g);
    EXPECT_LOAD(play, "b", "block", 10 * g);
    EXPECT_LOAD(play, "a", "pole", 25 * g);
    EXPECT_LOAD(play, "b", "pole", 25 * g);
}

TEST(Loads, TwoClustersShareThePileThatLiesAcrossThem) {
    Play play(box("left", {1, 1, 1}, {-2, 3, 0}) + prop("a", {1, 0.2f, 2}, {-1, 3, 0}, 10) +
                  box("right", {1, 1, 1}, {2, 3, 0}) + prop("b", {1, 0.2f, 2}, {1, 3, 0}, 10) + ground() +
                  prop("plank", {2, 0.2f, 1}, {0, 3.2f, 0}, 40) + prop("load", {0.5f, 0.5f, 0.5f}, {0, 3.55f, 0}, 100),
              links(weld("left", "a", {-1.5f, 3, 0}) + weld("right", "b", {1.5f, 3, 0})));
    play.wait(20);
    EXPECT_LOAD(play, "left", "a", 80 * g);
    EXPECT_LOAD(play, "right", "b", 80 * g);
    play.act(Action::Kind::teleport, "load", {20, 0.25f, 0}).wait(20);
    EXPECT_LOAD(play, "left", "a", 30 * g);
    EXPECT_LOAD(play, "right", "b", 30 * g);
}

TEST(Loads, APileAPlayerAndWhatHangsFromAJointAllCount) {
    Play play(box("wall", {1, 1, 1}, {-0.5f, 3, 0}) + prop("shelf", {1.5f, 0.2f, 2}, {0.75f, 3, 0}, 10) +
                  prop("low", {0.5f, 0.5f, 0.5f}, {0.6f, 3.35f, 0.6f}, 30) +
                  prop("high", {0.4f, 0.4f, 0.4f}, {0.6f, 3.8f, 0.6f}, 40) + player({0.7f, 3.1f, -0.5f}) +
                  prop("lamp", {0.3f, 0.3f, 0.3f}, {0.7f, 2, 0}, 25),
              links(weld("wall", "shelf", {0, 3, 0}) + joint("ball", "shelf", "lamp", {0.7f, 2.9f, 0})));
    play.wait(200);
    EXPECT_LOAD(play, "wall", "shelf", (10 + 30 + 40 + 70 + 25) * g);
}

TEST(Loads, WhatLiesFlatFallsOrIsHeldCarriesNothing) {
    const std::string pair = prop("anvil", {1, 1, 1}, {3, 0.5f, 0}, 500) + prop("box", {1, 1, 1}, {4, 0.5f, 0}, 20);
    Play play(ground() + player() + pair, links(weld("anvil", "box", {3.5f, 0.5f, 0})));
    EXPECT_LT(load_on(play.wait(30), "anvil", "box"), 30);
    EXPECT_LT(load_on(play.grab("box").wait(30), "anvil", "box"), 30);
    play.act(Action::Kind::teleport, "box", {0, 30, 0});
    EXPECT_LT(load_on(play.wait(10), "anvil", "box"), 30);
}

TEST(Loads, TheGroundUnderAnAnchoredClusterTakesItsWeight) {
    const Span span(4);
    Play play(
        box("deck", {10, 1, 4}, {4, 2.4f, 0}) + crate("post", {-0.5f, 3.4f, 0}, R"(, "fixed": true)") + span.parts,
        links(weld("post", "0", {0, 3, 0}) + span.welds));
    EXPECT_LT(load_on(play.wait(5), "post", "0"), 2 * g);
}

TEST(Loads, ALandingAsksForItsSpeedInASixtiethOfASecond) {
    for (const float drop : {1.0f, 2.03f, 3.1f, 5.0f}) {
        Play play(ground() + prop("base", {3, 2, 3}, {0, 1 + drop, 0}, 500) + crate("ear", {2, 1.5f + drop, 0}),
                  links(weld("base", "ear", {1.5f, 1.5f + drop, 0})));
        float most = 0;
        play.after_each_tick = [&] { most = std::max(most, load_on(play, "base", "ear")); };
        play.wait(90);
        const float expected = 20 * (g + 60 * std::sqrt(2 * g * drop));
        EXPECT_NEAR(most, expected, 0.25f * expected) << drop;
    }
}

TEST(Loads, ALandingIsTheSameAtAnyTickLength) {
    for (const float seconds : {1 / 240.0f, 1 / 120.0f, 1 / 30.0f}) {
        Sandbox box({.tick_seconds = seconds});
        const PartId base = box.add_cube({5, 3.5f, 0}, {}, 200), top = box.add_cube({5, 4.5f, 0});
        ASSERT_TRUE(box.mechanics->join({base, top}, {{.strength = strong}, {5, 4, 0}}));
        float most = 0;
        for (int tick = 0; static_cast<float>(tick) * seconds < 1.2f; ++tick) {
            box.wait(1);
            most = std::max(most, box.mechanics->link_status(0).strain * strong);
        }
        const float expected = 20 * (g + 60 * std::sqrt(2 * g * 3));
        EXPECT_NEAR(most, expected, 0.25f * expected) << seconds;
    }
}

TEST(Breaking, ABridgeStrainsUnderACartAndGivesWayAtItsWeakPlank) {
    const Span span(4);
    const Cart cart({-3, 3.1f, 0}, motor(200, 300, true), 150);
    Play play(box("near", {8, 1, 4}, {-4, 2.6f, 0}) + box("far", {8, 1, 4}, {12, 2.6f, 0}) + span.parts + cart.parts,
              links(weld("near", "0", {0, 3, 0}) + weld("0", "1", {2, 3, 0}) + weld("1", "2", {4, 3, 0}) +
                    weld("2", "3", {6, 3, 0}, 900) + weld("3", "far", {8, 3, 0}) + cart.axles));
    EXPECT_LOAD(play.wait(10), "2", "3", 10 * g);
    play.until(EventType::link_broken, 600);
    const Event broken = play.last(EventType::link_broken);
    EXPECT_EQ(std::minmax(broken.part, broken.other), std::minmax(play.part("2"), play.part("3")));
    EXPECT_CLOSE(broken.pose.position, (Vec3{6, 3, 0}), 0.01f);
    EXPECT_NEAR(play.at("chassis").x, 4.3f, 1.2f);
    EXPECT_EQ(play.last(EventType::weave_uncombined).reason, Reason::overloaded);
    EXPECT_FALSE(play.combined("2", "3"));
}

TEST(Breaking, AJointBreaksOnceUnderItsLoad) {
    for (const float mass : {90.0f, 115.0f}) {
        Play play(ground() + box("beam", {1, 1, 1}, {0, 6, 0}) + prop("load", {1, 1, 1}, {0, 4, 0}, mass),
                  links(joint("ball", "beam", "load", {0, 5.5f, 0}, R"(, "strength": 1000)")));
        play.wait(120);
        EXPECT_EQ(play.count(EventType::link_broken), mass > 100 ? 1 : 0);
        EXPECT_NEAR(play.at("load").y, mass > 100 ? 0.5f : 4, 0.02f);
    }
}

TEST(Breaking, AThrownCrateKnocksAPieceOffAWall) {
    for (const float speed : {1.0f, 12.0f}) {
        Play play(ground() + crate("post", {0, 0.5f, 0}, R"(, "fixed": true)") + crate("top", {0, 1.5f, 0}) +
                      prop("shot", {0.4f, 0.4f, 0.4f}, {-0.9f, 1.7f, 0}),
                  links(weld("post", "top", {0, 1, 0}, 4000)));
        play.act(Action::Kind::knock, "shot", {speed, 0, 0}).wait(30);
        EXPECT_EQ(play.count(EventType::link_broken), speed > 5 ? 1 : 0);
    }
}

}  // namespace
}  // namespace spinneret::test
