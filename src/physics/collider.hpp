// Collision shapes as plain values, from which a back end makes its own.
#pragma once

#include <cstdint>
#include <vector>

#include "spinneret/math.hpp"

namespace spinneret {

struct Collider {
    enum class Kind { box, sphere, capsule, hull, mesh, cylinder };
    Kind kind = Kind::box;
    Pose pose;                           ///< In the part's frame.
    Vec3 half_size;                      ///< Of a box.
    float radius = 0;                    ///< Of a sphere, a capsule or a cylinder.
    float half_length = 0;               ///< Along Y: of a cylinder, or between a capsule's sphere centres.
    std::vector<Vec3> points;            ///< Of a hull, which must have volume, or of a mesh.
    std::vector<std::uint32_t> indices;  ///< Of a mesh, anticlockwise from outside. Not for dynamic bodies.
};

/// Two bodies that both have a group collide only if each one's mask has the other's.
struct CollisionFilter {
    static constexpr unsigned most_groups = 24;
    std::uint32_t group = 0;  ///< One bit, or 0 for a body that collides with all.
    std::uint32_t mask = 0;
    friend bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

/// One capsule of a ragdoll, and the joint to its parent. Poses and directions are in the character's frame (feet at
/// the origin, facing +Z) with the rig at rest.
struct LimbDef {
    int parent = -1;  ///< An earlier limb; -1 for the pelvis.
    Pose rest;        ///< The capsule's centre; it runs along its own Y.
    float radius = 0.05f;
    float half_length = 0.1f;
    float mass = 1;
    Vec3 pivot;
    Vec3 twist_axis{0, 1, 0};  ///< Unit, along the limb and away from the parent.
    Vec3 bend_axis{1, 0, 0};   ///< Unit, square to `twist_axis`: what a knee or an elbow hinges about.
    Quat middle;               ///< Turns the limb from rest to the middle of its range.
    float bend = 45;           ///< Degrees each way from the middle, about `bend_axis`.
    float side = 45;           ///< The same about the third axis.
    float twist = 20;          ///< The same about `twist_axis`.
};

}  // namespace spinneret
