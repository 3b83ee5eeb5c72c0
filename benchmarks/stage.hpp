// A scene on one thread, with its Jolt world at hand.
#pragma once

#include "physics/jolt/simulation.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>

#include "bench.hpp"

namespace spinneret::bench {

class Stage {
public:
    /// The library's own world has its guards against sinking and tunnelling. A host's is plain Jolt, which the
    /// adapter borrows.
    enum class World { own, hosts };

    explicit Stage(const Scene& scene, World world = World::own);

    [[nodiscard]] Mechanics& mechanics() const { return const_cast<Mechanics&>(game->mechanics()); }
    [[nodiscard]] JPH::PhysicsSystem& system() const { return simulation->system(); }
    [[nodiscard]] PartId part(std::size_t entity) const { return game->entity(entity).part; }
    [[nodiscard]] JPH::Body& body(std::size_t entity) const;
    [[nodiscard]] int awake_bodies() const;
    void keep_awake() const;

    /// The physics alone.
    void step() const;
    /// The mechanics' two calls, and the physics between them.
    void tick() const;

    std::unique_ptr<Game> game;
    JoltSimulation* simulation = nullptr;

private:
    std::unique_ptr<JPH::TempAllocator> scratch_;  ///< Of a host.
    std::unique_ptr<JPH::JobSystem> jobs_;
};

/// The mean of ten calls in a row. One alone would start from the caches that the other side has just emptied.
template <class Tick>
double time_of_a_tick(Tick tick) {
    constexpr int ticks = 10;
    return timed([&] {
               for (int i = 0; i < ticks; ++i) {
                   tick();
               }
           }) /
           ticks;
}

}  // namespace spinneret::bench
