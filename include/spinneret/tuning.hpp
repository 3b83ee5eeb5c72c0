// Every number a designer can change, each declared once.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

// X(group, type, name, default, least, most, unit, meaning)
// clang-format off
#define SPINNERET_CHARACTER_TUNABLES(X) \
    X(character, float, height, 1.8f, 1, 3, "m", "Height of the capsule; read when a level loads") \
    X(character, float, radius, 0.3f, 0.1f, 0.45f, "m", "Radius of the capsule; read when a level loads") \
    X(character, float, mass, 70, 10, 500, "kg", "Mass; read when a level loads") \
    X(character, float, chest_height, 1.3f, 0.3f, 2.8f, "m", "Where casts start, above the feet") \
    X(character, float, walk_speed, 5, 0.5f, 20, "m/s", "Walking speed, and the most at which a pull lets go") \
    X(character, float, jump_height, 1.2f, 0, 5, "m", "Height of a jump") \
    X(character, float, step_height, 0.35f, 0, 1, "m", "The highest step that is walked up") \
    X(character, float, air_control, 25, 0, 200, "m/s^2", "How fast the walking stick steers in the air") \
    X(character, float, glide_speed, 1, 0.1f, 10, "m/s", "How fast a gliding familiar sinks") \
    X(character, float, dead_zone, 0.2f, 0, 0.9f, "", "Radial dead zone of the aiming stick") \
    X(character, float, possess_reach, 8, 1, 50, "m", "How far away a familiar can be possessed") \
    X(character, float, carry_reach, 1.5f, 0.5f, 5, "m", "How far away a collectible can be picked up") \
    X(character, float, fall_limit, -50, -100000, 100000, "m", "Below this height a thing has left the world") \
    X(character, float, gets_up, -1, -1, 3600, "s", "How long an enemy lies free and still before it rises; -1 for ever") \
    X(character, float, get_up_time, 1.6f, 0.1f, 10, "s", "How long it takes to rise")

#define SPINNERET_WEAVE_TUNABLES(X) \
    X(weave, float, reach, 8, 1, 50, "m", "How far away a target and the goal of a hold can be") \
    X(weave, float, pointer_radius, 0.5f, 0, 3, "m", "How far the pointer may miss a target") \
    X(weave, float, stick_width, 0.6f, 0, 4, "m", "Width of the box that the stick casts") \
    X(weave, float, stick_cone, 14, 0, 60, "deg", "How far from the stick's heading a target may lie") \
    X(weave, float, max_mass, 2000, 1, 100000, "kg", "The heaviest cluster that can be lifted") \
    X(weave, int, max_parts, 256, 2, 1024, "", "The most parts that players can combine into one cluster") \
    X(weave, float, max_speed, 9, 0.5f, 30, "m/s", "Top speed of a held cluster") \
    X(weave, float, stick_speed, 9, 0.5f, 30, "m/s", "How fast a full stick slides the goal") \
    X(weave, float, max_acceleration, 80, 5, 500, "m/s^2", "How sharply a held cluster starts and stops") \
    X(weave, float, max_force, 20000, 100, 1000000, "N", "The most force that steers a held cluster") \
    X(weave, float, press_force, 500, 0, 20000, "N", "How hard a held cluster pushes loose things") \
    X(weave, float, turn_speed, 360, 30, 1440, "deg/s", "Top turning speed of a held cluster") \
    X(weave, float, turn_step, 45, 5, 90, "deg", "One press of turn or tilt") \
    X(weave, float, lift, 0.25f, 0, 2, "m", "How far a grab lifts") \
    X(weave, float, height_step, 0.25f, 0.01f, 2, "m", "One press of raise or lower") \
    X(weave, float, ground_step, 0.45f, 0.05f, 2, "m", "A held cluster follows steps up to this; a deeper drop is a gap") \
    X(weave, float, break_distance, 12, 1, 100, "m", "A hold breaks beyond this, or beyond reach + 4 if this is under reach + 0.5") \
    X(weave, float, sight_time, 1, 0, 30, "s", "A hold breaks after this long out of sight") \
    X(weave, float, release_speed, 6, 0, 30, "m/s", "Top speed on release") \
    X(weave, bool, allow_riding, false, 0, 1, "", "Whether players may lift what they stand on") \
    X(weave, float, snap_distance, 1.5f, 0.05f, 5, "m", "How far apart two snap points may be") \
    X(weave, float, snap_stickiness, 0.08f, 0, 1, "m", "How much nearer another pair must be to take over the ghost") \
    X(weave, float, snap_overlap, 0.02f, 0.001f, 0.2f, "m", "How deep the final pose may lie in anything") \
    X(weave, float, snap_time, 0.25f, 0.02f, 3, "s", "Length of the eased move") \
    X(weave, float, max_time_to_snap, 0.5f, 0.02f, 5, "s", "When an unfinished snap is forced or cancelled") \
    X(weave, float, distance_step, 0.5f, 0.01f, 5, "m", "One press of further or nearer") \
    X(weave, float, throw_speed, 15, 0, 60, "m/s", "Speed of a throw along the crosshair") \
    X(weave, float, throw_mass, 40, 1, 100000, "kg", "Anything heavier is thrown with the momentum of this mass") \
    X(weave, float, lob_speed, 9, 0, 60, "m/s", "Speed of a throw with a pointer or a stick") \
    X(weave, float, lob_angle, 35, 0, 89, "deg", "How steeply such a throw rises") \
    X(weave, bool, hold_to_weave, false, 0, 1, "", "Whether a hold ends when weave leaves the intent's held buttons") \
    X(weave, bool, allow_freezing, false, 0, 1, "", "Whether players may leave what they hold fixed in the air") \
    X(weave, float, motor_drag, 0.05f, 0, 1, "", "The share of its force with which a motor that is off brakes") \
    X(weave, float, steer_speed, 90, 0, 720, "deg/s", "How fast a rider turns a contraption")

#define SPINNERET_CLAW_TUNABLES(X) \
    X(claw, float, pickup_radius, 1, 0.1f, 5, "m", "How near a player must come to a pickup") \
    X(claw, float, pickup_time, 0.3f, 0, 5, "s", "From touching a pickup to a full slot") \
    X(claw, float, reach, 15, 1, 100, "m", "Length of the arm") \
    X(claw, float, speed, 40, 1, 200, "m/s", "How fast the arm extends and retracts") \
    X(claw, float, head_radius, 0.1f, 0.01f, 0.25f, "m", "Radius of the swept head") \
    X(claw, float, aim_assist, 6, 0, 45, "deg", "A collectible this near the aim is preferred") \
    X(claw, float, max_fetch_mass, 30, 0, 5000, "kg", "The heaviest loose cluster that is fetched") \
    X(claw, float, fetch_time, 0.5f, 0.1f, 5, "s", "How long a catch takes to come back") \
    X(claw, float, pull_time, 0.5f, 0.1f, 5, "s", "How long a pull takes") \
    X(claw, float, stall_time, 0.25f, 0.02f, 3, "s", "A pull ends after this long without progress") \
    X(claw, float, mantle_height, 1, 0, 3, "m", "A top edge this near above the anchor is climbed") \
    X(claw, float, empty_time, 0.1f, 0, 5, "s", "From the end of an ability to an empty slot") \
    X(claw, bool, keep_on_miss, true, 0, 1, "", "Whether a miss keeps the ability")

#define SPINNERET_WEB_TUNABLES(X) \
    X(web, float, range, 20, 1, 100, "m", "How far a shot goes") \
    X(web, float, shot_radius, 0.15f, 0, 1, "m", "How far a shot may miss an enemy") \
    X(web, bool, knock_down, true, 0, 1, "", "Whether a standing enemy that is hit becomes a ragdoll") \
    X(web, float, throw_speed, 7, 0.5f, 30, "m/s", "How fast an enemy is thrown at a wall; half of it without one") \
    X(web, float, backing_distance, 2, 0, 6, "m", "An enemy sticks to a surface this near behind it") \
    X(web, float, lean, 10, 0, 40, "deg", "How far the frame leans toward the shooter") \
    X(web, int, lattice, 6, 2, 10, "", "Joints along each side of a blanket") \
    X(web, float, size, 1.8f, 0.3f, 6, "m", "Width of a flat blanket") \
    X(web, float, projector_height, 2.5f, 0.3f, 10, "m", "How far above the frame the rays start") \
    X(web, float, depth, 1, 0.1f, 4, "m", "How far below the frame a surface still counts as nearby") \
    X(web, float, wrap_step, 12, 2, 45, "deg", "How far a ray that missed is turned at a time") \
    X(web, float, joint_lift, 0.015f, 0, 0.2f, "m", "How far joints lie off the surface") \
    X(web, float, ease_time, 0.07f, 0.01f, 1, "s", "Time constant with which joints go to their places") \
    X(web, float, settle_time, 1, 0.1f, 10, "s", "How long joints rescan") \
    X(web, float, max_settle_time, 3, 0.1f, 20, "s", "How long they rescan while the target moves") \
    X(web, float, lifetime, 20, 0.5f, 3600, "s", "How long a web lasts") \
    X(web, int, capacity, 64, 1, 1024, "", "Webs at one time, within the limits set at creation; the oldest goes") \
    X(web, float, struggle, 0.5f, 0, 3, "m/s", "How hard a tied enemy kicks") \
    X(web, float, tear_distance, 0.6f, 0.1f, 5, "m", "How far a hold must pull on a tied prop to tear the web") \
    X(web, float, tear_time, 0.3f, 0, 5, "s", "How long it must pull") \
    X(web, int, sheet_side, 31, 2, 64, "", "Vertices along each side of the sheet") \
    X(web, float, sheet_lift, 0.025f, 0, 0.2f, "m", "How far the sheet lies off colliders; half of it off triangles") \
    X(web, float, knock_momentum, 120, 0, 100000, "kg m/s", "A prop with this much knocks an enemy down; 0 for never") \
    X(web, bool, friendly_fire, false, 0, 1, "", "Whether the shots of players and familiars hit others of them") \
    X(web, float, escape_time, 6, 0.1f, 60, "s", "How long a web holds a player who does not struggle") \
    X(web, float, escape_gain, 0.5f, 0, 10, "s", "How much of that time each press takes off") \
    X(web, float, grace_time, 1.5f, 0, 30, "s", "How long shots pass through a player who has got free")

#define SPINNERET_TAKEDOWN_TUNABLES(X) \
    X(takedown, float, reach, 3, 0.5f, 10, "m", "How far away the victim can be") \
    X(takedown, float, max_height, 1.5f, 0, 5, "m", "How far above or below the victim can be") \
    X(takedown, float, sync_time, 0.9f, 0.1f, 3, "s", "When the two meet") \
    X(takedown, float, release_time, 1.6f, 0.1f, 3, "s", "When the victim is thrown and webbed") \
    X(takedown, float, duration, 2.8f, 0.1f, 3, "s", "When the player has control again") \
    X(takedown, float, throw_speed, 2.5f, 0, 15, "m/s", "How hard the victim is thrown")

#define SPINNERET_LINE_TUNABLES(X) \
    X(line, float, range, 30, 0, 100, "m", "How far a line is shot, and the most that is let out; 0 for no lines") \
    X(line, float, gravity, 9.81f, 0, 100, "m/s^2", "How fast someone falls during a swing") \
    X(line, float, steer_acceleration, 4, 0, 50, "m/s^2", "How hard the walking stick steers a swing") \
    X(line, float, jump_speed, 4, 0, 20, "m/s", "The upward speed that a jump off the line adds") \
    X(line, float, reel_speed, 6, 0, 40, "m/s", "How fast a line is reeled in or out") \
    X(line, float, reel_force, 3000, 0, 1000000, "N", "The most force with which it is reeled in") \
    X(line, float, grip, 1500, 0, 1000000, "N", "The level pull that someone who stands can hold without sliding") \
    X(line, float, strength, 0, 0, 1000000, "N", "The tension at which a line that was shot parts; 0 for never") \
    X(line, float, trip_force, 400, 0, 1000000, "N", "The tension in a tied line that pulls a standing enemy over") \
    X(line, bool, assist, true, 0, 1, "", "Whether a pointer or a crosshair on the void picks an anchor, as a stick does") \
    X(line, float, aim_assist, 10, 0, 45, "deg", "How far from the stick's heading a thing to haul may lie") \
    X(line, float, resolution, 0.02f, 0.005f, 0.5f, "m", "The thinnest post that a moving line is sure to catch on; less costs more rays")
// clang-format on

namespace spinneret {

#define SPINNERET_FIELD(group, type, name, initial, least, most, unit, meaning) type name = (initial);
struct CharacterTuning {
    SPINNERET_CHARACTER_TUNABLES(SPINNERET_FIELD)
};
struct WeaveTuning {
    SPINNERET_WEAVE_TUNABLES(SPINNERET_FIELD)
};
struct ClawTuning {
    SPINNERET_CLAW_TUNABLES(SPINNERET_FIELD)
};
struct WebTuning {
    SPINNERET_WEB_TUNABLES(SPINNERET_FIELD)
};
struct TakedownTuning {
    SPINNERET_TAKEDOWN_TUNABLES(SPINNERET_FIELD)
};
struct LineTuning {
    SPINNERET_LINE_TUNABLES(SPINNERET_FIELD)
};
#undef SPINNERET_FIELD

struct Tuning {
    CharacterTuning character;
    WeaveTuning weave;
    ClawTuning claw;
    WebTuning web;
    TakedownTuning takedown;
    LineTuning line;
};

/// Describes one field of `Tuning`, for files, panels and docs. The texts end in a zero byte.
struct Tunable {
    enum class Kind { number, integer, flag };
    std::string_view group, name, unit, meaning;
    Kind kind = Kind::number;
    double least = 0, most = 0;
    std::size_t offset = 0;  ///< For `get` and `set`.

    [[nodiscard]] double get(const Tuning& tuning) const;
    /// False, and no change, for a value that is out of range or not whole where it must be.
    bool set(Tuning& tuning, double value) const;
};

std::span<const Tunable> tunables();
/// Null if there is none.
const Tunable* find_tunable(std::string_view group, std::string_view name);
/// Every field within its range. The mechanics do this to whatever they are given.
Tuning clamped(Tuning tuning);

}  // namespace spinneret
