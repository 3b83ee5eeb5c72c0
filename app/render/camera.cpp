#include "render/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include "render/matrices.hpp"

namespace spinneret::app {
namespace {

/// The camera looks along its own -Z.
Pose frame_of(const CameraPose& pose) {
    const Vec3 forward = normalized(pose.target - pose.position, {0, 0, -1});
    const Vec3 right = normalized(cross(forward, up), {1, 0, 0});
    return {pose.position, rotation_from_axes(cross(right, forward), right)};
}

float focus_distance(const Camera& camera) {
    return std::max(distance(camera.pose.position, camera.pose.target), 0.01f);
}

/// Half the screen's height, one metre away.
float half_opening(float field_of_view) { return std::tan(field_of_view / 2 * radians_per_degree); }

}  // namespace

glm::mat4 Camera::view() const { return matrix_of(inverse(frame_of(pose))); }

glm::mat4 Camera::projection() const {
    const float focus = focus_distance(*this);
    const float farthest = 500 + 4 * focus;
    if (orthographic) {
        const float half = focus * half_opening(field_of_view);
        return glm::ortho(-half * aspect, half * aspect, -half, half, 0.0f, farthest);
    }
    return glm::perspective(field_of_view * radians_per_degree, aspect, focus / 50, farthest);
}

Ray Camera::pointer_ray(Vec2 screen) const {
    const Pose frame = frame_of(pose);
    const float half = half_opening(field_of_view);
    const Vec3 aside{(2 * screen.x - 1) * half * aspect, (1 - 2 * screen.y) * half, 0};
    const Vec3 ahead{0, 0, -1};
    const float reach = 200 + focus_distance(*this);
    if (orthographic) {
        return {frame * (aside * focus_distance(*this)), frame.rotation * ahead, reach};
    }
    return {frame.position, frame.rotation * normalized(ahead + aside), reach};
}

std::optional<Vec2> Camera::to_screen(Vec3 world) const {
    const Vec3 local = inverse(frame_of(pose)) * world;
    if (local.z >= 0) {
        return std::nullopt;
    }
    const float height = height_at(world);
    return Vec2{0.5f + local.x / (height * aspect), 0.5f - local.y / height};
}

float Camera::height_at(Vec3 world) const {
    const float depth = dot(world - pose.position, normalized(pose.target - pose.position, {0, 0, -1}));
    return 2 * half_opening(field_of_view) * (orthographic ? focus_distance(*this) : std::max(depth, 1e-4f));
}

Camera camera_for(const CameraView& view, float aspect, bool orthographic) {
    return {view, aspect, orthographic && !view.near_player, view.field_of_view, view.near_player, view.in_head};
}

CameraPose pose_showing(const Box& box, Vec3 direction) {
    const float radius = std::max(length(half_size(box)), 0.01f);
    const float away = radius / std::sin(camera_field_of_view / 2 * radians_per_degree);
    return {center(box) - normalized(direction, {0, 0, -1}) * away, center(box)};
}

}  // namespace spinneret::app
