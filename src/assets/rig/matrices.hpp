// Between the library's vectors and poses and those that models use.
#pragma once

#include "assets/transform.hpp"

namespace spinneret::rigging {

inline glm::vec4 column(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }
inline Vec3 xyz(const glm::vec4& v) { return {v.x, v.y, v.z}; }

/// Leaves out any scale.
inline Pose pose_of(const glm::mat4& matrix) {
    return {xyz(matrix[3]), rotation_from_axes(xyz(matrix[1]), xyz(matrix[0]))};
}

}  // namespace spinneret::rigging
