// Eight players who use all the mechanics, among props and 64 webs that hold struggling guards.
#pragma once

#include "host.hpp"

namespace spinneret::bench {

class Crowd {
public:
    /// Ticks in which each player does its job once, and each guard has one bout of struggling.
    static constexpr int routine = 150;

    explicit Crowd(int props = 1000, bool awake = true);
    /// One tick of the routine, which starts from the same state each time.
    Spent play();
    /// Means over a whole routine.
    Spent play_routine();

    Host host;

private:
    std::vector<std::byte> start_;
    int phase_ = 0;
};

}  // namespace spinneret::bench
