// Seeded random players, and a level with something of everything for them to play in.
#pragma once

#include "game/script.hpp"
#include "support/play.hpp"

namespace spinneret::test {

/// With `rough`, its floor is a bumpy mesh, part of it is on a deck that rises and turns, and its props are thinner and
/// weigh from 0.5 to 1,500 kg.
std::shared_ptr<const Scene> arena(bool rough = false);

/// Presses every button, and removes, resets, teleports, knocks and spawns things.
class Chaos {
public:
    explicit Chaos(std::uint64_t seed) : state_(seed) {}
    const TickInput& next(const Game& game);

private:
    /// The standard library's distributions differ between systems, and pinned hashes must not.
    std::uint32_t below(std::size_t limit);
    float between(float low, float high);
    Vec2 any_tilt();
    std::uint32_t any_entity(const Game& game);
    void steer(const Game& game, std::size_t seat);
    void meddle(const Game& game);

    std::uint64_t state_;
    TickInput input_;
};

}  // namespace spinneret::test
