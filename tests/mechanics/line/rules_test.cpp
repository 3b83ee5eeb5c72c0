// Shooting, aim assist, the ways in which a held line ends, and its curve.
#include "spinneret/line.hpp"
#include "support/lines.hpp"

namespace spinneret::test {
namespace {

TEST(LineShot, MissesWhatIsOutOfRangeOrSlippery) {
    Play play(ground() + player() + box("far", {1, 4, 4}, {31, 2, 0}) +
              box("glass", {1, 4, 4}, {-5, 2, 0}, R"(, "no_claw": true)"));
    EXPECT_EQ(play.aim({30.5f, 1.3f, 0}).press(Button::line).last(EventType::line_missed).reason, Reason::no_target);
    EXPECT_EQ(play.aim({-4.5f, 1.3f, 0}).press(Button::line).last(EventType::line_missed).reason, Reason::no_claw);
    EXPECT_EQ(play.press(Button::fasten).last(EventType::line_refused).reason, Reason::no_target);
    EXPECT_EQ(play.mechanics().line_count(), 0U);
}

TEST(LineShot, CommandsWorkForAnyCharacter) {
    Play play(ground() + player({0, 0, 5}) + guard({0, 0, 0}) + crate("a", {8, 0.5f, 0}) +
              box("wall", {1, 4, 4}, {-5, 2, 0}));
    Mechanics& mechanics = play.mechanics();
    const PartId enemy = play.part("guard");
    EXPECT_EQ(mechanics.shoot_line(play.part("a"), {}), Reason::no_character);
    EXPECT_EQ(mechanics.reel(enemy, 1), Reason::idle);
    EXPECT_EQ(mechanics.reel(enemy, NAN).status, Status::invalid);
    ASSERT_EQ(mechanics.shoot_line(enemy, {8, 0.5f, 0}), Reason::none);
    EXPECT_EQ(mechanics.shoot_line(enemy, {8, 0.5f, 0}), Reason::busy);
    ASSERT_EQ(mechanics.reel(enemy, 0.5f), Reason::none);
    EXPECT_LT(play.wait(60).at("a").x, 6);
    ASSERT_EQ(mechanics.fasten(enemy, {-5, 1, 0}), Reason::none);
    EXPECT_EQ(first_line(play).parts, (Link{play.part("wall"), play.part("a")}));
    const LineId id = first_line(play).id;
    EXPECT_EQ(mechanics.release_line(id), Reason::none);
    EXPECT_EQ(mechanics.release_line(id).status, Status::unknown);
    EXPECT_EQ(play.wait(1).last(EventType::line_released).value, id.value);
}

TEST(LineShot, TyingIsRefusedWithBadEndsOrNoRoom) {
    Play play(ground() + player() + crate("a", {3, 0.5f, 0}));
    Mechanics& mechanics = play.mechanics();
    const LineDef good{{{}, play.part("a")}, {3, 5, 0}, {3, 1, 0}};
    EXPECT_EQ(mechanics.tie_line({{play.part("p1"), play.part("a")}}).status, Status::unknown);
    EXPECT_EQ(mechanics.tie_line({{play.part("a"), play.part("a")}}).status, Status::invalid);
    EXPECT_EQ(mechanics.tie_line({good.parts, {NAN, 0, 0}}).status, Status::invalid);
    EXPECT_EQ(mechanics.tie_line({good.parts, good.at, good.to, -1}).status, Status::invalid);
    for (std::uint32_t i = 0; i < Limits{}.lines; ++i) {
        ASSERT_TRUE(mechanics.tie_line(good));
    }
    EXPECT_EQ(mechanics.tie_line(good).status, Status::full);
    EXPECT_EQ(mechanics.shoot_line(play.part("p1"), {3, 0.5f, 0}), Reason::none);
    EXPECT_EQ(mechanics.fasten(play.part("p1"), {0, 0, 2}), Reason::over_capacity);
}

TEST(LineShot, AHeldLineEndsOnceHoweverAnEndGoes) {
    using Kind = Action::Kind;
    for (const auto& [kind, name, reason] : {std::tuple(Kind::remove, "a", Reason::removed),
                                             {Kind::teleport, "a", Reason::teleported},
                                             {Kind::reset, "a", Reason::reset},
                                             {Kind::teleport, "p1", Reason::teleported},
                                             {Kind::reset, "p1", Reason::reset},
                                             {Kind::leave, "p1", Reason::disconnected}}) {
        for (const int ticks : {0, 1, 20}) {
            Play play(ground() + player() + prop("a", {1, 1, 1}, {8, 0.5f, 0}, 900));
            reel(play.aim({7.5f, 0.5f, 0}).press(Button::line), 1).wait(ticks).act(kind, name, {0, 0.5f, 9}).wait(2);
            EXPECT_EQ(play.count(EventType::line_released), 1);
            EXPECT_EQ(play.last(EventType::line_released).reason, reason);
            EXPECT_FALSE(play.mechanics().control(play.part("p1")).driven);
        }
    }
}

TEST(LineShot, FallsWithAnAnchorThatBreaksOff) {
    Play play(chasm() + box("wall", {1, 4, 4}, {-1.5f, 6, 0}) + prop("arm", {2, 0.2f, 0.2f}, {0, 6, 0}, 5),
              links(joint("weld", "wall", "arm", {-1, 6, 0}, R"(, "strength": 400)")));
    drop_from(play, {0, 5.9f, 0}).wait(60);
    EXPECT_LT(play.at("p1").y, -4);
    EXPECT_EQ(play.mechanics().line_count(), 1U);
}

TEST(LineShot, AClawsPullTakesOver) {
    Play play(ground() + armed() + box("near", {1, 4, 4}, {3, 2, 0}) + box("far", {1, 4, 4}, {-10, 2, 0}));
    play.aim({2.5f, 1.3f, 0}).press(Button::line).aim({-9.5f, 1.3f, 0}).press(Button::ability).wait(70);
    EXPECT_EQ(play.last(EventType::line_released).reason, Reason::cancelled);
    EXPECT_LT(play.at("p1").x, -8);
}

TEST(LineAim, AStickPicksALoadWhenPushedAndOtherwiseASwing) {
    Play play(ground() + player() + crate("a", {0, 0.5f, -6}) + box("beam", {8, 0.3f, 0.3f}, {0, 10, -9}));
    const auto target = [&](Button button) { return play.wait(1).mechanics().preview(PlayerId{1}, button).part; };
    play.stick({0, 1});
    EXPECT_EQ(target(Button::line), play.part("a"));
    play.stick({});
    EXPECT_EQ(target(Button::line), play.part("beam"));
    play.stick({0, 1}).press(Button::line);
    EXPECT_EQ(target(Button::fasten), play.part("beam"));
    EXPECT_EQ(play.press(Button::fasten).count(EventType::line_fastened), 1);
}

TEST(LineAim, OverTheVoidThePreviewIsWhereTheLineGoes) {
    Play play(chasm() + box("beam", {0.2f, 0.2f, 8}, {9, 11, 0}));
    const Preview preview = play.look({-3, 2, 0}, {50, 3, 0}).wait(1).mechanics().preview(PlayerId{1}, Button::line);
    EXPECT_EQ(preview.part, play.part("beam"));
    EXPECT_CLOSE(play.press(Button::line).last(EventType::line_attached).pose.position, preview.point, 0.02f);
}

TEST(AnchorSearch, FindsAThinBeamAnywhereAheadAndAbove) {
    for (int i = 0; i < 30; ++i) {
        const Vec2 slope = unit_circle(25 + 1.6f * static_cast<float>(i));
        const Vec3 at = Vec3{slope.x, slope.y, 0} * (6 + 0.75f * static_cast<float>(i * 7 % 30));
        Play play(box("beam", {0.05f, 0.05f, 6}, at));
        const Hit hit = AnchorSearch{.heading = {1, 0, 0}}.run(play.game.queries(), {}, {});
        EXPECT_CLOSE(hit.point, at, 0.5f);
    }
}

TEST(AnchorSearch, PrefersASwingThatIsClear) {
    const std::string beams = box("low", {0.3f, 0.3f, 8}, {13, 7, 0}) + box("high", {0.3f, 0.3f, 8}, {7, 12, 0});
    Play play(beams + box("street", {80, 1, 20}, {0, -6.5f, 0}));
    const AnchorSearch search{.velocity = {8, 0, 0}, .heading = {1, 0, 0}};
    EXPECT_EQ(search.run(play.game.queries(), {}, {}).part, play.part("high"));
    const FilterBy only_low([&](PartId id) { return id == play.part("low"); });
    EXPECT_EQ(search.run(play.game.queries(), {}, only_low).part, play.part("low"));
    EXPECT_FALSE((AnchorSearch{.heading = {-1, 0, 0}}.run(play.game.queries(), {}, {})));
    EXPECT_FALSE((AnchorSearch{.heading = up}.run(play.game.queries(), {}, {})));
    EXPECT_FALSE((AnchorSearch{.chest = {NAN, 0, 0}}.run(play.game.queries(), {}, {})));
}

TEST(LineCurve, GoesOverAStepAndNotThroughIt) {
    Play play(ground() + box("step", {1.1f, 0.6f, 4}, {4, 0.3f, 0}));
    std::vector<Vec3> curve(200);
    const std::array<Vec3, 2> ends{{{0, 1, 0}, {10, 1, 0}}};
    curve.resize(LineCurveJob{.points = ends, .length = 14, .out = curve}.run(play.game.queries(), {}));
    ASSERT_GT(curve.size(), 40U);
    for (std::size_t i = 1; i < curve.size(); ++i) {
        EXPECT_FALSE(play.game.queries().cast_ray(ray_between(curve[i - 1], curve[i]), {})) << curve[i];
    }
}

TEST(LineCurve, SagsToItsLengthAndLiesOnTheGround) {
    Play play(ground());
    std::vector<Vec3> room(200);
    const auto curve = [&](float height, float length, float quiver = 0) {
        const std::array<Vec3, 2> ends{{{0, height, 0}, {10, height, 0}}};
        return std::span(room).first(
            LineCurveJob{ends, length, quiver, 0.02f, 0.015f, room}.run(play.game.queries(), {}));
    };
    const auto lowest_of = [](std::span<const Vec3> points) { return std::ranges::min(points, {}, &Vec3::y).y; };
    const std::span<const Vec3> free = curve(9, 11);
    float length = 0;
    for (std::size_t i = 1; i < free.size(); ++i) {
        length += distance(free[i - 1], free[i]);
    }
    EXPECT_NEAR(length, 11, 0.1f);
    EXPECT_NEAR(lowest_of(curve(1, 14)), 0.015f, 0.001f);
    EXPECT_EQ(lowest_of(curve(9, 10)), 9);
    EXPECT_NEAR(lowest_of(curve(9, 10, 0.1f)), 9, 0.11f);
    EXPECT_GT(distance(curve(9, 10, 0.1f)[20], {5, 9, 0}), 0.05f);

    const std::array<Vec3, 3> same{};
    EXPECT_EQ((LineCurveJob{same, 1, 0, 0, 0, std::span(room).first(2)}.run(play.game.queries(), {})), 0U);
    EXPECT_EQ((LineCurveJob{same, 1, 0, 0, 0, std::span(room).first(3)}.run(play.game.queries(), {})), 3U);
}

}  // namespace
}  // namespace spinneret::test
