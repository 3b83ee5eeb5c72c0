#include "commands/metronome.hpp"

#include <algorithm>
#include <thread>

#include "game/game.hpp"

namespace spinneret::app {
namespace {

constexpr auto step_time = std::chrono::nanoseconds(std::chrono::seconds(1)) / ticks_per_second;
/// Time lost beyond this is not made up for.
constexpr auto longest_backlog = std::chrono::milliseconds(250);

}  // namespace

bool Metronome::wait() {
    std::this_thread::sleep_until(due_);
    due_ = std::max(due_ + step_time, std::chrono::steady_clock::now() - longest_backlog);
    return StopSignals::received() == 0;
}

}  // namespace spinneret::app
