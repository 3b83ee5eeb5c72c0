#include "play/ui/hud.hpp"

#include <algorithm>

#include "play/ui/crosshair.hpp"
#include "render/matrices.hpp"

namespace spinneret::app {
namespace {

constexpr float edge = 14;
constexpr int refusal_ticks = 2 * ticks_per_second, news_ticks = 3 * ticks_per_second;

bool is_a_start(EventType type) {
    using enum EventType;
    return type == weave_grabbed || type == weave_snap_started || type == claw_cast || type == web_attached ||
           type == takedown_started || type == possess_started || type == carry_picked_up;
}

/// Returns the width that it took.
float draw_prompts(const Canvas& canvas, const std::vector<Prompt>& prompts) {
    constexpr float row = 24, padding = 10;
    float keys = 0, labels = 0;
    for (const Prompt& prompt : prompts) {
        keys = std::max(keys, canvas.measure(prompt.keys, {Font::small}).x);
        labels = std::max(labels, canvas.measure({{prompt.label}}, {Font::small}).x);
    }
    const Vec2 size{keys + labels + 3 * padding, row * static_cast<float>(prompts.size()) + 2 * padding - 4};
    const Vec2 at{edge, canvas.size().y - edge - size.y};
    canvas.fill({at, size}, ink::panel);
    float y = at.y + padding - 2 + row / 2;
    for (const Prompt& prompt : prompts) {
        const Pen pen{Font::small, prompt.ready ? ink::accent : ink::text};
        if (prompt.ready) {
            canvas.outline({{at.x + 4, y - row / 2 - 1}, {size.x - 8, row + 2}}, ink::accent, 5);
        }
        canvas.write(prompt.keys, {at.x + padding + keys, y}, mid_right, pen);
        canvas.write(prompt.label, {at.x + 1.6f * padding + keys, y}, mid_left, pen);
        y += row;
    }
    return size.x;
}

/// Returns the width that it took.
float draw_slot(const Canvas& canvas, const HudFrame& frame, const PlayerView& player) {
    constexpr Vec2 size{112, 78};
    const Rect slot{{frame.width - edge - size.x, canvas.size().y - edge - size.y}, size};
    const bool ready = player.ability_phase == AbilityPhase::ready;
    const Vec2 middle = slot.center();
    canvas.fill(slot, ink::panel);
    canvas.write("Ability", {middle.x, middle.y - 24}, centered, {Font::small, ink::dim});
    if (!player.ability) {
        canvas.write(player.ability_phase == AbilityPhase::picking_up ? "..." : "None", {middle.x, middle.y + 8},
                     centered, {Font::body, ink::dim});
        return size.x;
    }
    canvas.write(player.ability == claw_ability ? "Claw" : "Special", middle, centered,
                 {Font::strong, ready ? ink::gold : ink::text});
    if (ready) {
        canvas.outline(slot, ink::gold);
    }
    const char* how = ready ? (player.hold ? "Hands full" : "{ability}") : "In use";
    canvas.write(frame.prompter.expand(how), {middle.x, middle.y + 23}, centered, {Font::small});
    return size.x;
}

Vec3 feet_of(const Game& game, const View& view, const PlayerView& player) {
    return view.entities.at(game.entity_of(player.controlling).value_or(player.entity)).pose.position;
}

void draw_hint(const Canvas& canvas, const HudFrame& frame, const Hint* hint, float left, float right) {
    if (hint != nullptr) {
        const Phrase text = frame.prompter.expand(hint->text);
        // As narrow as it can be on as many lines, so that no word is left alone on the last.
        float width = std::clamp(right - left - 60, 200.0f, 620.0f);
        const auto height_at = [&](float wrap) { return canvas.measure(text, {Font::body, ink::text, wrap}).y; };
        for (const float height = height_at(width); width > 220 && height_at(width - 20) <= height;) {
            width -= 20;
        }
        const Pen pen{Font::body, ink::text, width};
        canvas.badge(text, {(left + right) / 2, canvas.size().y - edge}, bottom_center, pen, ink::card);
    }
}

std::string player_name(const Game& game, std::size_t entity, std::size_t seat) {
    return game.players()[seat] == entity ? "You" : game.name(entity);
}

void draw_word(const Canvas& canvas, const std::string& word, std::uint32_t filled, Vec2 at) {
    for (std::size_t index = 0; index < std::min<std::size_t>(word.size(), 32); ++index) {
        const bool brought = (filled >> index & 1U) != 0;
        const Rect tile{{at.x + 27 * static_cast<float>(index), at.y - 12}, {24, 24}};
        if (brought) {
            canvas.fill(tile, ink::gold, 4);
        } else {
            canvas.outline(tile, ink::dim, 4);
        }
        canvas.write(word.substr(index, 1), tile.center(), centered, {Font::key, brought ? ink::dark : ink::dim});
    }
}

void draw_scores(const Canvas& canvas, const HudFrame& frame) {
    const Game& game = frame.session.game();
    float y = edge;
    for (std::size_t entity = 0; entity < frame.view.entities.size(); ++entity) {
        const Entity& base = game.definition(entity);
        const EntityView& now = frame.view.entities[entity];
        if (base.role != Role::base || base.owner < 0 || !now.exists) {
            continue;
        }
        const std::string owner = player_name(game, static_cast<std::size_t>(base.owner), frame.session.seat());
        const float names = std::max(canvas.measure({{owner}}, {Font::small}).x + 24, 84.0f);
        const float letters = 27 * static_cast<float>(base.word.size());
        canvas.fill({{edge, y}, {names + letters + (now.active ? 78 : 6), 36}}, ink::panel);
        canvas.write(owner, {edge + 12, y + 18}, mid_left, {Font::small});
        draw_word(canvas, base.word, now.filled, {edge + names, y + 18});
        canvas.write(now.active ? "Winner" : "", {edge + names + letters + 8, y + 18}, mid_left,
                     {Font::key, ink::gold});
        y += 40;
    }
}

void draw_over(const Canvas& canvas, const HudFrame& frame, Vec3 point, std::string_view text, const Pen& pen,
               ImU32 color) {
    if (const auto at = frame.camera.to_screen(point); at && !text.empty()) {
        const Vec2 inside{std::clamp(at->x, 0.15f, 0.85f), std::clamp(at->y, 0.2f, 0.9f)};
        canvas.badge({{std::string(text)}}, {inside.x * canvas.size().x, inside.y * canvas.size().y - 24},
                     bottom_center, pen, color);
    }
}

/// What the held contraption covers of the canvas. Empty without a hold.
Rect held_area(const Canvas& canvas, const HudFrame& frame, const PlayerView& player) {
    const Game& game = frame.session.game();
    const PartId whole = player.hold ? game.mechanics().contraption(player.hold->part) : PartId{};
    Box area = empty_box;
    for (std::size_t entity = 0; whole && entity < std::min(frame.view.entities.size(), game.entity_count());
         ++entity) {
        const EntityView& now = frame.view.entities[entity];
        for (unsigned i = 0; i < 8 && now.contraption == whole; ++i) {
            if (const auto at =
                    frame.camera.to_screen(now.pose * corner(game.definition(entity).geometry->bounds, i))) {
                area = grown(area, Vec3{at->x * canvas.size().x, at->y * canvas.size().y, 0});
            }
        }
    }
    return area.min.x <= area.max.x ? Rect{{area.min.x, area.min.y}, {area.max.x - area.min.x, area.max.y - area.min.y}}
                                    : Rect{};
}

/// Over the player's head, or above the crosshair.
void draw_trouble(const Canvas& canvas, const HudFrame& frame, const PlayerView& player, std::string_view text) {
    const Vec3 head = feet_of(frame.session.game(), frame.view, player) + up * 2.8f;
    const Vec2 at =
        frame.camera.near_player ? Vec2{0.5f, 0.34f} : frame.camera.to_screen(head).value_or(Vec2{0.5f, 0.34f});
    const Phrase phrase{{std::string(text)}};
    const Vec2 size = canvas.measure(phrase, {Font::strong}), screen = canvas.size();
    const Vec2 wanted{std::clamp(at.x, 0.15f, 0.85f) * screen.x, std::clamp(at.y, 0.15f, 0.85f) * screen.y};
    canvas.badge(phrase, place_clear_of(held_area(canvas, frame, player), wanted, {size.x + 32, size.y + 24}, screen),
                 centered, {Font::strong}, ink::trouble);
}

std::string_view setback_text(const Event& event) {
    const bool groping = event.type == EventType::carry_refused && event.reason == Reason::no_target;
    return groping ? "Nothing near enough to pick up" : describe(setback(event));
}

}  // namespace

Vec2 place_clear_of(const Rect& keep_clear, Vec2 wanted, Vec2 size, Vec2 screen) {
    const Vec2 middle = keep_clear.center();
    const Vec2 apart{(keep_clear.size.x + size.x) / 2, (keep_clear.size.y + size.y) / 2};
    if (std::abs(wanted.x - middle.x) >= apart.x || std::abs(wanted.y - middle.y) >= apart.y) {
        return wanted;
    }
    const bool fits_above = middle.y - apart.y >= size.y / 2, fits_below = middle.y + apart.y <= screen.y - size.y / 2;
    return {wanted.x, fits_above ? middle.y - apart.y : fits_below ? middle.y + apart.y : size.y / 2};
}

const Hint* Hud::hint(const Game& game, const View& view, std::size_t seat) const {
    const PlayerView& player = view.players.at(seat);
    return game.scene().guide.hint_at(feet_of(game, view, player), player.hold.has_value(),
                                      [&](const Cue& cue) { return history_.has_come(cue, view.tick); });
}

void Hud::observe(const Game& game, const View& view, std::size_t seat) {
    history_.observe(game, view);
    refusal_.ticks_left = std::max(refusal_.ticks_left - 1, 0);
    news_.ticks_left = std::max(news_.ticks_left - 1, 0);
    for (const Event& event : view.events) {
        const bool mine = event.player.value == seat + 1;
        const std::string who = event.player ? game.name(game.players()[event.player.value - 1]) : "";
        if (event.type == EventType::race_won) {
            news_ = {mine ? "You win!" : who + " wins", news_ticks};
        } else if (event.type == EventType::goal_reached) {
            news_ = {mine ? "Goal!" : who + " reached the goal", news_ticks};
        } else if (mine && event.type == EventType::checkpoint_reached) {
            news_ = {"Checkpoint", news_ticks / 2};
        } else if (mine && event.type == EventType::player_respawned) {
            news_ = {event.reason == Reason::fell ? "Try again" : "Caught!", news_ticks / 2};
        } else if (mine && setback(event) != Reason::none) {
            refusal_ = {std::string(setback_text(event)), refusal_ticks};
        } else if (mine && is_a_start(event.type)) {
            refusal_ = {};
        }
    }
}

void Hud::draw(const Canvas& canvas, const HudFrame& frame) const {
    const Game& game = frame.session.game();
    draw_scores(canvas, frame);
    if (!news().empty()) {
        canvas.badge({{news_.text}}, {frame.width / 2, canvas.size().y * 0.22f}, centered, {Font::title, ink::gold});
    }
    const PlayerView& player = frame.view.players.at(frame.session.seat());
    if (!player.body || player.takedown) {
        return;
    }
    const float left =
        frame.show_controls ? draw_prompts(canvas, frame.prompter.prompts(game, player, frame.palette)) : 0;
    const float right = frame.width - draw_slot(canvas, frame, player);
    draw_hint(canvas, frame, hint(game, frame.view, frame.session.seat()), left + edge, right - edge);

    const auto target = player.hold ? std::nullopt : game.entity_of(player.target);
    const std::string_view trouble = player.webbed ? "Caught! Press anything to struggle" : refusal();
    if (frame.camera.near_player) {
        draw_crosshair(canvas, crosshair_of(game, frame.view, player), frame.prompter);
    }
    if (!trouble.empty()) {
        draw_trouble(canvas, frame, player, trouble);
    } else if (target && !frame.camera.near_player) {
        draw_over(canvas, frame, frame.view.entities.at(*target).pose.position, describe(player.target_refusal),
                  {Font::small}, ink::panel);
    }
}

void draw_notices(const Canvas& canvas, const Notices& notices, const std::string& status, const std::string& error,
                  float width) {
    const Pen pen{Font::small, ink::text, std::min(width - 80, 720.0f)};
    Vec2 at{width / 2, edge};
    if (!status.empty()) {
        at.y += canvas.badge({{status}}, at, top_center, pen).y + 6;
    }
    if (!error.empty()) {
        at.y += canvas.badge({{error + "\nThe last good version plays on."}}, at, top_center, pen, ink::trouble).y + 6;
    }
    for (const Notice& notice : notices.all()) {
        at.y += canvas.badge({{notice.text}}, at, top_center, pen, notice.trouble ? ink::trouble : ink::card).y + 6;
    }
}

}  // namespace spinneret::app
