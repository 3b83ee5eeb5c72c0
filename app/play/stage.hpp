// Plays a session at 60 ticks a second, whatever the frame rate, and says what to draw between ticks.
#pragma once

#include <functional>

#include "play/camera_control.hpp"
#include "play/session.hpp"
#include "play/settings.hpp"
#include "render/camera.hpp"

namespace spinneret::app {

class Stage {
public:
    /// Borrows the settings.
    explicit Stage(const Settings& settings) : settings_(settings) {}

    Controller controller;
    float aspect = 16.0f / 9;
    float covered = 0;  ///< The share of the window, at the right, that is behind a panel.
    bool web_rays = false;
    /// Told of each tick's view, once.
    std::function<void(const View&)> on_tick = [](const View&) {};
    std::function<void()> on_palette = [] {};

    /// Borrows the session, which the calls below need. Also for one that has jumped in time.
    void show(Session& session);
    /// The next session that is shown starts with the view that its level names.
    void reset_camera() { level_view_.reset(); }

    /// Lets real time pass. While `frozen` the camera still moves, and presses wait for the next tick that is played.
    void run(double seconds, bool frozen);
    /// Plays one tick now.
    void step() { tick(false); }
    [[nodiscard]] bool has_waiting_press() const { return waiting_buttons_ != 0; }

    [[nodiscard]] const View& latest() const { return latest_; }
    /// Between the last two ticks, as of the last `run`.
    [[nodiscard]] const View& shown() const { return shown_; }
    /// How far `shown` is behind `latest`, in ticks.
    [[nodiscard]] float lag() const;
    [[nodiscard]] Camera camera(const View& view) const;
    /// Through a point of the screen, as of the last tick. It starts below a roof that is faded there.
    [[nodiscard]] Ray pointer_ray(Vec2 screen) const;

private:
    void tick(bool frozen);
    void aim(const Orders& orders, Intent& intent) const;
    void capture();

    const Settings& settings_;
    Session* session_ = nullptr;
    Viewer viewer_;
    CameraControl camera_;
    std::optional<ViewKind> level_view_;
    ViewKind aimed_in_ = ViewKind::isometric;  ///< The view of the last intent.
    View earlier_, latest_, shown_;
    double owed_ = 0;  ///< Ticks.
    std::uint32_t waiting_buttons_ = 0;
};

}  // namespace spinneret::app
