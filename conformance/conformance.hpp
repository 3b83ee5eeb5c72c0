// Tests of what spinneret/physics.hpp promises, to run on your own back end. Link `spinneret::conformance` and
// `GTest::gtest_main`, and define `engines`. docs/writing-a-back-end.md is the guide.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "spinneret/physics.hpp"

namespace spinneret::conformance {

struct BodyDef {
    /// Each fills the box of `half_size`, which for a sphere or a capsule is a cube. The capsule is upright, with its
    /// two ends 2 mm apart. The hull and the mesh are made of `corners` and `triangles`. A mesh is always static.
    enum class Shape { box, sphere, capsule, hull, mesh };

    Shape shape = Shape::box;
    Vec3 half_size{0.5f, 0.5f, 0.5f};
    Vec3 offset;  ///< Of the shape's middle, in the part's frame.
    Pose pose;
    float mass = 0;  ///< 0 for a static body.

    /// About the shape's middle.
    [[nodiscard]] std::vector<Vec3> corners() const {
        std::vector<Vec3> points;
        for (unsigned i = 0; i < 8; ++i) {
            const auto side = [&](unsigned bit) { return (i & bit) != 0 ? 1.0f : -1.0f; };
            points.push_back({side(1) * half_size.x, side(2) * half_size.y, side(4) * half_size.z});
        }
        return points;
    }
    /// Anticlockwise from outside.
    [[nodiscard]] static std::vector<std::uint32_t> triangles() {
        return {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    }
};

/// An empty world of your engine with your adapter on it. Gravity is 9.81 m/s^2 along -Y.
class Stage {
public:
    virtual ~Stage() = default;
    [[nodiscard]] virtual const Queries& queries() = 0;
    [[nodiscard]] virtual Bodies& bodies() = 0;
    /// Null skips the tests of clusters and ties.
    [[nodiscard]] virtual Links* links() = 0;
    /// With a friction of about 0.6, no bounce and no linear damping. Ids must be below 2^23, and rise.
    virtual PartId add(const BodyDef& body) = 0;
    /// Also wakes what rested on it.
    virtual void remove(PartId part) = 0;
    /// By 1/60 s.
    virtual void step() = 0;
};

struct Engine {
    std::string name;  ///< Letters, digits and underscores.
    std::function<std::unique_ptr<Stage>()> make;
};

/// Yours to define. Every test runs on a new stage of each.
std::vector<Engine> engines();

}  // namespace spinneret::conformance
