// Chooses the ticks of a run that are worth a picture.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "spinneret/events.hpp"

namespace spinneret::app {

class Moments {
public:
    /// Call it for each tick. Returns the names of the pictures to take now; each name comes at most once in a run.
    std::vector<std::string_view> due(std::uint32_t tick, std::span<const Event> events);

private:
    std::map<std::string_view, std::uint32_t> ticks_;
};

}  // namespace spinneret::app
