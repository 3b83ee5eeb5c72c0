#include "support/play.hpp"

namespace spinneret::test {
namespace {

std::vector<Pose> arched_strand() {
    std::vector<Pose> joints;
    for (int i = 0; i <= 8; ++i) {
        joints.push_back({{0.25f * i, 0.3f * unit_circle(22.5f * i).y, 0}, rotation_about({1, 0, 0}, 5.0f * i)});
    }
    return joints;
}

TEST(Strand, IsUnchangedWithNoMismatch) {
    const std::vector<Pose> animated = arched_strand();
    std::vector<Pose> out(animated.size());
    ASSERT_TRUE((StrandJob{animated, animated.front(), animated.back(), 1, out}.run()));
    EXPECT_EQ(out, animated);
}

TEST(Strand, MeetsBothEndsAndKeepsItsCurve) {
    std::vector<Pose> joints = arched_strand();
    const Pose root{{5, 1, 0}, rotation_about(up, 10)};
    const Pose end{{7, 2.5f, 0}, rotation_about({0, 0, 1}, 70)};
    ASSERT_TRUE((StrandJob{joints, root, end, 1, joints}.run()));
    EXPECT_EQ(joints.front(), root);
    EXPECT_EQ(joints.back(), end);
    EXPECT_CLOSE(joints[4].position, (lerp(root.position, end.position, 0.5f) + Vec3{-0.6f, 0.8f, 0} * 0.3f), 1e-4f);
    for (std::size_t i = 1; i < joints.size(); ++i) {
        EXPECT_LT(degrees_between(joints[i - 1].rotation, joints[i].rotation), 15);
    }
}

TEST(Strand, DegenerateInput) {
    std::vector<Pose> joints(3);
    EXPECT_FALSE((StrandJob{std::span(joints).first(1), {}, {}, 1, std::span(joints).first(1)}.run()));
    EXPECT_FALSE((StrandJob{joints, {}, {}, 1, std::span(joints).first(2)}.run()));
    ASSERT_TRUE((StrandJob{joints, {}, {{2, 0, 0}}, 1, joints}.run()));
    EXPECT_CLOSE(joints[1].position, (Vec3{1, 0, 0}), 1e-6f);
}

TEST(TakedownCamera, FollowsTheTrackOnLevelGroundAndGoesCloserTheMoreTheHeightDiffers) {
    const Play play(ground());
    const std::array<CameraPose, 1> track{{{{1, 1.2f, 6}, {1, 1.2f, 0}}}};
    float last = endless;
    for (const float rise : {0.0f, 0.3f, -0.8f, 1.5f}) {
        const TakedownShot shot{track, {{10, 15, 10}, {}}, {0, 1, 0}, {2, 1 + rise, 0}};
        std::array<CameraPose, 1> raised{{{track[0].position + up, track[0].target + up}}};
        TakedownShot placed = shot;
        placed.track = raised;
        const TakedownCameraPlan plan = plan_takedown_camera(placed, play.game.queries(), Filter{});
        const CameraPose camera = takedown_camera(placed, plan, shot.sync_time);
        const float away = distance(camera.position, camera.target);
        EXPECT_LT(away, last);
        last = away;
        if (rise == 0) {
            EXPECT_CLOSE(camera.position, raised[0].position, 1e-4f);
        } else {
            EXPECT_GT(degrees_between(camera.target - camera.position,
                                      Vec3{1, 1 + std::max(rise, 0.0f), 0} - camera.position),
                      shot.field_of_view / 2);
        }
        EXPECT_EQ(takedown_camera(placed, plan, shot.duration).position, shot.play.position);
    }
}

struct Place {
    const char* name;
    std::string scenery;
    float mine, theirs;
    std::uint32_t move = 0;
};

std::vector<Place> places() {
    std::string stairs;
    for (int i = 1; i <= 8; ++i) {
        stairs += box("step" + std::to_string(i), {4, 0.4f * i, 3}, {2.2f + 0.4f * i, 0, 0});
    }
    const std::string corridor =
        box("left", {30, 3, 0.2f}, {0, 1.5f, 0.7f}) + box("right", {30, 3, 0.2f}, {0, 1.5f, -0.7f});
    return {{"level", "", 0, 0},
            {"stairs", stairs, 0, 0.8f, 2},
            {"ledge", box("ledge", {4, 2.8f, 6}, {-1.5f, 0, 0}), 1.4f, 0, 1},
            {"corridor", corridor + box("block", {1.2f, 1.6f, 1.2f}, {2, 0, 0}), 0, 0.8f, 2},
            {"tunnel", corridor + box("roof", {30, 0.2f, 2}, {0, 2.6f, 0}), 0, 0}};
}

void expect_clear_camera(Play& play, Vec3 position) {
    for (std::size_t i = 2; i < play.game.entity_count(); ++i) {
        EXPECT_GT(clearance(play, play.game.name(i), position), 0.1f) << "tick " << play.game.tick();
    }
}

void expect_both_in_the_picture(Play& play, const CameraView& camera) {
    const Vec3 ahead = normalized(camera.target - camera.position), right = normalized(cross(ahead, up));
    const Vec2 half = unit_circle(camera.field_of_view / 2);
    const FilterBy scenery([&](PartId id) { return !play.game.definition(play.game.entity_of(id).value()).rig; });
    for (const char* name : {"p1", "guard"}) {
        for (const float height : {1.25f, 1.75f}) {
            const Vec3 point = play.at(name) + up * height, offset = point - camera.position;
            const float reach = dot(offset, ahead) * half.y / half.x;
            EXPECT_LT(std::abs(dot(offset, cross(right, ahead))), reach) << name;
            EXPECT_LT(std::abs(dot(offset, right)), 1.5f * reach) << name;
            EXPECT_FALSE(play.game.queries().cast_ray(ray_between(camera.position, point), scenery)) << name;
        }
    }
}

TEST(Takedown, PlaysOutWhereverItIsDone) {
    for (const Place& place : places()) {
        SCOPED_TRACE(place.name);
        Play play(player({0, place.mine, 0}) + guard({2, place.theirs, 0}) + ground() + place.scenery);
        View view = play.wait(20).view();
        Vec3 velocity;
        play.after_each_tick = [&] {
            const Vec3 before = view.camera.position;
            view = play.view();
            expect_clear_camera(play, view.camera.position);
            EXPECT_LT(distance(view.camera.position - before, velocity), 0.12f) << "tick " << view.tick;
            velocity = view.camera.position - before;
        };
        play.aim({2, place.theirs + 1, 0}).press(Button::takedown).move({1, 0}).until(EventType::takedown_sync);
        ASSERT_EQ(view.strands.size(), 2U);
        const Pose chest = play.game.queries().pose(play.status().takedown->sync_limb).value();
        EXPECT_EQ(view.strands[1].back(), chest);
        EXPECT_EQ(view.strands[1].front().position, view.players[0].hand);
        EXPECT_EQ(play.status().takedown->move, place.move);
        if (std::string_view(place.name) != "tunnel") {
            EXPECT_LT(distance(view.camera.position, view.camera.target), 6.5f);
            expect_both_in_the_picture(play, view.camera);
        }
        EXPECT_NEAR(play.until(EventType::takedown_released).at("p1").x, 0, 0.05f);
        play.move({}).until(EventType::takedown_ended, 80).wait(120);
        EXPECT_EQ(play.last(EventType::web_locked).part, play.part("guard"));
        EXPECT_GT(distance(view.camera.position, view.camera.target), 12);
    }
}

TEST(Takedown, InThirdPersonUnderARoofShowsBothAndDoesNotCut) {
    Play play(player() + guard({2, 0, 0}) + ground() + places().back().scenery);
    const ViewOptions options{.camera = {.view = ViewKind::third_person, .yaw = -90}};
    CameraView camera = play.wait(20).view(options).camera;
    play.after_each_tick = [&] {
        const Vec3 before = std::exchange(camera, play.view(options).camera).position;
        EXPECT_CLOSE(camera.position, before, 0.3f);
        expect_clear_camera(play, camera.position);
    };
    play.aim({2, 1, 0}).press(Button::takedown).until(EventType::takedown_sync);
    expect_both_in_the_picture(play, camera);
    play.until(EventType::takedown_ended);
}

TEST(Takedown, FromALedgeLeavesTheVictimHangingUntilTheWebGoes) {
    for (const std::string& roof : {std::string(), box("beam", {9, 0.3f, 1}, {0, 5, 0})}) {
        Play play(player({0, 1.4f, 0}) + guard({2, 0, 0}) + ground() + places()[2].scenery + roof);
        play.wait(10).aim({2, 1, 0}).press(Button::takedown).until(EventType::takedown_ended).wait(240);
        const WebStatus web = play.mechanics().web_at(0);
        EXPECT_NEAR(web.hung_from.value().y, roof.empty() ? 1.35f : 4.85f, 0.02f);
        EXPECT_GT(play.at("guard").y, 1.05f);
        play.mechanics().release_web(web.id);
        EXPECT_LT(play.wait(120).at("guard").y, 0.6f);
    }
}

TEST(Takedown, FromBelowPullsTheVictimDown) {
    Play play(player() + guard({2, 1.4f, 0}) + ground() + box("ledge", {4, 2.8f, 6}, {3.6f, 0, 0}));
    play.wait(10).aim({2, 2.5f, 0}).press(Button::takedown).until(EventType::web_locked, 500);
    EXPECT_LT(play.at("guard").y, 0.6f);
}

TEST(Takedown, IsRefusedWithAReason) {
    const auto refusal = [](Vec3 feet, const std::string& scenery = "") {
        Play play(ground() + player() + guard(feet) + scenery);
        return play.aim(feet + up).press(Button::takedown).last(EventType::takedown_refused).reason;
    };
    EXPECT_EQ(refusal({3.2f, 0, 0}), Reason::out_of_reach);
    EXPECT_EQ(refusal({2, 1.7f, 0}, box("block", {1, 3.4f, 1}, {2, 0, 0})), Reason::height_difference);
    EXPECT_EQ(refusal({2, 0, 0}, box("pane", {0.05f, 6, 6}, {1, 0, 0})), Reason::out_of_sight);

    Play play(ground() + player() + guard({2, 0, 0}));
    play.act(Action::Kind::knock, "guard").wait(120).aim(play.at("guard")).press(Button::takedown);
    EXPECT_EQ(play.last(EventType::takedown_refused).reason, Reason::not_standing);
}

TEST(Takedown, EndsOnceOnWhateverTickItIsInterrupted) {
    using Kind = Action::Kind;
    for (const int ticks : {0, 30, 54, 70, 96, 130}) {
        for (const auto& [kind, name] : {std::pair{Kind::remove, "guard"},
                                         {Kind::knock, "guard"},
                                         {Kind::reset, "guard"},
                                         {Kind::teleport, "p1"}}) {
            Play play(ground() + player() + guard({2, 0, 0}));
            play.stick({1, 0}).press(Button::takedown).wait(ticks).act(kind, name, {0, 0, 5}).wait(180);
            EXPECT_EQ(play.count(EventType::takedown_ended), 1);
            EXPECT_FALSE(play.view().players[0].locked);
        }
    }
}

}  // namespace
}  // namespace spinneret::test
