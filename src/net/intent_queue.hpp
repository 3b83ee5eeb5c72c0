// One guest's intents on their way into the game. The host and the guest's prediction follow the same rule.
#pragma once

#include <cstdint>
#include <deque>

#include "spinneret/intent.hpp"

namespace spinneret::net {

class IntentQueue {
public:
    /// The first intent will be meant for the tick after this one.
    explicit IntentQueue(std::uint32_t tick = 0) : applied_(tick) {}

    /// Adds the intent that is meant for the tick after `newest`.
    void push(const Intent& intent) { waiting_.push_back(intent); }

    /// The intent to play in this tick. Of those that are late, the ones without a press are overtaken, and each
    /// press gets a tick of its own, with the aim that it was made with. With none, the last goes on without its press.
    Intent take(std::uint32_t tick);

    /// Follows what the host took: `intent`, with those up to `applied` used up.
    void confirm(std::uint32_t applied, const Intent& intent);

    [[nodiscard]] std::uint32_t applied() const { return applied_; }
    [[nodiscard]] std::uint32_t newest() const { return applied_ + static_cast<std::uint32_t>(waiting_.size()); }

private:
    std::deque<Intent> waiting_;
    std::uint32_t applied_;
    Intent last_;
};

}  // namespace spinneret::net
