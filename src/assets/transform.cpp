#include "assets/transform.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "base/geometry.hpp"

namespace spinneret {

glm::mat4 matrix_of(const Pose& pose, Vec3 scale) {
    const Vec3 x = pose.rotation * Vec3{scale.x, 0, 0};
    const Vec3 y = pose.rotation * Vec3{0, scale.y, 0};
    const Vec3 z = pose.rotation * Vec3{0, 0, scale.z};
    const Vec3 at = pose.position;
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1};
}

glm::mat4 matrix_of(const Transform& transform) {
    return matrix_of(Pose{transform.translation, transform.rotation}, transform.scale);
}

bool mirrors(const glm::mat4& matrix) { return glm::determinant(glm::dmat3(glm::mat3(matrix))) < 0; }

Transform transform_of(const glm::mat4& matrix) {
    const Vec3 scale{length(column_of(matrix, 0)) * (mirrors(matrix) ? -1.0f : 1.0f), length(column_of(matrix, 1)),
                     length(column_of(matrix, 2))};
    if (scale.x == 0 || scale.y == 0 || !finite(scale)) {
        return {column_of(matrix, 3), {}, scale};
    }
    const Vec3 y = column_of(matrix, 1) / scale.y;
    const Vec3 x = normalized(without(column_of(matrix, 0) / scale.x, y), perpendicular(y));
    const Vec3 z = cross(x, y);
    const glm::quat turn = glm::quat_cast(glm::mat3(x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z));
    return {column_of(matrix, 3), normalized(Quat{turn.x, turn.y, turn.z, turn.w}), scale};
}

void sample(const Channel& channel, float time, Transform& local) {
    const std::size_t after = std::ranges::upper_bound(channel.times, time) - channel.times.begin();
    const std::size_t from = after == 0 ? 0 : after - 1;
    const std::size_t to = std::min(after, channel.times.size() - 1);
    const float span = channel.times[to] - channel.times[from];
    const float share = channel.step || span <= 0 ? 0 : (time - channel.times[from]) / span;
    const glm::vec4 &a = channel.values[from], &b = channel.values[to];
    if (channel.path == Channel::Path::rotation) {
        local.rotation = lerp(Quat{a.x, a.y, a.z, a.w}, Quat{b.x, b.y, b.z, b.w}, share);
    } else {
        (channel.path == Channel::Path::scale ? local.scale : local.translation) =
            lerp(Vec3{a.x, a.y, a.z}, Vec3{b.x, b.y, b.z}, share);
    }
}

}  // namespace spinneret
