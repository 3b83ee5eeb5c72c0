// Between matrices and the plain types.
#pragma once

#include "assets/model.hpp"

namespace spinneret {

glm::mat4 matrix_of(const Transform& transform);
glm::mat4 matrix_of(const Pose& pose, Vec3 scale = {1, 1, 1});
/// A mirror becomes a negative scale along X. Shear is lost.
Transform transform_of(const glm::mat4& matrix);
bool mirrors(const glm::mat4& matrix);
/// Sets the part of the transform that the channel animates.
void sample(const Channel& channel, float time, Transform& local);

inline Vec3 moved_by(const glm::mat4& matrix, Vec3 point) {
    const glm::vec4 result = matrix * glm::vec4(point.x, point.y, point.z, 1);
    return {result.x, result.y, result.z};
}

inline Vec3 column_of(const glm::mat4& matrix, int column) {
    return {matrix[column].x, matrix[column].y, matrix[column].z};
}

inline Light moved_by(const glm::mat4& matrix, Light light) {
    light.direction = normalized(moved_by(glm::mat4(glm::mat3(matrix)), light.direction), light.direction);
    light.position = moved_by(matrix, light.position);
    return light;
}

}  // namespace spinneret
