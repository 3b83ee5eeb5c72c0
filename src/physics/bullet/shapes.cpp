#include "physics/bullet/shapes.hpp"

#include <LinearMath/btConvexHullComputer.h>

namespace spinneret::bullet {
namespace {

/// Bullet rounds edges by this. Its default of 4 cm would let a corner sink further into a wall than a hold may.
constexpr float edge_radius = 0.01f;

/// `lump` gets its volume as its mass, and its centre.
std::unique_ptr<btCollisionShape> make_hull(std::span<const Vec3> points, Lump& lump) {
    if (points.size() < 4) {
        return nullptr;
    }
    // A margin makes a hull larger, so the hull is made smaller by as much.
    btConvexHullComputer hull;
    const auto count = static_cast<int>(points.size());
    btScalar margin = hull.compute(&points[0].x, sizeof(Vec3), count, edge_radius, 0.25f);
    if (!(margin > 0) || hull.vertices.size() < 4) {
        hull.compute(&points[0].x, sizeof(Vec3), count, 0, 0);
        margin = 0.001f;
    }
    btVector3 moment(0, 0, 0);
    for (int face = 0; face < hull.faces.size(); ++face) {
        const btVector3& apex = hull.vertices[0];
        const btConvexHullComputer::Edge* first = &hull.edges[hull.faces[face]];
        const btVector3& a = hull.vertices[first->getSourceVertex()];
        for (const auto* edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace()) {
            const btVector3& b = hull.vertices[edge->getSourceVertex()];
            const btVector3& c = hull.vertices[edge->getTargetVertex()];
            const btScalar volume = std::abs((a - apex).triple(b - apex, c - apex)) / 6;
            lump.mass += volume;
            moment += (apex + a + b + c) * (volume / 4);
        }
    }
    if (!(lump.mass > 0)) {
        return nullptr;
    }
    lump.frame.setOrigin(moment / lump.mass);
    auto shape = std::make_unique<btConvexHullShape>();
    for (int i = 0; i < hull.vertices.size(); ++i) {
        shape->addPoint(hull.vertices[i] - lump.frame.getOrigin(), false);
    }
    shape->setMargin(margin);
    shape->recalcLocalAabb();
    return shape;
}

std::unique_ptr<btCollisionShape> make_mesh(const Collider& collider, btTriangleMesh& mesh) {
    for (std::size_t i = 0; i + 2 < collider.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return to_bullet(collider.points[collider.indices[i + k]]); };
        if ((corner(1) - corner(0)).cross(corner(2) - corner(0)).length2() > 1e-12f) {
            mesh.addTriangle(corner(0), corner(1), corner(2));
        }
    }
    const bool compressed = mesh.getNumTriangles() < 1 << (31 - MAX_NUM_PARTS_IN_BITS);
    return mesh.getNumTriangles() > 0 ? std::make_unique<btBvhTriangleMeshShape>(&mesh, compressed) : nullptr;
}

std::unique_ptr<btCollisionShape> make_piece(const Collider& collider, Shape& shape, Lump& lump) {
    const Vec3 half = collider.half_size;
    const float radius = collider.radius;
    switch (collider.kind) {
        case Collider::Kind::box: {
            const float least = std::min({half.x, half.y, half.z});
            auto box = std::make_unique<btBoxShape>(to_bullet(half));
            box->setMargin(std::min(edge_radius, least / 2));
            lump.mass = least > 0 ? 8 * half.x * half.y * half.z : 0;
            return box;
        }
        case Collider::Kind::sphere:
            lump.mass = SIMD_PI * radius * radius * radius * 4 / 3;
            return std::make_unique<btSphereShape>(radius);
        case Collider::Kind::capsule:
            lump.mass = SIMD_PI * radius * radius * (radius * 4 / 3 + 2 * collider.half_length);
            return std::make_unique<btCapsuleShape>(radius, 2 * collider.half_length);
        case Collider::Kind::cylinder: {
            auto cylinder = std::make_unique<btCylinderShape>(btVector3(radius, collider.half_length, radius));
            cylinder->setMargin(std::min({edge_radius, collider.half_length / 2, radius / 2}));
            lump.mass = SIMD_PI * radius * radius * 2 * collider.half_length;
            return cylinder;
        }
        case Collider::Kind::hull: return make_hull(collider.points, lump);
        default: lump.mass = 1; return make_mesh(collider, *shape.meshes.emplace_back(new btTriangleMesh));
    }
}

}  // namespace

Shape make_shape(std::span<const Collider> colliders) {
    Shape shape;
    std::vector<Lump> lumps;
    for (const Collider& collider : colliders) {
        Lump lump;
        std::unique_ptr<btCollisionShape> piece = make_piece(collider, shape, lump);
        if (piece == nullptr || !(lump.mass > 0)) {
            continue;
        }
        if (piece->isConvex()) {
            piece->calculateLocalInertia(lump.mass, lump.inertia);
            const Vec3 half = half_size(bounds_of(*piece, btTransform::getIdentity()));
            // A hull's bounds have its margin twice.
            const float excess = collider.kind == Collider::Kind::hull ? piece->getMargin() : 0;
            shape.inner_radius = std::min(shape.inner_radius, std::min({half.x, half.y, half.z}) - excess);
        }
        lump.frame = to_bullet(collider.pose) * lump.frame;
        lumps.push_back(lump);
        shape.pieces.push_back(std::move(piece));
    }
    if (lumps.empty()) {
        return shape;
    }
    shape.lump = lumps.size() == 1 ? lumps[0] : combined(lumps);
    if (lumps.size() > 1) {
        auto compound = std::make_unique<btCompoundShape>();
        for (std::size_t i = 0; i < lumps.size(); ++i) {
            compound->addChildShape(shape.lump.frame.inverseTimes(lumps[i].frame), shape.pieces[i].get());
        }
        shape.pieces.push_back(std::move(compound));
    }
    shape.whole = shape.pieces.back().get();
    return shape;
}

Shape make_capsule(float radius, float half_length, Vec3 middle) {
    const Collider capsule{.kind = Collider::Kind::capsule,
                           .pose = {middle},
                           .radius = std::max(radius, 0.01f),
                           .half_length = std::max(half_length, 0.001f)};
    return make_shape({&capsule, 1});
}

std::unique_ptr<btTypedConstraint> make_joint(const LimbDef& limb, const Pose& parent_rest, btRigidBody& parent,
                                              btRigidBody& child) {
    // The twist is about Y, the one axis of the three that must stay within a quarter turn.
    const Quat axes = rotation_from_axes(limb.twist_axis, limb.bend_axis);
    auto joint = std::make_unique<btGeneric6DofSpring2Constraint>(
        parent, child, to_bullet(inverse(parent_rest) * Pose{limb.pivot, limb.middle * axes}),
        to_bullet(inverse(limb.rest) * Pose{limb.pivot, axes}), RO_ZYX);
    const btVector3 range = to_bullet(Vec3{limb.bend, std::min(limb.twist, 80.0f), limb.side} * radians_per_degree);
    joint->setAngularLowerLimit(-range);
    joint->setAngularUpperLimit(range);
    // Motors that want no speed are friction, without which a body slithers for a long time.
    for (int axis = 3; axis < 6; ++axis) {
        joint->enableMotor(axis, true);
        joint->setMaxMotorForce(axis, 0.25f * limb.mass);
    }
    joint->setOverrideNumSolverIterations(40);
    return joint;
}

}  // namespace spinneret::bullet
