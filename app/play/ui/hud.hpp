// What is written over the picture during play.
#pragma once

#include "play/session.hpp"
#include "play/ui/canvas.hpp"
#include "play/ui/history.hpp"
#include "play/ui/notices.hpp"
#include "render/camera.hpp"

namespace spinneret::app {

struct HudFrame {
    const Session& session;
    const View& view;
    Camera camera;
    Prompter prompter;
    bool show_controls = true;
    bool palette = false;
    float width = 0;  ///< Of the canvas, less what the bench covers.
};

class Hud {
public:
    /// Call it with each tick's view.
    void observe(const Game& game, const View& view, std::size_t seat);
    void draw(const Canvas& canvas, const HudFrame& frame) const;
    /// For a jump in time.
    void clear_messages() { refusal_ = news_ = {}; }

    /// The one that is shown, or null.
    [[nodiscard]] const Hint* hint(const Game& game, const View& view, std::size_t seat) const;

    /// Why the player's last try failed, for as long as that is shown.
    [[nodiscard]] std::string_view refusal() const { return refusal_.shown(); }
    /// "Checkpoint", "You win!" and the like, in the same way.
    [[nodiscard]] std::string_view news() const { return news_.shown(); }

private:
    struct Message {
        std::string text;
        int ticks_left = 0;
        [[nodiscard]] std::string_view shown() const { return ticks_left > 0 ? text : std::string_view{}; }
    };

    Message refusal_, news_;
    History history_;
};

/// The middle of a message of that size that leaves `keep_clear` free: `wanted`, or else above or below that.
Vec2 place_clear_of(const Rect& keep_clear, Vec2 wanted, Vec2 size, Vec2 screen);

/// From the top of the canvas down. `status` and `error` may be empty.
void draw_notices(const Canvas& canvas, const Notices& notices, const std::string& status, const std::string& error,
                  float width);

}  // namespace spinneret::app
