// Every colour of the game. Terrain is a middle tone, so that white webs and bright props stand out on it.
#pragma once

#include <array>
#include <glm/vec4.hpp>

#include "assets/scene.hpp"

namespace spinneret::app {

/// sRGB, and opacity.
using Color = glm::vec4;

inline Color faded(Color color, float opacity) { return {color.x, color.y, color.z, color.w * opacity}; }
inline Color mixed(Color from, Color to, float t) { return from + (to - from) * t; }

namespace palette {

inline Color rgb(unsigned hex) { return Color(hex >> 16U, (hex >> 8U) & 255U, hex & 255U, 255) / 255.0f; }

inline const Color white = rgb(0xffffff);
inline const Color ink = rgb(0x1b2133);
inline const Color silk = rgb(0xfbfdff);
inline const Color line = rgb(0xfff1c9);
inline const Color weave = rgb(0x5ff5d6);
inline const Color refused = rgb(0xff5d5d);
inline const Color strained = rgb(0xe5231b);
inline const Color frozen = rgb(0x9fe3ff);
inline const Color claw = rgb(0xffc933);
inline const Color steel = rgb(0x59627a);
inline const Color done = rgb(0x7cf07c);
inline const Color stone = rgb(0xb09c8c);
inline const Color anchor = rgb(0xa8734a);

inline Color of_seat(std::size_t seat) {
    constexpr std::array<unsigned, 8> seats{0x3f9bff, 0xff8f2e, 0x4fd16a, 0xff5a5a,
                                            0xf5e04a, 0x9b7bff, 0x3fd8e0, 0xe8e8f0};
    return rgb(seats[seat % seats.size()]);
}

inline Color of_role(Role role) {
    switch (role) {
        case Role::terrain: return rgb(0x799690);
        case Role::weaveable: return rgb(0xf0ac54);
        case Role::collectible: return rgb(0xf77fc0);
        case Role::pickup: return claw;
        case Role::player: return of_seat(0);
        case Role::enemy: return rgb(0xc04aa8);
        case Role::familiar: return rgb(0xa9e05a);
        case Role::platform: return rgb(0x62bde8);
        case Role::plate: return rgb(0xe8cd58);
        case Role::door: return rgb(0x6f7fe0);
        case Role::checkpoint: return rgb(0x8fd0ff);
        case Role::goal: return rgb(0xffdd55);
        case Role::hazard: return rgb(0xff4a26);
        case Role::base: break;
    }
    return white;
}

}  // namespace palette
}  // namespace spinneret::app
