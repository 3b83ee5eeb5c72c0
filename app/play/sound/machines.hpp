// How loud the contraptions are, where the camera looks.
#pragma once

#include <algorithm>

#include "game/view.hpp"

namespace spinneret::app {

/// The share of its volume that a sound at this point keeps.
inline float carries(const View& view, Vec3 point) {
    constexpr float half_volume_distance = 10;  // m.
    return 1 / (1 + distance(point, view.camera.target) / half_volume_distance);
}

/// Each is that of the loudest, from 0 to 1.
struct MachineSounds {
    float hum = 0, creak = 0;
};

inline MachineSounds machine_sounds(const View& view) {
    constexpr float silent_strain = 0.6f;
    MachineSounds sounds;
    for (const JointView& link : view.joints) {
        const float gain = carries(view, link.joint.at);
        sounds.hum = std::max(sounds.hum, link.running ? gain : 0);
        sounds.creak =
            std::max(sounds.creak, gain * std::min((link.strain - silent_strain) / (1 - silent_strain), 1.0f));
    }
    for (const EntityView& entity : view.entities) {
        sounds.hum = std::max(sounds.hum, entity.thrusting ? carries(view, entity.pose.position) : 0);
    }
    return sounds;
}

}  // namespace spinneret::app
