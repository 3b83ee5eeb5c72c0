// Between our plain values and Bullet's.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "base/geometry.hpp"

namespace spinneret::bullet {

inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

inline btTransform to_bullet(const Pose& pose) {
    const Quat q = normalized(pose.rotation);
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
}

inline Vec3 from_bullet(const btVector3& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

inline Pose from_bullet(const btTransform& transform) {
    const btQuaternion q = transform.getRotation();
    const Vec3 axis = from_bullet(btVector3(q.x(), q.y(), q.z()));
    return {from_bullet(transform.getOrigin()), {axis.x, axis.y, axis.z, static_cast<float>(q.w())}};
}

inline Box bounds_of(const btCollisionShape& shape, const btTransform& at) {
    btVector3 min;
    btVector3 max;
    shape.getAabb(at, min, max);
    return {from_bullet(min), from_bullet(max)};
}

/// 0 when forces do not move it.
inline float mass_of(const btRigidBody& body) {
    return body.isStaticOrKinematicObject() || body.getInvMass() <= 0 ? 0 : static_cast<float>(1 / body.getInvMass());
}

}  // namespace spinneret::bullet
