#include "play/ui/menu.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_mouse.h>
#include <SDL_scancode.h>

#include <algorithm>
#include <cmath>

namespace spinneret::app {
namespace {

constexpr Input left_click{Input::Kind::mouse, SDL_BUTTON_LEFT};
constexpr Input pad_a{Input::Kind::pad_button, SDL_CONTROLLER_BUTTON_A};
constexpr Input pad_b{Input::Kind::pad_button, SDL_CONTROLLER_BUTTON_B};

constexpr double repeat_after = 0.4, repeat_every = 0.1;  // s.
constexpr std::size_t most_rows = 11;
constexpr float card_width = 560, margin = 28, row_height = 38, detail_height = 54, footer_height = 40;
constexpr Vec2 picture_size{448, 252};

Phrase footer(const Prompter& prompter, bool listening, bool can_leave) {
    if (listening) {
        return prompter.expand("{menu} Cancel");
    }
    const bool pad = prompter.device == Device::gamepad;
    Phrase phrase{{pad ? label(pad_a, prompter.style) : "Enter", true}, {" Choose"}};
    if (can_leave) {
        phrase.insert(phrase.end(), {{"     "}, {pad ? label(pad_b, prompter.style) : "Esc", true}, {" Back"}});
    }
    return phrase;
}

}  // namespace

void Menu::open(std::function<Page()> make) {
    pages_.push_back({std::move(make)});
    rows_.clear();
}

void Menu::back() {
    pages_.pop_back();
    rows_.clear();
}

void Menu::close() {
    pages_.clear();
    listener_ = {};
}

Menu::Move Menu::move_of(Input input) {
    if (input.kind == Input::Kind::key) {
        switch (input.code) {
            case SDL_SCANCODE_UP:
            case SDL_SCANCODE_W: return Move::up;
            case SDL_SCANCODE_DOWN:
            case SDL_SCANCODE_S: return Move::down;
            case SDL_SCANCODE_LEFT:
            case SDL_SCANCODE_A: return Move::left;
            case SDL_SCANCODE_RIGHT:
            case SDL_SCANCODE_D: return Move::right;
            case SDL_SCANCODE_RETURN:
            case SDL_SCANCODE_KP_ENTER: return Move::choose;
            case SDL_SCANCODE_ESCAPE: return Move::back;
            default: return Move::none;
        }
    }
    if (input.kind == Input::Kind::pad_button) {
        switch (input.code) {
            case SDL_CONTROLLER_BUTTON_DPAD_UP: return Move::up;
            case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return Move::down;
            case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return Move::left;
            case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return Move::right;
            case SDL_CONTROLLER_BUTTON_A: return Move::choose;
            case SDL_CONTROLLER_BUTTON_B: return Move::back;
            case SDL_CONTROLLER_BUTTON_START: return Move::leave;
            default: return Move::none;
        }
    }
    if (input.kind == Input::Kind::wheel) {
        return input.code > 0 ? Move::up : Move::down;
    }
    return Move::none;
}

Menu::Move Menu::move_of_stick(Vec2 stick) {
    const bool was_out = stick_is_out_;
    stick_is_out_ = std::hypot(stick.x, stick.y) > (was_out ? 0.4f : 0.6f);
    if (was_out || !stick_is_out_) {
        return Move::none;
    }
    if (std::abs(stick.x) > std::abs(stick.y)) {
        return stick.x > 0 ? Move::right : Move::left;
    }
    return stick.y > 0 ? Move::up : Move::down;
}

void Menu::take(const Signal& signal) {
    const bool pressed = signal.kind == Signal::Kind::down;
    if (listener_) {
        if (pressed && (opens_menu(signal.input) || listener_(signal.input))) {
            listener_ = {};
        }
    } else if (signal.kind == Signal::Kind::pointer) {
        hover(signal.at);
    } else if (signal.kind == Signal::Kind::walk_stick) {
        press(move_of_stick(signal.at), {});
        held_ = held_input_ || stick_is_out_ ? held_ : Move::none;
    } else if (pressed) {
        press(signal.input == left_click && hover(signal.at) ? Move::choose : move_of(signal.input), signal.input);
    } else if (signal.input && signal.input == held_input_) {
        held_ = Move::none;
    }
}

void Menu::press(Move move, Input input) {
    if (move != Move::none) {
        held_ = move < Move::choose ? move : Move::none;
        held_input_ = input;
        until_repeat_ = repeat_after;
        act(move);
    }
}

void Menu::pass_time(double seconds) {
    held_ = is_open() && !is_listening() ? held_ : Move::none;
    // A long frame is no long press.
    until_repeat_ -= std::min(seconds, repeat_every);
    if (held_ == Move::none || until_repeat_ > 0) {
        return;
    }
    until_repeat_ = repeat_every;
    // It stops at the ends of the list, where a new press goes round.
    const bool at_an_end =
        held_ == Move::up ? selected() == 0 : held_ == Move::down && selected() + 1 >= page().items.size();
    act(at_an_end ? Move::none : held_);
}

bool Menu::hover(Vec2 pointer) {
    const auto row = std::ranges::find_if(rows_, [&](const Rect& rect) { return rect.contains(pointer); });
    if (row != rows_.end()) {
        pages_.back().selected = pages_.back().first_shown + static_cast<std::size_t>(row - rows_.begin());
    }
    return row != rows_.end();
}

void Menu::act(Move move) {
    if (move == Move::none) {
        return;
    }
    const Page shown = page();  // A copy, because what is chosen may close it.
    const std::size_t count = shown.items.size();
    std::size_t& selected = pages_.back().selected;
    selected = std::min(selected, count - 1);
    const MenuItem& item = shown.items[selected];
    if (move == Move::up || move == Move::down) {
        selected = (selected + (move == Move::up ? count - 1 : 1)) % count;
    } else if (move == Move::choose) {
        item.choose();
    } else if ((move == Move::left || move == Move::right) && item.adjust) {
        item.adjust(move == Move::left ? -1 : 1);
    } else if (move == Move::back && shown.can_leave) {
        back();
    }
    while (move == Move::leave && is_open() && page().can_leave) {
        back();
    }
}

void Menu::draw(const Canvas& canvas, const Prompter& prompter) {
    const Page shown = page();
    const Vec2 screen = canvas.size();
    const float inner = card_width - 2 * margin;
    const Pen note{Font::small, ink::dim, inner}, heading{Font::title, ink::text, inner};
    const float title_height = canvas.measure({{shown.title}}, heading).y;
    const float subtitle_height = shown.subtitle.empty() ? 0 : canvas.measure({{shown.subtitle}}, note).y;
    const float head = margin - 6 + title_height + subtitle_height + 14;
    const float rows = row_height * static_cast<float>(std::min(shown.items.size(), most_rows));
    const bool has_pictures = std::ranges::any_of(shown.items, [](const MenuItem& item) { return bool{item.picture}; });
    const bool has_details =
        !has_pictures && std::ranges::any_of(shown.items, [](const MenuItem& item) { return !item.detail.empty(); });
    const float width = card_width + (has_pictures ? picture_size.x - 100 : 0);
    const float body = has_pictures ? std::max(rows, picture_size.y + detail_height) : rows;
    const float height = head + body + (has_details ? detail_height : 8) + footer_height;
    const Vec2 at{(screen.x - width) / 2, (screen.y - height) / 2};
    const Vec2 picture{at.x + width - margin - picture_size.x, at.y + head};

    canvas.fill({{}, screen}, IM_COL32(8, 10, 18, 90), 0);
    canvas.fill({at, {width, height}}, ink::card, 14);
    canvas.write(shown.title, {at.x + margin, at.y + margin - 6}, top_left, heading);
    canvas.write(shown.subtitle, {at.x + margin, at.y + margin - 6 + title_height}, top_left, note);
    draw_rows(canvas, shown,
              {{at.x + margin - 12, at.y + head}, {has_pictures ? picture.x - at.x - 40 : inner + 24, rows}});
    const MenuItem& item = shown.items[selected()];
    if (const unsigned texture = item.picture ? item.picture() : 0; texture != 0) {
        canvas.picture({picture, picture_size}, texture);
    }
    canvas.write(
        prompter.expand(item.detail),
        has_pictures ? Vec2{picture.x, picture.y + picture_size.y + 12} : Vec2{at.x + margin, at.y + head + rows + 12},
        top_left, {Font::small, ink::dim, has_pictures ? picture_size.x : inner});
    canvas.write(footer(prompter, is_listening(), shown.can_leave),
                 {at.x + width - margin, at.y + height - footer_height / 2 - 4}, mid_right, note);
}

void Menu::draw_rows(const Canvas& canvas, const Page& page, const Rect& area) {
    OpenPage& open = pages_.back();
    const std::size_t count = page.items.size(), shown = std::min(count, most_rows);
    open.selected = std::min(open.selected, count - 1);
    const std::size_t earliest = open.selected < shown ? 0 : open.selected - shown + 1;
    open.first_shown = std::clamp(open.first_shown, earliest, std::min(open.selected, count - shown));

    const Vec2 screen = canvas.size();
    rows_.clear();
    for (std::size_t row = 0; row < shown; ++row) {
        const MenuItem& item = page.items[open.first_shown + row];
        const bool selected = open.first_shown + row == open.selected;
        const Rect rect{{area.at.x, area.at.y + row_height * static_cast<float>(row)}, {area.size.x, row_height}};
        if (selected) {
            canvas.fill(rect, IM_COL32(96, 226, 214, 36), 6);
            canvas.outline(rect, ink::accent, 6);
        }
        const ImU32 color = selected ? ink::accent : ink::text;
        canvas.write(item.label, {rect.at.x + 12, rect.center().y}, mid_left,
                     {selected ? Font::strong : Font::body, color});
        canvas.write(selected && is_listening() ? Phrase{{"Press the new one"}} : item.value,
                     {rect.at.x + rect.size.x - 12, rect.center().y}, mid_right, {Font::body, color});
        rows_.push_back(
            {{rect.at.x / screen.x, rect.at.y / screen.y}, {rect.size.x / screen.x, rect.size.y / screen.y}});
    }
    if (shown < count) {
        const float per_item = area.size.y / static_cast<float>(count);
        const Vec2 top{area.at.x + area.size.x + 6, area.at.y + per_item * static_cast<float>(open.first_shown)};
        canvas.fill({top, {4, per_item * static_cast<float>(shown)}}, ink::dim, 2);
    }
}

}  // namespace spinneret::app
