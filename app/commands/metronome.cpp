#include "commands/metronome.hpp"

#include <algorithm>
#include <csignal>
#include <thread>

#include "game/game.hpp"

namespace spinneret::app {
namespace {

constexpr auto step_time = std::chrono::nanoseconds(std::chrono::seconds(1)) / ticks_per_second;
/// Time lost beyond this is not made up for.
constexpr auto longest_backlog = std::chrono::milliseconds(250);

volatile std::sig_atomic_t interrupted = 0;

void handle_stop_signals(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
}

}  // namespace

Metronome::Metronome() : due_(std::chrono::steady_clock::now()) {
    interrupted = 0;
    handle_stop_signals([](int /*signal*/) { interrupted = 1; });
}

Metronome::~Metronome() { handle_stop_signals(SIG_DFL); }

bool Metronome::wait() {
    std::this_thread::sleep_until(due_);
    due_ = std::max(due_ + step_time, std::chrono::steady_clock::now() - longest_backlog);
    return interrupted == 0;
}

}  // namespace spinneret::app
