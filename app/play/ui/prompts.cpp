#include "play/ui/prompts.hpp"

#include "play/input/second_uses.hpp"

namespace spinneret::app {
namespace {

bool has(const Game& game, Role role) {
    for (std::size_t entity = 0; entity < game.entity_count(); ++entity) {
        if (game.definition(entity).role == role && game.entity(entity).exists) {
            return true;
        }
    }
    return false;
}

// "Wheel up" and "Wheel down" become "Wheel up/down".
Phrase shortened(Phrase keys) {
    const std::size_t space = keys.size() == 2 ? keys[0].text.find(' ') : std::string::npos;
    if (space != std::string::npos && keys[1].text.starts_with(keys[0].text.substr(0, space + 1))) {
        return {{keys[0].text + "/" + keys[1].text.substr(space + 1), true}};
    }
    return keys;
}

struct Line {
    bool shown = true;
    std::string_view keys, label;
    bool ready = false;
};

bool is_linked(const Mechanics& mechanics, PartId part) {
    for (std::size_t index = 0; index < mechanics.link_count(); ++index) {
        if (const Link link = mechanics.link_at(index); link.a == part || link.b == part) {
            return true;
        }
    }
    return false;
}

std::vector<Line> holding_lines(const HoldStatus& hold, const Mechanics& mechanics, bool can_freeze, bool hold_to_weave,
                                bool crosshair) {
    const bool combined = is_linked(mechanics, hold.part);
    const bool moves = !hold.anchored;
    return {
        {moves, "{aim}", "Move it"},
        {true, "{weave}", hold_to_weave ? "Release to let go" : "Let go"},
        {moves, "{combine}", "Combine", hold.ghost.has_value()},
        {combined, "{uncombine}", "Uncombine", hold.anchored},
        {combined, "{undo}", "Undo combine"},
        {moves, "{raise}{lower}", crosshair ? "Further, nearer" : "Raise, lower"},
        {moves, "{turn_left}{turn_right}", "Turn"},
        {moves, "{tilt_forward}{tilt_back}", "Tilt"},
        {moves, "{throw}", "Throw"},
        {can_freeze, "{freeze}", "Freeze"},
    };
}

std::vector<Line> free_lines(const Game& game, const PlayerView& player, bool hold_to_weave) {
    const bool claw_is_out = player.ability_phase == AbilityPhase::active;
    return {
        {true, "{aim}", "Aim"},
        {has(game, Role::weaveable), "{weave}", hold_to_weave ? "Hold to weave" : "Weave",
         player.target && player.target_refusal == Reason::none},
        {true, "{web}", "Web"},
        {game.mechanics().tuning_of(player.body).line.range > 0, "{line}", "Line", player.anchor.has_value()},
        {static_cast<bool>(player.ability), "{ability}", claw_is_out ? "Cancel the claw" : "Claw"},
        {has(game, Role::enemy), "{takedown}", "Takedown"},
        {has(game, Role::collectible), "{grab}", player.carrying ? "Put down" : "Pick up"},
        {has(game, Role::familiar), "{possess}", "Possess"},
        {game.mechanics().link_count() > 0, "{undo}", "Undo combine"},
    };
}

}  // namespace

Phrase Prompter::keys(std::string_view word) const {
    const bool pad = device == Device::gamepad;
    for (const SecondUse& use : second_uses) {
        const std::optional<Command> own = word == name(use.second) ? command_named(word) : std::nullopt;
        if (pad && own && controls.bindings.input(*own, device) == info(*own).gamepad) {
            // Few gamepads have the paddles that these are on.
            return keys(name(use.first));
        }
    }
    if (word == "reel") {
        return shortened(expand("{zoom_in}{zoom_out}"));
    }
    if (const auto command = command_named(word == "further" ? "raise" : word == "nearer" ? "lower" : word)) {
        const bool on_the_stick = pad && !info(*command).gamepad;
        return {{on_the_stick ? "Left stick" : label(controls.bindings.input(*command, device), style), true}};
    }
    if (word == "walk") {
        return expand(pad ? "{walk_up}" : "{walk_up}{walk_left}{walk_down}{walk_right}");
    }
    if (word == "aim") {
        return {{pad ? "Right stick" : "Mouse", true}};
    }
    if (word == "menu") {
        return {{pad ? label(input_named("pad:start").value_or(Input{}), style) : "Esc", true}};
    }
    return word == "bench" ? Phrase{{"F1", true}} : Phrase{};
}

Phrase Prompter::expand(std::string_view text) const {
    Phrase phrase;
    while (!text.empty()) {
        const std::size_t close = text.front() == '{' ? text.find('}') : std::string_view::npos;
        if (const Phrase found = close != std::string_view::npos ? keys(text.substr(1, close - 1)) : Phrase{};
            !found.empty()) {
            phrase.insert(phrase.end(), found.begin(), found.end());
            text.remove_prefix(close + 1);
            continue;
        }
        if (phrase.empty() || phrase.back().key) {
            phrase.emplace_back();
        }
        phrase.back().text += text.front();
        text.remove_prefix(1);
    }
    return phrase;
}

std::vector<Prompt> Prompter::prompts(const Game& game, const PlayerView& player, bool palette) const {
    std::vector<Line> lines{{true, "{walk}", "Walk"}, {true, "{jump}", "Jump"}};
    const auto add = [&](const std::vector<Line>& more) { lines.insert(lines.end(), more.begin(), more.end()); };
    const PlayerId id = game.mechanics().control(player.controlling).player;
    const Preview power = game.mechanics().preview(id, Button::power);
    const bool can_power = power.refusal == Reason::none && (!player.hold || device == Device::keyboard);
    if (player.webbed) {
        lines = {{true, "{jump}", "Struggle", true}};
    } else if (player.riding) {
        lines = {{true, "{walk}", "Steer"}, {true, "{jump}", "Jump off"}};
    } else if (player.hold) {
        add(holding_lines(*player.hold, game.mechanics(),
                          game.mechanics().preview(id, Button::freeze).refusal == Reason::none, controls.hold_to_weave,
                          crosshair));
    } else if (player.line && player.controlling == player.body) {
        lines = {{true, "{walk}", player.swinging ? "Steer" : "Walk"},
                 {true, "{jump}", player.swinging ? "Jump off" : "Jump"},
                 {true, "{line}", "Let go"},
                 {true, "{reel}", "Reel in, out"},
                 {true, "{fasten}", "Tie this end", player.anchor.has_value()}};
    } else if (player.controlling != player.body) {
        add({{true, "{possess}", "Return", true}});
    } else {
        add(free_lines(game, player, controls.hold_to_weave));
        add({{game.mechanics().preview(id, Button::fasten).refusal == Reason::none, "{fasten}", "Cut the line", true}});
    }
    add({{can_power, "{power}", game.mechanics().is_powered(power.part) ? "Switch off" : "Power", true},
         {palette && !player.hold, "{palette}", "Palette"},
         {!crosshair, "{camera_left}{camera_right}", "Turn view"},
         {!crosshair && !player.hold, "{camera_tilt}", "Tilt view"},
         {!crosshair && !player.hold && !player.line, "{zoom_in}{zoom_out}", "Zoom"},
         {true, "{view}", "Change view"},
         {true, "{menu}", "Menu"}});

    std::vector<Prompt> result;
    for (const Line& line : lines) {
        if (line.shown) {
            result.push_back({shortened(expand(line.keys)), std::string(line.label), line.ready});
        }
    }
    return result;
}

Reason setback(const Event& event) {
    using enum EventType;
    if (event.type == weave_hovered || event.type == web_released || event.type == power_off ||
        event.type == player_respawned || (event.type == line_released && event.reason == Reason::teleported)) {
        return Reason::none;
    }
    switch (event.reason) {
        case Reason::let_go:
        case Reason::finished:
        case Reason::cancelled:
        case Reason::anchored:
        case Reason::undone:
        case Reason::thrown:
        case Reason::frozen:
        case Reason::reset:
        case Reason::possessing: return name(event.type).ends_with(".refused") ? event.reason : Reason::none;
        default: return event.reason;
    }
}

}  // namespace spinneret::app
