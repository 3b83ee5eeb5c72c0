#pragma once

#include "bench.hpp"

namespace spinneret::bench {

/// Those of a square grid with so many vertices in a row.
template <class Add>
void for_triangles(std::uint32_t vertices, Add add) {
    for (std::uint32_t row = 0; row + 1 < vertices; ++row) {
        for (std::uint32_t i = row * vertices; i + 1 < (row + 1) * vertices; ++i) {
            add(i, i + vertices, i + 1);
            add(i + 1, i + vertices, i + vertices + 1);
        }
    }
}

/// The guard has 10,000 skinned triangles or a few more. The ground is 40 m square, with bumps about the size of a
/// head. 201 vertices in a row make 80,000 triangles.
Scene guard_on_rough_ground(std::uint32_t vertices);

}  // namespace spinneret::bench
