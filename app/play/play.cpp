#include "play/play.hpp"

#include <chrono>
#include <csignal>
#include <thread>

#include "play/app.hpp"

namespace spinneret::app {
namespace {

void run(App& app) {
    using Clock = std::chrono::steady_clock;
    // Where the display does not hold the loop back, as for a hidden window, this keeps it from taking a whole core.
    constexpr std::chrono::milliseconds shortest_frame{3};
    // SDL turns SIGTERM into a request to quit, which finishes a recording. A closed terminal should do the same.
    if (std::signal(SIGHUP, [](int /*signal*/) { std::raise(SIGTERM); }) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);
    }
    Clock::time_point last = Clock::now();
    for (Clock::time_point now = last; app.update(std::chrono::duration<double>(now - last).count());
         now = Clock::now()) {
        last = now;
        app.draw();
        std::this_thread::sleep_until(last + shortest_frame);
    }
    app.finish();
}

}  // namespace

void play(const PlayOptions& options) {
    App app(options, user_folders());
    run(app);
}

void play(Session& session) {
    App app(session, user_folders());
    run(app);
}

}  // namespace spinneret::app
