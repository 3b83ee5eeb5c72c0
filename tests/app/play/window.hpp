// The real window on a display of its own, with a mouse and keys that are worked from outside.
#pragma once

#include <epoxy/gl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iterator>
#include <sstream>

#include "app/play/yard.hpp"
#include "play/app.hpp"
#include "render/picture.hpp"
#include "support/files.hpp"

namespace spinneret::app::test {

inline constexpr std::string_view gate = R"({"title": "The gate", "order": 2, "palette": true,
  "hints": [{"text": "Grab the crate with {weave}", "position": [0, 0, 0]}],
  "entities": [
    {"name": "floor", "box": [20, 1, 24], "position": [0, -0.5, 0]},
    {"name": "left", "box": [8.5, 2, 0.4], "position": [-5.75, 1, -5]},
    {"name": "right", "box": [8.5, 2, 0.4], "position": [5.75, 1, -5]},
    {"name": "door", "role": "door", "box": [3, 2, 0.3], "position": [0, 1, -5], "travel": [0, -2.1, 0], "seconds": 0.5},
    {"name": "plate", "role": "plate", "box": [2, 0.1, 2], "position": [4, 0.05, -2], "opens": "door"},
    {"name": "crate", "role": "weaveable", "box": [1, 1, 1], "position": [4, 0.5, 2]},
    {"name": "goal", "role": "goal", "position": [0, 1, -9]},
    {"name": "me", "role": "player"}]})";

/// 0 if there is no such program.
inline pid_t start(const std::string& line) {
    std::istringstream stream(line);
    std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t process = 0;
    return posix_spawnp(&process, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 ? process : 0;
}

class Window : public testing::Test {
protected:
    void SetUp() override {
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        server = start("Xvfb -nolisten tcp -noreset -screen 0 1280x720x24 -displayfd " + std::to_string(ends[1]));
        close(ends[1]);
        std::string display = ":";
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
            display += digit;
        }
        close(ends[0]);
        if (server == 0) {
            GTEST_SKIP() << "needs Xvfb and xdotool";
        }
        ASSERT_NE(display, ":");
        setenv("DISPLAY", display.c_str(), 1);
        setenv("SDL_VIDEODRIVER", "x11", 1);
        setenv("SDL_AUDIODRIVER", "dummy", 1);
        const std::string first = std::string(yard).insert(1, R"("title": "Yard", "order": 1,)");
        const std::string last = std::string(yard).insert(1, R"("title": "After", "order": 3,)");
        open({scratch.write("a.json", last), scratch.write("b.json", gate), scratch.write("c.json", first)});
    }

    /// A new window, at the menu of these levels.
    void open(const std::vector<std::filesystem::path>& levels) {
        app.emplace(PlayOptions{.levels = levels, .game = {test_backend()}},
                    Folders{scratch.path("settings.toml"), scratch.path("blueprints"), scratch.path("saves")});
        xdotool("mousemove 5 5");
        app->draw();
    }

    void TearDown() override {
        app.reset();
        if (server != 0) {
            kill(server, SIGTERM);
            waitpid(server, nullptr, 0);
        }
    }

    /// Returns once the window has all of it, which a last key that means nothing shows.
    void xdotool(const std::string& line) {
        int status = -1;
        const pid_t process = start("xdotool " + line + " key F12");
        ASSERT_NE(process, 0) << "needs xdotool";
        waitpid(process, &status, 0);
        ASSERT_EQ(status, 0) << line;
        const auto is_last = [](const SDL_Event& event) { return event.key.keysym.scancode == SDL_SCANCODE_F12; };
        std::array<SDL_Event, 64> events{};
        for (int tries = 0; std::ranges::none_of(events, is_last); ++tries) {
            ASSERT_LT(tries, 30000) << "the window never got: " << line;
            SDL_Delay(1);
            SDL_PumpEvents();
            SDL_PeepEvents(events.data(), events.size(), SDL_PEEKEVENT, SDL_KEYUP, SDL_KEYUP);
        }
        run(2);
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            running = app->update(1.0 / ticks_per_second);
        }
    }
    [[nodiscard]] bool run_until(const std::function<bool()>& done) {
        for (int tick = 0; tick < 600 && !done(); ++tick) {
            run(1);
        }
        app->draw();
        return done();
    }

    void point_at(Vec3 point) {
        const Vec2 at = app->stage().camera(app->stage().latest()).to_screen(point).value();
        xdotool("mousemove " + std::to_string(std::lround(at.x * 1280)) + " " +
                std::to_string(std::lround(at.y * 720)));
    }
    void choose(VirtualPad& pad, std::string_view label) {
        ASSERT_TRUE(app->menu().is_open()) << label;
        for (int row = 0; app->menu().page().items[app->menu().selected()].label != label; ++row) {
            ASSERT_LT(row, 40) << "no line says " << label;
            press(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
        }
        press(pad, SDL_CONTROLLER_BUTTON_A);
    }
    void press(VirtualPad& pad, SDL_GameControllerButton button) {
        pad.tap(button);
        run(2);
    }

    /// Pushes the stick that has this x axis toward a level direction in the world.
    static void push(VirtualPad& pad, SDL_GameControllerAxis x_axis, Vec3 way) {
        pad.lean(x_axis, dot(way, stick_to_world({1, 0}, 45)));
        pad.lean(static_cast<SDL_GameControllerAxis>(x_axis + 1), -dot(way, stick_to_world({0, 1}, 45)));
    }

    /// Keeps a picture of the window, if SPINNERET_PICTURES names a folder for it.
    void photograph(const std::string& name) {
        if (const char* folder = std::getenv("SPINNERET_PICTURES")) {
            app->draw();
            app->draw();
            write_picture(read_framebuffer({}), std::filesystem::path(folder) / (name + ".png"));
        }
    }

    [[nodiscard]] std::string hint() const {
        const Hint* shown = app->hud().hint(game(), app->stage().latest(), 0);
        return shown != nullptr ? shown->text : "";
    }
    [[nodiscard]] const Game& game() const { return app->session()->game(); }
    [[nodiscard]] const PlayerView& player() const { return app->stage().latest().players[0]; }

    spinneret::test::Scratch scratch;
    pid_t server = 0;
    std::optional<App> app;
    bool running = true;
};

}  // namespace spinneret::app::test
