#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

const std::string yard = ground() + player();
const std::string pair = yard + crate("a", {3, 0.5f, 0});

Pose relative(const Play& play, const std::string& a, const std::string& b) {
    return inverse(play.pose(b)) * play.pose(a);
}

TEST(Combine, DoesWhatTheGhostShowsAndComesFlush) {
    Play play(pair + crate("b", {3, 0.5f, 3}, turn(up, 25)));
    const Ghost ghost = play.grab("a").aim({3, 0, 1.2f}).wait(40).status().hold.value().ghost.value();
    play.press(Button::combine).until(EventType::weave_combined, 30);
    EXPECT_CLOSE(play.at("a"), ghost.pose.position, 0.002f);
    EXPECT_CLOSE(relative(play, "a", "b").position, (Vec3{0, 0, -1}), 1e-5f);
    EXPECT_LT(degrees_between(relative(play, "a", "b").rotation, Quat{}), 0.001f);
    EXPECT_NEAR(play.wait(40).at("b").y, 0.75f, 0.01f) << "the player goes on holding both";
}

TEST(Combine, ASlabThatLeansOnAWallFindsTheBracketOnIt) {
    for (const float proud : {0.0f, 0.02f}) {
        Play play(ground() + player() + box("wall", {1, 6, 9}, {5.5f, 3, 0}) +
                  prop("slab", {1, 0.2f, 1}, {3, 0.1f, 0}) +
                  prop("bracket", {0.2f, 0.4f, 1}, {5.1f - proud, 1.3f, 0}, 20, R"(, "fixed": true)"));
        play.grab("slab").aim({5, 1.3f, 0}).wait(60).press(Button::combine).until(EventType::weave_combined);
        EXPECT_CLOSE(play.at("slab"), (Vec3{4.5f - proud, 1.3f, 0}), 0.002f);
        EXPECT_LT(degrees_between(play.pose("slab").rotation, Quat{}), 0.1f);
    }
}

TEST(Combine, TheGhostDoesNotFlickerBetweenNearTies) {
    Play play(pair + crate("left", {2, 0.5f, 2.2f}) + crate("right", {4, 0.5f, 2.2f}));
    const Ghost first =
        play.grab("a").press(Button::turn_left).aim({3, 0, 0.8f}).wait(60).status().hold.value().ghost.value();
    for (int i = 0; i < 20; ++i) {
        const Ghost now = play.aim({i % 2 == 0 ? 3.02f : 2.98f, 0, 0.8f}).wait(5).status().hold.value().ghost.value();
        EXPECT_CLOSE(now.pose.position, first.pose.position, 0.001f);
        EXPECT_LT(degrees_between(now.pose.rotation, first.pose.rotation), 0.1f);
    }
}

TEST(Combine, JoinsOnlyMatchingKinds) {
    const auto socket = [](const char* kind, float z) {
        return R"(, "snap_points": [{"position": )" + json({0, 0, z / 2}) + R"(, "normal": )" + json({0, 0, z}) +
               R"(, "kind": ")" + kind + R"("}])";
    };
    Play play(yard + crate("a", {3, 0.5f, 0}, socket("axle", 1)) + crate("wrong", {3, 0.5f, 1.5f}, socket("pipe", -1)) +
              crate("right", {4.2f, 0.5f, 1.5f}, socket("axle", -1)));
    play.grab("a").press(Button::combine).until(EventType::weave_combined, 31);
    EXPECT_TRUE(play.combined("a", "right"));
    EXPECT_FALSE(play.combined("a", "wrong"));
}

TEST(Combine, IsRefusedWithAReason) {
    const auto refusal = [](const std::string& others, const std::string& more = "") {
        Play play(pair + others, more);
        return play.grab("a").press(Button::combine).last(EventType::weave_refused).reason;
    };
    const std::string next = crate("b", {3, 0.5f, 1.5f});
    EXPECT_EQ(refusal(crate("b", {3, 0.5f, 2.6f})), Reason::no_snap);
    EXPECT_EQ(refusal(next + box("pane", {4, 4, 0.01f}, {3, 2, 0.8f})), Reason::blocked);
    EXPECT_EQ(refusal(prop("b", {1, 1, 1}, {3, 0.5f, 1.5f}, 1990)), Reason::too_heavy);
    EXPECT_EQ(refusal(next + crate("c", {3, 0.5f, 2.5f}),
                      R"(, "links": [["b", "c"]], "tuning": {"weave": {"max_parts": 2}})"),
              Reason::too_many_parts);
    EXPECT_EQ(Play(pair).press(Button::combine).last(EventType::weave_refused).reason, Reason::not_holding);
}

TEST(Combine, MoveToOriginBringsTheOtherSide) {
    Play play(pair + crate("b", {3, 0.5f, 2}, R"(, "snap_move": "move_to_origin")"));
    const Vec3 held = play.grab("a").at("a");
    play.press(Button::combine).until(EventType::weave_combined, 31);
    EXPECT_CLOSE(play.at("a"), held, 0.01f);
    EXPECT_CLOSE(play.at("b"), (held + Vec3{0, 0, 1}), 0.01f);
}

TEST(Combine, ASlowSnapIsForcedOnTimeUnlessSomethingComesInTheWay) {
    const std::string scene = pair + crate("b", {3, 0.5f, 2.3f}) + box("bar", {3, 0.05f, 0.05f}, {3, 20, 0});
    const std::string slow = R"(, "tuning": {"weave": {"snap_time": 3}})";
    Play forced(scene, slow);
    EXPECT_FALSE(forced.grab("a").press(Button::combine).wait(28).combined("a", "b"));
    EXPECT_TRUE(forced.wait(1).combined("a", "b"));

    Play barred(scene, slow);
    barred.grab("a").press(Button::combine).act(Action::Kind::teleport, "bar", {3, 0.95f, 0.7f}).wait(40);
    EXPECT_EQ(barred.last(EventType::weave_snap_cancelled).reason, Reason::blocked);
    EXPECT_FALSE(barred.combined("a", "b"));
    EXPECT_TRUE(barred.status().hold);
}

TEST(Combine, EndsOnceWhenEitherSideGoesOnAnyTick) {
    for (int ticks = 0; ticks < 14; ++ticks) {
        for (const char* name : {"a", "b"}) {
            Play play(pair + crate("b", {3, 0.5f, 2}));
            play.grab("a").press(Button::combine).wait(ticks).act(Action::Kind::remove, name).wait(40);
            EXPECT_EQ(play.count(EventType::weave_snap_cancelled) + play.count(EventType::weave_combined), 1);
            EXPECT_EQ(play.game.mechanics().link_count(), 0U);
        }
    }
}

TEST(Combine, AFixedPartAnchorsTheClusterUntilItIsUncombined) {
    Play play(pair + crate("hook", {3, 1.2f, 1.6f}, R"(, "fixed": true)"));
    play.grab("a").press(Button::combine).until(EventType::weave_combined, 31).wait(60);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::anchored);
    EXPECT_CLOSE(play.grab("a").aim({3, 0, -3}).wait(30).at("a"), (Vec3{3, 1.2f, 0.6f}), 1e-4f);
    EXPECT_NEAR(play.press(Button::uncombine).wait(60).at("a").z, -3, 0.02f);
    EXPECT_CLOSE(play.at("hook"), (Vec3{3, 1.2f, 1.6f}), 1e-5f);
}

TEST(Combine, IsCancelledIfAnotherPlayerFreesItsTargetMeanwhile) {
    Play play(pair + player({0, 0, 4}, "p2") + crate("b", {3, 0.5f, 2}) +
              crate("hook", {3, 0.5f, 3}, R"(, "fixed": true, "linked_to": "b")"));
    play.seat(1).grab("b").seat(0).grab("a").press(Button::combine).seat(1).press(Button::uncombine).wait(40);
    EXPECT_EQ(play.last(EventType::weave_snap_cancelled).reason, Reason::taken);
    EXPECT_FALSE(play.combined("a", "b"));
}

TEST(Combine, UndoTakesBackTheLatestFirst) {
    Play play(pair + crate("b", {3, 0.5f, 1.5f}) + crate("c", {4.6f, 0.5f, 0}));
    play.grab("a").press(Button::combine).wait(60).press(Button::combine).wait(60).press(Button::weave).wait(30);
    EXPECT_TRUE(play.combined("a", "b") && play.combined("a", "c"));
    EXPECT_FALSE(play.press(Button::undo).combined("a", "c"));
    EXPECT_TRUE(play.combined("a", "b"));
    EXPECT_FALSE(play.press(Button::undo).combined("a", "b"));
    EXPECT_EQ(play.press(Button::undo).last(EventType::weave_refused).reason, Reason::nothing_to_undo);
}

TEST(Cluster, IsRigidWhateverItsMassesAndCarriesAPlayer) {
    std::string scene =
        ground() + player({8, 1.2f, 0}) + box("west", {1, 1, 2}, {0, 0.5f, 0}) + box("east", {1, 1, 2}, {15, 0.5f, 0});
    for (int i = 0; i < 16; ++i) {
        scene += prop("k" + std::to_string(i), {1, 0.2f, 1}, {1.0f * i, 1.1f, 0}, i % 2 == 0 ? 1 : 500,
                      i == 0 ? "" : R"(, "linked_to": "k)" + std::to_string(i - 1) + "\"");
    }
    Play play(scene);
    EXPECT_CLOSE(play.wait(300).at("p1"), (Vec3{8, 1.2f, 0}), 0.01f);
    EXPECT_CLOSE(relative(play, "k15", "k0").position, (Vec3{15, 0, 0}), 1e-4f);
    EXPECT_NEAR(play.move({1, 0}).wait(60).at("p1").x, 13, 0.1f) << "seams must not trip a walker";
}

TEST(Cluster, KeepsItsMomentumWhenItSplits) {
    Sandbox box;
    const std::array parts{box.add_cube({5, 20, 0}, {}, 1), box.add_cube({6, 20, 0}, {}, 10),
                           box.add_cube({7, 20, 0}, {}, 100)};
    ASSERT_EQ(box.mechanics->link(std::array<Link, 2>{{{parts[0], parts[1]}, {parts[1], parts[2]}}}), Status::ok);
    Bodies& bodies = box.world->bodies();
    bodies.set_velocity(parts[0], {1, 2, 3}, {0, 2, 0});
    const BodyState whole = bodies.body(parts[0]);
    EXPECT_NEAR(whole.center.x, (5 + 60 + 700) / 111.0f, 1e-3f);
    box.mechanics->remove(parts[1]);
    Vec3 momentum;
    for (const PartId part : parts) {
        momentum += bodies.body(part).velocity * bodies.body(part).mass;
        EXPECT_CLOSE(bodies.body(part).spin, whole.spin, 1e-4f);
    }
    EXPECT_CLOSE(momentum, whole.velocity * 111, 0.01f);
}

TEST(Reset, UnlinksAPartAndKeepsClearOfWhatIsThereNow) {
    Play play(pair + crate("b", {3, 0.5f, 1}) + crate("squatter", {-3, 0.5f, 0}), R"(, "links": [["a", "b"]])");
    play.grab("a")
        .aim({3, 0, -4})
        .wait(60)
        .act(Action::Kind::teleport, "squatter", {3, 0.5f, 1})
        .act(Action::Kind::reset, "b")
        .wait(30);
    EXPECT_FALSE(play.combined("a", "b"));
    EXPECT_CLOSE(play.at("b"), (Vec3{3, 1.5f, 1}), 0.02f);
    EXPECT_TRUE(play.status().hold);
}

TEST(Reset, FollowsAFallOutOfTheWorld) {
    Play play(pair + crate("b", {3, 0.5f, 1}), R"(, "links": [["a", "b"]])");
    play.act(Action::Kind::teleport, "a", {100, 0, 0}).until(EventType::weave_reset).wait(10);
    EXPECT_EQ(play.last(EventType::weave_reset).reason, Reason::fell);
    EXPECT_CLOSE(play.at("a"), (Vec3{3, 0.5f, 0}), 0.01f);
    EXPECT_CLOSE(play.at("b"), (Vec3{3, 0.5f, 1}), 0.01f);
    EXPECT_FALSE(play.combined("a", "b"));
}

struct Diary final : WeaveHooks {
    [[nodiscard]] bool allows(WeaveAction action, PlayerId /*player*/, PartId /*part*/,
                              PartId /*other*/) const override {
        return action != forbidden;
    }
    void on_hover(PartId /*part*/, PlayerId /*player*/, bool hovered) override {
        text += hovered ? "hover " : "leave ";
    }
    void on_select(PartId /*part*/, PlayerId /*player*/, bool held) override { text += held ? "grab " : "drop "; }
    void on_combine(PartId /*part*/, PartId /*other*/) override { text += "combine "; }
    void on_uncombine(PartId /*part*/, PartId /*other*/) override { text += "uncombine "; }
    void on_reset(PartId /*part*/) override { text += "reset "; }
    std::optional<WeaveAction> forbidden;
    std::string text;
};

TEST(Hooks, HearOfEachStepAndCanVetoIt) {
    Diary diary;
    Sandbox box;
    const PartId part = box.add_cube({3, 0.5f, 0}, {.hooks = &diary});
    box.add_cube({3, 0.5f, 1.5f});
    box.intent.aim = {3, 0.5f, 0};
    int vetoes = 0;
    for (const auto& [action, button] : {std::pair{WeaveAction::grab, Button::weave},
                                         {WeaveAction::combine, Button::combine},
                                         {WeaveAction::uncombine, Button::uncombine}}) {
        diary.forbidden = action;
        box.press(button, 5);
        EXPECT_EQ(box.count(EventType::weave_refused, Reason::vetoed), ++vetoes);
        diary.forbidden.reset();
        box.wait(1);
        box.press(button, 40);
    }
    EXPECT_EQ(box.mechanics->reset(part), Status::ok);
    EXPECT_EQ(diary.text, "hover grab combine uncombine drop leave reset ");
}

TEST(Blueprint, IsUnchangedByAHundredRebuilds) {
    Sandbox box;
    std::vector<PartId> parts{box.add_cube({3, 0.5f, 0}), box.add_cube({3.1f, 0.5f, 1.3f}),
                              box.add_cube({4.7f, 0.5f, 0.2f})};
    box.world->bodies().set_pose(parts[1], {{3.1f, 0.5f, 1.6f}, rotation_about(up, 19)});
    box.intent.aim = {3, 0.5f, 0};
    for (const Button button : {Button::weave, Button::combine, Button::combine}) {
        box.press(button, 50);
    }
    const Blueprint first = box.mechanics->blueprint(parts[0]);
    ASSERT_EQ(first.parts.size(), 3U);
    Blueprint copy = first;
    for (int round = 0; round < 100; ++round) {
        for (PartId& part : parts) {
            box.mechanics->remove(part);
            box.world->remove_body(part);
            part = box.add_cube({});
        }
        ASSERT_EQ(box.mechanics->build(
                      copy, parts, {{10, 5, 0.37f * round}, rotation_about(normalized(Vec3{1, 2, 3}), 7.0f * round)}),
                  Status::ok);
        box.wait(2);
        copy = box.mechanics->blueprint(parts[round % 3]);
    }
    EXPECT_EQ(copy.links, first.links);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        EXPECT_EQ(copy.parts[i].pose, first.parts[i].pose);
        EXPECT_CLOSE((inverse(box.pose(parts[0])) * box.pose(parts[i])).position,
                     (inverse(first.parts[0].pose) * first.parts[i].pose).position, 1e-4f);
    }
    EXPECT_EQ(box.mechanics->build(copy, parts, {}), Status::invalid) << "they are combined already";
}

}  // namespace
}  // namespace spinneret::test
