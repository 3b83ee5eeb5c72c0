// Makes a light body heavier for a step in which a far heavier one lies on it.
//
// An iterative solver passes only a share of a load through a light body in each iteration, so the heavy one would
// sink in. The heavy one keeps its mass, and so weighs and strikes as it should.
#pragma once

#include <utility>
#include <vector>

#include "base/geometry.hpp"

namespace spinneret {

class Ballast {
public:
    /// What lies under a body has at least this share of its mass.
    static constexpr float least_share = 1.0f / 16;

    struct Load {
        PartId part;
        float mass = 0;  ///< For the body that it moves with.
    };

    explicit Ballast(std::uint32_t max_parts) : wanted_(max_parts + 1) {
        below_.reserve(max_parts);
        loads_.reserve(max_parts);
        stack_.reserve(max_parts);
    }

    /// Call it for one part of each body that is awake, and may be far heavier than some other.
    void consider(const Queries& queries, const Bodies& bodies, PartId heavy, const Box& bounds, float seconds) {
        constexpr float tallest_pile = 6;
        const BodyState body = bodies.body(heavy);
        const float wanted = body.mass * least_share;
        const FilterBy light([&](PartId part) {
            const float mass = bodies.body(part).mass;
            return mass > 0 && mass < wanted;
        });
        if (PartId any; bodies.parts_in(grown(bounds, bounds.min - up * tallest_pile), light, {&any, 1}) == 0) {
            return;
        }
        stack_.assign(1, heavy);
        if (body.velocity.y < -1) {
            const Pose at = queries.pose(heavy).value_or(Pose{});
            mark(bodies, bodies.sweep(heavy, at, body.velocity * (2 * seconds), light).part, wanted);
        }
        while (!stack_.empty()) {
            std::array<PartId, 16> room{};
            const std::size_t count = bodies.supports(stack_.back(), room);
            stack_.pop_back();
            for (const PartId part : std::span(room).first(count)) {
                mark(bodies, part, wanted);
            }
        }
    }

    /// The heaviest first, so that of a cluster's parts the first counts. It starts anew for the next step.
    std::span<const Load> take(const Bodies& bodies) {
        loads_.clear();
        for (const PartId part : below_) {
            if (const float mass = std::exchange(wanted_[part.value], 0); mass > bodies.body(part).mass) {
                loads_.push_back({part, mass});
            }
        }
        below_.clear();
        std::ranges::sort(loads_, std::greater{}, [](const Load& load) { return std::pair(load.mass, load.part); });
        return loads_;
    }

private:
    void mark(const Bodies& bodies, PartId part, float mass) {
        if (bodies.body(part).mass > 0 && wanted_[part.value] < mass) {
            if (std::exchange(wanted_[part.value], mass) == 0) {
                below_.push_back(part);
            }
            stack_.push_back(part);
        }
    }

    std::vector<float> wanted_;  ///< By part.
    std::vector<PartId> below_, stack_;
    std::vector<Load> loads_;
};

}  // namespace spinneret
