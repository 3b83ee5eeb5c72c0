// The blanket and the sheet, on hard places.
#include "support/play.hpp"

namespace spinneret::test {
namespace {

/// A blanket by itself, over a scene's boxes.
class Draped {
public:
    Draped(const std::string& scenery, Vec3 attach, Vec3 normal, const WebTuning& settings = {})
        : play(scenery),
          tuning(settings),
          blanket(make_blanket(BlanketFrameJob{attach, normal, attach + normal}.run(), tuning)) {
        wait(70);
    }

    void wait(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            update_blanket(blanket, play.wait(1).game.queries(), Filter{}, tuning, tick_seconds);
        }
        sheet.update(blanket, play.game.queries(), Filter{}, tuning);
    }

    float clearance_of(Vec3 point) {
        float least = endless;
        for (std::size_t i = 0; i < play.game.entity_count(); ++i) {
            least = std::min(least, clearance(play, play.game.name(i), point));
        }
        return least;
    }

    [[nodiscard]] Box bounds() const {
        Box all = empty_box;
        for (const BlanketJoint& joint : blanket.joints()) {
            all = grown(all, joint.pose.position);
        }
        return all;
    }

    [[nodiscard]] int count(Landing landing) const {
        return static_cast<int>(std::ranges::count(blanket.joints(), landing, &BlanketJoint::landing));
    }

    /// Locked, spread out, on the surface and not in it.
    void expect_good_fit() {
        EXPECT_EQ(blanket.locked, 1U);
        const std::span<const BlanketJoint> joints = blanket.joints();
        for (std::size_t i = 0; i < joints.size(); ++i) {
            EXPECT_NEAR(clearance_of(joints[i].pose.position), 0.015f, 0.016f) << "joint " << i;
            for (const std::size_t other :
                 {i % blanket.side > 0 ? i - 1 : i, i >= blanket.side ? i - blanket.side : i}) {
                EXPECT_TRUE(other == i ||
                            std::abs(distance(joints[i].pose.position, joints[other].pose.position) - 0.5f) < 0.42f)
                    << i << " and " << other;
            }
        }
        expect_taut_sheet();
    }

    void expect_taut_sheet() {
        const std::size_t side = sheet.side();
        const std::span<const Vec3> v = sheet.vertices();
        int buried = 0;
        int floating = 0;
        for (std::size_t i = 0; i < v.size(); ++i) {
            const bool inner = i % side + 1 < side && i + side < v.size();
            buried += inner && clearance_of((v[i] + v[i + 1] + v[i + side] + v[i + side + 1]) / 4) < -0.01f ? 1 : 0;
            floating += (!inner || i % side == 0 || i < side) && clearance_of(v[i]) > 0.05f ? 1 : 0;
        }
        EXPECT_LE(buried, v.size() / 100);
        EXPECT_LE(floating, 0.15 * 4 * (side - 1));
    }

    Play play;
    WebTuning tuning;
    Blanket blanket;
    Sheet sheet;
};

constexpr Vec3 west{-1, 0, 0};

TEST(BlanketFrame, LeansTowardTheShooterAndFollowsTheSpine) {
    const Pose frame = BlanketFrameJob{{1, 2, 3}, up, {11, 2, 3}, {0, 0, -1}}.run();
    EXPECT_CLOSE(frame.rotation * up, rotation_about({0, 0, -1}, 10) * up, 1e-5f);
    EXPECT_CLOSE((frame.rotation * Vec3{0, 0, 1}), (Vec3{0, 0, -1}), 1e-5f);
    EXPECT_CLOSE(BlanketFrameJob{.backing_normal = {}}.run().rotation * up, up, 1e-5f);
}

TEST(Blanket, IsAFlatGridOnFlatGroundAtAnyLatticeSize) {
    for (const int lattice : {2, 5, 6, 10}) {
        Draped web(ground(), {}, up, {.lattice = lattice});
        ASSERT_EQ(web.blanket.joints().size(), static_cast<std::size_t>(lattice * lattice));
        for (const BlanketJoint& joint : web.blanket.joints()) {
            EXPECT_CLOSE(joint.pose.position, (web.blanket.frame * Vec3{joint.rest.x, 0.015f, joint.rest.y}), 1e-3f);
            EXPECT_LT(degrees_between(joint.pose.rotation, web.blanket.frame.rotation), 0.1f);
        }
        EXPECT_NEAR(half_size(web.bounds()).x, 0.9f, 1e-3f);
        EXPECT_CLOSE(web.sheet.normals()[100], up, 1e-3f);
        EXPECT_EQ(web.sheet.texture_coordinates().back(), (Vec2{1, 1}));
    }
}

TEST(Blanket, TakesAModelsOwnRestPositions) {
    const std::array<Vec2, 4> rest{{{-1, -0.2f}, {1, -0.2f}, {-0.5f, 0.4f}, {0.5f, 0.4f}}};
    Draped web(ground(), {}, up, {.lattice = 2});
    web.blanket = make_blanket({}, web.tuning, rest);
    web.wait(70);
    EXPECT_CLOSE(web.blanket.joints()[3].pose.position, (Vec3{0.5f, 0.015f, 0.4f}), 1e-3f);
}

TEST(Blanket, WrapsRoundAPost) {
    Draped web(box("post", {0.5f, 8, 0.5f}, {0.25f, 0, 0}), {}, west);
    web.expect_good_fit();
    EXPECT_EQ(web.count(Landing::wrapped), 24);
    EXPECT_GT(web.bounds().max.x, 0.45f);
}

TEST(Blanket, WrapsRoundAPostThatItMeetsAskew) {
    for (const float degrees : {-10.0f, 7.0f, 10.0f}) {
        Draped web(box("post", {0.5f, 8, 0.5f}, {0.25f, 0, 0}, turn(up, degrees)), {}, west);
        web.blanket =
            make_blanket(BlanketFrameJob{{}, rotation_about(up, degrees) * west, {-6, -2, 0}}.run(), web.tuning);
        web.wait(70);
        EXPECT_EQ(web.count(Landing::hanging), 0) << degrees;
    }
}

TEST(Blanket, FoldsOverALedge) {
    Draped web(box("ledge", {6, 6, 6}, {-2.8f, -3, 0}), {}, up);
    web.expect_good_fit();
    EXPECT_NEAR(web.bounds().min.y, -0.7f, 0.1f);
}

TEST(Blanket, ClimbsAnInnerCorner) {
    Draped web(ground() + box("wall", {1, 8, 8}, {0.65f, 0, 0}), {}, up);
    web.expect_good_fit();
    EXPECT_NEAR(web.bounds().max.y, 0.75f, 0.1f);
}

TEST(Blanket, LiesOnStairs) {
    std::string stairs = ground();
    for (int i = 1; i <= 10; ++i) {
        stairs += box("step" + std::to_string(i), {4, 0.4f * i, 4}, {0.3f * i + 0.35f, 0, 0});
    }
    Draped(stairs, {0, 1, 0}, up).expect_good_fit();
}

TEST(Blanket, SpansAFenceWithoutFallingThrough) {
    std::string fence;
    for (int i = -5; i <= 5; ++i) {
        fence += box("slat" + std::to_string(i), {0.04f, 4, 0.1f}, {0.02f, 0, 0.28f * i});
    }
    Draped web(fence + box("barn", {1, 8, 8}, {2, 0, 0}), {}, west);
    EXPECT_LT(web.bounds().max.x, 0.05f);
    EXPECT_GT(half_size(web.bounds()).z, 0.75f);
    web.expect_taut_sheet();
}

TEST(Blanket, NeverLandsBehindAThinWall) {
    Draped beside(ground() + box("wall", {0.01f, 8, 8}, {0.3f, 0, 0}), {}, up);
    EXPECT_LT(beside.bounds().max.x, 0.3f);
    Draped at_its_top(box("wall", {0.02f, 4, 8}, {0.01f, -1.8f, 0}), {}, west);
    EXPECT_LT(at_its_top.bounds().max.x, 0.02f);
}

TEST(Blanket, StaysUnderALowCeiling) {
    Draped web(ground() + box("roof", {8, 0.05f, 8}, {0, 0.425f, 0}), {}, up);
    web.expect_good_fit();
    EXPECT_LT(web.bounds().max.y, 0.02f);
}

TEST(Blanket, RidesAMovingPlatformOnceLocked) {
    Draped web(box("barge", {20, 1, 20}, {0, -0.5f, 0}, R"(, "role": "platform", "velocity": [1, 0, 0])"), {}, up);
    EXPECT_EQ(web.blanket.locked, 0U) << "it goes on rescanning while its target moves";
    web.wait(140);
    const Vec3 joint = web.blanket.joints()[7].pose.position;
    const Vec3 vertex = web.sheet.vertices()[40];
    web.wait(120);
    EXPECT_CLOSE(web.blanket.joints()[7].pose.position, (joint + Vec3{2, 0, 0}), 1e-3f);
    EXPECT_CLOSE(web.sheet.vertices()[40], (vertex + Vec3{2, 0, 0}), 1e-3f);
}

TEST(Blanket, WakesWhenWhatItRestsOnMovesOrGoes) {
    Draped web(ground() + box("slab", {4, 0.4f, 4}, {}), up * 0.2f, up);
    web.wait(60);
    EXPECT_NE(web.blanket.resting_digest, 0U);
    web.play.act(Action::Kind::teleport, "slab", {5, 0, 0});
    web.wait(2);
    EXPECT_CLOSE(center(web.bounds()), (Vec3{5, 0.215f, 0}), 1e-3f);
    web.play.act(Action::Kind::remove, "slab");
    web.wait(60);
    EXPECT_CLOSE(center(web.bounds()), (Vec3{5, 0.015f, 0}), 1e-3f);
}

TEST(Blanket, FindsItsWayOutWhenItStartsInsideSomething) {
    Draped(ground(), {0, -0.1f, 0}, up).expect_good_fit();
    Draped deep(box("rock", {20, 20, 20}, {}), {}, up);
    EXPECT_EQ(deep.count(Landing::hanging), 36);
    EXPECT_TRUE(std::ranges::all_of(deep.sheet.vertices(), [](Vec3 v) { return length(v) < 1.5f; }));
}

TEST(Blanket, StaysFlatOnItsFrameOverNothingAtAll) {
    Draped web(ground(), {0, 30, 0}, up);
    EXPECT_EQ(web.count(Landing::hanging), 36);
    EXPECT_CLOSE(web.bounds().max, (Vec3{0.9f, 30.015f, 0.9f}), 1e-3f);
    std::vector<BlanketRay> rays;
    project_blanket(web.blanket, web.play.game.queries(), Filter{}, web.tuning, &rays);
    EXPECT_EQ(std::ranges::count(rays, false, &BlanketRay::turned), 36);
    EXPECT_EQ(std::ranges::count(rays, true, &BlanketRay::landed), 0);

    Blanket empty;
    update_blanket(empty, web.play.game.queries(), Filter{}, web.tuning, tick_seconds);
    web.sheet.update(empty, web.play.game.queries(), Filter{}, web.tuning);
    EXPECT_TRUE(web.sheet.vertices().empty());
}

}  // namespace
}  // namespace spinneret::test
