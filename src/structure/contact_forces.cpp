#include "structure/contact_forces.hpp"

#include "base/geometry.hpp"

namespace spinneret {
namespace {

using Six = std::array<double, 6>;

/// Friction's stiffness as a share of the normal's, so that it carries only what nothing else can.
constexpr double grip = 0.02;

/// Adds a vector's outer product to the lower half of a matrix.
template <std::size_t size>
void add_square(std::array<std::array<double, size>, size>& sums, const std::array<double, size>& vector,
                double scale) {
    for (std::size_t row = 0; row < size; ++row) {
        // Whole pairs, for the vector registers.
        for (std::size_t column = 0; column <= (row | 1U); ++column) {
            sums[row][column] += scale * vector[row] * vector[column];
        }
    }
}

/// What a unit force along the normal does to the body.
Six effect_of(Vec3 normal, double x, double y, double z) {
    return {normal.x,
            normal.y,
            normal.z,
            y * normal.z - z * normal.y,
            z * normal.x - x * normal.z,
            x * normal.y - y * normal.x};
}

/// Fills the matrix, and returns the sum of the stiffnesses. Each contact is a weak spring that acts alike in all
/// directions, and a strong one along its normal.
double sum_springs(std::span<const Touch> touches, Vec3 center, Skyline& system) {
    std::array<Six, 6> sums{};
    // The weak springs add up as masses do: to a sum, a first moment and a second.
    std::array<std::array<double, 4>, 4> moments{};
    for (const Touch& touch : touches) {
        if (touch.stiffness == 0) {
            continue;
        }
        const Vec3 arm = touch.point - center;
        const std::array<double, 4> place{1, arm.x, arm.y, arm.z};
        add_square(moments, place, grip * touch.stiffness);
        add_square(sums, effect_of(touch.normal, arm.x, arm.y, arm.z), (1 - grip) * touch.stiffness);
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = (i + 1) % 3, last = (i + 2) % 3;
        sums[i][i] += moments[0][0];
        sums[3 + i][next] -= moments[1 + last][0];
        sums[3 + i][last] += moments[1 + next][0];
        sums[3 + i][3 + i] += moments[1 + next][1 + next] + moments[1 + last][1 + last];
        for (std::size_t j = 0; j < i; ++j) {
            sums[3 + i][3 + j] -= moments[1 + i][1 + j];
        }
    }
    for (std::size_t row = 0; row < 6; ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            system(row, column) = sums[row][column];
        }
    }
    return moments[0][0] / grip + 1e-9;
}

/// How far a point goes in this shift and turn.
Vec3 travel_of(Vec3 arm, const Six& motion) {
    return {static_cast<float>(motion[0] + motion[4] * arm.z - motion[5] * arm.y),
            static_cast<float>(motion[1] + motion[5] * arm.x - motion[3] * arm.z),
            static_cast<float>(motion[2] + motion[3] * arm.y - motion[4] * arm.x)};
}

}  // namespace

ContactForces::ContactForces() {
    system_.reset(6);
    for (std::size_t row = 0; row < 6; ++row) {
        system_.widen(row, 0);
    }
    system_.clear();
}

void ContactForces::share(std::span<Touch> touches, Vec3 center, const LinkLoad& needed) {
    constexpr int most_passes = 5;
    bool pulls = true;
    for (int pass = 0; pulls && pass < most_passes; ++pass) {
        const double total = sum_springs(touches, center, system_);
        // A point or an edge cannot take every moment, and the rest is left over.
        for (std::size_t k = 0; k < 6; ++k) {
            system_(k, k) += total * (k < 3 ? 1e-9 : 1e-5);
        }
        system_.factor();
        const auto [force, moment] = needed;
        Six motion{force.x, force.y, force.z, moment.x, moment.y, moment.z};
        system_.solve(motion);

        pulls = false;
        for (Touch& touch : touches) {
            touch.force = {};
            if (touch.stiffness == 0) {
                continue;
            }
            const Vec3 pull = travel_of(touch.point - center, motion) * touch.stiffness;
            const float push = dot(pull, touch.normal);
            pulls = pulls || push < 0;
            touch.stiffness = push < 0 ? 0 : touch.stiffness;
            if (push > 0) {
                touch.force =
                    touch.normal * push + capped((pull - touch.normal * push) * static_cast<float>(grip), push);
            }
        }
    }
}

}  // namespace spinneret
