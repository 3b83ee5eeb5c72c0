// Between the game's plain values and GLM's.
#pragma once

#include "assets/transform.hpp"
#include "base/geometry.hpp"

namespace spinneret::app {

inline glm::vec3 to_glm(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::vec4 to_glm(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }
inline Vec3 xyz(const glm::vec4& v) { return {v.x, v.y, v.z}; }

/// Bit 0 of `index` chooses the side in x, bit 1 in y and bit 2 in z.
constexpr Vec3 corner(const Box& box, unsigned index) {
    return {(index & 1U) != 0 ? box.max.x : box.min.x, (index & 2U) != 0 ? box.max.y : box.min.y,
            (index & 4U) != 0 ? box.max.z : box.min.z};
}

/// False if the box is wholly beside or behind what `to_clip` shows.
inline bool in_sight(const Box& box, const glm::mat4& to_clip) {
    unsigned outside = ~0U;
    for (unsigned i = 0; i < 8; ++i) {
        const glm::vec4 p = to_clip * to_glm(corner(box, i), 1);
        outside &= (p.x < -p.w ? 1U : 0U) | (p.x > p.w ? 2U : 0U) | (p.y < -p.w ? 4U : 0U) | (p.y > p.w ? 8U : 0U) |
                   (p.w < 0 ? 16U : 0U);
    }
    return outside == 0;
}

}  // namespace spinneret::app
