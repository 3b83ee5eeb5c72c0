#include "capi/calls/stage.hpp"

namespace spinneret::test {
namespace {

using CApiLine = Stage;

TEST_F(CApiLine, AHostsOwnCharacterFindsAnAnchorReelsUpAndSwings) {
    const SpnPart beam = tiny_add(&world, {0, 9, 6}, {3, 0.2f, 0.2f}, 0);
    tick();
    const SpnAnchorSearch search{.size = sizeof search,
                                 .chest = player().chest,
                                 .heading = {0, 0, 1},
                                 .ignore_count = 1,
                                 .physics = physics,
                                 .ignore = &hero};
    SpnHit anchor{};
    ASSERT_TRUE(ok(spn_find_anchor(&search, &anchor)));
    ASSERT_EQ(anchor.part, beam);
    ASSERT_TRUE(ok(spn_mechanics_shoot_line(mechanics, hero, &anchor.point, nullptr)));

    float furthest = 0;
    for (int i = 0; i < 150; ++i) {
        const SpnIntent intent{.size = sizeof intent, .reel = i < 45 ? 1.0f : 0};
        ASSERT_TRUE(ok(spn_mechanics_set_intent(mechanics, 1, &intent)));
        tick();
        furthest = std::max(furthest, at(hero).z);
    }
    EXPECT_GT(furthest, 8);
    EXPECT_TRUE(player().swinging);

    SpnLineStatus line{sizeof line};
    std::array<SpnVec3, 2> points{};
    uint32_t count = 0;
    ASSERT_TRUE(ok(spn_mechanics_line(mechanics, 0, &line)));
    EXPECT_TRUE(line.id == player().line && line.held && line.b == beam && line.length < 6.5f && line.tension > 300);
    EXPECT_TRUE(fails(spn_mechanics_line_points(mechanics, 0, points.data(), 1, &count), SPN_BUFFER_TOO_SMALL, "2"));
    ASSERT_TRUE(ok(spn_mechanics_line_points(mechanics, 0, points.data(), 2, &count)));
    EXPECT_NEAR(points[1].y, anchor.point.y, 0.02f);

    // This host has no joints.
    uint32_t reason = 0;
    const SpnVec3 ground{0, 0, 6};
    EXPECT_EQ(spn_mechanics_fasten(mechanics, hero, &ground, &reason), uint32_t{SPN_REFUSED});
    EXPECT_EQ(reason, uint32_t{SPN_REASON_NO_JOINTS});
    EXPECT_TRUE(ok(spn_mechanics_release_line(mechanics, line.id)));
    tick();
    EXPECT_EQ(seen(SPN_EVENT_LINE_RELEASED), 1);
}

}  // namespace
}  // namespace spinneret::test
