// What a scene's script asks for in any tick.
#pragma once

#include <cstdint>
#include <vector>

#include "assets/scene.hpp"

namespace spinneret {

/// All that goes into one step.
struct TickInput {
    std::vector<Intent> intents;  ///< By seat.
    std::vector<Action> actions;
};

/// Tick N is the step that makes tick N. No step makes tick 0, so its lines go with those of tick 1.
class Script {
public:
    explicit Script(const Scene& scene);

    [[nodiscard]] Intent intent(std::size_t seat, std::uint32_t tick) const;
    /// Replaces the content of `actions`.
    void actions(std::uint32_t tick, std::vector<Action>& actions) const;
    /// Whether any line moves or aims this seat, or presses its buttons.
    [[nodiscard]] bool steers(std::size_t seat) const { return seat < seats_.size() && !seats_[seat].empty(); }

private:
    struct Change {
        std::uint32_t tick = 0;
        Intent intent;
    };
    struct TimedAction {
        std::uint32_t tick = 0;
        Action action;
    };
    std::vector<std::vector<Change>> seats_;  ///< Each in order of tick, with at most one change a tick.
    std::vector<TimedAction> actions_;
};

}  // namespace spinneret
