// Turns the player's orders for the camera into its settings.
#pragma once

#include "game/camera.hpp"
#include "play/input/controller.hpp"

namespace spinneret::app {

class CameraControl {
public:
    CameraControl() = default;
    /// A first- or third-person view starts out looking the way that the player faces.
    CameraControl(ViewKind view, Vec3 facing);

    /// Call it once for each tick. Unless `can_look`, a first- or third-person view does not turn.
    void tick(const Orders& orders, bool can_look);
    /// Turns a first- or third-person view this way at once.
    void look_along(Vec3 direction);
    /// Goes to the distance, the tilt and the boom of the tuning, whenever one of those has changed.
    void follow(const CameraTuning& tuning);
    [[nodiscard]] const CameraSettings& settings() const { return now_; }

private:
    void obey(Command command);

    CameraSettings now_, wanted_;
    std::optional<CameraTuning> tuning_;
};

}  // namespace spinneret::app
