// Bindings, presses, prompts, settings and sounds: what needs no game.
#include <gtest/gtest.h>

#include <cmath>

#include "app/play/yard.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "play/sound/synth.hpp"
#include "play/ui/menu.hpp"
#include "play/ui/prompts.hpp"
#include "support/files.hpp"

namespace spinneret::app::test {
namespace {

using spinneret::test::Scratch;

TEST(Bindings, EveryButtonIsOnBothDevicesAndNoneClash) {
    const Bindings bindings;
    for (unsigned bit = 0; bit < 16; ++bit) {
        const Command command = command_named(name(static_cast<Button>(1U << bit))).value();
        const Context context = info(command).context == Context::holding ? Context::holding : Context::free;
        for (const Device device : {Device::keyboard, Device::gamepad}) {
            EXPECT_EQ(bindings.command(bindings.input(command, device), context), command) << info(command).name;
        }
    }
    for (const CommandInfo& entry : commands()) {
        EXPECT_EQ(&info(entry.command), &entry);
    }
}

TEST(Bindings, AClashSwapsWhereItCanAndUnbindsWhereItCannot) {
    Bindings bindings;
    bindings.bind(Command::jump, named("key:Q"));
    EXPECT_EQ(bindings.input(Command::ability, Device::keyboard), named("key:Space"));
    EXPECT_EQ(bindings.input(Command::turn_left, Device::keyboard), named("key:Space"));

    bindings.bind(Command::web, named("key:Q"));  // Jump cannot have the right button: combine still does.
    EXPECT_FALSE(bindings.input(Command::jump, Device::keyboard));
    EXPECT_EQ(bindings.command(named("mouse:right"), Context::holding), Command::combine);
    EXPECT_FALSE(can_bind(Command::jump, named("key:Escape")));
    EXPECT_FALSE(can_bind(Command::jump, named("pad:start")));
}

TEST(Controller, AClickUsesThePointerAsItWasThen) {
    Controller controller;
    controller.take({Signal::Kind::pointer, {}, {0.2f, 0.2f}});
    controller.take({Signal::Kind::down, named("mouse:left")});
    controller.take({Signal::Kind::pointer, {}, {0.9f, 0.9f}});
    const Orders click = controller.tick({}, false);
    EXPECT_TRUE(click.intent.pressed(Button::weave));
    EXPECT_EQ(click.pointer, (Vec2{0.2f, 0.2f}));
    EXPECT_EQ(controller.tick({}, true).pointer, (Vec2{0.9f, 0.9f}));
}

TEST(Controller, ATapShorterThanAFrameStillWalks) {
    Controller controller;
    controller.take({Signal::Kind::down, named("key:D")});
    controller.take({Signal::Kind::up, named("key:D")});
    EXPECT_EQ(controller.tick({}, false).intent.move, (Vec2{1, 0}));
    EXPECT_EQ(controller.tick({}, false).intent.move, Vec2{});
}

TEST(Controller, AKeyLetGoInAMenuDoesNotStayDown) {
    Controller controller;
    controller.take({Signal::Kind::down, named("key:W")});
    EXPECT_EQ(controller.tick({}, false).intent.move, (Vec2{0, 1}));
    controller.take_quietly({Signal::Kind::up, named("key:W")});
    controller.take_quietly({Signal::Kind::down, named("key:Space")});
    EXPECT_EQ(controller.tick({}, false).intent, Intent{});
}

TEST(Controller, OnlyRaiseAndTheLikeRepeat) {
    Controller controller;
    controller.take({Signal::Kind::down, named("pad:up")});
    controller.take({Signal::Kind::down, named("pad:left_shoulder")});
    int raises = 0, turns = 0;
    for (int tick = 0; tick < 60; ++tick) {
        const Intent intent = controller.tick({}, true).intent;
        raises += intent.pressed(Button::raise) ? 1 : 0;
        turns += intent.pressed(Button::turn_left) ? 1 : 0;
    }
    EXPECT_EQ(raises, 6);
    EXPECT_EQ(turns, 1);
}

TEST(Prompts, FollowTheDeviceAndTheBindings) {
    Controls controls;
    controls.bindings.bind(Command::combine, named("key:J"));
    const auto says = [&](Device device, PadStyle style) {
        return Prompter{controls, device, style}.expand("{combine} or {jump}, 100%s {nonsense} {");
    };
    const app::Run rest{", 100%s {nonsense} {"};
    EXPECT_EQ(says(Device::keyboard, PadStyle::letters), (Phrase{{"J", true}, {" or "}, {"Space", true}, rest}));
    EXPECT_EQ(says(Device::gamepad, PadStyle::letters), (Phrase{{"LT", true}, {" or "}, {"A", true}, rest}));
    EXPECT_EQ(says(Device::gamepad, PadStyle::shapes), (Phrase{{"L2", true}, {" or "}, {"Cross", true}, rest}));
}

TEST(Prompts, ASetbackIsToldAndASuccessIsNot) {
    EXPECT_EQ(setback({EventType::weave_refused, Reason::too_heavy}), Reason::too_heavy);
    EXPECT_EQ(setback({EventType::weave_released, Reason::out_of_sight}), Reason::out_of_sight);
    EXPECT_EQ(setback({EventType::weave_refused, Reason::possessing}), Reason::possessing);
    EXPECT_EQ(setback({EventType::weave_released, Reason::let_go}), Reason::none);
    EXPECT_EQ(setback({EventType::weave_refused, Reason::anchored}), Reason::anchored);
    EXPECT_EQ(setback({EventType::weave_released, Reason::anchored}), Reason::none);
    EXPECT_EQ(setback({EventType::weave_uncombined, Reason::undone}), Reason::none);
    EXPECT_EQ(setback({EventType::web_released, Reason::over_capacity}), Reason::none);
    EXPECT_EQ(setback({EventType::claw_ended, Reason::finished}), Reason::none);
}

TEST(Settings, ComeBackAsTheyWereSaved) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.path("new/settings.toml");
    EXPECT_EQ(load_settings(file), Settings{});

    Settings settings{{{}, true}, 30, false, true, true, Quality::high};
    settings.controls.bindings.bind(Command::jump, named("key:Q"));
    settings.controls.bindings.bind(Command::web, named("key:Q"));
    settings.controls.bindings.bind(Command::undo, named("key:\\"));
    const Input left_of_z{Input::Kind::key, 100};
    EXPECT_TRUE(can_bind(Command::grab, left_of_z));
    settings.controls.bindings.bind(Command::grab, left_of_z);
    settings.controls.bindings.bind(Command::weave, named("pad:a"));
    EXPECT_EQ(save_settings(settings, file), "");
    std::vector<std::string> warnings;
    EXPECT_EQ(load_settings(file, &warnings), settings);
    EXPECT_EQ(warnings, std::vector<std::string>{});
}

TEST(Settings, ABindingThatTakesAnothersKeyIsWarnedOf) {
    const Scratch scratch;
    std::vector<std::string> warnings;
    load_settings(scratch.write("settings.toml", "[keyboard]\njump = \"key:Z\""), &warnings);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].ends_with(R"(has taken "key:Z" from "undo", which now has "key:Space")")) << warnings[0];
}

TEST(Settings, ABrokenFileIsReportedAndKept) {
    for (const char* broken :
         {"volume = ", "volume = 900", "version = 2", "[keyboard]\njump = \"pad:a\"", "volum = 1"}) {
        const Scratch scratch;
        const std::filesystem::path file = scratch.write("settings.toml", broken);
        try {
            load_settings(file);
            ADD_FAILURE() << "accepted " << broken;
        } catch (const InputError& error) {
            EXPECT_TRUE(std::string(error.what()).starts_with(file.string() + ": line ")) << error.what();
        }
        EXPECT_EQ(read_file(save_settings({}, file), 100), broken);
        EXPECT_EQ(load_settings(file), Settings{});
    }
}

TEST(Sounds, AreShortAudibleAndFreeOfClicks) {
    for (const EventType type :
         {EventType::weave_grabbed, EventType::weave_combined, EventType::weave_refused, EventType::claw_cast,
          EventType::web_attached, EventType::takedown_sync, EventType::goal_reached}) {
        const std::vector<float> samples = synthesize(type);
        ASSERT_FALSE(samples.empty()) << name(type);
        EXPECT_LT(samples.size(), static_cast<std::size_t>(sample_rate));
        EXPECT_GT(std::ranges::max(samples), 0.05f);
        EXPECT_LE(std::max(std::ranges::max(samples), -std::ranges::min(samples)), 1);
        EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 1e-3f);
    }
}

TEST(Menu, RepeatsAHeldDirectionUntilItIsLetGoOrTheListEnds) {
    Menu menu;
    menu.open([] { return Page{"Ten", "", std::vector<MenuItem>(10)}; });
    const auto wait = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            menu.pass_time(1.0 / 16);
        }
    };
    const Input down = input_named("pad:down").value();
    menu.take({Signal::Kind::down, down});
    wait(6);
    EXPECT_EQ(menu.selected(), 1U);
    wait(3);
    menu.take({Signal::Kind::up, down});
    wait(40);
    EXPECT_EQ(menu.selected(), 3U);
    menu.take({Signal::Kind::walk_stick, {}, {0, -1}});
    wait(80);
    EXPECT_EQ(menu.selected(), 9U);
    menu.take({Signal::Kind::walk_stick, {}, {}});
    menu.take({Signal::Kind::walk_stick, {}, {0, 1}});
    menu.take({Signal::Kind::walk_stick, {}, {}});
    wait(40);
    EXPECT_EQ(menu.selected(), 8U);
}

}  // namespace
}  // namespace spinneret::app::test
