// Between the world and the screen.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "game/view.hpp"

namespace spinneret::app {

/// A point of the screen runs from (0, 0) at the top left to (1, 1) at the bottom right, whatever its pixels are.
struct Camera {
    CameraPose pose{{12, 14, 12}, {}};
    float aspect = 16.0f / 9;  ///< Width over height.
    /// Shows as much at the target's distance as the perspective view does.
    bool orthographic = false;
    float field_of_view = camera_field_of_view;
    bool near_player = false;  ///< It is among the scenery: nothing fades for it, and it looks far beyond its target.
    bool in_head = false;      ///< The followed player's figure is not drawn.

    [[nodiscard]] glm::mat4 view() const;
    [[nodiscard]] glm::mat4 projection() const;
    /// For `Mechanics::pick`.
    [[nodiscard]] Ray pointer_ray(Vec2 screen) const;
    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<Vec2> to_screen(Vec3 world) const;
    /// How many metres the screen is tall, at that point's depth.
    [[nodiscard]] float height_at(Vec3 world) const;
};

/// Only the isometric view can be orthographic.
Camera camera_for(const CameraView& view, float aspect, bool orthographic);

/// The pose from which the box just fills a square picture, looking along `direction`.
CameraPose pose_showing(const Box& box, Vec3 direction);

}  // namespace spinneret::app
