// Weave treats a contraption as one thing.
#include "assets/blueprint.hpp"
#include "support/contraptions.hpp"
#include "support/files.hpp"
#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

constexpr const char* freezing = R"(, "tuning": {"weave": {"allow_freezing": true}})";

std::string loose_wheel(const std::string& name, Vec3 at) {
    return marker("weaveable", name, at,
                  R"(, "cylinder": [0.35, 0.2], "mass": 4, "snap_move": "move_to_origin", "snap_points": [
        {"position": [0, 0.1, 0], "normal": [0, 1, 0], "joint": "hinge", "motor": {"speed": 360, "force": 100}}])");
}

/// A plank that hangs from a loose crate by a ball joint, and sticks out along X.
Play flail(const std::string& more = "") {
    return Play(ground() + player() + crate("head", {3, 0.5f, 0}) + prop("arm", {2, 0.2f, 0.2f}, {4.6f, 0.1f, 0}, 30),
                links(joint("ball", "head", "arm", {3.55f, 0.1f, 0})) + more);
}

TEST(Contraption, ItsJointsAreStiffWhileItIsHeldAndLooseAfterwards) {
    Play play = flail();
    play.grab("head")
        .press(Button::raise)
        .press(Button::raise)
        .press(Button::turn_left)
        .press(Button::turn_left)
        .aim({3, 0, 3})
        .wait(90);
    EXPECT_CLOSE(play.at("head"), (Vec3{3, 1.25f, 3}), 0.02f);
    EXPECT_CLOSE(play.at("arm") - play.at("head"), (Vec3{0, -0.4f, -1.6f}), 0.03f);
    play.press(Button::weave).wait(60).act(Action::Kind::knock, "arm", {4, 1, 0}).wait(30);
    EXPECT_GT(degrees_between(play.pose("arm").rotation, play.pose("head").rotation), 15);
}

TEST(Contraption, AllOfItIsSwept) {
    const Cart cart({3, 0, 0});
    Play play(ground() + player() + cart.parts + box("pane", {9, 4, 0.02f}, {3, 2, 2}), links(cart.axles));
    float furthest = 0;
    play.after_each_tick = [&] { furthest = std::max(furthest, play.at("wheel1").z + 0.1f); };
    play.grab("chassis").aim({3, 0, 5}).wait(50);
    EXPECT_NEAR(furthest, 1.99f, 0.02f);
}

TEST(Contraption, ItsWholeMassCountsAndItHasOneHolder) {
    const Cart heavy({3, 0, 0}, "", 1990);
    Play play(ground() + player() + heavy.parts, links(heavy.axles));
    EXPECT_EQ(play.mechanics().grab(play.part("p1"), play.part("wheel0")), Reason::too_heavy);

    const Cart cart({3, 0, 0});
    Play shared(ground() + player() + player({3, 0.46f, 0}, "p2") + cart.parts, links(cart.axles));
    shared.wait(10);
    EXPECT_EQ(shared.mechanics().grab(shared.part("p2"), shared.part("wheel0")), Reason::riding);
    EXPECT_EQ(shared.mechanics().grab(shared.part("p1"), shared.part("wheel0")), Reason::none);
    EXPECT_EQ(shared.mechanics().grab({}, shared.part("wheel3")), Reason::taken);
}

TEST(Contraption, OneOfTwoHoldersLetsGoWhenItComesLoose) {
    Play play(ground() + player() + player({0, 0, 2}, "p2") + box("beam", {1, 1, 1}, {3, 5, 0}) +
                  crate("upper", {3, 3, 0}) + crate("lower", {3, 1.5f, 0}),
              links(joint("ball", "beam", "upper", {3, 4.5f, 0}) + joint("ball", "upper", "lower", {3, 2.25f, 0})));
    ASSERT_EQ(play.mechanics().grab(play.part("p1"), play.part("upper")), Reason::none);
    ASSERT_EQ(play.mechanics().grab(play.part("p2"), play.part("lower")), Reason::none);
    EXPECT_EQ(play.wait(10).count(EventType::weave_released), 0);
    EXPECT_EQ(play.act(Action::Kind::remove, "beam").wait(10).count(EventType::weave_released), 1);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::taken);
}

TEST(Contraption, AHoldWorksADoorAndALeverAsFarAsTheirJointsAllow) {
    Play play(ground() + player() + box("frame", {0.2f, 2, 0.2f}, {4, 1, 0}) +
                  prop("door", {0.1f, 1.9f, 1.6f}, {4, 1, 0.9f}, 40) + prop("lever", {2, 0.1f, 0.1f}, {-4, 1, 0}, 10),
              links(joint("hinge", "frame", "door", {4, 1, 0.1f}, about(up) + R"(, "limits": [-80, 0])") +
                    joint("hinge", "frame", "lever", {-5, 1, 0}, about({0, 0, 1}) + R"(, "limits": [0, 90])")));
    const GapWatch gaps(play);
    play.grab("door").aim(Vec3{4, 0, 0.1f} + rotation_about(up, -45) * Vec3{0, 0, 0.8f}).wait(90);
    EXPECT_NEAR(degrees_between(play.pose("door").rotation, {}), 45, 2);
    play.aim({1, 0, -1}).wait(90);
    EXPECT_NEAR(degrees_between(play.pose("door").rotation, {}), 80, 0.5f);
    play.press(Button::throw_held);
    EXPECT_EQ(play.last(EventType::weave_refused).reason, Reason::anchored);

    play.press(Button::weave).grab("lever").press(Button::raise).press(Button::raise).wait(90);
    EXPECT_NEAR(play.at("lever").y, 1.45f, 0.06f);
    EXPECT_LT(gaps.widest, 0.002f);
}

TEST(Contraption, WheelsOnBothSidesDriveTheSameWayAndUndoTakesTheLastOff) {
    Play play(ground() + player({0, 0, 4}) + loose_wheel("left", {-1.4f, 0.1f, 0}) +
              loose_wheel("right", {1.4f, 0.1f, 0}) + prop("axle", {1, 0.2f, 0.4f}, {0, 0.1f, 0}));
    play.grab("axle").press(Button::raise).wait(30);
    const Ghost ghost = play.status().hold.value().ghost.value();
    EXPECT_EQ(ghost.joint, JointKind::hinge);
    EXPECT_NEAR(std::abs(ghost.axis.x), 1, 1e-3f);
    play.press(Button::combine)
        .until(EventType::weave_combined)
        .wait(20)
        .press(Button::combine)
        .until(EventType::weave_combined);
    EXPECT_TRUE(are_joined(play, "left", "right"));
    EXPECT_FALSE(play.combined("left", "axle"));
    EXPECT_LT(widest_gap(play.mechanics()), 1e-3f);

    play.press(Button::power).wait(40);
    EXPECT_GT(dot(motion(play, "left").spin, motion(play, "right").spin), 35);
    play.press(Button::undo);
    EXPECT_EQ(play.mechanics().link_count(), 1U);
    play.press(Button::uncombine);
    EXPECT_EQ(play.mechanics().link_count(), 0U);
    EXPECT_TRUE(play.status().hold);
}

TEST(Contraption, ItIsWeldedOnWithAllItsClusters) {
    Play play(ground() + player() + crate("head", {3, 0.5f, 0}) + prop("arm", {2, 0.2f, 0.2f}, {4.6f, 0.1f, 0}) +
                  crate("post", {3, 1.5f, -2}, R"(, "fixed": true)"),
              links(joint("hinge", "head", "arm", {3.55f, 0.1f, 0}, about({0, 0, 1}))));
    const GapWatch gaps(play);
    play.grab("head")
        .press(Button::raise)
        .press(Button::raise)
        .press(Button::raise)
        .wait(30)
        .press(Button::combine)
        .until(EventType::weave_combined);
    EXPECT_EQ(play.last(EventType::weave_released).reason, Reason::anchored);
    EXPECT_LT(play.wait(40).at("arm").y, 0.8f);
    EXPECT_LT(gaps.widest, 0.005f);
}

TEST(Contraption, FreezingLeavesItInTheAirUntilItIsGrabbed) {
    EXPECT_EQ(flail().grab("head").press(Button::freeze).last(EventType::weave_refused).reason, Reason::vetoed);

    Play play = flail(freezing);
    play.grab("head").press(Button::raise).wait(40);
    const Vec3 arm = play.at("arm");
    play.press(Button::freeze).wait(120).act(Action::Kind::knock, "arm", {0, -9, 3}).wait(20);
    EXPECT_FALSE(play.status().hold);
    EXPECT_CLOSE(play.at("arm"), arm, 0.005f);
    play.grab("arm").press(Button::weave).wait(90);
    EXPECT_NEAR(play.at("head").y, 0.5f, 0.02f);
    EXPECT_EQ(play.mechanics().link_count(), 1U);
    EXPECT_EQ(play.count(EventType::weave_uncombined), 0);
}

TEST(Contraption, WhatIsFrozenOnAFerryGoesWithIt) {
    Play play(box("ferry", {12, 1, 12}, {0, -0.5f, 0}, R"(, "role": "platform", "velocity": [1, 0, 0])") + player() +
                  crate("a", {3, 0.5f, 0}),
              freezing);
    play.wait(40).grab("a").press(Button::freeze);
    const Vec3 offset = play.at("a") - play.at("ferry");
    play.wait(120);
    EXPECT_CLOSE(play.at("a") - play.at("ferry"), offset, 0.01f);
}

TEST(Contraption, AResetOrAFallReturnsItWholeWithoutWhatWasAdded) {
    const Cart cart({3, 0, 0});
    Play play(ground() + player() + cart.parts + crate("cargo", {3, 0.5f, 3}),
              links(cart.axles) + R"(, "tuning": {"character": {"fall_limit": -5}})");
    for (const bool falls : {false, true}) {
        play.act(Action::Kind::teleport, "cargo", {3, 0.95f, 0}).wait(5);
        const Link weld{play.part("chassis"), play.part("cargo")};
        ASSERT_EQ(play.mechanics().link({&weld, 1}), Status::ok);
        play.act(Action::Kind::teleport, "wheel2", {falls ? 60.0f : 20.0f, 1, 0});
        EXPECT_LT(widest_gap(play.mechanics()), 0.01f);
        EXPECT_GT(play.at("cargo").x, 18);
        falls ? play.until(EventType::weave_reset) : play.act(Action::Kind::reset, "wheel0");
        play.wait(20);
        EXPECT_CLOSE(play.at("chassis"), (Vec3{3, Cart::radius, 0}), 0.02f);
        EXPECT_CLOSE(play.at("cargo"), (Vec3{3, 0.5f, 3}), 0.02f);
        EXPECT_EQ(play.mechanics().link_count(), 4U);
    }
}

TEST(Contraption, APartThatIsFreedFromInsideAnotherIsMovedOut) {
    Play play(
        ground() + prop("block", {2, 1, 2}, {3, 0.5f, 0}, 500) + prop("piston", {0.3f, 0.6f, 0.3f}, {3, 0.4f, 0}, 2),
        links(joint("slider", "block", "piston", {3, 0.4f, 0}, about(up))));
    ASSERT_EQ(play.mechanics().grab({}, play.part("piston")), Reason::none);
    ASSERT_EQ(play.mechanics().uncombine({}), Reason::none);
    EXPECT_GT(play.at("piston").y, 1.25f);
    EXPECT_NEAR(play.wait(30).at("block").y, 0.5f, 0.02f);
}

TEST(Contraption, PartsWithTheSameHomeAreResetAboveEachOther) {
    Play play(ground() + crate("a", {3, 0.5f, 0}) + crate("b", {3, 0.5f, 0}));
    play.act(Action::Kind::teleport, "b", {6, 0.5f, 0});
    ASSERT_TRUE(play.mechanics().join({play.part("a"), play.part("b")}, {{JointKind::ball}, {4.5f, 0.5f, 0}}));
    play.act(Action::Kind::reset, "b");
    EXPECT_NEAR(std::abs(play.at("a").y - play.at("b").y), 1, 0.03f);
}

TEST(Contraption, ASnapTearsAWebOffAnyOfItsParts) {
    Play play(ground() + player() + player({5, 0, -4}, "p2") + crate("head", {3, 0.5f, 0}) +
                  crate("tail", {4.5f, 0.5f, 0}) + crate("b", {3, 0.5f, 2.3f}),
              links(joint("hinge", "head", "tail", {3.75f, 0.5f, 0}, about(up))) +
                  R"(, "tuning": {"weave": {"snap_time": 3}})");
    play.grab("head").press(Button::combine).seat(1).aim({4.7f, 0.75f, -0.5f}).press(Button::web);
    ASSERT_GT(play.mechanics().web_at(0).ties, 0U);
    EXPECT_CLOSE(play.until(EventType::weave_combined).wait(1).at("b"), (Vec3{3, 0.5f, 2.3f}), 0.05f);
    EXPECT_EQ(play.last(EventType::web_released).reason, Reason::torn);
}

TEST(Contraption, AJointToTheSceneryEndsWhenThatGoesOrThePartIsTeleported) {
    for (const auto& [kind, name] : {std::pair(Action::Kind::remove, "beam"), {Action::Kind::teleport, "lamp"}}) {
        Play play(ground() + box("beam", {1, 1, 1}, {0, 5, 0}) + crate("lamp", {0, 3, 0}),
                  links(joint("ball", "beam", "lamp", {0, 4.5f, 0})));
        play.wait(100).act(kind, name, {8, 3, 0}).wait(90);
        EXPECT_EQ(play.count(EventType::weave_uncombined), 1);
        EXPECT_NEAR(play.at("lamp").y, 0.5f, 0.02f);
    }
}

TEST(Contraption, TheClawFetchesALightOneWholeAndPullsToAHeavyOne) {
    for (const float mass : {5.0f, 40.0f}) {
        const Cart cart({7, 0, 0}, "", mass);
        Play play(ground() + armed() + cart.parts, links(cart.axles));
        const GapWatch gaps(play);
        play.aim(play.at("wheel1")).press(Button::ability).until(EventType::claw_ended);
        EXPECT_EQ(play.at("chassis").x < 3, mass < 10);
        EXPECT_EQ(play.at("p1").x > 4, mass > 10);
        EXPECT_LT(gaps.widest, 0.01f);
    }
}

TEST(Contraption, ACartWeighsOnAPlate) {
    const Cart cart({0, 0.1f, 0}, "", 100);
    Play play(
        ground() + box("plate", {4, 0.1f, 4}, {0, 0.05f, 0}, R"(, "role": "plate", "min_mass": 110)") + cart.parts,
        links(cart.axles));
    EXPECT_TRUE(play.wait(10).entity("plate").active);
}

TEST(Contraption, ItsBlueprintFileBuildsItAgainAtRest) {
    const Cart cart({}, motor(360, 100, true) + R"(, "strength": 9000)");
    Play play(
        ground() + cart.parts + prop("arm", {1, 0.1f, 0.1f}, {1.6f, 0.6f, 0}, 2) + loose_wheel("spare", {0, 0.55f, 0}),
        links(cart.axles +
              joint("hinge", "chassis", "arm", {1.1f, 0.6f, 0},
                    about({0, 0, 1}) + R"(, "limits": [-20, 5], "spring": [0.5, 0.5])") +
              R"(["chassis", "spare"])"));
    const Blueprint blueprint = play.wait(70).mechanics().blueprint(play.part("chassis"));
    std::vector<Entity> parts;
    for (const Blueprint::Part& part : blueprint.parts) {
        parts.push_back(play.game.definition(play.game.entity_of(part.source).value()));
    }
    const Scratch scratch;
    save_blueprint(scratch.path("cart.json"), blueprint, parts);

    Play again(ground());
    const Scene loaded = load_blueprint(scratch.path("cart.json"));
    const std::size_t first = again.game.add(loaded, up * Cart::radius);
    const Blueprint copy = again.mechanics().blueprint(again.game.entity(first).part);
    ASSERT_EQ(copy.joints.size(), 6U);
    for (const JointDef& link : blueprint.joints) {
        EXPECT_TRUE(std::ranges::any_of(copy.joints, [&](const JointDef& other) {
            return other.settings == link.settings && distance(other.at, link.at) < 1e-4f &&
                   distance(other.axis, link.axis) < 1e-4f;
        }));
    }
    const auto named = [&](const std::string& name) {
        return static_cast<std::size_t>(std::ranges::find(parts, name, &Entity::name) - parts.begin());
    };
    EXPECT_CLOSE(copy.parts[named("arm")].pose.position, (Vec3{1.6f, 0.25f, 0}), 1e-3f);
    EXPECT_EQ(loaded.entities[named("spare")].geometry->snap_joints.at(0).motor_speed, 360);
    EXPECT_GT(again.wait(90).game.entity(first).pose.position.x, 2);
}

TEST(Contraption, ASavedGameHasItsJointsItsPowerAndWhatIsFrozen) {
    const Cart cart({-20, 0, 5}, motor(360, 100, false));
    const auto scene =
        scene_of(ground() + player() + cart.parts + crate("a", {3, 0.5f, 0}) + crate("shelf", {0, 3, -5}),
                 links(cart.axles + joint("weld", "floor", "shelf", {0, 3, -5}, R"(, "strength": 400)")) + freezing);
    Play play(scene);
    ASSERT_EQ(play.mechanics().power({}, play.part("chassis"), true), Reason::none);
    play.grab("a").press(Button::freeze).act(Action::Kind::remove, "wheel0").wait(10);
    const Scratch scratch;
    play.game.save_game(scratch.path("a.save"));

    Game loaded(scene, {test_backend(), 1, scratch.path("a.save")});
    for (int tick = 0; tick < 30; ++tick) {
        loaded.step({});
    }
    play.wait(30);
    ASSERT_EQ(loaded.mechanics().link_count(), 5U);
    EXPECT_NEAR(loaded.mechanics().link_status(3).strain, 20 * 9.81f / 400, 0.02f);
    for (const char* name : {"chassis", "a", "shelf"}) {
        EXPECT_CLOSE(loaded.entity(loaded.find(name).value()).pose.position, play.at(name), 0.1f);
    }
}

TEST(Contraption, JoinRefusesWhatMakesNoSense) {
    Sandbox box({.limits = {.joints = 1}});
    const PartId a = box.add_cube({3, 0.5f, 0}), b = box.add_cube({5, 0.5f, 0});
    Mechanics& mechanics = *box.mechanics;
    const JointDef hinge{{JointKind::hinge}};
    for (const JointDef& wrong :
         {JointDef{.axis = {}}, {{JointKind::hinge, 1, -1}}, {{.strength = -1}}, {{.motor_force = NAN}}}) {
        EXPECT_EQ(mechanics.join({a, b}, wrong).status, Status::invalid);
    }
    EXPECT_EQ(mechanics.join({a, a}, hinge).status, Status::invalid);
    EXPECT_EQ(mechanics.join({a, box.body}, hinge).status, Status::unknown);
    EXPECT_EQ(mechanics.join({{}, {1}}, hinge).status, Status::unknown);
    EXPECT_EQ(mechanics.link_count(), 0U);
    EXPECT_TRUE(mechanics.join({{}, a}, hinge));
    EXPECT_EQ(mechanics.join({a, b}, hinge).status, Status::full);
}

TEST(Contraption, AJointToTheWorldMovesWithTheOrigin) {
    Sandbox box;
    const PartId lamp = box.add_cube({5, 3, 0});
    ASSERT_TRUE(box.mechanics->join({{}, lamp}, {{JointKind::ball}, {5, 5, 0}}));
    box.world->bodies().set_pose(lamp, {{15, 3, 0}});
    ASSERT_EQ(box.mechanics->shift_origin({10, 0, 0}), Status::ok);
    box.wait(30);
    EXPECT_CLOSE(box.pose(lamp).position, (Vec3{15, 3, 0}), 0.005f);
}

}  // namespace
}  // namespace spinneret::test
