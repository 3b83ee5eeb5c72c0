// Casts against one piece.
#include "physics/bullet/convex.hpp"

namespace spinneret::bullet {
namespace {

/// A cast stops this near, m.
constexpr float tolerance = 1e-4f;
/// A move that closes in by less than this share of its length runs along the surface.
constexpr float grazing = 1e-3f;

/// Goes forward by as much as the gap proves free, until there is no gap.
std::optional<Gap> advance(Convex moving, Vec3 direction, float length, const Convex& other, float least_closing) {
    constexpr int most_rounds = 32;
    const btVector3 start = moving.at.getOrigin();
    float travelled = 0;
    Gap gap = gap_between(moving, other);
    for (int round = 0; round < most_rounds; ++round) {
        const float closing = -dot(gap.normal, direction);
        if (!(closing > least_closing)) {
            return std::nullopt;
        }
        if (gap.distance <= tolerance) {
            break;
        }
        // It stops just short, where even pieces without a margin still have a normal between them.
        travelled += (gap.distance - tolerance / 2) / closing;
        if (travelled > length) {
            return std::nullopt;
        }
        moving.at.setOrigin(start + to_bullet(direction * travelled));
        gap = gap_between(moving, other);
    }
    return Gap{travelled, gap.point, gap.normal};
}

/// What slides over a mesh lies a little in it, and must not catch on the edge of each next triangle.
bool skims(const Convex& moving, Vec3 move, const Convex& other) {
    constexpr float slop = 0.005f;
    if (other.shape.getShapeType() != TRIANGLE_SHAPE_PROXYTYPE) {
        return false;
    }
    const btVector3* corners = static_cast<const btTriangleShape&>(other.shape).m_vertices1;
    const btVector3 area = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    const Vec3 face = normalized(from_bullet(other.at.getBasis() * area) * 1e4f);
    const auto stays_clear = [&](Vec3 normal) {
        const float gap = -moving.reach(-normal) - dot(normal, from_bullet(other.at * corners[0]));
        return gap > -slop && dot(move, normal) + std::max(gap, 0.0f) >= -grazing * length(move);
    };
    return stays_clear(face) || stays_clear(-face);
}

/// With its corners sharp, which Bullet's box against box also takes them to be.
std::optional<Gap> cast_at_box(const Ray& ray, const btBoxShape& box, const btTransform& at) {
    const btVector3 origin = at.invXform(to_bullet(ray.origin));
    const btVector3 direction = to_bullet(ray.direction) * at.getBasis();
    const btVector3 half = box.getHalfExtentsWithMargin();
    btScalar enters = 0;
    btScalar leaves = ray.length;
    Vec3 normal = -ray.direction;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(direction[axis]) < 1e-9f) {
            leaves = std::abs(origin[axis]) > half[axis] ? -1 : leaves;
            continue;
        }
        const btScalar side = direction[axis] > 0 ? -1 : 1;
        if (const btScalar near = (side * half[axis] - origin[axis]) / direction[axis]; near > enters) {
            enters = near;
            normal = from_bullet(at.getBasis().getColumn(axis) * side);
        }
        leaves = std::min(leaves, (-side * half[axis] - origin[axis]) / direction[axis]);
    }
    const auto how_far = static_cast<float>(enters);
    return enters <= leaves ? std::optional(Gap{how_far, along(ray, how_far), normal}) : std::nullopt;
}

std::optional<Gap> cast_at_convex(const Ray& ray, const Convex& other) {
    const btSphereShape dot_shape(0);
    const Convex point{dot_shape, to_bullet(Pose{ray.origin})};
    if (touches(other.bounds(), {ray.origin, ray.origin}) && gap_between(point, other).distance <= 0) {
        return Gap{0, ray.origin, -ray.direction};
    }
    return advance(point, ray.direction, ray.length, other, 0);
}

std::optional<Gap> cast_at_mesh(const Ray& ray, const btCollisionShape& shape, const btTransform& at) {
    const btTransform from = to_bullet(Pose{ray.origin});
    const btTransform to = to_bullet(Pose{along(ray, ray.length)});
    btCollisionWorld::ClosestRayResultCallback result(from.getOrigin(), to.getOrigin());
    btCollisionObject stand_in;
    stand_in.setWorldTransform(at);
    btCollisionWorld::rayTestSingle(from, to, &stand_in, &shape, at, result);
    if (!result.hasHit()) {
        return std::nullopt;
    }
    return Gap{static_cast<float>(result.m_closestHitFraction) * ray.length, from_bullet(result.m_hitPointWorld),
               normalized(from_bullet(result.m_hitNormalWorld))};
}

bool passes_through(const Ray& ray, const Box& box) {
    btScalar share = 1;
    btVector3 normal;
    return btRayAabb(to_bullet(ray.origin), to_bullet(along(ray, ray.length)), to_bullet(box.min), to_bullet(box.max),
                     share, normal);
}

}  // namespace

std::optional<Gap> cast(const Convex& moving, Vec3 direction, float length, const Convex& other) {
    return skims(moving, direction * length, other) ? std::nullopt : advance(moving, direction, length, other, grazing);
}

std::optional<Gap> cast(const Ray& ray, const btCollisionShape& shape, const btTransform& at) {
    if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
        return cast_at_box(ray, static_cast<const btBoxShape&>(shape), at);
    }
    if (shape.isConcave()) {
        return cast_at_mesh(ray, shape, at);
    }
    if (!passes_through(ray, padded(bounds_of(shape, at), 0.01f))) {
        return std::nullopt;
    }
    if (shape.isConvex()) {
        return cast_at_convex(ray, {static_cast<const btConvexShape&>(shape), at});
    }
    std::optional<Gap> nearest;
    const auto* compound = shape.isCompound() ? static_cast<const btCompoundShape*>(&shape) : nullptr;
    for (int i = 0; compound != nullptr && i < compound->getNumChildShapes(); ++i) {
        const std::optional<Gap> hit = cast(ray, *compound->getChildShape(i), at * compound->getChildTransform(i));
        nearest = hit && (!nearest || hit->distance < nearest->distance) ? hit : nearest;
    }
    return nearest;
}

}  // namespace spinneret::bullet
