// When each kind of event first happened to each entity, for the hints that wait for one.
#pragma once

#include <map>

#include "game/view.hpp"

namespace spinneret::app {

class History {
public:
    /// Call it with each tick's view. A tick that is played again replaces what followed it.
    void observe(const Game& game, const View& view) {
        std::erase_if(first_, [&](const auto& entry) { return entry.second >= view.tick; });
        for (const Event& event : view.events) {
            first_.try_emplace({event.type}, view.tick);
            for (const PartId part : {event.part, event.other}) {
                if (const std::optional<std::size_t> entity = game.entity_of(part)) {
                    first_.try_emplace({event.type, static_cast<int>(*entity)}, view.tick);
                }
            }
        }
    }

    [[nodiscard]] bool has_come(const Cue& cue, std::uint32_t by_tick) const {
        const auto found = first_.find(cue);
        return found != first_.end() && found->second <= by_tick;
    }

private:
    std::map<Cue, std::uint32_t> first_;
};

}  // namespace spinneret::app
