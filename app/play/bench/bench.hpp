// The designer's panel at the right of the window.
#pragma once

#include "play/bench/cost_meter.hpp"
#include "play/bench/event_log.hpp"
#include "play/bench/inspector.hpp"
#include "play/bench/palette.hpp"
#include "play/bench/tuning_panel.hpp"
#include "play/stage.hpp"

namespace spinneret::app {

struct BenchFrame {
    const Session& session;
    Level* level = nullptr;  ///< Null in a match, which can only be looked at.
    Stage& stage;
    DrawOptions& draw;
    Palette& palette;
    Notices& notices;
    std::function<void()> jumped;  ///< Called when the game has been put at another tick.
};

class Bench {
public:
    /// In a canvas's units.
    static constexpr float width = 410;

    bool open = false;
    bool paused = false;
    Inspector inspector;

    /// Call it with each tick's view.
    void observe(const Game& game, const View& view);
    /// For another game.
    void clear() {
        log_.clear();
        inspector.refresh();
    }
    /// The mouse is then the inspector's.
    [[nodiscard]] bool is_editing() const { return open && shows_inspector_; }
    void draw(const BenchFrame& frame, float scale);

private:
    void draw_time(const BenchFrame& frame, LocalSession& session);
    void draw_level(const BenchFrame& frame, Level& level);

    TuningPanel tuning_;
    EventLog log_;
    CostMeter costs_;
    std::string blueprint_name_;
    bool shows_inspector_ = false;
};

}  // namespace spinneret::app
