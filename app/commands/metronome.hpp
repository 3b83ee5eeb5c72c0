// Keeps a loop with no window at 60 steps a second, and notices Ctrl+C.
#pragma once

#include <chrono>

namespace spinneret::app {

/// While one exists, SIGINT and SIGTERM only ask the loop to stop, so that it can say goodbye and finish its files.
class Metronome {
public:
    Metronome();
    ~Metronome();
    Metronome(const Metronome&) = delete;
    Metronome& operator=(const Metronome&) = delete;

    /// Sleeps until the next step is due. False once the user has asked to stop.
    bool wait();

private:
    std::chrono::steady_clock::time_point due_;
};

}  // namespace spinneret::app
