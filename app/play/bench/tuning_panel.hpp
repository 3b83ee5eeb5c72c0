// A slider for every tunable, and saving them.
#pragma once

#include <imgui.h>

#include <string>

#include "play/level.hpp"
#include "play/ui/notices.hpp"

namespace spinneret::app {

class TuningPanel {
public:
    void draw(Level& level, Notices& notices);

private:
    void draw_saving(Level& level, Notices& notices);

    ImGuiTextFilter filter_;
    std::string file_;
    std::string file_to_replace_;  ///< The one that the designer has been warned about.
};

}  // namespace spinneret::app
