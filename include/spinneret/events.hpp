// What happened in a tick. Sound, effects, animation and scoring hang on these.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "spinneret/ids.hpp"
#include "spinneret/math.hpp"

namespace spinneret {

/// Later releases add values at the end only.
enum class EventType : std::uint32_t {
    weave_hovered,  ///< The target changed to `part`, which may be null.
    weave_grabbed,
    weave_released,  ///< Once for each grab.
    weave_refused,
    weave_snap_started,  ///< `part` is on the held side and `other` on the far side.
    weave_snap_cancelled,
    weave_combined,  ///< `pose` is where `part` and `other` meet.
    weave_uncombined,
    weave_reset,
    possess_started,  ///< `part` is the familiar.
    possess_ended,
    possess_refused,
    ability_picked_up,  ///< The slot is full. `part` is the pickup and `value` the ability.
    ability_activated,  ///< Only for a game's own ability, `value`: call `Mechanics::end_ability` when it is over.
    ability_emptied,
    ability_refused,
    claw_cast,
    claw_missed,
    claw_caught,
    claw_latched,
    claw_mantled,
    claw_ended,  ///< Once for each cast, however it ends.
    carry_picked_up,
    carry_dropped,
    carry_refused,
    web_attached,  ///< `pose` is the blanket's frame. In all `web_` events of one web, `value` is its id.
    web_locked,
    web_released,  ///< Once for each web.
    web_missed,
    web_refused,
    takedown_started,  ///< `part` is the victim.
    takedown_sync,
    takedown_released,
    takedown_ended,  ///< Once for each takedown, however it ends.
    takedown_refused,
    // From here to `race_won` they come from a `World`'s level rules, never from `Mechanics`.
    player_joined,
    player_left,
    player_jumped,
    player_respawned,
    plate_pressed,
    plate_released,
    checkpoint_reached,
    goal_reached,
    race_scored,  ///< `part` is the letter, `other` the base and `value` the player's new score.
    race_won,
    weave_thrown,        ///< Follows the `weave_released` of a release with a velocity.
    claw_refused,        ///< Only of commands; the button gives `ability_refused`.
    enemy_knocked_down,  ///< `part` is the enemy, and `other` the prop that hit it, if one did.
    events_dropped,      ///< The last of a tick that had too many. `value` is how many were left out.
    physics_overflowed,  ///< In a `World`, a step had no room for some contacts. Things may pass through each other.
    link_broken,         ///< Between `part` and `other`, at `pose`. Their `weave_uncombined` follows.
    weave_frozen,        ///< Follows the `weave_released` of a freeze.
    power_on,
    power_off,
    power_refused,
    line_attached,  ///< `part` is what was hit. In all `line_` events of one line, `value` is its id.
    line_missed,
    line_fastened,  ///< The actor's end has been tied to `other`, at `pose`.
    line_released,  ///< Once for each line, held or tied, however it ends.
    line_refused,
    enemy_getting_up,  ///< `pose` is where its feet will be.
    enemy_got_up,      ///< It does not come if the enemy is knocked down or removed first.
    // From here to `player_caught` they too come from a `World`'s level rules.
    wire_on,  ///< `part` is a lever, a delivered collectible or a downed enemy. A plate has its own events.
    wire_off,
    enemy_suspicious,  ///< It has glimpsed or heard something at `pose`.
    enemy_alerted,     ///< It gives chase to `player`.
    enemy_freed,       ///< `other` has cut `part` out of a web.
    player_caught,     ///< By `other`. A `player_respawned` follows.
};

/// Why something ended or was refused. Later releases add values at the end only.
enum class Reason : std::uint32_t {
    none,
    let_go,
    finished,
    cancelled,
    no_target,
    out_of_reach,
    out_of_sight,
    too_heavy,
    too_many_parts,
    fixed,
    anchored,
    taken,
    riding,
    vetoed,
    busy,
    not_holding,
    no_snap,
    blocked,
    not_combined,
    nothing_to_undo,
    undone,
    no_ability,
    no_claw,
    stolen,
    expired,
    torn,
    surface_lost,
    over_capacity,
    not_standing,
    height_difference,
    removed,
    teleported,
    reset,
    fell,
    disconnected,
    possessing,
    thrown,
    webbed,
    escaped,
    knocked_down,
    no_character,
    idle,  ///< There is no cast, possession, web or line to end.
    overloaded,
    no_joints,  ///< The physics back end has none.
    no_motor,
    frozen,
    cut,      ///< By an actor, or by something that closed on the line.
    tangled,  ///< The line has too many bends.
};

struct Event {
    EventType type{};
    Reason reason = Reason::none;
    PlayerId player;  ///< Null when no player caused it.
    PartId part;      ///< What it happened to, or null. An enemy is named by its first limb.
    PartId other;
    Pose pose;  ///< Where, in the world.
    std::uint32_t value = 0;
    PartId actor;  ///< Who did it: a player's body, another character, or what a command named. May be null.
    /// The user data that those three had when it happened, so that it is there even if they have been removed since.
    std::uint64_t part_data = 0, other_data = 0, actor_data = 0;
    friend constexpr bool operator==(const Event&, const Event&) = default;
};

/// As in traces: "weave.grabbed". The text ends in a zero byte, as do the two below.
std::string_view name(EventType type);
/// As in traces: "too_heavy".
std::string_view name(Reason reason);
/// A few words to show the player: "Too heavy to lift".
std::string_view describe(Reason reason);
std::optional<EventType> event_named(std::string_view text);

}  // namespace spinneret
