#include "runtime/buttons.hpp"

#include "mechanics/line/line_aim.hpp"
#include "runtime/commands.hpp"

namespace spinneret {

void press_struggle(Runtime& runtime, const Actor& player, Intent& intent) {
    const PartId familiar = runtime.possession.familiar_of(player.part);
    const PartId body = familiar ? familiar : player.part;
    if (intent.buttons != 0 && runtime.webs.web_on(body)) {
        if ((intent.buttons & ~runtime.held_buttons[player.player.value - 1].repeated()) != 0) {
            runtime.webs.struggle_in_web(body);
        }
        // The way back from a familiar stays open.
        intent.buttons &= familiar ? static_cast<std::uint32_t>(Button::possess) : 0;
    }
}

void press_possess(Runtime& runtime, const Actor& player, const Intent& intent) {
    if (!intent.pressed(Button::possess)) {
        return;
    }
    if (runtime.possession.familiar_of(player.part)) {
        command::end_possession(runtime, player);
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
        command::cancel_cast(runtime, player);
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
    const bool button_up =
        player.tuning.weave.hold_to_weave && runtime.held_buttons[player.player.value - 1].released(Button::weave);
    if (holding && (intent.pressed(Button::weave) || button_up)) {
        command::release(runtime, player, {});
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
        command::combine(runtime, player, {});
    }
    if (intent.pressed(Button::freeze)) {
        command::freeze(runtime, player);
    }
    if (intent.pressed(Button::throw_held)) {
        const PartId held = runtime.context.claimed(player.part, Claim::hold);
        command::release(
            runtime, player,
            held ? throw_velocity(player, runtime.context.place(held).middle(), runtime.context.loose_mass(held))
                 : Vec3{});
    }
    const auto steps = [&](Button more, Button less) {
        return (intent.pressed(more) ? 1 : 0) - (intent.pressed(less) ? 1 : 0);
    };
    weave.step(player.part, {steps(Button::raise, Button::lower), steps(Button::turn_left, Button::turn_right),
                             steps(Button::tilt_back, Button::tilt_forward), steps(Button::further, Button::nearer)});
}

void press_power(Runtime& runtime, const Actor& player, const Intent& intent) {
    Power& power = runtime.power;
    const bool pressed = intent.pressed(Button::power);
    if (power.ride_of(player.part) != nullptr &&
        (pressed || intent.pressed(Button::jump) || runtime.occupied(player) != Reason::none)) {
        power.end_ride(player.part, Reason::let_go);
    } else if (pressed) {
        const Verdict target = power.aimed(player);
        command::power(runtime, player, target, !power.is_on(target.part));
    }
    power.steer(player.part, stick_to_world(intent.move, intent.view_yaw));
}

void press_line(Runtime& runtime, const Actor& player, const Intent& intent) {
    Lines& lines = runtime.lines;
    const Context& context = runtime.context;
    const Grip* grip = lines.grip_of(player.part);
    // While it possesses a familiar, the sticks and the jump are the familiar's.
    const bool present = !runtime.possession.familiar_of(player.part);
    if (intent.pressed(Button::line) && grip != nullptr) {
        lines.let_go(player.part, 0);
    } else if (intent.pressed(Button::line)) {
        command::shoot_line(runtime, player, shot_direction_for_line(context, player));
    } else if (intent.pressed(Button::fasten) && grip != nullptr) {
        command::fasten(runtime, player, fasten_direction(context, player, *context.lines.find(grip->line)));
    } else if (intent.pressed(Button::fasten)) {
        command::cut_line(runtime, player, aimed_line(context, player).first);
    } else if (intent.pressed(Button::jump) && present) {
        lines.jump(player);
    }
    lines.reel(player.part, present ? intent.reel : 0);
    lines.steer(player.part, present ? stick_to_world(intent.move, intent.view_yaw) : Vec3{});
}

void press_web(Runtime& runtime, const Actor& player, const Intent& intent) {
    if (intent.pressed(Button::web)) {
        command::shoot_web(runtime, player, player.origin, runtime.webs.direction(player));
    }
}

}  // namespace spinneret
