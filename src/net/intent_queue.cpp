#include "net/intent_queue.hpp"

namespace spinneret::net {
namespace {

/// After this many ticks with no word, a player stands still instead of walking on over an edge.
constexpr std::uint32_t coasting_ticks = 30;

}  // namespace

Intent IntentQueue::take(std::uint32_t tick) {
    last_.buttons = 0;
    if (waiting_.empty() && applied_ + coasting_ticks < tick) {
        last_.move = {};
        last_.stick = {};
        last_.held = 0;
    }
    // A late queue is caught up on, but never past a press or a change in what is held down.
    const std::uint32_t held = last_.held;
    while (!waiting_.empty() && applied_ < tick && last_.buttons == 0 && last_.held == held) {
        last_ = waiting_.front();
        waiting_.pop_front();
        ++applied_;
    }
    return last_;
}

void IntentQueue::confirm(std::uint32_t applied, const Intent& intent) {
    while (!waiting_.empty() && applied_ < applied) {
        waiting_.pop_front();
        ++applied_;
    }
    last_ = intent;
}

}  // namespace spinneret::net
