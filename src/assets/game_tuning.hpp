// The mechanics' tuning, and beside it the numbers that only this game has: its world and its camera.
#pragma once

#include "spinneret/tuning.hpp"

// X(group, name, default, least, most, unit, meaning)
// clang-format off
#define SPINNERET_WORLD_TUNABLES(X) \
    X(world, speed, 1, 0.05f, 2, "", "How fast time passes in the window, outside a match; below 1 is slow motion") \
    X(world, gravity, 9.81f, 0.5f, 50, "m/s^2", "How fast things and characters fall; a swing has line.gravity") \
    X(world, damping, 0.05f, 0, 10, "1/s", "How fast a body loses speed to the air") \
    X(world, rolling_damping, 3, 0, 10, "1/s", "How fast a loose ball loses its spin; near 0 it rolls on and on")

#define SPINNERET_CAMERA_TUNABLES(X) \
    X(camera, distance, 22, 12.5f, 60, "m", "How far away the isometric camera starts") \
    X(camera, tilt, 40, 20, 80, "deg", "How far down it starts out looking") \
    X(camera, field_of_view, 35, 10, 90, "deg", "Its vertical field of view") \
    X(camera, follow, 0.15f, 0.01f, 1, "", "The share of the way to the player that it goes in a tick") \
    X(camera, boom, 3.6f, 1.5f, 8, "m", "How far behind the shoulder the third-person camera starts") \
    X(camera, shoulder, 0.65f, -2, 2, "m", "How far to the right of the head it is") \
    X(camera, near_field_of_view, 62, 30, 110, "deg", "The vertical field of view in first and third person") \
    X(camera, widening, 18, 0, 40, "deg", "How much a fast swing adds to that")
// clang-format on

namespace spinneret {

#define SPINNERET_FIELD(group, name, initial, least, most, unit, meaning) float name = (initial);
struct WorldTuning {
    SPINNERET_WORLD_TUNABLES(SPINNERET_FIELD)
};
struct CameraTuning {
    SPINNERET_CAMERA_TUNABLES(SPINNERET_FIELD)
};
#undef SPINNERET_FIELD

struct GameTuning : Tuning {
    WorldTuning world;
    CameraTuning camera;
};

/// Describes one field of `GameTuning`.
struct GameTunable : Tunable {
    float& (*own)(GameTuning&) = nullptr;  ///< Null for one of the mechanics'.

    [[nodiscard]] double get(const GameTuning& tuning) const;
    /// False, and no change, for a value that it cannot have.
    bool set(GameTuning& tuning, double value) const;
    /// Whether the simulation reads it, so that the peers of a match must agree on it.
    [[nodiscard]] bool is_simulated() const { return group != "camera" && (group != "world" || name != "speed"); }
};

/// The mechanics' come first.
std::span<const GameTunable> game_tunables();
/// Null if there is none.
const GameTunable* find_game_tunable(std::string_view group, std::string_view name);

}  // namespace spinneret
