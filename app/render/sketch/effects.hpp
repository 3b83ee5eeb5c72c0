// Short flashes and streaks, each started by an event.
#pragma once

#include "render/sketch/subject.hpp"

namespace spinneret::app {

class Effects {
public:
    /// Starts the view's effects, and drops those that are over. A tick that is seen again replaces what followed it.
    void observe(const View& view);
    void clear() { *this = {}; }

    /// Raises the glow of entities that are flashing: `glows` has one element for each.
    void add(const Subject& subject, std::span<float> glows, DrawList& list) const;

private:
    struct Effect {
        Event event;
        std::uint32_t tick = 0;
        Vec3 hand;  ///< Of the event's player, at the time.
    };
    std::vector<Effect> running_;
    std::optional<Obstacle> obstacle_;  ///< Of the last refusal that had one.
    std::uint32_t obstacle_tick_ = 0;
};

}  // namespace spinneret::app
