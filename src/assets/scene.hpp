// A level as plain values, checked and ready to play: from a scene file, a glTF level, or both.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/guide.hpp"
#include "assets/model.hpp"
#include "assets/rig.hpp"
#include "assets/sky.hpp"
#include "assets/tuning_file.hpp"
#include "physics/collider.hpp"
#include "spinneret/intent.hpp"
#include "spinneret/tuning.hpp"
#include "spinneret/weaveable.hpp"

namespace spinneret {

class Track;

enum class Role {
    terrain,
    weaveable,
    collectible,
    pickup,
    player,
    enemy,
    familiar,
    platform,
    plate,
    door,
    checkpoint,
    goal,
    base,
    hazard
};

/// An entity's solid form in its own frame, with its scale applied. Equal entities share one.
struct Geometry {
    /// Convex pieces for whatever can move or be combined; terrain may have meshes. Empty for what is not solid.
    std::vector<Collider> colliders;
    std::vector<SnapPoint> snap_points;  ///< Of a weaveable: authored, or else generated.
    Box bounds;
    std::vector<JointSettings> snap_joints;  ///< Empty, or one for each snap point.
};

/// One mesh to draw.
struct Visual {
    std::shared_ptr<const Model> model;
    int mesh = 0;
    glm::mat4 transform{1};  ///< Into the entity's frame, scale included. It may mirror.
};

struct AuthoredSnapPoint {
    SnapPoint point;  ///< Before the entity's scale.
    std::string kind;
    JointSettings joint;
};

/// What the file said an entity is made of, so that a blueprint can say it again.
struct Source {
    std::optional<Vec3> box;
    std::optional<float> sphere;
    std::filesystem::path model;  ///< Absolute.
    std::string node;             ///< Only this node of the model, as for a prop from a glTF level.
    Vec3 scale{1, 1, 1};          ///< On top of the scale that a `node` has in its file.
    std::optional<std::vector<AuthoredSnapPoint>> snap_points;
    std::optional<Vec2> cylinder;  ///< Its radius and its length.

    [[nodiscard]] bool is_plain() const { return box || sphere || cylinder; }
};

/// Entities are indices into the scene's.
struct Wiring {
    std::vector<int> targets;  ///< Of a source, besides the door that it `opens`.
    std::vector<int> sources;  ///< Of a target, in order.
    bool needs_all = false;
    float lever_angle = 30;  ///< Degrees, right-handed about a lever's hinge.
    int deliver_to = -1;     ///< Of a collectible.
};

/// Of an enemy. Without either range it notices nothing.
struct Senses {
    float sight = 0, hearing = 0;  ///< m.
    float sight_angle = 100;       ///< Degrees across its cone.
    float chase_speed = 4;         ///< m/s.

    [[nodiscard]] bool any() const { return sight > 0 || hearing > 0; }
};

/// How a box, a sphere or a cylinder is drawn, besides its colour.
struct Finish {
    float metallic = 0, roughness = 0.8f;
    float emission = 0;  ///< It glows with this many times its colour.
    float light = 0;     ///< The watts of a lamp of its colour at its middle.
};

struct Entity {
    std::string name;
    Role role = Role::terrain;
    Pose pose;
    Source source;
    std::shared_ptr<const Geometry> geometry;  ///< Never null. A trigger with no shape gets bounds 2 m across.
    std::vector<Visual> visuals;               ///< Boxes and spheres too. Empty for a character or a bare marker.
    std::optional<glm::vec3> color;            ///< sRGB, 0 to 1: replaces the role's colour, or tints a model.
    std::shared_ptr<const Rig> rig;            ///< Of a player, an enemy or a familiar.
    float height = 0;                          ///< Of a character, m.
    OwnTuning tuning;                          ///< Of a character.
    float mass = 0;
    float friction = 0.6f;
    float restitution = 0;
    float gravity_factor = 1;
    CollisionFilter filter;
    Vec3 launch_velocity, launch_spin;  ///< Of a prop as it starts, in its own frame.
    Vec3 thrust;                        ///< Of a weaveable, in its own frame.
    bool fixed = false;
    bool no_weave = false;
    bool no_claw = false;
    SnapMove snap_move = SnapMove::move_to_target;
    AbilityId ability;
    float respawn = 0;  ///< Seconds until a taken pickup is back; 0 for never.
    std::string kind;   ///< Of a familiar: "small" (the default, 0.6 m tall) or "glider".
    Vec3 velocity;      ///< A platform's or an enemy's steady motion.
    Vec3 travel;        ///< The offset that a platform or an enemy goes to and back from, or that a door opens by.
    float seconds = 2;  ///< For one way of `travel`.
    float spin = 0;     ///< Of a platform about the vertical, degrees a second.
    int opens = -1;     ///< The door of a plate: an index into the scene's entities.
    float min_mass = 10;
    std::string letter;  ///< Of a collectible.
    std::string word;    ///< Of a base: the letters to bring to it.
    int owner = -1;      ///< The player of a base: an index into the scene's entities.
    bool bot = false;    ///< A player whose seat a bot fills until a person takes it.
    Wiring wiring;
    Senses senses;
    Finish finish;
    std::vector<Light> lights;           ///< Those of its model, in its own frame.
    std::shared_ptr<const Track> track;  ///< Of a platform or a door that its level animates.
    /// Its place in the scene file's `entities`, which a blueprint's parts share. None for a node of the level.
    std::optional<std::size_t> listed;
};

/// Something that a script does to the world. Plain, without padding.
struct Action {
    enum class Kind : std::uint32_t { remove, reset, teleport, knock, spawn, join, leave };
    Kind kind = Kind::remove;
    std::uint32_t entity = 0;  ///< An index into the entities. `spawn` makes a copy of it, at `vector`.
    Vec3 vector;               ///< The position of `teleport` and `spawn`, the velocity of `knock`.
};

struct ScriptLine {
    std::uint32_t tick = 0;
    std::size_t player = 0;  ///< Counting only players, in the scene's order.
    std::optional<Vec3> aim;
    std::optional<Vec3> eye;
    bool ends_eye = false;  ///< The line has `"eye": null`.
    std::optional<Vec2> stick, move;
    std::optional<float> camera_yaw;
    std::optional<float> reel;
    std::uint32_t buttons = 0;
    std::vector<Action> actions;
};

/// Either an event that must happen, or where an entity must be at the end.
struct Expectation {
    std::optional<EventType> event;
    int entity = -1;  ///< With `event`, optional: what it must happen to.
    Vec3 near;
    float within = 0.5f;
};

/// A blueprint that the scene builds: its parts are among the entities.
struct Build {
    Blueprint blueprint;
    std::vector<std::size_t> entities;  ///< One for each part.
    Pose frame;
};

/// A link that is more than a plain weld between weaveables.
struct SceneJoint {
    std::optional<std::size_t> a;  ///< An index into the entities; none for the world.
    std::size_t b = 0;
    JointDef def;
    std::vector<Vec3> over;  ///< Of a line.
    bool from_level = false;
};

struct Scene {
    std::filesystem::path file;
    std::vector<Entity> entities;
    std::vector<std::pair<std::size_t, std::size_t>> links;  ///< The welds between weaveables, as indices.
    std::vector<SceneJoint> joints;
    std::vector<Build> builds;
    GameTuning tuning;
    Guide guide;
    Sky sky;
    std::vector<Light> lights;  ///< Those of the level that belong to no entity.
    std::uint32_t ticks = 600;
    std::vector<ScriptLine> script;  ///< In order of tick, and of the file within a tick.
    std::vector<Expectation> expect;
    std::vector<std::string> warnings;          ///< Each names its file.
    std::vector<std::filesystem::path> inputs;  ///< Every file that was read.
};

/// Reads a .json scene or a .glb or .gltf level. A tuning file goes on top of the scene's own tuning.
/// A replay gives the `recorded` tuning, which replaces both. Throws `InputError`.
Scene load_scene(const std::filesystem::path& file, const std::filesystem::path& tuning_file = {},
                 const GameTuning* recorded = nullptr);

/// The same from JSON text, as if it were the content of `file`.
Scene parse_scene(std::string_view text, const std::filesystem::path& file,
                  const std::filesystem::path& tuning_file = {});

std::string_view name(Role role);

/// A place that things pass through.
inline bool is_zone(Role role) {
    return role == Role::checkpoint || role == Role::goal || role == Role::base || role == Role::hazard;
}
inline bool is_character(Role role) { return role == Role::player || role == Role::enemy || role == Role::familiar; }
/// Whether it has colliders of its own.
inline bool is_solid(Role role) { return !is_character(role) && role != Role::pickup && !is_zone(role); }

}  // namespace spinneret
