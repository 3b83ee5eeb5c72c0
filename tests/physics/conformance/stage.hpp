// Every test of this fixture runs on every back end that is built.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "base/geometry.hpp"
#include "physics/simulation.hpp"

namespace spinneret::test {

struct Engine {
    const char* name;
    Backend backend;
};

std::vector<Engine> engines();
std::ostream& operator<<(std::ostream& out, const Engine& engine);

::testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 0.003f);

/// A world with a floor 200 m wide, whose top is at 0.
class Physics : public ::testing::TestWithParam<Engine> {
protected:
    using Kind = Collider::Kind;
    static constexpr float dt = SimulationDef{}.tick_seconds;
    static constexpr Vec3 half_metre{0.5f, 0.5f, 0.5f};

    PartId add(const Collider& collider, const Pose& pose, Mobility mobility, float mass = 10);
    PartId wall(Vec3 at, Vec3 half = half_metre) { return add({.half_size = half}, {at}, Mobility::fixed); }
    PartId crate(Vec3 at, float mass = 10) { return add({.half_size = half_metre}, {at}, Mobility::dynamic, mass); }
    /// A metre's cube of each kind that has flat faces, or a ball or an upright capsule as wide.
    static Collider unit(Kind kind);
    /// Three upright limbs, one above the other, that bend 30 degrees about X and hardly at all otherwise.
    PartId add_limbs(Vec3 at);
    PartId add_character(Vec3 feet);
    /// Combines them where they are.
    bool join(const std::vector<PartId>& parts, bool anchored = false);

    void run(int ticks);
    /// With a step height of 0.4 m, and falling at 3 m/s when it has no ground.
    CharacterPose walk(PartId character, Vec3 velocity, int ticks, PartId ignore = {});
    [[nodiscard]] std::vector<std::byte> save() const;
    bool restore(std::span<const std::byte> snapshot);

    [[nodiscard]] Pose pose(PartId part) const { return queries.pose(part).value(); }
    [[nodiscard]] Vec3 position(PartId part) const { return pose(part).position; }

    std::unique_ptr<Simulation> world = GetParam().backend({.max_parts = 256});
    const Queries& queries = world->queries();
    Bodies& bodies = world->bodies();
    Links& links = world->links();
    std::uint32_t last_part = 0;
    const Filter all{};
    const PartId floor = wall({0, -0.5f, 0}, {100, 0.5f, 100});
};

}  // namespace spinneret::test
