// Each case is timed beside its baseline, turn and turn about, so that both meet the same machine.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "game/game.hpp"

namespace JPH {
class PhysicsSystem;
}

namespace spinneret::bench {

/// Seconds.
struct Times {
    double ours = 0, baseline = 0;
};

template <class Work>
double timed(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The median of each side over so many rounds.
Times median_of(int rounds, const std::function<Times()>& round);

/// A case that is not what it claims to be must not give a figure.
void require(bool fact, const char* claim);

/// A game on one thread, with its Jolt world at hand.
struct Stage {
    explicit Stage(const Scene& scene);
    void keep_awake() const;
    void wait(int ticks) const;

    std::unique_ptr<Game> game;
    JPH::PhysicsSystem* system = nullptr;
};

/// One entity of a scene file, and a comma.
std::string entity(const std::string& keys, Vec3 position);
Scene scene_of(const std::string& entities, const std::string& more = "");

Times clusters();
Times followers();
Times snap_search();
Times overhead();
Times snapshot();
Times rollback();
Times web_settling();
Times web_locked();

/// Prints what ten times the props, webs and triangles cost.
void print_scaling();

}  // namespace spinneret::bench
