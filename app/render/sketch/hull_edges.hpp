// A hull collider is only a cloud of points. This finds what to draw of it.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "spinneret/math.hpp"

namespace spinneret::app {

/// The creases of the points' convex hull: no edge runs across a flat face.
std::vector<std::pair<Vec3, Vec3>> hull_edges(std::span<const Vec3> points);

}  // namespace spinneret::app
