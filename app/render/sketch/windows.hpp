// Fades the walls and roofs that hide the action from the isometric camera.
#pragma once

#include "render/sketch/subject.hpp"

namespace spinneret::app {

/// How far round the player a roof is faded, m.
inline constexpr float roof_window_radius = 11;

class Windows {
public:
    void add(const Subject& subject, const PlayerView& player, DrawList& list);
    /// The next frame shows them as they should be, without easing.
    void clear() { last_time_.reset(); }

private:
    std::array<Window, 3> windows_{};  ///< On the player, on what is held, and through a roof.
    std::optional<float> last_time_;
};

}  // namespace spinneret::app
