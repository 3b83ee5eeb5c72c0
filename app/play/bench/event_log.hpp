// The latest events, in words.
#pragma once

#include <imgui.h>

#include <deque>
#include <string>

#include "game/view.hpp"

namespace spinneret::app {

class EventLog {
public:
    /// Call it with each tick's view. Events of a future that was scrubbed away are dropped.
    void observe(const Game& game, const View& view);
    void clear() { entries_.clear(); }
    /// Those after `tick` are dimmed.
    void draw(std::uint32_t tick);

private:
    struct Entry {
        std::uint32_t tick = 0;
        std::string type, details;
    };

    std::deque<Entry> entries_;    ///< Newest first.
    std::uint32_t last_tick_ = 0;  ///< A match that waits shows one tick many times.
    ImGuiTextFilter filter_{"-hovered"};
};

}  // namespace spinneret::app
