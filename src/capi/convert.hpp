// Plain values between C and C++.
#pragma once

#include <cmath>
#include <vector>

#include "capi/call.hpp"
#include "spinneret/takedown.hpp"

namespace spinneret::capi {

/// Past this a square, or a product of a few, would no longer be finite.
inline constexpr float largest_number = 1e7f;

inline SpnVec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
inline SpnPose to_c(const Pose& pose) {
    return {to_c(pose.position), {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}};
}
inline SpnRay to_c(const Ray& ray) { return {to_c(ray.origin), to_c(ray.direction), ray.length}; }
inline SpnHit to_c(const Hit& hit) { return {hit.part.value, hit.distance, to_c(hit.point), to_c(hit.normal)}; }

inline Vec2 from_c(SpnVec2 v) { return {v.x, v.y}; }
inline Vec3 from_c(SpnVec3 v) { return {v.x, v.y, v.z}; }
inline CameraPose from_c(const SpnCameraPose& pose) { return {from_c(pose.position), from_c(pose.target)}; }
inline Pose from_c(const SpnPose& pose) {
    const Quat q{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    // A rotation that is already unit keeps its bits.
    const bool unit = std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-4f;
    return {from_c(pose.position), unit ? q : normalized(q)};
}

inline bool sane(float number) { return std::abs(number) <= largest_number; }
inline bool sane(SpnVec2 v) { return sane(v.x) && sane(v.y); }
inline bool sane(SpnVec3 v) { return sane(v.x) && sane(v.y) && sane(v.z); }
inline bool sane(const SpnCameraPose& pose) { return sane(pose.position) && sane(pose.target); }
inline bool sane(const SpnPose& pose) {
    const SpnQuat& q = pose.rotation;
    return sane(pose.position) && sane(SpnVec3{q.x, q.y, q.z}) && sane(q.w);
}

template <class T>
auto checked(const T& value, const char* name) {
    if (!sane(value)) {
        refuse(name, "holds a number that is not finite, or is beyond ten million");
    }
    return from_c(value);
}

template <class T>
auto checked_array(const T* items, std::uint32_t count, const char* name) {
    std::vector<decltype(from_c(*items))> converted;
    for (const T& item : array_of(items, count, name)) {
        converted.push_back(checked(item, name));
    }
    return converted;
}

/// A length or a time.
inline float amount(float number, const char* name) {
    if (!sane(number) || number < 0) {
        refuse(name, "is negative, not finite, or beyond ten million");
    }
    return number;
}

}  // namespace spinneret::capi
