// From devices to a real game, with no window.
#include <gtest/gtest.h>

#include "app/play/yard.hpp"

namespace spinneret::app::test {
namespace {

float level_distance(Vec3 a, Vec3 b) { return distance({a.x, 0, a.z}, {b.x, 0, b.z}); }

// The same hands at any frame rate: they act every sixth of a second, when a frame ends at all three.
std::vector<std::uint64_t> hashes_at(int frames_per_second) {
    Yard yard;
    std::vector<std::uint64_t> hashes;
    const auto wait = [&](int sixths) {
        for (int frame = 0; frame < sixths * frames_per_second / 6; ++frame) {
            yard.stage.run(1.0 / frames_per_second, false);
        }
        hashes.push_back(yard.session.game().hash());
    };
    yard.point_at(yard.place("crate"));
    for (const char* input : {"mouse:left", "wheel:up", "wheel:up", "key:Q", "key:V"}) {
        yard.tap(input);
    }
    wait(2);
    yard.stage.controller.take({Signal::Kind::down, named("key:A")});
    yard.tap("key:Space");
    wait(4);
    yard.tap("mouse:left");
    wait(6);
    EXPECT_EQ(yard.session.game().tick(), 120U);
    EXPECT_EQ(yard.count(EventType::weave_grabbed), 1);
    EXPECT_EQ(yard.count(EventType::weave_released), 1);
    EXPECT_EQ(yard.count(EventType::player_jumped), 1);
    return hashes;
}

TEST(Stage, TheSimulationIsTheSameAtAnyFrameRate) {
    const std::vector<std::uint64_t> expected = hashes_at(60);
    EXPECT_EQ(hashes_at(30), expected);
    EXPECT_EQ(hashes_at(144), expected);
}

TEST(Stage, NoPressIsLostOrDoubled) {
    for (const int frames_per_second : {7, 30, 60, 144}) {
        Yard yard;
        int presses = 0;
        for (int frame = 0; frame < 40; ++frame) {
            for (int press = 0; press < frame % 3; ++press, ++presses) {
                yard.tap("key:Z");  // There is nothing to undo, so each press is refused once.
            }
            yard.stage.run(1.0 / frames_per_second, false);
        }
        yard.run(presses);
        EXPECT_EQ(yard.count(EventType::weave_refused), presses) << frames_per_second;
    }
}

TEST(Stage, ThePictureMovesEvenlyBetweenTicks) {
    Yard yard;
    yard.stage.controller.take({Signal::Kind::down, named("key:A")});
    yard.run(40);
    const auto shown = [&] { return yard.stage.shown().entities[yard.session.game().players()[0]].pose.position; };
    for (int frame = 0; frame < 48; ++frame) {
        const Vec3 before = shown();
        yard.stage.run(1.0 / 144, false);
        EXPECT_NEAR(distance(before, shown()), Tuning{}.character.walk_speed / 144, 1e-3);
    }
}

TEST(Stage, FrozenItKeepsAPressForTheNextStep) {
    Yard yard;
    yard.run(5);
    yard.tap("key:Space");
    yard.stage.run(0.2, true);
    EXPECT_EQ(yard.session.game().tick(), 5U);
    yard.stage.step();
    EXPECT_EQ(yard.count(EventType::player_jumped), 1);
}

TEST(Stage, TheCameraTurnsAndZoomsAndWalkingFollowsIt) {
    Yard yard;
    const auto away = [&] { return yard.stage.latest().camera.position - yard.stage.latest().camera.target; };
    const float far = length(away());
    yard.tap("key:C");
    yard.tap("wheel:up");
    yard.run(60);
    EXPECT_NEAR(away().x, 0, 1e-3);
    EXPECT_LT(length(away()), far - 1);
    yard.stage.controller.take({Signal::Kind::down, named("key:W")});
    yard.run(30);
    EXPECT_NEAR(yard.place("me").x, 0, 1e-3);
    EXPECT_LT(yard.place("me").z, -1);
}

struct Hands : testing::Test {
    Yard yard;
    Devices devices;
    Vec2 window{1280, 720};

    void send(const SDL_Event& event) {
        for (const Signal& signal : devices.translate(event, window)) {
            yard.stage.controller.take(signal);
        }
    }
    void run(int ticks) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            send(event);
        }
        yard.run(ticks);
    }
    void move_mouse_to(Vec3 point) {
        SDL_Event event{};
        event.motion.type = SDL_MOUSEMOTION;
        event.motion.x = static_cast<int>(std::lround(yard.on_screen(point).x * window.x));
        event.motion.y = static_cast<int>(std::lround(yard.on_screen(point).y * window.y));
        send(event);
    }
};

TEST_F(Hands, TheHeldThingGoesUnderThePointerInAnyViewAndWindow) {
    yard.grab_crate();
    Vec3 wanted{-3, 0, -4};
    for (const bool orthographic : {false, true}) {
        for (const Vec2 size : {Vec2{1280, 720}, Vec2{640, 360}, Vec2{900, 1200}}) {
            yard.settings.orthographic = orthographic;
            yard.stage.aspect = size.x / size.y;
            window = size;
            wanted.x += 0.8f;
            move_mouse_to(wanted);
            run(60);
            EXPECT_LT(level_distance(yard.place("crate"), wanted), 0.08f) << orthographic << " " << size.x;
        }
    }
}

TEST_F(Hands, AGamepadGrabsMovesAndCombinesWithButtonsThatChangeTheirMeaning) {
    VirtualPad pad;
    run(1);
    pad.lean(SDL_CONTROLLER_AXIS_RIGHTX, 1);
    run(2);
    pad.lean(SDL_CONTROLLER_AXIS_RIGHTX, 0);
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    run(10);
    ASSERT_TRUE(yard.holding());
    EXPECT_EQ(devices.in_use(), Device::gamepad);

    pad.lean(SDL_CONTROLLER_AXIS_RIGHTX, -0.4f);
    pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, 0.4f);
    for (int tick = 0; tick < 120 && !yard.stage.latest().players[0].hold.value().ghost; ++tick) {
        run(1);
    }
    pad.lean(SDL_CONTROLLER_AXIS_RIGHTX, 0);
    pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, 0);
    run(10);
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    run(40);
    EXPECT_EQ(yard.count(EventType::weave_combined), 1);
    EXPECT_EQ(yard.count(EventType::web_attached) + yard.count(EventType::web_missed), 0);

    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    pad.pull(SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    run(10);
    EXPECT_EQ(yard.count(EventType::web_attached) + yard.count(EventType::web_missed), 1);
}

TEST_F(Hands, PluggingAndUnpluggingNeitherDropsNorMovesWhatIsHeld) {
    yard.grab_crate();
    run(60);
    for (int time = 0; time < 3; ++time) {
        const Vec3 before = yard.place("crate");
        std::optional<VirtualPad> pad(std::in_place);
        run(20);
        EXPECT_LT(distance(yard.place("crate"), before), 0.01f);
        pad->lean(SDL_CONTROLLER_AXIS_RIGHTY, -0.5f);
        run(10);
        pad.reset();  // With the stick still pushed.
        run(40);
        const Vec3 after = yard.place("crate");
        EXPECT_GT(distance(after, before), 0.2f);
        run(20);
        EXPECT_LT(distance(yard.place("crate"), after), 0.01f);
        EXPECT_EQ(devices.in_use(), Device::keyboard);
    }
    EXPECT_EQ(yard.count(EventType::weave_released), 0);
}

TEST_F(Hands, InHoldModeLettingGoDropsItAndUnpluggingDoesNot) {
    yard.settings.controls.hold_to_weave = true;
    std::optional<VirtualPad> pad(std::in_place);
    run(1);
    pad->lean(SDL_CONTROLLER_AXIS_RIGHTX, 1);
    run(2);
    pad->lean(SDL_CONTROLLER_AXIS_RIGHTX, 0);
    pad->lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    run(5);
    pad.reset();
    run(5);
    EXPECT_TRUE(yard.holding());

    pad.emplace();
    run(1);
    pad->lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    run(5);
    EXPECT_TRUE(yard.holding());
    pad->lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    run(5);
    EXPECT_FALSE(yard.holding());
    EXPECT_EQ(yard.count(EventType::weave_grabbed), 1);
}

TEST_F(Hands, NeitherDriftNorAStuckTriggerKeepsTheMouseOut) {
    yard.grab_crate();
    VirtualPad pad;
    pad.lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.9f);
    run(5);
    pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, -0.8f);
    run(5);
    ASSERT_EQ(devices.in_use(), Device::gamepad);
    pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, -0.35f);
    run(5);

    const Vec3 wanted{-2, 0, -4};
    move_mouse_to(wanted);
    for (int tick = 0; tick < 90; ++tick) {
        const float tremble = tick % 2 == 0 ? 0.06f : -0.06f;
        pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, -0.35f + tremble);
        pad.lean(SDL_CONTROLLER_AXIS_LEFTX, 0.17f + tremble);
        pad.lean(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.9f + tremble);
        run(1);
    }
    EXPECT_EQ(devices.in_use(), Device::keyboard);
    EXPECT_TRUE(yard.holding());
    EXPECT_LT(level_distance(yard.place("crate"), wanted), 0.08f);
    EXPECT_LT(level_distance(yard.place("me"), {}), 0.01f);

    pad.lean(SDL_CONTROLLER_AXIS_RIGHTY, -1);
    run(1);
    EXPECT_EQ(devices.in_use(), Device::gamepad);
}

TEST(Stage, AStickLooksRoundAndAHoldSurvivesEveryChangeOfView) {
    Yard yard;
    yard.grab_crate();
    yard.run(60);
    const auto ahead = [&] {
        return normalized(yard.stage.latest().camera.target - yard.stage.latest().camera.position);
    };
    for (int change = 0; change < 2; ++change) {
        const float away = length(yard.place("crate"));
        yard.tap("pad:left_stick");
        yard.run(90);
        EXPECT_TRUE(yard.holding());
        EXPECT_NEAR(length(yard.place("crate")), away, 0.8f);
    }
    EXPECT_TRUE(yard.stage.latest().camera.in_head);
    const Vec3 before = ahead();
    yard.stage.controller.take({Signal::Kind::aim_stick, {}, {0, 1}});
    yard.run(10);
    yard.stage.controller.take({Signal::Kind::aim_stick, {}, {}});
    yard.run(60);
    EXPECT_NEAR(degrees_between(before, ahead()), 24, 0.1f);
    EXPECT_NEAR(yard.on_screen(yard.place("crate")).y, 0.5f, 0.005f);
    yard.tap("pad:right_stick");
    yard.run(2);
    EXPECT_EQ(yard.count(EventType::weave_thrown), 1);
}

TEST(Stage, StartsInTheLevelsViewAndTilts) {
    Yard yard;
    yard.tap("key:B");
    yard.run(60);
    const CameraView& camera = yard.stage.latest().camera;
    EXPECT_NEAR(degrees_between(camera.position - camera.target, {0, 1, 0}), 30, 0.1f);
    const std::string text = std::string(test::yard).insert(1, R"("view": "third_person",)");
    LocalSession next{std::make_shared<const Scene>(parse_scene(text, "next.json")), {test_backend()}};
    yard.stage.show(next);
    EXPECT_TRUE(camera.near_player && !camera.in_head);
    EXPECT_LT(camera.position.z, -3) << "behind a player who faces +Z";
}

}  // namespace
}  // namespace spinneret::app::test
