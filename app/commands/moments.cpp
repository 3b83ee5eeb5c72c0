#include "commands/moments.hpp"

#include <algorithm>
#include <array>

namespace spinneret::app {
namespace {

struct Moment {
    std::string_view name;
    EventType event;
    std::uint32_t delay;  ///< Ticks from the event until there is most to see.
};

constexpr std::array moments{
    Moment{"weave-hold", EventType::weave_grabbed, 30}, Moment{"weave-combine", EventType::weave_combined, 6},
    Moment{"claw-cast", EventType::claw_cast, 10},      Moment{"web-locked", EventType::web_locked, 0},
    Moment{"takedown", EventType::takedown_sync, 10},   Moment{"race-won", EventType::race_won, 10},
};

}  // namespace

std::vector<std::string_view> Moments::due(std::uint32_t tick, std::span<const Event> events) {
    std::vector<std::string_view> names;
    for (const Moment& moment : moments) {
        if (std::ranges::find(events, moment.event, &Event::type) != events.end()) {
            ticks_.try_emplace(moment.name, tick + moment.delay);
        }
        if (const auto found = ticks_.find(moment.name); found != ticks_.end() && found->second == tick) {
            names.push_back(moment.name);
        }
    }
    return names;
}

}  // namespace spinneret::app
