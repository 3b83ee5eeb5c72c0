// Names the physics engine that a `World` runs on.
#pragma once

#include <memory>

namespace spinneret {

class Simulation;
struct SimulationDef;

/// Get one from an adapter, such as `jolt_backend`. What it makes is internal to the library.
using Backend = std::unique_ptr<Simulation> (*)(const SimulationDef&);

/// A Jolt world that the library owns. It is in `spinneret::jolt`, and sets up Jolt's globals unless the program has.
Backend jolt_backend();

/// A Bullet world that the library owns. It is in `spinneret::bullet`. A restored snapshot plays on nearly as before,
/// not exactly, so it will not do for a `Match`.
Backend bullet_backend();

}  // namespace spinneret
