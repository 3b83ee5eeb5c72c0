// All that a picture or a trace shows of one tick. It is derived from the game, which never reads it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "game/camera.hpp"
#include "game/line_views.hpp"
#include "game/obstacle.hpp"
#include "game/posture.hpp"
#include "game/sheets.hpp"

namespace spinneret {

/// How far apart two snap points may be for the way to them to be shown, m.
inline constexpr float snap_hint_range = 4;

struct EntityView : EntityStatus {
    std::vector<Pose> limbs;      ///< Of an enemy, in the order of its rig.
    PartId cluster, contraption;  ///< Of a weaveable.
    float strain = 0;             ///< The highest of its links'.
    bool thrusting = false;
    Posture posture;  ///< Of a character that stands.
};

/// A link that is no plain weld. Its points and its axis are in the frames of its parts, so that they move with those.
struct JointView : LinkStatus {
    Vec3 on_first, on_second, second_axis;
};

struct PlayerView : PlayerStatus {
    std::size_t entity = 0;
    bool locked = false;

    Vec3 hand;                           ///< Where the beam, the claw's arm and web shots are drawn from.
    Hit landing;                         ///< Of the held cluster.
    std::optional<ClawPreview> preview;  ///< While the claw is ready.
    std::optional<Ghost> nearest_pair;   ///< During a hold that has no ghost.
    std::optional<Vec3> anchor;  ///< Where a line would be shot for a swing, or where the one in hand would be tied.
};

struct WebView {
    WebId id;
    bool locked = false;
    float age = 0;  ///< s.
    float wear = 0;
    std::optional<std::array<Vec3, 2>> hanging;  ///< The ends of the thread that its enemy hangs on.
    std::uint32_t side = 0;
    std::vector<BlanketJoint> joints;  ///< Row by row.
    std::uint32_t sheet_side = 0;      ///< 0 unless sheets were asked for.
    std::vector<Vec3> vertices;
    std::vector<Pose> drawn_joints;  ///< On the sheet, or without one where `joints` are.
    std::vector<BlanketRay> rays;    ///< If they were asked for.
};

/// What the buttons would do to the thing under the crosshair.
struct Outcomes {
    Preview web{Reason::no_target}, takedown{Reason::no_target}, possess{Reason::no_target};
};

struct View {
    std::uint32_t tick = 0;
    std::vector<EntityView> entities;
    std::vector<PlayerView> players;  ///< By seat.
    std::vector<WebView> webs;
    std::vector<JointView> joints;
    std::vector<LineView> lines;
    std::vector<std::vector<Pose>> strands;  ///< Each from the hand to the victim.
    std::vector<Event> events;
    CameraView camera;
    Outcomes outcomes;                 ///< Of the camera's player, while there is a crosshair.
    std::optional<Obstacle> obstacle;  ///< What this tick has refused that player for.
};

struct ViewOptions {
    std::size_t seat = 0;  ///< Whom the camera follows.
    CameraSettings camera;
    bool sheets = true;
    bool web_rays = false;
};

/// Keeps what is costly to derive, and the camera's easing.
class Viewer {
public:
    /// Call it once after each tick. It reuses the view's memory.
    void capture(const Game& game, const ViewOptions& options, View& view);
    [[nodiscard]] const FollowCamera& camera() const { return camera_; }

private:
    void capture_webs(const Game& game, const ViewOptions& options, View& view);
    void capture_postures(const Game& game, View& view);
    void capture_lines(const Game& game, View& view);

    Poser poser_;
    std::map<WebId, DrawnSheet> sheets_;
    std::map<std::size_t, PostureEaser> postures_;  ///< By entity.
    LineShaper lines_;
    FollowCamera camera_;
};

}  // namespace spinneret
