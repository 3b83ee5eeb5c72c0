#include "structure/contact_forces.hpp"

#include "base/geometry.hpp"

namespace spinneret {
namespace {

using Six = std::array<double, 6>;

/// Friction's stiffness as a share of the normal's, so that it carries only what nothing else can.
constexpr double grip = 0.02;

/// Visits the contact's three springs: the direction of each, its effect on the body, and its stiffness.
template <class Visit>
void for_springs(const Touch& touch, Vec3 center, Visit visit) {
    if (touch.stiffness == 0) {
        return;
    }
    for (const Vec3 way : {touch.normal, touch.across, cross(touch.normal, touch.across)}) {
        const Vec3 lever = cross(touch.point - center, way);
        visit(way, Six{way.x, way.y, way.z, lever.x, lever.y, lever.z},
              touch.stiffness * (way == touch.normal ? 1 : grip));
    }
}

/// Fills the matrix, and returns the sum of the stiffnesses.
double sum_springs(std::span<const Touch> touches, Vec3 center, Skyline& system) {
    std::array<Six, 6> sums{};
    double total = 1e-9;
    for (const Touch& touch : touches) {
        total += touch.stiffness;
        for_springs(touch, center, [&](Vec3 /*way*/, const Six& effect, double stiffness) {
            for (std::size_t row = 0; row < 6; ++row) {
                // Whole pairs, for the vector registers.
                for (std::size_t column = 0; column <= (row | 1U); ++column) {
                    sums[row][column] += stiffness * effect[row] * effect[column];
                }
            }
        });
    }
    for (std::size_t row = 0; row < 6; ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            system(row, column) = sums[row][column];
        }
    }
    return total;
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
            for_springs(touch, center, [&](Vec3 way, const Six& effect, double stiffness) {
                touch.force += way * static_cast<float>(stiffness * std::inner_product(effect.begin(), effect.end(),
                                                                                       motion.begin(), 0.0));
            });
            const float push = dot(touch.force, touch.normal);
            pulls = pulls || push < 0;
            touch.stiffness = push < 0 ? 0 : touch.stiffness;
            touch.force = push > 0 ? touch.normal * push + capped(without(touch.force, touch.normal), push) : Vec3{};
        }
    }
}

}  // namespace spinneret
