#include "assets/shape/shape.hpp"

namespace spinneret {

std::vector<Hull> decompose(const Triangles& triangles) { return {solid_hull(triangles.points)}; }

}  // namespace spinneret
