#include "commands/stop_signals.hpp"

#include <csignal>
#include <stdexcept>

namespace spinneret::app {
namespace {

volatile std::sig_atomic_t last_signal = 0;

void handle_with(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    // Under nohup it is ignored, and must stay so.
    if (std::signal(SIGHUP, handler) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);
    }
}

}  // namespace

StopSignals::StopSignals() {
    last_signal = 0;
    handle_with([](int signal) { last_signal = signal; });
}

StopSignals::~StopSignals() { handle_with(SIG_DFL); }

int StopSignals::received() { return last_signal; }

void StopSignals::throw_if_received() {
    if (last_signal != 0) {
        throw std::runtime_error("interrupted");
    }
}

}  // namespace spinneret::app
