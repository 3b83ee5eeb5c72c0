#include "play/camera_control.hpp"

#include <algorithm>
#include <cmath>

#include "base/geometry.hpp"

namespace spinneret::app {
namespace {

constexpr float turn_step = 45, degrees_per_width = 360, degrees_per_height = 150;
constexpr float zoom_step = 1.15f, nearest = 12, furthest = 60, shortest_boom = 1.5f, longest_boom = 8;
constexpr float least_tilt = 20, most_tilt = 80, tilt_step = 20;
constexpr float steepest_look = 85;

void ease(float& now, float wanted) { now = std::abs(wanted - now) < 0.01f ? wanted : std::lerp(now, wanted, 0.2f); }

}  // namespace

CameraControl::CameraControl(ViewKind view, Vec3 facing) {
    now_.view = wanted_.view = view;
    look_along(normalized(level(facing)) - up * 0.2f);
}

void CameraControl::look_along(Vec3 direction) {
    if (now_.view != ViewKind::isometric) {
        now_.yaw = wanted_.yaw = std::atan2(-direction.x, -direction.z) / radians_per_degree;
        now_.pitch = std::clamp(90 - degrees_between(direction, up), -steepest_look, steepest_look);
    }
}

void CameraControl::follow(const CameraTuning& tuning) {
    if (!tuning_) {
        now_.start_from(tuning);
    }
    if (!tuning_ || tuning.distance != tuning_->distance || tuning.tilt != tuning_->tilt ||
        tuning.boom != tuning_->boom) {
        wanted_.start_from(tuning);
    }
    tuning_ = tuning;
}

void CameraControl::tick(const Orders& orders, bool can_look) {
    if (now_.view == ViewKind::isometric) {
        wanted_.yaw -= orders.orbit.x * degrees_per_width;
        wanted_.tilt = std::clamp(wanted_.tilt + orders.orbit.y * degrees_per_height, least_tilt, most_tilt);
    } else if (can_look) {
        // Looking is not eased, since that would feel like lag.
        const float turn = orders.look.x + orders.orbit.x * degrees_per_width;
        wanted_.yaw -= turn;
        now_.yaw -= turn;
        now_.pitch =
            std::clamp(now_.pitch + orders.look.y - orders.orbit.y * degrees_per_height, -steepest_look, steepest_look);
    }
    if (orders.command && (can_look || now_.view == ViewKind::isometric)) {
        obey(*orders.command);
    }
    now_.view = wanted_.view;
    ease(now_.yaw, wanted_.yaw);
    ease(now_.tilt, wanted_.tilt);
    ease(now_.distance, wanted_.distance);
    ease(now_.boom, wanted_.boom);
}

void CameraControl::obey(Command command) {
    const float zoom = command == Command::zoom_in ? 1 / zoom_step : zoom_step;
    switch (command) {
        case Command::camera_left: wanted_.yaw = (std::round(wanted_.yaw / turn_step) - 1) * turn_step; break;
        case Command::camera_right: wanted_.yaw = (std::round(wanted_.yaw / turn_step) + 1) * turn_step; break;
        case Command::camera_tilt:
            wanted_.tilt =
                wanted_.tilt >= most_tilt ? least_tilt : (std::floor(wanted_.tilt / tilt_step) + 1) * tilt_step;
            break;
        case Command::zoom_in:
        case Command::zoom_out:
            if (now_.view == ViewKind::isometric) {
                wanted_.distance = std::clamp(wanted_.distance * zoom, nearest, furthest);
            } else if (now_.view == ViewKind::third_person) {
                wanted_.boom = std::clamp(wanted_.boom * zoom, shortest_boom, longest_boom);
            }
            break;
        case Command::view:
            wanted_.view = now_.view == ViewKind::first_person ? ViewKind::isometric
                                                               : static_cast<ViewKind>(static_cast<int>(now_.view) + 1);
            break;
        default: break;
    }
}

}  // namespace spinneret::app
