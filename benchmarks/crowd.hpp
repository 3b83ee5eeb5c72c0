// Eight players who hold and cast in turn, among props and 64 locked webs.
#pragma once

#include "bench.hpp"

namespace spinneret::bench {

class Crowd {
public:
    static constexpr int seats = 8;
    /// Ticks in which each player holds a crate and moves it about, and then lets go and casts the claw.
    static constexpr int routine = 160;

    explicit Crowd(int props = 1000, bool awake = true);
    void step();
    /// Means over one routine. The baseline is the physics step.
    Times time_mechanics();

    Stage stage;

private:
    std::array<Intent, seats> intents_{};
    int busy_ticks_ = 0;
};

}  // namespace spinneret::bench
