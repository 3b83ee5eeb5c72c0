// Keeps a loop with no window at 60 steps a second, and notices Ctrl+C.
#pragma once

#include <chrono>

#include "commands/stop_signals.hpp"

namespace spinneret::app {

class Metronome {
public:
    /// Sleeps until the next step is due. False once the user has asked to stop.
    bool wait();

private:
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
    StopSignals signals_;
};

}  // namespace spinneret::app
