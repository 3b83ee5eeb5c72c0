#include "game/script.hpp"

#include <algorithm>
#include <deque>

namespace spinneret {
namespace {

bool touches_intent(const ScriptLine& line) {
    return line.aim || line.eye || line.ends_eye || line.stick || line.move || line.camera_yaw || line.reel ||
           line.buttons != 0;
}

/// `has_eye` lasts from line to line, also while a stick steers.
void apply(const ScriptLine& line, Intent& intent, bool& has_eye) {
    has_eye = line.eye || (has_eye && !line.ends_eye);
    intent.eye = line.eye.value_or(intent.eye);
    if (line.stick) {
        intent.stick = *line.stick;
        intent.steering = Steering::stick;
    }
    intent.aim = line.aim.value_or(intent.aim);
    if (line.aim || line.eye || intent.steering != Steering::stick) {
        intent.steering = has_eye ? Steering::crosshair : Steering::pointer;
    }
    intent.move = line.move.value_or(intent.move);
    intent.view_yaw = line.camera_yaw.value_or(intent.view_yaw);
    intent.reel = line.reel.value_or(intent.reel);
    intent.buttons |= line.buttons;
}

}  // namespace

Script::Script(const Scene& scene)
    : seats_(static_cast<std::size_t>(std::ranges::count(scene.entities, Role::player, &Entity::role))) {
    std::deque<bool> has_eye(seats_.size());
    for (const ScriptLine& line : scene.script) {
        const std::uint32_t tick = std::max(line.tick, 1U);
        for (const Action& action : line.actions) {
            actions_.push_back({tick, action});
        }
        if (line.player < seats_.size() && touches_intent(line)) {
            std::vector<Change>& changes = seats_[line.player];
            if (changes.empty() || changes.back().tick != tick) {
                changes.push_back({tick, intent(line.player, tick)});
            }
            apply(line, changes.back().intent, has_eye[line.player]);
        }
    }
}

Intent Script::intent(std::size_t seat, std::uint32_t tick) const {
    if (seat >= seats_.size()) {
        return {};
    }
    const auto next = std::ranges::upper_bound(seats_[seat], tick, {}, &Change::tick);
    if (next == seats_[seat].begin()) {
        return {};
    }
    Change last = *std::prev(next);
    if (last.tick != tick) {
        last.intent.buttons = 0;
    }
    return last.intent;
}

void Script::actions(std::uint32_t tick, std::vector<Action>& actions) const {
    actions.clear();
    auto next = std::ranges::lower_bound(actions_, tick, {}, &TimedAction::tick);
    for (; next != actions_.end() && next->tick == tick; ++next) {
        actions.push_back(next->action);
    }
}

}  // namespace spinneret
