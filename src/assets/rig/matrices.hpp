// Between the library's poses and the matrices that models use.
#pragma once

#include <glm/mat4x4.hpp>

#include "assets/model.hpp"

namespace spinneret::rigging {

inline glm::vec4 column(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }
inline Vec3 xyz(const glm::vec4& v) { return {v.x, v.y, v.z}; }
inline Vec3 moved(const glm::mat4& matrix, Vec3 point) { return xyz(matrix * column(point, 1)); }

inline glm::mat4 matrix_of(const Transform& t) {
    return {column(t.rotation * Vec3{t.scale.x, 0, 0}, 0), column(t.rotation * Vec3{0, t.scale.y, 0}, 0),
            column(t.rotation * Vec3{0, 0, t.scale.z}, 0), column(t.translation, 1)};
}

inline glm::mat4 matrix_of(const Pose& pose) { return matrix_of(Transform{pose.position, pose.rotation}); }

/// Leaves out any scale.
inline Pose pose_of(const glm::mat4& matrix) {
    return {xyz(matrix[3]), rotation_from_axes(xyz(matrix[1]), xyz(matrix[0]))};
}

}  // namespace spinneret::rigging
