#include "spinneret/events.hpp"

#include <array>

namespace spinneret {
namespace {

constexpr auto event_names = std::to_array<std::string_view>({
    "weave.hovered",     "weave.grabbed",      "weave.released",
    "weave.refused",     "weave.snap_started", "weave.snap_cancelled",
    "weave.combined",    "weave.uncombined",   "weave.reset",
    "possess.started",   "possess.ended",      "possess.refused",
    "ability.picked_up", "ability.activated",  "ability.emptied",
    "ability.refused",   "claw.cast",          "claw.missed",
    "claw.caught",       "claw.latched",       "claw.mantled",
    "claw.ended",        "carry.picked_up",    "carry.dropped",
    "carry.refused",     "web.attached",       "web.locked",
    "web.released",      "web.missed",         "web.refused",
    "takedown.started",  "takedown.sync",      "takedown.released",
    "takedown.ended",    "takedown.refused",   "player.joined",
    "player.left",       "player.jumped",      "player.respawned",
    "plate.pressed",     "plate.released",     "checkpoint.reached",
    "goal.reached",      "race.scored",        "race.won",
    "weave.thrown",      "claw.refused",       "enemy.knocked_down",
    "events.dropped",    "physics.overflowed", "link.broken",
    "weave.frozen",      "power.on",           "power.off",
    "power.refused",     "line.attached",      "line.missed",
    "line.fastened",     "line.released",      "line.refused",
    "enemy.getting_up",  "enemy.got_up",       "wire.on",
    "wire.off",          "enemy.suspicious",   "enemy.alerted",
    "enemy.freed",       "player.caught",
});
static_assert(event_names.size() == static_cast<std::size_t>(EventType::player_caught) + 1);

struct ReasonText {
    std::string_view name, description;
};

constexpr std::array reason_texts{
    ReasonText{"none", ""},
    ReasonText{"let_go", "Let go"},
    ReasonText{"finished", "Done"},
    ReasonText{"cancelled", "Cancelled"},
    ReasonText{"no_target", "Nothing there to aim at"},
    ReasonText{"out_of_reach", "Too far away"},
    ReasonText{"out_of_sight", "Out of sight"},
    ReasonText{"too_heavy", "Too heavy to lift"},
    ReasonText{"too_many_parts", "Too many parts"},
    ReasonText{"fixed", "That cannot be moved"},
    ReasonText{"anchored", "It is anchored"},
    ReasonText{"taken", "Someone else has it"},
    ReasonText{"riding", "You are standing on it"},
    ReasonText{"vetoed", "Not allowed here"},
    ReasonText{"busy", "Busy with something else"},
    ReasonText{"not_holding", "Grab something first"},
    ReasonText{"no_snap", "Nothing near enough to combine with"},
    ReasonText{"blocked", "Something is in the way"},
    ReasonText{"not_combined", "It is not combined"},
    ReasonText{"nothing_to_undo", "Nothing to undo"},
    ReasonText{"undone", "Undone"},
    ReasonText{"no_ability", "No ability: find a pickup"},
    ReasonText{"no_claw", "Nothing can grip that"},
    ReasonText{"stolen", "Stolen"},
    ReasonText{"expired", "The web wore out"},
    ReasonText{"torn", "The web tore"},
    ReasonText{"surface_lost", "Its surface has gone"},
    ReasonText{"over_capacity", "No room for more"},
    ReasonText{"not_standing", "They are already down"},
    ReasonText{"height_difference", "Too far above or below"},
    ReasonText{"removed", "It has gone"},
    ReasonText{"teleported", "It was moved away"},
    ReasonText{"reset", "It was reset"},
    ReasonText{"fell", "It fell out of the world"},
    ReasonText{"disconnected", "The player left"},
    ReasonText{"possessing", "Not while possessing a familiar"},
    ReasonText{"thrown", "Thrown"},
    ReasonText{"webbed", "Caught in a web"},
    ReasonText{"escaped", "Struggled free"},
    ReasonText{"knocked_down", "Knocked down"},
    ReasonText{"no_character", "Only a character can do that"},
    ReasonText{"idle", "Nothing to stop"},
    ReasonText{"overloaded", "It broke under its load"},
    ReasonText{"no_joints", "Joints cannot be made here"},
    ReasonText{"no_motor", "Nothing there to power"},
    ReasonText{"frozen", "Frozen in place"},
    ReasonText{"cut", "The line was cut"},
    ReasonText{"tangled", "The line is too tangled"},
};
static_assert(reason_texts.size() == static_cast<std::size_t>(Reason::tangled) + 1);

const ReasonText& text_of(Reason reason) {
    const auto index = static_cast<std::size_t>(reason);
    return reason_texts[index < reason_texts.size() ? index : 0];
}

}  // namespace

std::string_view name(EventType type) {
    const auto index = static_cast<std::size_t>(type);
    return index < event_names.size() ? event_names[index] : "";
}

std::string_view name(Reason reason) { return text_of(reason).name; }

std::string_view describe(Reason reason) { return text_of(reason).description; }

std::optional<EventType> event_named(std::string_view text) {
    for (std::size_t index = 0; index < event_names.size(); ++index) {
        if (event_names[index] == text) {
            return static_cast<EventType>(index);
        }
    }
    return std::nullopt;
}

}  // namespace spinneret
