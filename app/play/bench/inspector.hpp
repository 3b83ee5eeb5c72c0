// The bench's Edit tab: choosing a thing with the mouse, dragging it, and changing its keys.
#pragma once

#include <utility>

#include "play/bench/key_sheet.hpp"
#include "play/level.hpp"
#include "play/stage.hpp"
#include "play/ui/notices.hpp"

namespace spinneret::app {

class Inspector {
public:
    /// True if the signal was for it, and not for the game.
    bool take(const Signal& signal, const Level& level, const Stage& stage);
    void draw(Level& level, Notices& notices);
    /// The level has been read again.
    void refresh() { sheet_.clear(); }
    /// What the designer has asked for since the last call, if anything.
    Change take_change() { return std::exchange(change_, {}); }

    [[nodiscard]] std::optional<std::size_t> chosen() const { return chosen_; }
    /// How far the chosen one has been dragged so far.
    [[nodiscard]] Vec3 move() const { return drag_ ? drag_->move : Vec3{}; }

private:
    struct Drag {
        Input button;
        Vec3 from, normal;  ///< Of the plane that it goes in.
        Vec3 move;
    };

    void press(const Signal& signal, const Game& game, const Ray& ray);
    void place(const Pose& pose);
    void draw_sheet(Level& level, Notices& notices);
    void draw_placing(const Entity& entity);
    void draw_section(KeySection& section);

    std::optional<std::size_t> chosen_;
    /// It is chosen after the next drawing, in which a field that was being typed in gives up its text.
    std::optional<std::size_t> clicked_;
    std::optional<Drag> drag_;
    std::vector<KeySection> sheet_;  ///< Empty until it is drawn.
    Vec3 position_;
    std::string partner_;
    Change change_;
};

}  // namespace spinneret::app
