#include "play/stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/blend.hpp"

namespace spinneret::app {
namespace {

// After a longer frame than this the game slows down, because catching up would make the next frame longer still.
constexpr double longest_frame = 0.25;
// Frames whose lengths add up to a whole tick play it, however the sum was rounded.
constexpr double rounding = 1e-6;

constexpr float turn_step = 45, degrees_per_width = 360;
constexpr float zoom_step = 1.15f, nearest = 12, furthest = 60;

float eased(float now, float wanted) { return std::abs(wanted - now) < 0.01f ? wanted : std::lerp(now, wanted, 0.2f); }

}  // namespace

void Stage::show(Session& session) {
    session_ = &session;
    viewer_ = {};
    waiting_buttons_ = 0;
    capture();
    shown_ = earlier_ = latest_;
}

void Stage::reset_camera() { eye_ = wanted_eye_ = {}; }

void Stage::run(double seconds, bool frozen) {
    owed_ += std::clamp(seconds, 0.0, longest_frame) * ticks_per_second;
    while (owed_ >= 1 - rounding) {
        owed_ -= 1;
        tick(frozen);
    }
    blend(earlier_, latest_, 1 - lag(), shown_);
}

float Stage::lag() const { return 1 - static_cast<float>(std::max(owed_, 0.0)); }

Camera Stage::camera(const View& view) const {
    // It moves aside, to keep the player in the middle of what can be seen.
    const Camera middle{view.camera, aspect, settings_.orthographic};
    const Vec3 right = normalized(cross(view.camera.target - view.camera.position, {0, 1, 0}));
    const Vec3 shift = right * (middle.height_at(view.camera.target) * aspect * covered / 2);
    return {{view.camera.position + shift, view.camera.target + shift}, aspect, settings_.orthographic};
}

void Stage::tick(bool frozen) {
    const Mechanics& mechanics = session_->game().mechanics();
    const PlayerId player = session_->player();
    Orders orders = controller.tick(settings_.controls, mechanics.player(player).hold.has_value());
    move_camera(orders);
    waiting_buttons_ |= orders.intent.buttons;
    if (!frozen) {
        // From the last tick's camera, not the last frame's, so that the frame rate has no say in the aim.
        if (orders.intent.steering == Steering::pointer) {
            orders.intent.aim = mechanics.pick(player, camera(latest_).pointer_ray(orders.pointer));
        }
        orders.intent.view_yaw = eye_.camera_yaw;
        orders.intent.buttons = std::exchange(waiting_buttons_, 0);
        session_->advance(orders.intent);
    }
    std::swap(earlier_, latest_);
    capture();
    if (!frozen) {
        latest_.events.assign(session_->events().begin(), session_->events().end());
        on_tick(latest_);
    }
    if (orders.command == Command::palette) {
        on_palette();
    }
}

void Stage::move_camera(const Orders& orders) {
    float& yaw = wanted_eye_.camera_yaw;
    float& distance = wanted_eye_.camera_distance;
    yaw -= orders.orbit * degrees_per_width;
    if (orders.command == Command::camera_left || orders.command == Command::camera_right) {
        yaw = (std::round(yaw / turn_step) + (orders.command == Command::camera_left ? -1.0f : 1.0f)) * turn_step;
    } else if (orders.command == Command::zoom_in || orders.command == Command::zoom_out) {
        distance =
            std::clamp(distance * (orders.command == Command::zoom_in ? 1 / zoom_step : zoom_step), nearest, furthest);
    }
    eye_.camera_yaw = eased(eye_.camera_yaw, yaw);
    eye_.camera_distance = eased(eye_.camera_distance, distance);
}

void Stage::capture() {
    eye_.seat = session_->seat();
    eye_.web_rays = web_rays;
    viewer_.capture(session_->game(), eye_, latest_);
    latest_.events.clear();
}

}  // namespace spinneret::app
