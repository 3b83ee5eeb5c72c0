#include "runtime/buttons.hpp"

#include "mechanics/web/shot.hpp"
#include "runtime/commands.hpp"

namespace spinneret {

void press_possess(Runtime& runtime, const Actor& player, const Intent& intent) {
    if (!intent.pressed(Button::possess)) {
        return;
    }
    if (runtime.possession.familiar_of(player.part)) {
        runtime.possession.end(player, Reason::let_go);
    } else {
        command::possess(runtime, player, runtime.possession.aimed(player));
    }
}

void press_takedown(Runtime& runtime, const Actor& player, const Intent& intent) {
    if (intent.pressed(Button::takedown)) {
        command::start_takedown(runtime, player, runtime.takedowns.aimed(player));
    }
}

void press_ability(Runtime& runtime, const Actor& player, const Intent& intent) {
    if (!intent.pressed(Button::ability)) {
        return;
    }
    if (runtime.claws.cast_of(player.part) != nullptr) {
        runtime.claws.end(player.part, Reason::cancelled);
    } else {
        command::use_ability(runtime, player);
    }
}

void press_carry(Runtime& runtime, const Actor& player, const Intent& intent) {
    if (!intent.pressed(Button::grab)) {
        return;
    }
    if (player.carrying) {
        command::put_down(runtime, player);
    } else {
        command::pick_up(runtime, player, runtime.carrying.nearest(player));
    }
}

void press_weave(Runtime& runtime, const Actor& player, const Intent& intent) {
    Weave& weave = runtime.weave;
    const bool holding = weave.hold_of(player.part) != nullptr;
    if (runtime.occupied(player) != Reason::none) {
        weave.hover(player, {Reason::no_target});
    } else if (!holding) {
        weave.hover(player, weave.aimed(player));
    }
    if (intent.pressed(Button::weave) && holding) {
        command::release(runtime, player);
    } else if (intent.pressed(Button::weave)) {
        command::grab(runtime, player, weave.hovered(player.player).part);
    }
    if (intent.pressed(Button::undo)) {
        command::undo(runtime, player);
    }
    if (intent.pressed(Button::uncombine)) {
        command::uncombine(runtime, player);
    }
    if (intent.pressed(Button::combine)) {
        command::combine(runtime, player);
    }
    const auto steps = [&](Button more, Button less) {
        return (intent.pressed(more) ? 1 : 0) - (intent.pressed(less) ? 1 : 0);
    };
    weave.step(player.part, {steps(Button::raise, Button::lower), steps(Button::turn_left, Button::turn_right),
                             steps(Button::tilt_back, Button::tilt_forward)});
}

void press_web(Runtime& runtime, const Actor& player, const Intent& intent) {
    if (intent.pressed(Button::web)) {
        command::shoot_web(runtime, player, player.origin, shot_direction(runtime.context, player));
    }
}

}  // namespace spinneret
