// Bullet's shapes and joints, from the plain values that describe them.
#pragma once

#include <memory>
#include <vector>

#include "physics/bullet/mass.hpp"
#include "physics/collider.hpp"

namespace spinneret::bullet {

/// A shape about its centre of mass. Bullet's shapes own nothing, so this holds all that they point to.
struct Shape {
    std::vector<std::unique_ptr<btTriangleMesh>> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> pieces;
    btCollisionShape* whole = nullptr;  ///< Null if no collider has any extent.
    Lump lump;                          ///< In the part's frame, at any density.
    float inner_radius = endless;       ///< Half the thickness of its thinnest piece.
};

Shape make_shape(std::span<const Collider> colliders);

/// Along Y.
Shape make_capsule(float radius, float half_length, Vec3 middle = {});

std::unique_ptr<btTypedConstraint> make_joint(const LimbDef& limb, const Pose& parent_rest, btRigidBody& parent,
                                              btRigidBody& child);

}  // namespace spinneret::bullet
