// Dear ImGui on a window, with fonts and sizes that follow the window's.
#pragma once

#include <SDL_events.h>

#include <cfloat>
#include <deque>

#include "play/ui/canvas.hpp"
#include "render/gl_context.hpp"

namespace spinneret::app {

class Gui {
public:
    explicit Gui(const GlContext& context);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// True if the event is for one of ImGui's own windows, and so not for the game.
    bool take(const SDL_Event& event);
    /// The canvas lies behind those windows, and lasts until `finish`.
    Canvas begin();
    /// Those windows cover this much of the right of the canvas.
    void finish(float panel_width);

private:
    void feed();
    void load_fonts(float scale, float density);

    const GlContext& context_;
    Fonts fonts_{};
    float scale_ = 0, density_ = 0;
    std::deque<SDL_Event> waiting_;
    ImVec2 pointer_;  ///< As far as ImGui has been told.
    bool is_clicked_ = false;
    float pointer_x_ = 0, panel_left_ = FLT_MAX;
};

}  // namespace spinneret::app
