// Plain values that cross between a game and `Mechanics`: what characters are doing, and what there is to show.
#pragma once

#include <cstdint>
#include <optional>

#include "spinneret/blanket.hpp"
#include "spinneret/weaveable.hpp"

namespace spinneret {

/// What the host says about one of its characters before each tick.
struct CharacterState {
    Vec3 feet;
    Vec3 chest;  ///< Where casts start.
    float radius = 0.3f;
    float height = 1.8f;
    PartId ground;  ///< What it stands on; null in the air.
    Vec3 facing;    ///< Optional. With it, an enemy is turned to lie flat against the wall that it is thrown at.
};

/// What the mechanics ask of that character in this tick.
struct CharacterControl {
    PlayerId player;      ///< Whose stick moves it; null while nobody's does.
    bool locked = false;  ///< It must not walk, jump or turn.
    bool driven = false;  ///< Give it `velocity`, and move it with collision on.
    bool gravity_off = false;
    Vec3 velocity;
    Vec3 facing;           ///< A level unit vector that it should face, or zero.
    PartId carrying;       ///< It should not collide with this.
    float getting_up = 0;  ///< While an enemy rises, how far it has got: above 0, and 1 in the last tick.
};

/// The result of `combine`, shown beforehand.
struct Ghost {
    PartId moving, staying;  ///< The two parts that would be linked.
    Pose pose;               ///< Where `moving` would end up. The rest of its cluster goes with it.
    Vec3 from, to;           ///< The two snap points now.
    JointKind joint = JointKind::weld;
    Vec3 axis;  ///< Of that joint, through `to`.
};

struct HoldStatus {
    PartId part;
    Vec3 center;  ///< Of the held part.
    Vec3 goal;    ///< Where that centre is heading.
    bool snapping = false;
    bool anchored = false;  ///< It cannot move, only be uncombined.
    std::optional<Ghost> ghost;
};

enum class AbilityPhase : std::uint32_t { empty, picking_up, ready, active, ending };
enum class ClawPhase : std::uint32_t { idle, extending, retracting, fetching, pulling, mantling };
enum class ClawOutcome : std::uint32_t { miss, fetch, pull };

struct ClawPreview {
    ClawOutcome outcome = ClawOutcome::miss;
    PartId part;
    Vec3 point;  ///< Where the head would stop.
};

/// What a button would do if it were pressed now.
struct Preview {
    Reason refusal = Reason::none;
    PartId part;  ///< What it would be done to, or be refused for. May be null.
    Vec3 point;   ///< Where a web, a line or the claw would stop; otherwise where `part` is.
};

struct TakedownStatus {
    PartId victim;
    PartId sync_limb;                 ///< Where strands end.
    float time = 0;                   ///< s since it began.
    Vec3 attacker_feet, victim_feet;  ///< Where they stood when it began, carried on with their ground.
    std::uint32_t move = 0;           ///< An index into `MechanicsDef::takedowns`.
    float sync_time = 0, release_time = 0, duration = 0;  ///< That move's, s.
};

struct PlayerStatus {
    PartId body;         ///< Null for an empty seat.
    PartId controlling;  ///< `body`, or a familiar.
    Vec3 heading;        ///< Level and unit: where the player aims.
    PartId target;       ///< The weaveable that `weave` would grab, or be refused.
    Reason target_refusal = Reason::none;
    std::optional<HoldStatus> hold;
    AbilityId ability;  ///< Null until the slot is full.
    AbilityPhase ability_phase = AbilityPhase::empty;
    ClawPhase claw = ClawPhase::idle;
    Vec3 claw_head;
    PartId carrying;
    std::optional<TakedownStatus> takedown;
    Vec3 chest;     ///< Where its casts start.
    WebId webbed;   ///< The web that it is struggling in, or null.
    PartId riding;  ///< A part of the contraption that it is steering, or null.
    LineId line;    ///< The line that it holds, or null.
    /// It is in the air on that line. When that ends, the character should keep its velocity until it lands.
    bool swinging = false;
};

struct LinkStatus {
    Link parts;
    JointDef joint;        ///< Where it is now.
    float strain = 0;      ///< Its load, as a share of its strength.
    bool running = false;  ///< Its motor is on.
    bool frozen = false;   ///< It is the weld that holds a frozen contraption up.
};

struct LineStatus {
    static constexpr std::size_t max_points = 66;

    LineId id;
    PartId actor;        ///< Who shot it, as in `Event::actor`.
    bool held = false;   ///< The actor has its first end, and `parts.a` is null.
    Link parts;          ///< What its ends are tied to.
    float length = 0;    ///< m.
    float tension = 0;   ///< N.
    float strength = 0;  ///< The tension at which it parts; 0 for never.
    std::uint32_t point_count = 0;
    std::array<Vec3, max_points> storage{};

    /// From the first end to the second, by way of its bends. `LineCurveJob` adds the sag.
    [[nodiscard]] std::span<const Vec3> points() const { return {storage.data(), point_count}; }
};

struct WebStatus {
    WebId id;
    PlayerId shooter;
    PartId target;   ///< What was hit.
    PartId surface;  ///< What that is stuck to; the target itself for a web on a wall.
    std::uint32_t ties = 0;
    float time_left = 0;               ///< s.
    const Blanket* blanket = nullptr;  ///< Valid until the mechanics next change.
    PartId actor;                      ///< Who shot it, as in `Event::actor`.
    float wear = 0;                    ///< From 0 to 1: how near it is to expiring or being torn.
    std::optional<Vec3> hung_from;     ///< Where the thread is stuck that a hoisted enemy's pelvis hangs on.
};

}  // namespace spinneret
