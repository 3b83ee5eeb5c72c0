#include <random>

#include "support/lines.hpp"

namespace spinneret::test {
namespace {

constexpr Vec3 anchor{8, 7.3f, 0};
std::string beam() { return box("beam", {1, 1, 6}, anchor + up * 0.5f); }
std::string post(float radius, float length, Vec3 at, const std::string& more = "") {
    return marker("terrain", "post", at,
                  R"(, "cylinder": [)" + std::to_string(radius) + "," + std::to_string(length) + "]" + more);
}

/// The swing bends the line and straightens it again, and comes back about as high as it began.
void expect_a_clean_wrap(const std::shared_ptr<const Scene>& scene) {
    Play play(scene);
    float highest = -endless;
    const LineWatch watch(play, [&] { highest = std::max(highest, play.at("p1").y); });
    drop_from(play, anchor).wait(170);
    EXPECT_GT(first_line(play).point_count, 2U);
    EXPECT_EQ(first_line(play.wait(170)).point_count, 2U);
    EXPECT_GT(play.wait(10).at("p1").y, -0.3f);
    EXPECT_LT(highest, 0.03f);
    EXPECT_LT(watch.stretch, 0.002f);
}

TEST(Wrap, RoundBarsPostsAndPlatesAndBack) {
    const Vec3 at{8.3f, 2.5f, 0};
    const std::string lying = turn({1, 0, 0}, 90);
    for (const std::string& bar :
         {box("bar", {0.4f, 0.4f, 6}, at), box("bar", {0.025f, 0.025f, 6}, at),
          box("bar", {0.4f, 0.4f, 6}, at, turn({0, 0, 1}, 30)), box("bar", {1, 0.002f, 6}, {8.6f, 2.5f, 0}),
          post(0.25f, 6, at, lying), post(0.015f, 6, at, lying)}) {
        SCOPED_TRACE(bar);
        expect_a_clean_wrap(scene_of(chasm() + beam() + bar));
    }
}

TEST(Wrap, RoundMeshes) {
    for (const std::uint32_t sides : {4, 7, 32}) {
        SCOPED_TRACE(sides);
        expect_a_clean_wrap(as_a_mesh(scene_of(chasm() + beam() + post(0.25f, 6, {8.3f, 2.5f, 0}, turn({1, 0, 0}, 90))),
                                      "post", sides));
    }
}

TEST(Wrap, CatchesOnAThinPostAt40MetresASecond) {
    for (int i = 0; i < 12; ++i) {
        const float x = 3 + 0.053f * static_cast<float>(i);
        Play play(chasm() + box("beam", {1, 1, 6}, {0, 20.5f, 0}) + box("wire", {0.022f, 0.022f, 6}, {x, 4, 0}));
        const LineWatch watch(play);
        play.act(Action::Kind::remove, "perch")
            .act(Action::Kind::knock, "p1", {40, 0, 0})
            .aim({0, 20, 0})
            .press(Button::line)
            .wait(7);
        ASSERT_GT(first_line(play).point_count, 2U) << x;
        EXPECT_CLOSE(first_line(play).storage[1], (Vec3{x, 4, 0}), 0.05f);
        EXPECT_GT(length(next_velocity(play)), 35);
    }
}

TEST(Wrap, AFastThinBarCatchesAStillLine) {
    for (int i = 0; i < 6; ++i) {
        const Vec3 start{-8 - 0.11f * static_cast<float>(i), 4, 0};
        Play play(chasm() + box("beam", {1, 1, 6}, {0, 20.5f, 0}) +
                  box("bar", {0.03f, 0.03f, 6}, start, R"(, "role": "platform", "velocity": [40, 0, 0])"));
        const LineWatch watch(play);
        drop_from(play, {0, 20, 0}).wait(10);
        ASSERT_GT(first_line(play).point_count, 2U);
        EXPECT_CLOSE(first_line(play).storage[1], play.at("bar"), 0.06f);
    }
}

TEST(Wrap, AMovingBeamLiftsWhatHangsOverIt) {
    Play play(
        ground() +
            box("lift", {0.3f, 0.3f, 4}, {3, 0.5f, 0}, R"(, "role": "platform", "travel": [0, 5, 0], "seconds": 5)") +
            prop("a", {0.5f, 0.5f, 0.5f}, {6, 0.25f, 0}) + box("wall", {1, 2, 1}, {-0.5f, 1, 0}),
        links(line("wall", "a", {0, 1.5f, 0}, {6, 0.5f, 0}, R"(, "length": 8)")));
    const LineWatch watch(play);
    play.wait(290);
    EXPECT_GT(play.at("a").y, 1.5f);
    EXPECT_NEAR(play.wait(300).at("a").y, 0.25f, 0.03f);
    EXPECT_LT(watch.stretch, 0.01f);
}

TEST(Wrap, SlidesAlongABeamAndOffItsEnd) {
    Play play(ground() + player() + box("hook", {0.2f, 0.2f, 0.2f}, {6, 0.3f, 0}) +
              box("rail", {0.2f, 1, 4}, {3, 0.2f, 0}));
    const LineWatch watch(play);
    play.aim({6, 0.4f, 0}).press(Button::line);
    reel(play, -1).wait(120);
    reel(play, 0).move({-1, 0}).wait(60).move({0, 1}).wait(20);
    const LineStatus over = first_line(play);
    ASSERT_GT(over.point_count, 2U);
    // Seen from above, it stays straight.
    EXPECT_NEAR(over.storage[1].z, chest(play).z * (6 - over.storage[1].x) / (6 - chest(play).x), 0.02f);
    EXPECT_EQ(first_line(play.wait(90)).point_count, 2U);
}

/// Steers round the origin.
void circle(Play& play, float sense, float turns) {
    for (int tick = 0; static_cast<float>(tick) < turns * 115 && play.mechanics().line_count() > 0; ++tick) {
        const Vec3 at = play.at("p1"), way = cross(up, normalized(at)) * sense + normalized(at) * (1.5f - length(at));
        play.move({way.x, -way.z}).wait(1);
    }
}

TEST(Wrap, WindsRoundAPostAndUnwinds) {
    const std::string yard = ground() + player({0, 0, 1.5f}) + box("wall", {1, 3, 3}, {-6, 1.5f, 1.5f});
    for (const auto& scene :
         {scene_of(yard + box("post", {0.5f, 4, 0.5f}, {0, 2, 0})), scene_of(yard + post(0.3f, 4, {0, 2, 0})),
          as_a_mesh(scene_of(yard + post(0.3f, 4, {0, 2, 0})), "post", 12)}) {
        Play play(scene);
        const LineWatch watch(play);
        reel(play.aim({-5.5f, 1.3f, 1.5f}).press(Button::line), -1);
        circle(play, 1, 6);
        EXPECT_GT(route_length(first_line(play)), 5.5f + 1.5f + 9);
        circle(play, -1, 6);
        EXPECT_EQ(first_line(play).point_count, 2U);
    }
}

TEST(Wrap, EndsAsTangledAtItsLimitOfBends) {
    Play play(ground() + player({0, 0, 1.5f}) + box("wall", {1, 3, 3}, {-6, 1.5f, 1.5f}) +
              box("post", {0.2f, 4, 0.2f}, {0, 2, 0}));
    const LineWatch watch(play);
    reel(play.aim({-5.5f, 1.3f, 1.5f}).press(Button::line), -1);
    circle(play, 1, 20);
    EXPECT_EQ(watch.bends, 64U);
    EXPECT_EQ(play.last(EventType::line_released).reason, Reason::tangled);
}

TEST(Wrap, StraightensWhenWhatItLiesOnGoes) {
    for (const Action::Kind kind : {Action::Kind::remove, Action::Kind::teleport}) {
        Play play(chasm() + beam() + box("bar", {0.4f, 0.4f, 6}, {8.3f, 2.5f, 0}));
        const LineWatch watch(play);
        drop_from(play, anchor).wait(170).act(kind, "bar", {15, 4, 0});
        EXPECT_EQ(first_line(play).point_count, 2U);
    }
}

TEST(Wrap, IsCutByWhatClosesOnIt) {
    Play play(ground() + player() + box("wall", {1, 3, 3}, {8, 1.5f, 0}) +
              box("gate", {0.3f, 12, 12}, {4, 8, 0}, R"(, "role": "platform", "velocity": [0, -2, 0])"));
    const LineWatch watch(play);
    reel(play.aim({7.5f, 1.3f, 0}).press(Button::line), -1).wait(50);
    EXPECT_GT(first_line(play).point_count, 2U);
    EXPECT_EQ(play.until(EventType::line_released).last(EventType::line_released).reason, Reason::cut);
}

TEST(Wrap, SurvivesSwingsThroughClutter) {
    int lost = 0;
    for (unsigned seed = 0; seed < 24; ++seed) {
        std::mt19937 random(seed);
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
        };
        std::string things;
        for (int i = 0; i < 12; ++i) {
            const Vec3 at{between(7, 13), between(0, 6), between(-2, 2)},
                axis{between(-1, 1), between(-1, 1), between(-1, 1)};
            const Vec3 size{between(0.05f, 0.6f), between(1, 6), between(0.05f, 0.6f)};
            const std::string name = "t" + std::to_string(i), turned = turn(normalized(axis), between(0, 180));
            things += i % 3 == 2   ? marker("terrain", name, at, R"(, "sphere": 0.5)")
                      : i % 3 == 1 ? marker("terrain", name, at, R"(, "cylinder": [0.2, 4])" + turned)
                                   : box(name, size, at, turned);
        }
        SCOPED_TRACE(seed);
        Play play(as_a_mesh(as_a_mesh(scene_of(chasm() + beam() + things), "t0"), "t1", 9));
        const LineWatch watch(play);
        drop_from(play, anchor);
        for (int i = 0; i < 12; ++i) {
            play.move({between(-1, 1), between(-1, 1)}).wait(70);
        }
        lost += play.mechanics().line_count() == 0 ? 1 : 0;
        EXPECT_LT(watch.stretch, 0.01f);
    }
    EXPECT_EQ(lost, 0);
}

}  // namespace
}  // namespace spinneret::test
