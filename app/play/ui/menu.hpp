// Pages of choices that the mouse, the keys and a gamepad work alike.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "play/ui/canvas.hpp"

namespace spinneret::app {

struct MenuItem {
    std::string label;
    std::function<void()> choose;
    std::string detail;                 ///< Shown while the item is selected.
    Phrase value;                       ///< At the right of its row.
    std::function<void(int)> adjust;    ///< Optional: given -1 for left and 1 for right.
    std::function<unsigned()> picture;  ///< Optional: a texture to show while the item is selected, or 0.
};

struct Page {
    std::string title, subtitle;
    std::vector<MenuItem> items;  ///< At least one.
    bool can_leave = true;
};

class Menu {
public:
    /// The page is made anew whenever it is needed, so it always shows the present state.
    void open(std::function<Page()> make);
    void back();
    void close();
    [[nodiscard]] bool is_open() const { return !pages_.empty(); }
    /// These need it to be open.
    [[nodiscard]] Page page() const { return pages_.back().make(); }
    [[nodiscard]] std::size_t selected() const { return pages_.back().selected; }

    /// Hands over the next press, until it returns true. Escape and Start cancel.
    void listen(std::function<bool(Input)> listener) { listener_ = std::move(listener); }
    [[nodiscard]] bool is_listening() const { return static_cast<bool>(listener_); }

    void take(const Signal& signal);
    /// A direction that is held repeats.
    void pass_time(double seconds);
    void draw(const Canvas& canvas, const Prompter& prompter);

private:
    enum class Move { none, up, down, left, right, choose, back, leave };
    struct OpenPage {
        std::function<Page()> make;
        std::size_t selected = 0;
        std::size_t first_shown = 0;
    };

    static Move move_of(Input input);
    Move move_of_stick(Vec2 stick);
    bool hover(Vec2 pointer);
    void press(Move move, Input input);
    void act(Move move);
    void draw_rows(const Canvas& canvas, const Page& page, const Rect& area);

    std::vector<OpenPage> pages_;
    std::function<bool(Input)> listener_;
    std::vector<Rect> rows_;  ///< As last drawn, in the pointer's units.
    bool stick_is_out_ = false;
    Move held_ = Move::none;
    Input held_input_;  ///< None for the stick.
    double until_repeat_ = 0;
};

}  // namespace spinneret::app
