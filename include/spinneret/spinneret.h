// Spinneret's C API, in `spinneret::c`. Metres, kilograms and seconds; Y up, right-handed.
//
// Status   A call that fails says why in `spn_last_error`. No exception leaves the library.
// Handles  Destroy each handle that you are given, in any order: what one needs of another, it keeps alive.
//          Destroying null does nothing. Handles that share physics or a world are for one thread at a time.
// Sizes    Zero a struct that begins with `size`, then set `size` to its `sizeof`, whether the call reads or fills
//          it. Zero is the default of every field. Later releases add fields at the end: what your struct lacks has
//          its default, and what an older library lacks must be zero. Structs without `size` never change.
// Buffers  Calls with `capacity` and `count` always set `count`. If it is more than `capacity` they write nothing
//          else, and return `SPN_BUFFER_TOO_SMALL`. An array may be null if its length is zero.
// Values   Enumerations grow at the end only. A rotation of four zeros is no rotation. Texts are UTF-8.
//          Definitions and arrays are copied.
#ifndef SPINNERET_H
#define SPINNERET_H

#include <stdint.h>

#if !defined(_WIN32)
#define SPN_API __attribute__((visibility("default")))
#elif defined(SPN_EXPORTS)
#define SPN_API __declspec(dllexport)
#else
#define SPN_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Status ----

typedef uint32_t SpnStatus;
enum {
    SPN_OK,
    SPN_FULL,               ///< A limit was reached.
    SPN_UNKNOWN,            ///< An id, an index or a name stands for nothing of the kind needed.
    SPN_DUPLICATE,          ///< It was added before.
    SPN_INVALID,            ///< An argument is null or wrong, or the call makes no sense as things stand.
    SPN_BUFFER_TOO_SMALL,   ///< `count` says how much is needed.
    SPN_BUSY,               ///< A callback used the handle that was calling it.
    SPN_BAD_FILE,           ///< The message has the file, the place in it and the cause.
    SPN_NOT_IN_THIS_BUILD,  ///< This library was built without it, or is older than your header.
    SPN_FAILED,             ///< Anything else, such as running out of memory.
    SPN_REFUSED             ///< A command is against the rules just now.
};

/// The library's release, as in "0.1.0".
SPN_API const char* spn_version(void);
/// As in "buffer too small".
SPN_API const char* spn_status_name(SpnStatus status);
/// Why the last call that failed on this thread did so. It lasts until the next one fails.
SPN_API const char* spn_last_error(void);

// ---- Plain values ----

typedef uint32_t SpnBool;
/// One thing in the world: a prop, a wall, a limb, a capsule. The physics chooses the number; 0 is none.
typedef uint32_t SpnPart;
/// A seat in the game, from 1; 0 is nobody.
typedef uint32_t SpnPlayer;
/// What an ability slot holds; 0 is nothing.
typedef uint32_t SpnAbility;
enum { SPN_ABILITY_CLAW = 1, SPN_ABILITY_FIRST_CUSTOM = 256 };

typedef struct SpnVec2 {
    float x, y;
} SpnVec2;

typedef struct SpnVec3 {
    float x, y, z;
} SpnVec3;

typedef struct SpnQuat {
    float x, y, z, w;
} SpnQuat;

typedef struct SpnPose {
    SpnVec3 position;
    SpnQuat rotation;
} SpnPose;

typedef struct SpnBox {
    SpnVec3 min, max;
} SpnBox;

typedef struct SpnRay {
    SpnVec3 origin;
    SpnVec3 direction;  ///< Unit length.
    float length;
} SpnRay;

typedef struct SpnHit {
    SpnPart part;    ///< 0 for a miss.
    float distance;  ///< Travelled before touching; 0 for a cast that starts inside the part.
    SpnVec3 point;   ///< On the part's surface.
    SpnVec3 normal;  ///< Unit, out of the part.
} SpnHit;

// ---- Tuning ----

typedef struct SpnTuning SpnTuning;

enum { SPN_TUNABLE_NUMBER, SPN_TUNABLE_INTEGER, SPN_TUNABLE_FLAG };

/// Its texts last as long as the library is loaded.
typedef struct SpnTunable {
    uint32_t size;
    uint32_t kind;  ///< `SPN_TUNABLE_...`.
    double initial, least, most;
    const char* group;
    const char* name;
    const char* unit;
    const char* meaning;
} SpnTunable;

SPN_API uint32_t spn_tunable_count(void);
/// The order is for listing them. Store a name, not an index: a release may add tunables in between.
SPN_API SpnStatus spn_tunable(uint32_t index, SpnTunable* tunable);

/// With every tunable at its default.
SPN_API SpnStatus spn_tuning_create(SpnTuning** tuning);
SPN_API SpnStatus spn_tuning_destroy(SpnTuning* tuning);
/// `name` is the group and the name, as in "claw.reach". A value out of range is refused. A flag is 0 or 1.
SPN_API SpnStatus spn_tuning_set(SpnTuning* tuning, const char* name, double value);
SPN_API SpnStatus spn_tuning_get(const SpnTuning* tuning, const char* name, double* value);

// ---- Your physics ----

typedef struct SpnPhysics SpnPhysics;
/// Chooses the parts that a query may find. It lasts until the callback that was given it returns.
typedef struct SpnFilter SpnFilter;

SPN_API SpnBool spn_filter_accepts(const SpnFilter* filter, SpnPart part);
/// The same for many in one call: it sets each part that is turned down to 0.
SPN_API void spn_filter_parts(const SpnFilter* filter, SpnPart* parts, uint32_t count);

/// The rigid body that a part moves with: its own, or its cluster's.
typedef struct SpnBodyState {
    float mass;        ///< 0 when forces do not move it.
    SpnVec3 center;    ///< Of mass.
    SpnVec3 velocity;  ///< Of the centre of mass.
    SpnVec3 spin;      ///< rad/s.
    SpnVec3 gravity;   ///< What the next step will accelerate it by.
} SpnBodyState;

typedef struct SpnMember {
    SpnPart part;
    SpnPose local;  ///< In the cluster's frame.
} SpnMember;

/// A point that moves with a part.
typedef struct SpnAnchor {
    SpnPart part;
    SpnVec3 local;
} SpnAnchor;

/// A rope: its ends, each in its part's frame, are at most `length` apart.
typedef struct SpnTie {
    SpnPart a, b;
    SpnVec3 on_a, on_b;
    float length;
} SpnTie;

enum { SPN_JOINT_WELD, SPN_JOINT_HINGE, SPN_JOINT_SLIDER, SPN_JOINT_BALL, SPN_JOINT_LINE };

/// What a link lets its second part do against the first: in degrees, right-handed about the axis, or in metres along
/// it, from the pose in which it was made. All zeros is a plain weld. physics.hpp has the details.
typedef struct SpnJointSettings {
    uint32_t kind;    ///< `SPN_JOINT_...`.
    SpnBool limited;  ///< Whether `least` and `most` count.
    float least, most;
    float motor_speed, motor_force;
    float spring_frequency, spring_damping, spring_rest;
    float strength;  ///< N; 0 for a link that never breaks.
    SpnBool motor_on, collide;
} SpnJointSettings;

/// A joint as your physics makes it. Its two frames coincide in the starting pose, and its axis is their +Y.
typedef struct SpnPartJoint {
    SpnPart a, b;  ///< 0 for `a` is the world.
    SpnPose on_a, on_b;
    SpnJointSettings settings;  ///< Ignore `strength` and `motor_on`: a motor that has a force runs.
    SpnBool stiff;              ///< For now it must not move at all.
} SpnPartJoint;

typedef struct SpnContact {
    SpnPart part, other;
    SpnVec3 point;
    SpnVec3 normal;  ///< Unit, out of `other`.
} SpnContact;

/// Callbacks run on the thread that called the library, and must return: no exception, no `longjmp`. Their outputs
/// start as zeros, so leave them alone for a miss or for a part that does not exist. An answer that is not finite
/// counts as none. Except in `bounds` and `parts_in`, the body callbacks take a part to stand for its whole cluster.
typedef struct SpnPhysicsDef {
    uint32_t size;
    void* user;  ///< Handed to every callback.

    // Queries. A blanket needs only the first two; the camera and the mechanics need all three.

    /// The nearest hit of each ray. The rays of one call lie close together.
    void (*cast_rays)(void* user, const SpnRay* rays, uint32_t count, const SpnFilter* filter, SpnHit* hits);
    /// Returns whether the part exists.
    SpnBool (*pose)(void* user, SpnPart part, SpnPose* pose);
    /// The nearest hit of a sphere moved along the ray. Surfaces that it is not moving into do not count.
    void (*cast_sphere)(void* user, const SpnRay* ray, float radius, const SpnFilter* filter, SpnHit* hit);

    // Bodies: all or none. The mechanics need them.

    void (*body)(void* user, SpnPart part, SpnBodyState* state);
    /// Of the part's own shape, in its own frame.
    void (*bounds)(void* user, SpnPart part, SpnBox* box);
    /// Writes up to `capacity` of the parts whose bounds touch the box, and returns how many it wrote.
    uint32_t (*parts_in)(void* user, const SpnBox* box, const SpnFilter* filter, SpnPart* parts, uint32_t capacity);
    /// Moves the cluster's shape by `move`, from where the part has the pose `from`, and finds the first other
    /// thing in the way. Surfaces that it is not moving into do not count.
    void (*sweep)(void* user, SpnPart part, const SpnPose* from, const SpnVec3* move, const SpnFilter* filter,
                  SpnHit* hit);
    /// How deep the cluster would lie in any other thing if the part had this pose.
    float (*overlap)(void* user, SpnPart part, const SpnPose* at, const SpnFilter* filter);
    /// Writes up to `capacity` of the parts that the cluster rests on, and returns how many it wrote.
    uint32_t (*supports)(void* user, SpnPart part, SpnPart* parts, uint32_t capacity);
    /// Also wakes the body.
    void (*set_velocity)(void* user, SpnPart part, const SpnVec3* velocity, const SpnVec3* spin);
    /// Puts the cluster where the part has this pose, and wakes it and what it leaves behind.
    void (*set_pose)(void* user, SpnPart part, const SpnPose* pose);

    // Links: all or none. Without them nothing is combined or tied.

    /// Makes parts, none of them in a cluster, one rigid body with their momentum; each goes to `frame * local`.
    /// An anchored cluster does not move. Returns 0, with nothing changed, if there is no room.
    SpnBool (*join)(void* user, const SpnMember* members, uint32_t count, const SpnPose* frame, SpnBool anchored);
    /// Gives every part of this part's cluster its own body again, where it is and moving as it was.
    void (*split)(void* user, SpnPart part);
    /// `slot` is a small number that no other tie has. A tie outlasts `join` and `split`.
    void (*tie)(void* user, uint32_t slot, const SpnTie* tie);
    /// Also wakes both ends.
    void (*untie)(void* user, uint32_t slot);

    /// Makes an enemy, named by its first limb, a ragdoll. Without it enemies stay standing under a web.
    /// Until then `body` must give its limbs no mass: that is how the mechanics know that it is standing.
    void (*knock_down)(void* user, SpnPart enemy);

    // Joints: all or none. Without them, a joint or a strength is refused.

    /// Makes or changes the joint in `slot`, and wakes both ends. A joint outlasts `join` and `split`. Unless it says
    /// `collide`, its two bodies pass through each other.
    void (*set_joint)(void* user, uint32_t slot, const SpnPartJoint* joint);
    /// Also wakes both ends.
    void (*clear_joint)(void* user, uint32_t slot);
    /// What the joint did to its second part in the last step, at the joint: N and N m.
    void (*joint_load)(void* user, uint32_t slot, SpnVec3* force, SpnVec3* moment);
    /// The mass, centre and gravity that the part has by itself, even while it is in a cluster.
    void (*part_body)(void* user, SpnPart part, SpnBodyState* state);
    /// Writes up to `capacity` points where the cluster is within `margin` of other things, and returns how many it
    /// wrote. A face that lies on another has one at each corner.
    uint32_t (*find_contacts)(void* user, SpnPart part, float margin, SpnContact* contacts, uint32_t capacity);

    /// Optional, with joints. Makes the line in `slot` run from its first part through these points to its second, and
    /// slide over them. Part 0 is the world. Without it, tied lines stay straight.
    void (*set_bends)(void* user, uint32_t slot, const SpnAnchor* bends, uint32_t count);
    /// Optional. Gives a ragdoll its character back, standing at `feet`, and makes its limbs follow animation again,
    /// with no mass. Returns 0 if it cannot; it is then asked again later. Without it enemies stay down.
    SpnBool (*stand_up)(void* user, SpnPart enemy, const SpnVec3* feet);

    // Each of these is optional. They keep a game's own code working on bodies that are held or combined.

    /// Writes up to `capacity` of the dynamic parts that your own joints attach to the cluster, and returns how many it
    /// wrote. None if the joints also lead to something that forces do not move.
    uint32_t (*attached)(void* user, SpnPart part, SpnPart* parts, uint32_t capacity);
    /// Returns 0 for a part that must not be a member of a cluster.
    SpnBool (*can_join)(void* user, SpnPart part);
    /// Called at the start of both halves of a tick, to pass on what the game has done to the members of clusters. It
    /// may return a member that no longer exists: that is split off, and it is called again.
    SpnPart (*catch_up)(void* user);
} SpnPhysicsDef;

/// `user` must last until this handle, and the mechanics and blankets made with it, are destroyed.
SPN_API SpnStatus spn_physics_create(const SpnPhysicsDef* def, SpnPhysics** physics);
SPN_API SpnStatus spn_physics_destroy(SpnPhysics* physics);

// ---- Events ----

enum {
    SPN_EVENT_WEAVE_HOVERED,
    SPN_EVENT_WEAVE_GRABBED,
    SPN_EVENT_WEAVE_RELEASED,
    SPN_EVENT_WEAVE_REFUSED,
    SPN_EVENT_WEAVE_SNAP_STARTED,
    SPN_EVENT_WEAVE_SNAP_CANCELLED,
    SPN_EVENT_WEAVE_COMBINED,
    SPN_EVENT_WEAVE_UNCOMBINED,
    SPN_EVENT_WEAVE_RESET,
    SPN_EVENT_POSSESS_STARTED,
    SPN_EVENT_POSSESS_ENDED,
    SPN_EVENT_POSSESS_REFUSED,
    SPN_EVENT_ABILITY_PICKED_UP,
    SPN_EVENT_ABILITY_ACTIVATED,
    SPN_EVENT_ABILITY_EMPTIED,
    SPN_EVENT_ABILITY_REFUSED,
    SPN_EVENT_CLAW_CAST,
    SPN_EVENT_CLAW_MISSED,
    SPN_EVENT_CLAW_CAUGHT,
    SPN_EVENT_CLAW_LATCHED,
    SPN_EVENT_CLAW_MANTLED,
    SPN_EVENT_CLAW_ENDED,
    SPN_EVENT_CARRY_PICKED_UP,
    SPN_EVENT_CARRY_DROPPED,
    SPN_EVENT_CARRY_REFUSED,
    SPN_EVENT_WEB_ATTACHED,
    SPN_EVENT_WEB_LOCKED,
    SPN_EVENT_WEB_RELEASED,
    SPN_EVENT_WEB_MISSED,
    SPN_EVENT_WEB_REFUSED,
    SPN_EVENT_TAKEDOWN_STARTED,
    SPN_EVENT_TAKEDOWN_SYNC,
    SPN_EVENT_TAKEDOWN_RELEASED,
    SPN_EVENT_TAKEDOWN_ENDED,
    SPN_EVENT_TAKEDOWN_REFUSED,
    SPN_EVENT_PLAYER_JOINED,
    SPN_EVENT_PLAYER_LEFT,
    SPN_EVENT_PLAYER_JUMPED,
    SPN_EVENT_PLAYER_RESPAWNED,
    SPN_EVENT_PLATE_PRESSED,
    SPN_EVENT_PLATE_RELEASED,
    SPN_EVENT_CHECKPOINT_REACHED,
    SPN_EVENT_GOAL_REACHED,
    SPN_EVENT_RACE_SCORED,
    SPN_EVENT_RACE_WON,
    SPN_EVENT_WEAVE_THROWN,
    SPN_EVENT_CLAW_REFUSED,
    SPN_EVENT_ENEMY_KNOCKED_DOWN,
    SPN_EVENT_EVENTS_DROPPED,
    SPN_EVENT_PHYSICS_OVERFLOWED,
    SPN_EVENT_LINK_BROKEN,
    SPN_EVENT_WEAVE_FROZEN,
    SPN_EVENT_POWER_ON,
    SPN_EVENT_POWER_OFF,
    SPN_EVENT_POWER_REFUSED,
    SPN_EVENT_LINE_ATTACHED,
    SPN_EVENT_LINE_MISSED,
    SPN_EVENT_LINE_FASTENED,
    SPN_EVENT_LINE_RELEASED,
    SPN_EVENT_LINE_REFUSED,
    SPN_EVENT_ENEMY_GETTING_UP,
    SPN_EVENT_ENEMY_GOT_UP,
    SPN_EVENT_WIRE_ON,
    SPN_EVENT_WIRE_OFF,
    SPN_EVENT_ENEMY_SUSPICIOUS,
    SPN_EVENT_ENEMY_ALERTED,
    SPN_EVENT_ENEMY_FREED,
    SPN_EVENT_PLAYER_CAUGHT,
};

/// Why something ended or was refused.
enum {
    SPN_REASON_NONE,
    SPN_REASON_LET_GO,
    SPN_REASON_FINISHED,
    SPN_REASON_CANCELLED,
    SPN_REASON_NO_TARGET,
    SPN_REASON_OUT_OF_REACH,
    SPN_REASON_OUT_OF_SIGHT,
    SPN_REASON_TOO_HEAVY,
    SPN_REASON_TOO_MANY_PARTS,
    SPN_REASON_FIXED,
    SPN_REASON_ANCHORED,
    SPN_REASON_TAKEN,
    SPN_REASON_RIDING,
    SPN_REASON_VETOED,
    SPN_REASON_BUSY,
    SPN_REASON_NOT_HOLDING,
    SPN_REASON_NO_SNAP,
    SPN_REASON_BLOCKED,
    SPN_REASON_NOT_COMBINED,
    SPN_REASON_NOTHING_TO_UNDO,
    SPN_REASON_UNDONE,
    SPN_REASON_NO_ABILITY,
    SPN_REASON_NO_CLAW,
    SPN_REASON_STOLEN,
    SPN_REASON_EXPIRED,
    SPN_REASON_TORN,
    SPN_REASON_SURFACE_LOST,
    SPN_REASON_OVER_CAPACITY,
    SPN_REASON_NOT_STANDING,
    SPN_REASON_HEIGHT_DIFFERENCE,
    SPN_REASON_REMOVED,
    SPN_REASON_TELEPORTED,
    SPN_REASON_RESET,
    SPN_REASON_FELL,
    SPN_REASON_DISCONNECTED,
    SPN_REASON_POSSESSING,
    SPN_REASON_THROWN,
    SPN_REASON_WEBBED,
    SPN_REASON_ESCAPED,
    SPN_REASON_KNOCKED_DOWN,
    SPN_REASON_NO_CHARACTER,
    SPN_REASON_IDLE,
    SPN_REASON_OVERLOADED,
    SPN_REASON_NO_JOINTS,
    SPN_REASON_NO_MOTOR,
    SPN_REASON_FROZEN,
    SPN_REASON_CUT,
    SPN_REASON_TANGLED,
};

/// events.hpp says what `part`, `other` and `value` hold for each type.
typedef struct SpnEvent {
    uint32_t size;
    uint32_t type;    ///< `SPN_EVENT_...`.
    uint32_t reason;  ///< `SPN_REASON_...`.
    SpnPlayer player;
    SpnPart part, other;
    SpnPose pose;  ///< Where it happened.
    uint32_t value;
    uint64_t part_data, other_data, actor_data;  ///< See `spn_mechanics_set_user_data`.
    SpnPart actor;                               ///< Who did it: a character's body, or what a command named.
    uint32_t reserved;
} SpnEvent;

/// As in traces: "weave.grabbed". This and the next two give "" for a value that the library does not know.
SPN_API const char* spn_event_name(uint32_t type);
/// As in traces: "too_heavy".
SPN_API const char* spn_reason_name(uint32_t reason);
/// A few words to show the player: "Too heavy to lift".
SPN_API const char* spn_reason_text(uint32_t reason);

// ---- The mechanics: what is in the world ----

typedef struct SpnMechanics SpnMechanics;

enum { SPN_ACTION_GRAB, SPN_ACTION_COMBINE, SPN_ACTION_UNCOMBINE };

/// The mechanic that a query is for. `AIM` is for what lies under a pointer or a crosshair.
enum {
    SPN_PURPOSE_OTHER,
    SPN_PURPOSE_AIM,
    SPN_PURPOSE_WEAVE,
    SPN_PURPOSE_CLAW,
    SPN_PURPOSE_CARRY,
    SPN_PURPOSE_POSSESSION,
    SPN_PURPOSE_WEB,
    SPN_PURPOSE_TAKEDOWN,
    SPN_PURPOSE_LINE
};

enum { SPN_FINISH_THROWN, SPN_FINISH_HOISTED, SPN_FINISH_PULLED };

/// One of a game's paired moves. takedown.hpp says how one is chosen.
typedef struct SpnTakedownMove {
    float least_rise, most_rise;              ///< How far above the attacker the victim stands.
    float room;                               ///< How much must be free on each side of the pair.
    uint32_t finish;                          ///< `SPN_FINISH_...`.
    float sync_time, release_time, duration;  ///< In this order; all 0 for the tuning's.
} SpnTakedownMove;

typedef struct SpnMechanicsDef {
    uint32_t size;
    float tick_seconds;       ///< 0.001 to 0.1; 1/60 by default.
    uint32_t max_players;     ///< 8 by default. Memory for all the limits is reserved at creation.
    uint32_t max_characters;  ///< Players, familiars and enemies; 256 by default.
    uint32_t max_parts;       ///< Weaveables, collectibles, characters, limbs and marked surfaces; 8192 by default.
    uint32_t max_links;       ///< 16384 by default.
    uint32_t max_pickups;     ///< 256 by default.
    uint32_t max_webs;        ///< 64 by default.
    const SpnPhysics* physics;
    const SpnTuning* tuning;  ///< Optional.
    void* user;               ///< Handed to `allows` and `accepts`.
    /// Optional: the veto on an `SPN_ACTION_...`; `other` is the far side of a combine. It is also asked for the
    /// highlight and the ghost, so give the same answer for the same state.
    SpnBool (*allows)(void* user, uint32_t action, SpnPlayer player, SpnPart part, SpnPart other);
    /// Optional: whether this actor's query, for an `SPN_PURPOSE_...`, can find the part. `actor` may be 0.
    SpnBool (*accepts)(void* user, SpnPart part, SpnPart actor, uint32_t purpose);
    uint32_t max_joints;               ///< The links that are not plain welds; 4096 by default.
    uint32_t max_lines;                ///< Besides those that players hold; 128 by default.
    const SpnTakedownMove* takedowns;  ///< Optional: up to 16. Without any there is one, a throw.
    uint32_t takedown_count;
    uint32_t reserved;
} SpnMechanicsDef;

/// In the part's own frame.
typedef struct SpnSnapPoint {
    SpnVec3 position;
    SpnVec3 normal;   ///< Out of the part.
    SpnVec3 tangent;  ///< The edge that quarter turns count from; zero for the part's nearest axis.
    uint32_t kind;    ///< Points join only their own kind. 0 is the plain one.
} SpnSnapPoint;

/// A shape to find snap points on.
typedef struct SpnShape {
    uint32_t size;
    uint32_t vertex_count, index_count;
    float spacing;            ///< Of the rows of points along long faces; 1 by default.
    const SpnVec3* vertices;  ///< In the part's frame, already scaled.
    const uint32_t* indices;  ///< Three to a triangle, wound either way.
} SpnShape;

typedef struct SpnWeaveableDef {
    uint32_t size;
    SpnBool fixed;           ///< Never moves, and anchors what joins it. Give it a static body.
    SpnBool move_to_origin;  ///< In a combine it comes to the held side, instead of the held side to it.
    uint32_t snap_point_count;
    const SpnSnapPoint* snap_points;
    const SpnJointSettings* joints;  ///< Optional: for each snap point, the link that a combine by it makes.
    SpnVec3 thrust;                  ///< The force on it while it is powered, in its own frame.
    uint32_t reserved;
} SpnWeaveableDef;

typedef struct SpnPickupDef {
    uint32_t size;
    SpnVec3 position;
    SpnAbility ability;     ///< The claw by default.
    float respawn_seconds;  ///< Never by default.
} SpnPickupDef;

enum {
    SPN_SURFACE_NO_WEAVE = 1 << 0,  ///< The pointer passes through it, and it cannot be grabbed.
    SPN_SURFACE_NO_CLAW = 1 << 1    ///< The claw bounces off.
};

/// Two weaveables that are combined. In a blueprint, two indices into its members.
typedef struct SpnLink {
    uint32_t a, b;
} SpnLink;

/// Where a link is, and what it allows.
typedef struct SpnJointDef {
    SpnJointSettings settings;
    SpnVec3 at;
    SpnVec3 axis;  ///< A hinge and a slider need one.
    SpnVec3 to;    ///< A line runs from `at` on the first part to here on the second.
} SpnJointDef;

/// Meant for load time. Any shape with a triangle gets at least six.
SPN_API SpnStatus spn_snap_points(const SpnShape* shape, SpnSnapPoint* points, uint32_t capacity, uint32_t* count);
/// The kind that a name stands for in level files; 0 for null or "".
SPN_API uint32_t spn_snap_kind(const char* name);

SPN_API SpnStatus spn_mechanics_create(const SpnMechanicsDef* def, SpnMechanics** mechanics);
SPN_API SpnStatus spn_mechanics_destroy(SpnMechanics* mechanics);
SPN_API SpnStatus spn_mechanics_set_tuning(SpnMechanics* mechanics, const SpnTuning* tuning);
SPN_API SpnStatus spn_mechanics_get_tuning(const SpnMechanics* mechanics, SpnTuning* tuning);
/// Gives one actor a value of its own over the shared tuning, or with a null `value` takes that away.
SPN_API SpnStatus spn_mechanics_tune(SpnMechanics* mechanics, SpnPart actor, const char* name, const double* value);
SPN_API SpnStatus spn_mechanics_tuning_of(const SpnMechanics* mechanics, SpnPart actor, SpnTuning* tuning);

/// Types are not part of a snapshot: add the same ones, in the same order, wherever one is restored.
SPN_API SpnStatus spn_mechanics_add_weaveable_type(SpnMechanics* mechanics, const SpnWeaveableDef* def, uint32_t* type);
/// Its present pose is where a reset returns it. Any part that is not added is plain terrain.
SPN_API SpnStatus spn_mechanics_add_weaveable(SpnMechanics* mechanics, SpnPart part, uint32_t type);
SPN_API SpnStatus spn_mechanics_add_collectible(SpnMechanics* mechanics, SpnPart part);
/// `part` only names the pickup in events, and needs no body.
SPN_API SpnStatus spn_mechanics_add_pickup(SpnMechanics* mechanics, SpnPart part, const SpnPickupDef* def);
/// `body` is the capsule that queries hit. For a character that has none, it is any number that is no part's, and the
/// capsule in its `SpnCharacterState` stands in.
SPN_API SpnStatus spn_mechanics_add_player(SpnMechanics* mechanics, SpnPlayer player, SpnPart body);
SPN_API SpnStatus spn_mechanics_add_familiar(SpnMechanics* mechanics, SpnPart body);
/// 1 to 64 limbs. The first is the pelvis, and names the enemy; `chest` is the index of the top of the spine.
SPN_API SpnStatus spn_mechanics_add_enemy(SpnMechanics* mechanics, const SpnPart* limbs, uint32_t count,
                                          uint32_t chest);
/// `flags` are `SPN_SURFACE_...`.
SPN_API SpnStatus spn_mechanics_set_surface(SpnMechanics* mechanics, SpnPart part, uint32_t flags);
/// A number or a pointer of yours, for any part, until it is removed. Events carry it.
SPN_API SpnStatus spn_mechanics_set_user_data(SpnMechanics* mechanics, SpnPart part, uint64_t data);
SPN_API SpnStatus spn_mechanics_user_data(const SpnMechanics* mechanics, SpnPart part, uint64_t* data);
/// Ends whatever involves the part, and forgets it. A part that is destroyed while it is in use is noticed without this
/// call. Any other keeps its place under `max_parts`.
SPN_API SpnStatus spn_mechanics_remove(SpnMechanics* mechanics, SpnPart part);
SPN_API SpnStatus spn_mechanics_remove_player(SpnMechanics* mechanics, SpnPlayer player);
/// Ends whatever involves the part or its cluster. Call it when you move one at a stroke.
SPN_API SpnStatus spn_mechanics_teleported(SpnMechanics* mechanics, SpnPart part);
/// Returns a weaveable, a collectible or a pickup to where it started. For a character, ends whatever involves it.
SPN_API SpnStatus spn_mechanics_reset(SpnMechanics* mechanics, SpnPart part);
/// Where a reset returns a weaveable or a collectible from now on.
SPN_API SpnStatus spn_mechanics_set_reset_pose(SpnMechanics* mechanics, SpnPart part, const SpnPose* pose);
/// For large worlds: call it between ticks when you have moved every body by `move`. Nothing is interrupted.
SPN_API SpnStatus spn_mechanics_shift_origin(SpnMechanics* mechanics, const SpnVec3* move);
/// Combines weaveables exactly as they stand. If any pair is wrong, none is linked.
SPN_API SpnStatus spn_mechanics_link(SpnMechanics* mechanics, const SpnLink* links, uint32_t count);
/// Links two parts as they stand, with a joint or a strength. One may be any other part, and `a` 0 for the world.
/// `SPN_REFUSED` if the physics has no joints. There is room for 4096.
SPN_API SpnStatus spn_mechanics_join(SpnMechanics* mechanics, SpnPart a, SpnPart b, const SpnJointDef* joint,
                                     uint32_t* reason);
/// The shape of a part's contraption. If either buffer is too small, both counts are set and neither is written.
SPN_API SpnStatus spn_mechanics_blueprint(const SpnMechanics* mechanics, SpnPart part, SpnMember* members,
                                          uint32_t member_capacity, uint32_t* member_count, SpnLink* links,
                                          uint32_t link_capacity, uint32_t* link_count);
/// Builds a blueprint at `frame`. First set each member's `part` to the uncombined weaveable that takes its place.
SPN_API SpnStatus spn_mechanics_build(SpnMechanics* mechanics, const SpnMember* members, uint32_t member_count,
                                      const SpnLink* links, uint32_t link_count, const SpnPose* frame);
/// What those links are, in the blueprint's frame: none if all are plain welds, and otherwise one for each.
SPN_API SpnStatus spn_mechanics_blueprint_joints(const SpnMechanics* mechanics, SpnPart part, SpnJointDef* joints,
                                                 uint32_t capacity, uint32_t* count);
/// As `spn_mechanics_build`. `joints` is null, or has one for each link.
SPN_API SpnStatus spn_mechanics_build_jointed(SpnMechanics* mechanics, const SpnMember* members, uint32_t member_count,
                                              const SpnLink* links, const SpnJointDef* joints, uint32_t link_count,
                                              const SpnPose* frame);
/// Fills the slot at once, or empties it with 0.
SPN_API SpnStatus spn_mechanics_give_ability(SpnMechanics* mechanics, SpnPlayer player, SpnAbility ability);
/// Ends a game's own ability. Unless `spent`, the player keeps it.
SPN_API SpnStatus spn_mechanics_end_ability(SpnMechanics* mechanics, SpnPlayer player, SpnBool spent);

// ---- The mechanics: commands ----
// Each does what a button does. `actor` is a character's body, or any other number, 0 too, for an action with no
// character behind it; mechanics.hpp has the details. One that is against the rules returns `SPN_REFUSED`. `reason` may
// be null, and is otherwise set to an `SPN_REASON_...`. A pointer that is "optional" may be null.

/// The two sides of a combine.
typedef struct SpnSnapPair {
    SpnPart held, other;
    uint32_t held_point, other_point;  ///< Their snap points, counted from 1; 0 for the nearest that is valid.
} SpnSnapPair;

SPN_API SpnStatus spn_mechanics_grab(SpnMechanics* mechanics, SpnPart actor, SpnPart part, uint32_t* reason);
/// `goal` is the held part's pose. It is optional: without one, the hold goes back to the player's aim.
SPN_API SpnStatus spn_mechanics_set_goal(SpnMechanics* mechanics, SpnPart actor, const SpnPose* goal, uint32_t* reason);
/// `velocity` is optional, and makes it a throw.
SPN_API SpnStatus spn_mechanics_release(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* velocity,
                                        uint32_t* reason);
/// `pair` is optional: without one, the ghost's is taken.
SPN_API SpnStatus spn_mechanics_combine(SpnMechanics* mechanics, SpnPart actor, const SpnSnapPair* pair,
                                        uint32_t* reason);
SPN_API SpnStatus spn_mechanics_uncombine(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason);
SPN_API SpnStatus spn_mechanics_undo(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason);
SPN_API SpnStatus spn_mechanics_freeze(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason);
SPN_API SpnStatus spn_mechanics_power(SpnMechanics* mechanics, SpnPart actor, SpnPart part, SpnBool on,
                                      uint32_t* reason);
SPN_API SpnStatus spn_mechanics_steer(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* direction,
                                      uint32_t* reason);
/// `from` is optional: by default a character's chest, or the position of the actor's part.
SPN_API SpnStatus spn_mechanics_cast(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target, const SpnVec3* from,
                                     uint32_t* reason);
SPN_API SpnStatus spn_mechanics_cancel_cast(SpnMechanics* mechanics, SpnPart actor, uint32_t* reason);
SPN_API SpnStatus spn_mechanics_use_ability(SpnMechanics* mechanics, SpnPlayer player, uint32_t* reason);
/// With 0 for `collectible`, it puts down what is carried.
SPN_API SpnStatus spn_mechanics_carry(SpnMechanics* mechanics, SpnPart actor, SpnPart collectible, uint32_t* reason);
/// With 0 for `familiar`, it returns to the player's own body.
SPN_API SpnStatus spn_mechanics_possess(SpnMechanics* mechanics, SpnPlayer player, SpnPart familiar, uint32_t* reason);
/// `from` is as for a cast.
SPN_API SpnStatus spn_mechanics_shoot_web(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target,
                                          const SpnVec3* from, uint32_t* reason);
/// `web` is its id, not its index.
SPN_API SpnStatus spn_mechanics_release_web(SpnMechanics* mechanics, uint32_t web);
SPN_API SpnStatus spn_mechanics_struggle(SpnMechanics* mechanics, SpnPart character, uint32_t* reason);
SPN_API SpnStatus spn_mechanics_start_takedown(SpnMechanics* mechanics, SpnPart actor, SpnPart victim,
                                               uint32_t* reason);

// ---- The mechanics: the tick ----
// Set each character and intent; `before_physics`; move characters as `control` says; step; `after_physics`.

enum {
    SPN_BUTTON_WEAVE = 1 << 0,
    SPN_BUTTON_RAISE = 1 << 1,
    SPN_BUTTON_LOWER = 1 << 2,
    SPN_BUTTON_TURN_LEFT = 1 << 3,
    SPN_BUTTON_TURN_RIGHT = 1 << 4,
    SPN_BUTTON_TILT_FORWARD = 1 << 5,
    SPN_BUTTON_TILT_BACK = 1 << 6,
    SPN_BUTTON_COMBINE = 1 << 7,
    SPN_BUTTON_UNCOMBINE = 1 << 8,
    SPN_BUTTON_UNDO = 1 << 9,
    SPN_BUTTON_POSSESS = 1 << 10,
    SPN_BUTTON_ABILITY = 1 << 11,
    SPN_BUTTON_GRAB = 1 << 12,
    SPN_BUTTON_WEB = 1 << 13,
    SPN_BUTTON_TAKEDOWN = 1 << 14,
    SPN_BUTTON_JUMP = 1 << 15,
    SPN_BUTTON_FURTHER = 1 << 16,
    SPN_BUTTON_NEARER = 1 << 17,
    SPN_BUTTON_THROW = 1 << 18,
    SPN_BUTTON_FREEZE = 1 << 19,
    SPN_BUTTON_POWER = 1 << 20,
    SPN_BUTTON_LINE = 1 << 21,
    SPN_BUTTON_FASTEN = 1 << 22,
};

enum { SPN_STEERING_STICK, SPN_STEERING_POINTER, SPN_STEERING_CROSSHAIR };

/// Values out of range are clamped.
typedef struct SpnIntent {
    uint32_t size;
    SpnVec2 move;       ///< Walking stick, [right, up] on screen.
    SpnVec2 stick;      ///< Aiming stick, the same way, before any dead zone.
    SpnVec3 aim;        ///< The world point under the pointer: see `spn_mechanics_pick`.
    uint32_t steering;  ///< `SPN_STEERING_...`: which of `stick` and `aim` was touched last.
    float view_yaw;     ///< Degrees, anticlockwise from above. At 0, screen up is -Z and screen right is +X.
    uint32_t buttons;   ///< The `SPN_BUTTON_...` that went down in this tick.
    SpnVec3 eye;        ///< With `SPN_STEERING_CROSSHAIR`, the player looks from here through `aim`.
    uint32_t held;      ///< Those that are down, if you do not detect presses yourself. intent.hpp has the details.
    float reel;         ///< From -1, which lets a line out, to 1, which takes it in.
} SpnIntent;

typedef struct SpnCharacterState {
    uint32_t size;
    SpnVec3 feet;
    SpnVec3 chest;   ///< Where casts start. By default, `character.chest_height` above the feet.
    float radius;    ///< `character.radius` by default.
    float height;    ///< `character.height` by default.
    SpnPart ground;  ///< What it stands on; 0 in the air.
    SpnVec3 facing;  ///< Optional. With it, an enemy is turned to lie flat against the wall that it is thrown at.
} SpnCharacterState;

/// What the mechanics ask of a character in this tick.
typedef struct SpnCharacterControl {
    uint32_t size;
    SpnPlayer player;  ///< Whose stick moves it; 0 while nobody's does.
    SpnBool locked;    ///< It must not walk, jump or turn.
    SpnBool driven;    ///< Give it `velocity`, and move it with collision on.
    SpnBool gravity_off;
    SpnVec3 velocity;
    SpnVec3 facing;    ///< A level unit vector that it should face, or zero.
    SpnPart carrying;  ///< It should not collide with this.
    float getting_up;  ///< While an enemy rises, how far it has got: above 0, and 1 in the last tick.
} SpnCharacterControl;

/// For players, familiars and standing enemies.
SPN_API SpnStatus spn_mechanics_set_character(SpnMechanics* mechanics, SpnPart body, const SpnCharacterState* state);
/// For the next tick only. A player with no intent does nothing.
SPN_API SpnStatus spn_mechanics_set_intent(SpnMechanics* mechanics, SpnPlayer player, const SpnIntent* intent);
SPN_API SpnStatus spn_mechanics_before_physics(SpnMechanics* mechanics);
/// The same for a tick of this length, from 0 (paused) to 0.1 s. With any other, no tick is played.
SPN_API SpnStatus spn_mechanics_before_physics_for(SpnMechanics* mechanics, float seconds);
SPN_API SpnStatus spn_mechanics_control(const SpnMechanics* mechanics, SpnPart body, SpnCharacterControl* control);
SPN_API SpnStatus spn_mechanics_after_physics(SpnMechanics* mechanics);
/// The events of the last whole tick, in order.
SPN_API SpnStatus spn_mechanics_event_count(const SpnMechanics* mechanics, uint32_t* count);
SPN_API SpnStatus spn_mechanics_event(const SpnMechanics* mechanics, uint32_t index, SpnEvent* event);

/// For rollback; your physics is yours to save. A snapshot is for the same build of the library, not for files.
SPN_API SpnStatus spn_mechanics_save(const SpnMechanics* mechanics, void* bytes, uint32_t capacity, uint32_t* count);
/// Refuses, with nothing changed, bytes that are damaged or were saved with other limits. It checks for accidents:
/// do not give it bytes from someone you do not trust.
SPN_API SpnStatus spn_mechanics_restore(SpnMechanics* mechanics, const void* bytes, uint32_t count);
SPN_API SpnStatus spn_mechanics_hash(const SpnMechanics* mechanics, uint64_t* hash);

/// Your own name for a part, which stays the same from one run to the next when its number does not.
typedef struct SpnPartName {
    const char* name;
    SpnPart part;
} SpnPartName;

/// Links, webs and their ties, slots, pickups and reset poses, in a format that later releases read. Name each part
/// that you have added, and the terrain that webs lie on.
SPN_API SpnStatus spn_mechanics_save_game(const SpnMechanics* mechanics, const SpnPartName* names, uint32_t name_count,
                                          void* bytes, uint32_t capacity, uint32_t* count);
/// Add the parts first, knock down the enemies that were down, and give the bodies their saved poses afterwards.
/// `SPN_BAD_FILE`, with nothing changed, if the bytes are damaged or do not fit this world.
SPN_API SpnStatus spn_mechanics_load_game(SpnMechanics* mechanics, const SpnPartName* names, uint32_t name_count,
                                          const void* bytes, uint32_t count);

// ---- The mechanics: for input and drawing ----

enum { SPN_SLOT_EMPTY, SPN_SLOT_PICKING_UP, SPN_SLOT_READY, SPN_SLOT_ACTIVE, SPN_SLOT_ENDING };
enum { SPN_CLAW_IDLE, SPN_CLAW_EXTENDING, SPN_CLAW_RETRACTING, SPN_CLAW_FETCHING, SPN_CLAW_PULLING, SPN_CLAW_MANTLING };
enum { SPN_OUTCOME_MISS, SPN_OUTCOME_FETCH, SPN_OUTCOME_PULL };

typedef struct SpnPlayerStatus {
    uint32_t size;
    SpnPart body;             ///< 0 for an empty seat.
    SpnPart controlling;      ///< `body`, or a familiar.
    SpnVec3 heading;          ///< Level and unit: where the player aims.
    SpnPart target;           ///< The weaveable that the button would grab, or be refused.
    uint32_t target_refusal;  ///< `SPN_REASON_...`.

    SpnPart held;          ///< While it is 0, so is the rest of this paragraph.
    SpnVec3 held_center;   ///< Of the held part.
    SpnVec3 held_goal;     ///< Where that centre is heading.
    SpnBool snapping;      ///< A combine is under way.
    SpnBool anchored;      ///< It cannot move, only be uncombined.
    SpnPart ghost_moving;  ///< With `ghost_staying`, the parts that a combine would link; 0 if there are none.
    SpnPart ghost_staying;
    SpnPose ghost_pose;            ///< Where `ghost_moving` would end up. Its cluster goes with it.
    SpnVec3 ghost_from, ghost_to;  ///< The two snap points now.

    SpnAbility ability;
    uint32_t slot;  ///< `SPN_SLOT_...`.
    uint32_t claw;  ///< `SPN_CLAW_...`.
    SpnVec3 claw_head;
    SpnPart carrying;

    SpnPart victim;                      ///< Of a takedown. While it is 0, so is the rest of this paragraph.
    SpnPart sync_limb;                   ///< Where strands end.
    float takedown_time;                 ///< Since it began.
    SpnVec3 attacker_feet, victim_feet;  ///< Where they stood when it began, carried on with their ground.

    SpnVec3 chest;    ///< Where its casts start.
    uint32_t webbed;  ///< The id of the web that it is struggling in, or 0.

    SpnPart riding;        ///< A part of the contraption that it is steering, or 0.
    uint32_t ghost_joint;  ///< `SPN_JOINT_...`.
    SpnVec3 ghost_axis;

    uint32_t line;     ///< The id of the line that it holds, or 0.
    SpnBool swinging;  ///< When that ends, the character should keep its velocity until it lands.

    uint32_t takedown_move;                            ///< An index into `takedowns`.
    float sync_time, release_time, takedown_duration;  ///< That move's.
} SpnPlayerStatus;

typedef struct SpnLinkStatus {
    uint32_t size;
    SpnPart a, b;
    SpnJointDef joint;  ///< Where it is now.
    float strain;       ///< Its load, as a share of its strength.
    SpnBool running;    ///< Its motor is on.
    SpnBool frozen;     ///< It is the weld that holds a frozen contraption up.
} SpnLinkStatus;

/// What a button would do now.
typedef struct SpnPreview {
    uint32_t size;
    uint32_t refusal;  ///< `SPN_REASON_...`.
    SpnPart part;
    SpnVec3 point;  ///< Where a web or the claw would stop; otherwise where `part` is.
} SpnPreview;

/// Two snap points, and the result of joining them.
typedef struct SpnGhost {
    SpnPart moving, staying;  ///< Both 0 if there is no pair.
    SpnPose pose;             ///< Where `moving` would end up.
    SpnVec3 from, to;
} SpnGhost;

enum {
    SPN_LAYER_SNAP_POINTS = 1 << 0,
    SPN_LAYER_LINKS = 1 << 1,
    SPN_LAYER_TIES = 1 << 2,
    SPN_LAYER_CHARACTERS = 1 << 3,
    SPN_LAYER_HOLDS = 1 << 4,
    SPN_LAYER_CLAWS = 1 << 5,
    SPN_LAYER_WEBS = 1 << 6,
    SPN_LAYER_LINES = 1 << 7,
};

typedef struct SpnDebugLine {
    SpnVec3 from, to;
    uint32_t layer;  ///< One `SPN_LAYER_...`.
} SpnDebugLine;

/// What a cast would do now.
typedef struct SpnClawPreview {
    uint32_t size;
    uint32_t outcome;  ///< `SPN_OUTCOME_...`.
    SpnPart part;
    SpnVec3 point;  ///< Where the head would stop.
} SpnClawPreview;

typedef struct SpnBlanketStatus {
    uint32_t size;
    SpnPose frame;
    uint32_t side;   ///< Joints in a row.
    SpnBool locked;  ///< It has stopped rescanning.
} SpnBlanketStatus;

typedef struct SpnWebStatus {
    uint32_t size;
    uint32_t id;  ///< As in its events. Never reused.
    SpnPlayer shooter;
    SpnPart target;   ///< What was hit.
    SpnPart surface;  ///< What that is stuck to; the target itself for a web on a wall.
    uint32_t ties;
    float time_left;
    SpnPose frame;
    uint32_t side;   ///< Joints in a row.
    SpnBool locked;  ///< It has stopped rescanning.
    SpnPart actor;   ///< Who shot it.
    float age;
    float wear;       ///< From 0 to 1: how near it is to expiring or being torn.
    SpnBool hanging;  ///< A hoisted enemy's pelvis hangs on a thread from `hung_from`.
    SpnVec3 hung_from;
} SpnWebStatus;

/// A fine mesh pulled taut over whatever lies between a web's joints. Keep one for each web that you draw.
typedef struct SpnSheet SpnSheet;

typedef struct SpnSheetVertex {
    SpnVec3 position, normal;
    SpnVec2 uv;  ///< 0 to 1, with x along the row.
} SpnSheetVertex;

/// Triangles as you draw them. Matrices are 4 by 4, column by column. The arrays are read during the call only.
typedef struct SpnDrawnMesh {
    const SpnVec3* positions;
    const uint32_t* indices;  ///< Three to a triangle, wound either way. Those near the web are enough.
    const uint16_t* joints;   ///< Of a skinned mesh: four for each position.
    const float* weights;     ///< The same.
    const float* palette;     ///< For each joint, its matrix times its inverse bind matrix.
    uint32_t position_count, index_count;
    uint32_t joint_count;  ///< 0 for a mesh that is not skinned.
    SpnBool caught;        ///< The web has caught it, as opposed to scenery.
    float transform[16];   ///< Into the world, after skinning. All zeros is no change.
} SpnDrawnMesh;

typedef struct SpnThreadPoint {
    SpnVec3 position;
    SpnVec2 uv;  ///< On the sheet.
    float width;
    uint32_t line;  ///< Points that follow each other and have the same number form one line.
} SpnThreadPoint;

/// The `aim` for a pointer's ray.
SPN_API SpnStatus spn_mechanics_pick(const SpnMechanics* mechanics, SpnPlayer player, const SpnRay* pointer,
                                     SpnVec3* aim);
SPN_API SpnStatus spn_mechanics_player(const SpnMechanics* mechanics, SpnPlayer player, SpnPlayerStatus* status);
/// The same for any actor. Only a player has a target and an ability.
SPN_API SpnStatus spn_mechanics_status_of(const SpnMechanics* mechanics, SpnPart actor, SpnPlayerStatus* status);
/// `button` is one of weave, combine, ability, grab, possess, web, takedown, freeze, power, line and fasten.
SPN_API SpnStatus spn_mechanics_preview(const SpnMechanics* mechanics, SpnPlayer player, uint32_t button,
                                        SpnPreview* preview);
/// The nearest two free snap points up to `reach` apart, one of them on the held cluster, even if they cannot be
/// joined.
SPN_API SpnStatus spn_mechanics_nearest_pair(const SpnMechanics* mechanics, SpnPart actor, float reach, SpnGhost* pair);
/// What the mechanics see, for a debug view. `layers` is a sum of `SPN_LAYER_...`.
SPN_API SpnStatus spn_mechanics_debug_lines(const SpnMechanics* mechanics, uint32_t layers, SpnDebugLine* lines,
                                            uint32_t capacity, uint32_t* count);
/// What the held cluster would land on if it were let go.
SPN_API SpnStatus spn_mechanics_landing(const SpnMechanics* mechanics, SpnPlayer player, SpnHit* hit);
SPN_API SpnStatus spn_mechanics_claw_preview(const SpnMechanics* mechanics, SpnPlayer player, SpnClawPreview* preview);
/// All the parts of a weaveable's cluster, itself included; none for any other part.
SPN_API SpnStatus spn_mechanics_cluster(const SpnMechanics* mechanics, SpnPart part, SpnPart* parts, uint32_t capacity,
                                        uint32_t* count);
SPN_API SpnStatus spn_mechanics_links(const SpnMechanics* mechanics, SpnLink* links, uint32_t capacity,
                                      uint32_t* count);
/// `index` is as in `spn_mechanics_links`.
SPN_API SpnStatus spn_mechanics_link_status(const SpnMechanics* mechanics, uint32_t index, SpnLinkStatus* status);
/// As `spn_mechanics_cluster`, with all the clusters that joints connect to it.
SPN_API SpnStatus spn_mechanics_contraption(const SpnMechanics* mechanics, SpnPart part, SpnPart* parts,
                                            uint32_t capacity, uint32_t* count);
SPN_API SpnStatus spn_mechanics_is_powered(const SpnMechanics* mechanics, SpnPart part, SpnBool* powered);
SPN_API SpnStatus spn_mechanics_pickup_available(const SpnMechanics* mechanics, SpnPart part, SpnBool* available);
/// Webs are indexed from the oldest.
SPN_API SpnStatus spn_mechanics_web_count(const SpnMechanics* mechanics, uint32_t* count);
SPN_API SpnStatus spn_mechanics_web(const SpnMechanics* mechanics, uint32_t index, SpnWebStatus* status);
/// Row by row, at most 100: +Y off the surface, +X along the row.
SPN_API SpnStatus spn_mechanics_web_joints(const SpnMechanics* mechanics, uint32_t index, SpnPose* joints,
                                           uint32_t capacity, uint32_t* count);
/// Brings the sheet up to date with the web. Call it for each frame that is drawn.
SPN_API SpnStatus spn_mechanics_web_sheet(const SpnMechanics* mechanics, uint32_t index, SpnSheet* sheet);
/// The same on what is drawn, with no queries. blanket.hpp has the details.
SPN_API SpnStatus spn_mechanics_web_sheet_on(const SpnMechanics* mechanics, uint32_t index, const SpnDrawnMesh* meshes,
                                             uint32_t count, SpnSheet* sheet);

SPN_API SpnStatus spn_sheet_create(SpnSheet** sheet);
SPN_API SpnStatus spn_sheet_destroy(SpnSheet* sheet);
/// `web.sheet_side` squared of them, row by row; none until it has been brought up to date.
SPN_API SpnStatus spn_sheet_vertices(const SpnSheet* sheet, SpnSheetVertex* vertices, uint32_t capacity,
                                     uint32_t* count);
/// The web's joints as they lie on the sheet, for your own web model.
SPN_API SpnStatus spn_sheet_joints(const SpnSheet* sheet, SpnPose* joints, uint32_t capacity, uint32_t* count);
/// The threads that lie on the sheet. No two seeds give the same web. They unfurl as `age` grows, and snap one by one
/// as `wear` goes from 0 to 1.
SPN_API SpnStatus spn_sheet_threads(SpnSheet* sheet, uint32_t seed, float age, float wear, SpnThreadPoint* points,
                                    uint32_t capacity, uint32_t* count);
/// The film between the threads that were last asked for: an opacity for each vertex of the sheet.
SPN_API SpnStatus spn_sheet_film(const SpnSheet* sheet, float* opacities, uint32_t capacity, uint32_t* count);

// ---- Lines ----

typedef struct SpnLineDef {
    uint32_t size;
    SpnPart a, b;    ///< Any two but players and familiars. An `a` of 0 is the world.
    SpnVec3 at, to;  ///< On the first and on the second.
    float length;    ///< By default it is as taut as it can be.
    float strength;  ///< N; by default it never parts.
    uint32_t over_count;
    const SpnVec3* over;  ///< Up to 8 points in the open that it is laid through, as above a beam, and then drawn taut.
} SpnLineDef;

typedef struct SpnLineStatus {
    uint32_t size;
    uint32_t id;
    SpnPart actor;  ///< Who shot it.
    SpnBool held;   ///< The actor has its first end, and `a` is 0.
    SpnPart a, b;
    float length, tension, strength;
} SpnLineStatus;

typedef struct SpnAnchorSearch {
    uint32_t size;
    SpnVec3 chest, velocity;
    SpnVec3 heading;  ///< Where the player wants to go.
    uint32_t ignore_count, slippery_count;
    const SpnPhysics* physics;
    const SpnTuning* tuning;  ///< Optional.
    const SpnPart* ignore;    ///< Optional: parts that stop neither a line nor a body, such as the swinger's own.
    const SpnPart* slippery;  ///< Optional: parts that are in the way, but hold no line.
} SpnAnchorSearch;

typedef struct SpnLineCurveDef {
    uint32_t size;
    float length;  ///< What the points leave of it is slack.
    float quiver;  ///< How far the middle of a taut span swings to each side.
    float time;    ///< For the quiver.
    uint32_t point_count, ignore_count;
    const SpnPhysics* physics;
    const SpnVec3* points;  ///< From end to end, by way of its bends.
    const SpnPart* ignore;  ///< Optional: parts that it does not lie on.
} SpnLineCurveDef;

// These are commands, as those above.
SPN_API SpnStatus spn_mechanics_shoot_line(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target,
                                           uint32_t* reason);
SPN_API SpnStatus spn_mechanics_reel(SpnMechanics* mechanics, SpnPart actor, float rate, uint32_t* reason);
SPN_API SpnStatus spn_mechanics_fasten(SpnMechanics* mechanics, SpnPart actor, const SpnVec3* target, uint32_t* reason);
/// The new line is the last.
SPN_API SpnStatus spn_mechanics_tie_line(SpnMechanics* mechanics, const SpnLineDef* def, uint32_t* reason);
/// `line` is its id, not its index.
SPN_API SpnStatus spn_mechanics_release_line(SpnMechanics* mechanics, uint32_t line);

/// Lines are indexed from the oldest.
SPN_API SpnStatus spn_mechanics_line_count(const SpnMechanics* mechanics, uint32_t* count);
SPN_API SpnStatus spn_mechanics_line(const SpnMechanics* mechanics, uint32_t index, SpnLineStatus* status);
/// From the first end to the second, by way of its bends; at most 66.
SPN_API SpnStatus spn_mechanics_line_points(const SpnMechanics* mechanics, uint32_t index, SpnVec3* points,
                                            uint32_t capacity, uint32_t* count);

/// The anchor ahead and above that gives the best swing, or a miss.
SPN_API SpnStatus spn_find_anchor(const SpnAnchorSearch* search, SpnHit* anchor);
/// The curve to draw, with its sag. It uses no more than `capacity`, which must be at least `point_count`.
SPN_API SpnStatus spn_line_curve(const SpnLineCurveDef* def, SpnVec3* curve, uint32_t capacity, uint32_t* count);

// ---- A blanket alone ----

typedef struct SpnBlanket SpnBlanket;

typedef struct SpnBlanketFrameDef {
    uint32_t size;
    SpnVec3 attach;           ///< The point of the target that the middle of the blanket lies on.
    SpnVec3 backing_normal;   ///< Out of the surface that the target is stuck to; up by default.
    SpnVec3 shooter;          ///< Where the shot came from.
    SpnVec3 spine;            ///< The target's long direction, if it has one.
    const SpnTuning* tuning;  ///< Optional.
} SpnBlanketFrameDef;

typedef struct SpnBlanketDef {
    uint32_t size;
    SpnPose frame;
    uint32_t rest_count, ignore_count;
    const SpnPhysics* physics;
    const SpnTuning* tuning;  ///< Optional.
    const SpnVec2* rest;      ///< Optional: a web model's own joints, `web.lattice` squared, as the frame's x and z.
    const SpnPart* ignore;    ///< Optional: parts that it does not land on.
} SpnBlanketDef;

/// Where a blanket goes: +Y faces away from the backing surface, +Z runs along the spine, and +X along the rows.
SPN_API SpnStatus spn_blanket_frame(const SpnBlanketFrameDef* def, SpnPose* frame);
/// It starts bunched at the frame's origin.
SPN_API SpnStatus spn_blanket_create(const SpnBlanketDef* def, SpnBlanket** blanket);
SPN_API SpnStatus spn_blanket_destroy(SpnBlanket* blanket);
/// Follows a moving target. Once the blanket has locked it follows by itself, and this does nothing.
SPN_API SpnStatus spn_blanket_set_frame(SpnBlanket* blanket, const SpnPose* frame);
/// One tick: it projects while settling, eases, and locks when it is time.
SPN_API SpnStatus spn_blanket_update(SpnBlanket* blanket, float seconds);
SPN_API SpnStatus spn_blanket_status(const SpnBlanket* blanket, SpnBlanketStatus* status);
/// As `spn_mechanics_web_joints`.
SPN_API SpnStatus spn_blanket_joints(const SpnBlanket* blanket, SpnPose* joints, uint32_t capacity, uint32_t* count);
/// As `spn_mechanics_web_sheet`.
SPN_API SpnStatus spn_blanket_sheet(const SpnBlanket* blanket, SpnSheet* sheet);
/// As `spn_mechanics_web_sheet_on`.
SPN_API SpnStatus spn_blanket_sheet_on(const SpnBlanket* blanket, const SpnDrawnMesh* meshes, uint32_t count,
                                       SpnSheet* sheet);

// ---- The takedown camera, strands and getting up alone ----

/// One takedown's camera, fitted to its surroundings.
typedef struct SpnCamera SpnCamera;

typedef struct SpnCameraPose {
    SpnVec3 position, target;
} SpnCameraPose;

typedef struct SpnCameraDef {
    uint32_t size;
    SpnCameraPose play;  ///< The ordinary camera, which the move starts from and returns to.
    SpnVec3 attacker_feet, victim_feet;
    float sync_time, release_time, duration;  ///< In this order; 0.9, 1.6 and 2.8 by default.
    float field_of_view;                      ///< Vertical, in degrees; 35 by default.
    float radius;                             ///< The room that the camera needs; 0.2 by default.
    uint32_t track_count, ignore_count;
    const SpnPhysics* physics;   ///< Used only during `spn_camera_create`.
    const SpnCameraPose* track;  ///< The move's animated camera in the world, sampled evenly from start to end.
    const SpnPart* ignore;       ///< The parts of the two characters.
    float attacker_height, victim_height;  ///< Optional. With them, the head and chest of both show at sync.
} SpnCameraDef;

SPN_API SpnStatus spn_camera_create(const SpnCameraDef* def, SpnCamera** camera);
SPN_API SpnStatus spn_camera_destroy(SpnCamera* camera);
/// `time` is from the start of the move.
SPN_API SpnStatus spn_camera_at(const SpnCamera* camera, float time, SpnCameraPose* pose);

/// Bends an animated chain of 2 to 256 joints so that it starts at `root` and ends at `end`. With `end_weight` 0
/// instead of 1 it just follows its root, as while it is still flying. `warped` may be the same array as `animated`.
SPN_API SpnStatus spn_strand_warp(const SpnPose* animated, uint32_t count, const SpnPose* root, const SpnPose* end,
                                  float end_weight, SpnPose* warped);

/// A capsule along its own Y.
typedef struct SpnGetUpLimb {
    int32_t parent;  ///< An earlier limb, or -1 for the first.
    SpnVec3 joint;   ///< Where it hangs from its parent, in its own frame.
    float radius, half_length;
} SpnGetUpLimb;

/// Blends 1 to 64 limbs from the pose that they lie in, at a `share` of 0, to the animated one, at 1. They stay
/// together and on the ground. `blended` may be the same array as either.
SPN_API SpnStatus spn_get_up(const SpnGetUpLimb* limbs, const SpnPose* lying, const SpnPose* animated, uint32_t count,
                             float share, SpnPose* blended);

// ---- Our world ----

/// A whole level with no window: its physics, its characters, its rules and the mechanics. A tick is 1/60 s.
typedef struct SpnWorld SpnWorld;

typedef struct SpnWorldDef {
    uint32_t size;
    uint32_t threads;        ///< For physics, up to 64; 1 by default.
    const char* scene;       ///< The path of a .json scene, or of a .glb or .gltf level.
    const char* tuning;      ///< Optional: the path of a TOML file that goes on top of the scene's tuning.
    const char* saved_game;  ///< Optional: the path of what `spn_world_save_game` wrote in this level.
} SpnWorldDef;

typedef struct SpnWorldStatus {
    uint32_t size;
    uint32_t tick;  ///< Steps played so far.
    uint32_t player_count;
    uint32_t warning_count;  ///< From loading.
} SpnWorldStatus;

/// `SPN_NOT_IN_THIS_BUILD` if the library has no physics engine or no file readers.
SPN_API SpnStatus spn_world_load(const SpnWorldDef* def, SpnWorld** world);
SPN_API SpnStatus spn_world_destroy(SpnWorld* world);
/// A new handle on the world's mechanics. It takes `spn_mechanics_set_intent` and the calls that only look;
/// everything else is the world's to do, and is refused.
SPN_API SpnStatus spn_world_mechanics(SpnWorld* world, SpnMechanics** mechanics);
/// A new handle on the world's physics, for a blanket or the camera.
SPN_API SpnStatus spn_world_physics(SpnWorld* world, SpnPhysics** physics);
/// Plays one tick with the intents that were set. The scene's script and bots are not played.
SPN_API SpnStatus spn_world_step(SpnWorld* world);
SPN_API SpnStatus spn_world_status(const SpnWorld* world, SpnWorldStatus* status);
/// `count` includes the zero byte at the end, here and in `spn_world_name`.
SPN_API SpnStatus spn_world_warning(const SpnWorld* world, uint32_t index, char* text, uint32_t capacity,
                                    uint32_t* count);
/// The entity that a part belongs to; "" if there is none.
SPN_API SpnStatus spn_world_name(const SpnWorld* world, SpnPart part, char* text, uint32_t capacity, uint32_t* count);
/// 0 for an unknown name. For a character, its body.
SPN_API SpnStatus spn_world_part(const SpnWorld* world, const char* entity, SpnPart* part);
/// `SPN_UNKNOWN` for an entity that is not in the world now.
SPN_API SpnStatus spn_world_pose(const SpnWorld* world, const char* entity, SpnPose* pose);
/// As the three calls for the mechanics, but with the physics and the level's rules.
SPN_API SpnStatus spn_world_save(const SpnWorld* world, void* bytes, uint32_t capacity, uint32_t* count);
SPN_API SpnStatus spn_world_restore(SpnWorld* world, const void* bytes, uint32_t count);
SPN_API SpnStatus spn_world_hash(const SpnWorld* world, uint64_t* hash);
/// Writes a file that later releases load.
SPN_API SpnStatus spn_world_save_game(const SpnWorld* world, const char* path);

#ifdef __cplusplus
}
#endif

#endif
