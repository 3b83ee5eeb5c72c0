// Distances and casts between convex pieces. Bullet's own casts stop up to a centimetre out, take a ray from inside
// for a miss, and cannot move a compound, so the queries are built on these.
#pragma once

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include "physics/bullet/convert.hpp"

namespace spinneret::bullet {

/// A core, rounded by the shape's margin.
struct Convex {
    const btConvexShape& shape;
    btTransform at;

    [[nodiscard]] Box bounds() const { return bounds_of(shape, at); }
    /// How far it reaches along a unit direction, from the world's origin.
    [[nodiscard]] float reach(Vec3 direction) const;
};

struct Gap {
    float distance = 0;  ///< Negative for an overlap.
    Vec3 point;          ///< On the second piece.
    Vec3 normal;         ///< Out of the second piece.
};

Gap gap_between(const Convex& a, const Convex& b);

/// Where `moving` first touches `other` on its way, and how far it has come. Nothing if it is not moving into it.
std::optional<Gap> cast(const Convex& moving, Vec3 direction, float length, const Convex& other);

/// The same for a ray, which hits at once if it starts inside.
std::optional<Gap> cast(const Ray& ray, const btCollisionShape& shape, const btTransform& at);

/// Visits the convex pieces of any shape that may touch the box: a mesh's are its triangles.
template <class Visit>
void for_pieces(const btCollisionShape& shape, const btTransform& at, const Box& box, const Visit& visit) {
    if (!touches(bounds_of(shape, at), box)) {
        return;
    }
    if (shape.isConvex()) {
        visit(Convex{static_cast<const btConvexShape&>(shape), at});
    } else if (shape.isCompound()) {
        const auto& compound = static_cast<const btCompoundShape&>(shape);
        for (int i = 0; i < compound.getNumChildShapes(); ++i) {
            for_pieces(*compound.getChildShape(i), at * compound.getChildTransform(i), box, visit);
        }
    } else if (shape.isConcave()) {
        struct Triangles final : btTriangleCallback {
            Triangles(const btTransform& place, const Visit& call) : at(place), visit(call) {}
            void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
                btTriangleShape triangle(corners[0], corners[1], corners[2]);
                triangle.setMargin(0);
                visit(Convex{triangle, at});
            }
            const btTransform& at;
            const Visit& visit;
        } triangles(at, visit);
        const Box local = transformed(box, from_bullet(at.inverse()));
        static_cast<const btConcaveShape&>(shape).processAllTriangles(&triangles, to_bullet(local.min),
                                                                      to_bullet(local.max));
    }
}

}  // namespace spinneret::bullet
