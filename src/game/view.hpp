// All that a picture or a trace shows of one tick. It is derived from the game, which never reads it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "game/game.hpp"
#include "spinneret/takedown.hpp"

namespace spinneret {

/// Vertical, degrees. The ordinary camera is a long lens from far off, so that it can move into a takedown.
inline constexpr float camera_field_of_view = 35;

struct EntityView : EntityStatus {
    std::vector<Pose> limbs;  ///< Of an enemy, in the order of its rig.
    PartId cluster;           ///< Of a weaveable.
};

struct PlayerView : PlayerStatus {
    std::size_t entity = 0;
    bool locked = false;
    Vec3 chest;
    Vec3 hand;                           ///< Where the beam, the claw's arm and web shots are drawn from.
    Hit landing;                         ///< Of the held cluster.
    std::optional<ClawPreview> preview;  ///< While the claw is ready.
};

struct WebView {
    WebId id;
    bool locked = false;
    float age = 0, time_left = 0;  ///< s.
    std::uint32_t side = 0;
    std::vector<BlanketJoint> joints;  ///< Row by row.
    std::uint32_t sheet_side = 0;      ///< 0 unless sheets were asked for.
    std::vector<Vec3> vertices, normals;
    std::vector<Vec2> uvs;
    std::vector<BlanketRay> rays;  ///< If they were asked for.
};

struct View {
    std::uint32_t tick = 0;
    std::vector<EntityView> entities;
    std::vector<PlayerView> players;  ///< By seat.
    std::vector<WebView> webs;
    std::vector<std::vector<Pose>> strands;  ///< Each from the hand to the victim.
    std::vector<Event> events;
    CameraPose camera;
};

struct ViewOptions {
    std::size_t seat = 0;        ///< Whom the camera follows.
    float camera_yaw = 45;       ///< Degrees, as in `Intent::view_yaw`.
    float camera_distance = 22;  ///< m; at least 12 is used.
    bool sheets = true;
    bool web_rays = false;
};

/// Keeps what is dear to derive, and the camera's easing.
class Viewer {
public:
    /// Call it once after each tick. It reuses the view's memory.
    void capture(const Game& game, const ViewOptions& options, View& view);

private:
    void capture_webs(const Game& game, const ViewOptions& options, View& view);
    CameraPose camera(const Game& game, const ViewOptions& options, const View& view);

    Poser poser_;
    std::map<WebId, Sheet> sheets_;
    std::optional<Vec3> focus_;
    std::optional<TakedownCameraPlan> plan_;
    CameraPose play_;  ///< The ordinary camera that the plan was made for.
};

}  // namespace spinneret
