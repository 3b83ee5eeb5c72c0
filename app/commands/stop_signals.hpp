#pragma once

namespace spinneret::app {

/// While one exists, SIGINT, SIGTERM and SIGHUP only ask the loop to stop, so that it can say goodbye and tidy its
/// files.
class StopSignals {
public:
    StopSignals();
    ~StopSignals();
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;

    /// The signal that came, or 0.
    [[nodiscard]] static int received();
    /// For a loop with nothing to finish: unwinding it removes its unfinished files.
    static void throw_if_received();
};

}  // namespace spinneret::app
