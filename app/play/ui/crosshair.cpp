#include "play/ui/crosshair.hpp"

namespace spinneret::app {

Crosshair crosshair_of(const Game& game, const View& view, const PlayerView& player) {
    using enum Crosshair::Look;
    const Outcomes& outcomes = view.outcomes;
    Crosshair crosshair{outcomes.web.refusal == Reason::none && !player.hold ? in_range : nothing};
    const auto offer = [&](bool possible, const char* line) {
        if (possible) {
            crosshair.look = ready;
            crosshair.lines.emplace_back(line);
        }
    };
    if (player.hold) {
        offer(player.hold->ghost && !player.hold->snapping, "{combine} Combine");
        return crosshair;
    }
    const std::optional<std::size_t> struck = game.entity_of(outcomes.web.part);
    const ClawOutcome claw = player.preview ? player.preview->outcome : ClawOutcome::miss;
    offer(player.target && player.target_refusal == Reason::none, "{weave} Grab");
    offer(outcomes.takedown.refusal == Reason::none, "{takedown} Takedown");
    offer(outcomes.web.refusal == Reason::none && struck && game.definition(*struck).rig, "{web} Web");
    offer(outcomes.possess.refusal == Reason::none && player.controlling == player.body, "{possess} Possess");
    offer(claw != ClawOutcome::miss, claw == ClawOutcome::fetch ? "{ability} Fetch" : "{ability} Pull yourself there");
    if (player.target && player.target_refusal != Reason::none) {
        crosshair.look = crosshair.look == ready ? ready : refused;
        crosshair.lines.emplace_back(describe(player.target_refusal));
    }
    return crosshair;
}

// Four ticks show that a web would land. A ring shows that there is something to do, or in red that there is not.
void draw_crosshair(const Canvas& canvas, const Crosshair& crosshair, const Prompter& prompter) {
    using enum Crosshair::Look;
    const Vec2 middle{canvas.size().x / 2, canvas.size().y / 2};
    const auto around = [&](Vec2 offset, Vec2 half) {
        return Rect{{middle.x + offset.x - half.x, middle.y + offset.y - half.y}, {2 * half.x, 2 * half.y}};
    };
    const ImU32 color = crosshair.look == ready     ? ink::accent
                        : crosshair.look == refused ? IM_COL32(255, 96, 96, 255)
                                                    : ink::text;
    const auto mark = [&](Vec2 offset, Vec2 half) {
        canvas.fill(around(offset, {half.x + 1, half.y + 1}), ink::panel, 3);
        canvas.fill(around(offset, half), color, 2);
    };
    mark({}, {2, 2});
    if (crosshair.look == in_range) {
        for (const float side : {-10.0f, 10.0f}) {
            mark({side, 0}, {3, 1});
            mark({0, side}, {1, 3});
        }
    } else if (crosshair.look != nothing) {
        canvas.outline(around({}, {13, 13}), ink::panel, 13);
        canvas.outline(around({}, {11.5f, 11.5f}), color, 11.5f);
    }
    Vec2 at{middle.x + 34, middle.y + 24};
    for (const std::string& line : crosshair.lines) {
        at.y += canvas.badge(prompter.expand(line), at, top_left, {Font::small}).y + 3;
    }
}

}  // namespace spinneret::app
