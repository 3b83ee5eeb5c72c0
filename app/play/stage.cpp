#include "play/stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/geometry.hpp"
#include "play/input/second_uses.hpp"
#include "render/blend.hpp"
#include "render/sketch/windows.hpp"

namespace spinneret::app {
namespace {

// After a longer frame than this the game slows down, because catching up would make the next frame longer still.
constexpr double longest_frame = 0.25;
// Frames whose lengths add up to a whole tick play it, however the sum was rounded.
constexpr double rounding = 1e-6;

/// With a crosshair, the buttons that raise and lower a hold move it further and nearer.
std::uint32_t for_crosshair(const Intent& intent) {
    Intent changed{.buttons = intent.buttons};
    for (const auto& [from, to] : {std::pair(Button::raise, Button::further), {Button::lower, Button::nearer}}) {
        if (intent.pressed(from)) {
            changed.buttons ^= static_cast<std::uint32_t>(from);
            changed.press(to);
        }
    }
    return changed.buttons;
}

}  // namespace

void Stage::show(Session& session) {
    session_ = &session;
    const Game& game = session.game();
    if (std::exchange(level_view_, game.scene().guide.view) != game.scene().guide.view) {
        const Quat facing =
            session.seat() < game.players().size() ? game.entity(game.players()[session.seat()]).pose.rotation : Quat{};
        camera_ = {game.scene().guide.view, facing * Vec3{0, 0, 1}};
        aimed_in_ = camera_.settings().view;
    }
    camera_.follow(game.tuning().camera);
    viewer_ = {};
    waiting_buttons_ = 0;
    capture();
    shown_ = earlier_ = latest_;
}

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
    Camera camera = camera_for(view.camera, aspect, settings_.orthographic);
    if (!camera.near_player) {
        // It moves aside, to keep the player in the middle of what can be seen.
        const Vec3 right = normalized(cross(view.camera.target - view.camera.position, {0, 1, 0}));
        const Vec3 shift = right * (camera.height_at(view.camera.target) * aspect * covered / 2);
        camera.pose = {view.camera.position + shift, view.camera.target + shift};
    }
    return camera;
}

Ray Stage::pointer_ray(Vec2 screen) const {
    const Ray ray = camera(latest_).pointer_ray(screen);
    const std::optional<float> ceiling = latest_.camera.ceiling;
    if (!ceiling || ray.direction.y > -0.01f) {
        return ray;
    }
    const Vec3 below = along(ray, std::max((*ceiling - 0.05f - ray.origin.y) / ray.direction.y, 0.0f));
    const bool is_faded = length(without(below - latest_.camera.target, ray.direction)) < 0.8f * roof_window_radius;
    return {is_faded ? below : ray.origin, ray.direction, ray.length};
}

void Stage::tick(bool frozen) {
    const PlayerStatus player = session_->game().mechanics().player(session_->player());
    Orders orders = controller.tick(settings_.controls, player.hold.has_value());
    if (player.line && !player.hold) {
        orders.intent.reel = orders.zoom;
        orders.command =
            orders.command == Command::zoom_in || orders.command == Command::zoom_out ? std::nullopt : orders.command;
    }
    camera_.follow(session_->game().tuning().camera);
    camera_.tick(orders, !player.takedown);
    if (orders.command == Command::view && player.hold) {
        // What is held goes to the crosshair, so the crosshair starts on it.
        camera_.look_along(player.hold->center - player.chest - Vec3{0, 0.3f, 0});
    }
    waiting_buttons_ |= orders.intent.buttons;
    if (!frozen) {
        Intent intent = orders.intent;
        intent.buttons = with_second_uses(session_->game().mechanics(), session_->player(),
                                          std::exchange(waiting_buttons_, 0), orders.by_gamepad);
        aim(orders, intent);
        aimed_in_ = camera_.settings().view;
        session_->advance(intent);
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

/// From the last tick's camera, not the last frame's, so that the frame rate has no say in the aim.
void Stage::aim(const Orders& orders, Intent& intent) const {
    const Game& game = session_->game();
    const CameraSettings& settings = camera_.settings();
    intent.view_yaw = settings.yaw;
    if (settings.view != aimed_in_) {
        // One tick with a stick at rest leaves what is held where it is, so that the new view takes it from there.
        intent.steering = Steering::stick;
        intent.stick = {};
    } else if (settings.view != ViewKind::isometric) {
        const CameraPose line = viewer_.camera().crosshair(game, game.mechanics().player(session_->player()), settings);
        intent = {.move = intent.move,
                  .aim = line.target,
                  .steering = Steering::crosshair,
                  .view_yaw = settings.yaw,
                  .buttons = for_crosshair(intent),
                  .eye = line.position,
                  .reel = intent.reel};
    } else if (intent.steering == Steering::pointer) {
        intent.aim = game.mechanics().pick(session_->player(), pointer_ray(orders.pointer));
    }
}

void Stage::capture() {
    viewer_.capture(session_->game(), {.seat = session_->seat(), .camera = camera_.settings(), .web_rays = web_rays},
                    latest_);
    latest_.events.clear();
}

}  // namespace spinneret::app
