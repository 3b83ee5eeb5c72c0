// The camera that follows a player: isometric, over the shoulder or first person, and through a takedown.
#pragma once

#include <optional>

#include "game/game.hpp"
#include "spinneret/takedown.hpp"

namespace spinneret {

/// Vertical, degrees. The isometric camera is a long lens from far off.
inline constexpr float camera_field_of_view = CameraTuning{}.field_of_view;

/// How the player has set the camera.
struct CameraSettings {
    ViewKind view = ViewKind::isometric;
    float yaw = 45;                            ///< Degrees, as in `Intent::view_yaw`.
    float tilt = CameraTuning{}.tilt;          ///< How far the isometric camera looks down, degrees.
    float distance = CameraTuning{}.distance;  ///< Of the isometric camera, m; at least 12 is used.
    float pitch = -12;                         ///< How far the other two look up, degrees.
    float boom = CameraTuning{}.boom;          ///< How far behind the shoulder the third-person camera is, m.
    /// Replaces all of the above: the eye and a point on the crosshair, as a script or a recording has them.
    std::optional<CameraPose> eye;

    /// Takes the three numbers that a level starts with, and that the player can then change.
    void start_from(const CameraTuning& tuning) {
        tilt = tuning.tilt;
        distance = tuning.distance;
        boom = tuning.boom;
    }
};

struct CameraView : CameraPose {
    float field_of_view = camera_field_of_view;
    bool near_player = false;      ///< First or third person. There is a crosshair, except in a takedown.
    bool in_head = false;          ///< It is in or right beside the player's head, so the figure is not drawn.
    std::optional<float> ceiling;  ///< The height of a roof over the player, which the isometric view looks through.
};

class FollowCamera {
public:
    /// Call it once after each tick. `player` may be an empty seat's.
    CameraView update(const Game& game, const PlayerStatus& player, const CameraSettings& settings);

    /// The eye and a point on the crosshair, for an `Intent`. The eye is where the camera would be with no wall behind
    /// the player, so that what is held keeps its place when the camera is pushed in.
    [[nodiscard]] CameraPose crosshair(const Game& game, const PlayerStatus& player,
                                       const CameraSettings& settings) const;

private:
    CameraPose isometric(Vec3 feet, const CameraSettings& settings, float follow, bool frozen);
    CameraPose behind_crosshair(const Game& game, const PlayerStatus& player, const CameraSettings& settings);
    CameraPose takedown(const Game& game, const PlayerStatus& player, const CameraView& play);
    void carry_plan(const Pose& frame);
    Vec3 clear_of_movers(const Game& game, const PlayerStatus& player, const CameraPose& planned);

    std::optional<Vec3> focus_;
    Vec3 head_;
    Vec3 feet_;
    float rush_ = 0;             ///< From 0 to 1: how far the speed of a swing has widened the view.
    std::optional<float> room_;  ///< How far back along the crosshair the camera was, m.
    std::optional<TakedownCameraPlan> plan_;
    CameraPose play_;        ///< The ordinary camera that the plan was made for.
    Pose frame_;             ///< Of the move, in the last tick.
    Vec3 planned_;           ///< Where the plan had the camera then.
    bool intruded_ = false;  ///< Something has come into the planned way, and the camera is in front of it.
};

}  // namespace spinneret
