#include "structure/nearest_pairs.hpp"

#include <gtest/gtest.h>

#include <random>

#include "physics/simulation.hpp"
#include "support/backend.hpp"

namespace spinneret::test {
namespace {

TEST(NearestPairs, AreThoseThatTryingAllFinds) {
    const std::unique_ptr<Simulation> unused = test_backend()({});
    Structure structure({.queries = &unused->queries(), .bodies = &unused->bodies()});
    std::mt19937 random(3);
    const auto anywhere = [&](float most) {
        std::uniform_real_distribution any(-most, most);
        return Vec3{any(random), any(random), any(random)};
    };
    TypeRecord& type = structure.types.emplace_back();
    for (std::uint32_t i = 0; i < 3; ++i) {
        type.points.push_back({.position = anywhere(0.6f), .kind = i % 2});
        type.bounds = grown(type.bounds, type.points.back().position);
    }
    // More than one batch on each side, and the two sides mingled.
    std::array<std::vector<Placed>, 2> sides;
    for (std::uint32_t id = 1; id <= 640; ++id) {
        structure.record({id})->type = {1};
        const Pose pose{anywhere(8), rotation_about(normalized(anywhere(1)), 37.0f * id)};
        sides[id % 2].push_back({{id}, pose, transformed(type.bounds, pose)});
    }
    std::vector<PointPair> all;
    for (const Placed& held : sides[0]) {
        for (const Placed& other : sides[1]) {
            for (std::uint32_t k = 0; k < 9 && distance(held.pose.position, other.pose.position) < 4; ++k) {
                const Vec3 gap = held.pose * type.points[k / 3].position - other.pose * type.points[k % 3].position;
                if (type.points[k / 3].kind == type.points[k % 3].kind) {
                    all.push_back({dot(gap, gap), held.id, other.id, k / 3, k % 3});
                }
            }
        }
    }
    std::ranges::sort(all);

    std::array<PointPair, 10> found{};
    PointPair after;
    for (std::size_t first = 0; first < 30; first += found.size()) {
        ASSERT_EQ(nearest_pairs(structure, sides[0], sides[1], 1.5f, after, found), found.size());
        after = found.back();
        for (std::size_t i = 0; i < found.size(); ++i) {
            EXPECT_NEAR(std::exchange(found[i].distance_squared, all[first + i].distance_squared),
                        all[first + i].distance_squared, 1e-5f);
            EXPECT_TRUE(found[i] == all[first + i]) << first + i;
        }
    }
}

}  // namespace
}  // namespace spinneret::test
