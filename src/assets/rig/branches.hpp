// Finds a body's arms and legs by its symmetry, before anything is known of which way it stands.
#pragma once

#include <array>
#include <optional>

#include "assets/rig/body.hpp"

namespace spinneret::rigging {

/// Bones, from the trunk out to a tip.
using Chain = std::vector<int>;

/// Arm 0 and leg 0 are on the same side.
struct Branches {
    std::array<Chain, 2> arms, legs;
};

/// The way from `root` to the furthest skin under it.
Chain chain_from(const Body& body, int root);

/// How far the skin under `root` gets from its joint.
float reach_of(const Body& body, int root);

/// For a body about `fitting_height` across. Nothing, unless it has two pairs of limbs that bend.
std::optional<Branches> find_branches(const Body& body);

}  // namespace spinneret::rigging
