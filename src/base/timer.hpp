// Counts simulated time, so that a duration is the same whatever the lengths of the ticks in it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace spinneret {

class Timer {
public:
    void add(float dt) { bits_ = std::bit_cast<Bits>(elapsed() + dt); }
    /// Counts while the condition holds, and starts again when it does not.
    void add_while(bool condition, float dt) { condition ? add(dt) : void(bits_ = {}); }

    [[nodiscard]] double elapsed() const { return std::bit_cast<double>(bits_); }
    [[nodiscard]] float seconds() const { return static_cast<float>(elapsed()); }
    /// Whether `limit` is up, rounded to the nearest tick of length `dt`.
    [[nodiscard]] bool reached(float limit, float dt) const { return elapsed() + dt / 2 >= limit; }
    /// The same, one tick later.
    [[nodiscard]] bool passed(float limit, float dt) const { return elapsed() - dt / 2 > limit; }

private:
    /// A double, since a float would drift over an hour of short ticks. As two words it brings no padding.
    using Bits = std::array<std::uint32_t, 2>;
    Bits bits_{};
};

}  // namespace spinneret
