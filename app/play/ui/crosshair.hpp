// The mark in the middle of a first- or third-person view, and what the buttons would do there.
#pragma once

#include "play/ui/canvas.hpp"

namespace spinneret::app {

struct Crosshair {
    enum class Look { nothing, in_range, ready, refused };
    Look look = Look::nothing;
    std::vector<std::string> lines;  ///< With "{weave}" and the like, as in hints.
};

Crosshair crosshair_of(const Game& game, const View& view, const PlayerView& player);
void draw_crosshair(const Canvas& canvas, const Crosshair& crosshair, const Prompter& prompter);

}  // namespace spinneret::app
