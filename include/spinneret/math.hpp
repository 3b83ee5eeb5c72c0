// Plain vectors and rotations. Metres, Y up, right-handed.
#pragma once

#include <cmath>

namespace spinneret {

struct Vec2 {
    float x = 0, y = 0;
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

struct Vec3 {
    float x = 0, y = 0, z = 0;
    friend constexpr bool operator==(Vec3, Vec3) = default;
};

/// A unit quaternion.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
    friend constexpr bool operator==(Quat, Quat) = default;
};

struct Pose {
    Vec3 position;
    Quat rotation;
    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// An axis-aligned box.
struct Box {
    Vec3 min, max;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 lerp(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }

/// `fallback` stands in for a vector too short to have a direction.
inline Vec3 normalized(Vec3 a, Vec3 fallback = {}) {
    const float size = length(a);
    return size > 1e-6f ? a / size : fallback;
}

/// First `b`, then `a`.
constexpr Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
constexpr Vec3 operator*(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 t = cross(axis, v) * 2;
    return v + t * q.w + cross(axis, t);
}
inline Quat normalized(Quat q) {
    const float size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return size > 1e-6f ? Quat{q.x / size, q.y / size, q.z / size, q.w / size} : Quat{};
}

constexpr Vec3 operator*(const Pose& pose, Vec3 local) { return pose.position + pose.rotation * local; }
constexpr Pose operator*(const Pose& a, const Pose& b) { return {a * b.position, a.rotation * b.rotation}; }
constexpr Pose inverse(const Pose& pose) { return {inverse(pose.rotation) * -pose.position, inverse(pose.rotation)}; }

// These give the same bits on every platform, which the C library's trigonometry does not.

/// The point of the unit circle at an angle: x is the cosine and y the sine. Exact at quarter turns.
Vec2 unit_circle(float degrees);
/// Anticlockwise, seen from the tip of the unit `axis`.
Quat rotation_about(Vec3 axis, float degrees);
/// The shortest rotation that takes one unit vector to another.
Quat rotation_between(Vec3 from, Vec3 to);
/// The rotation whose +Y is the unit vector `y_axis` and whose +X is as near to `x_hint` as that allows.
Quat rotation_from_axes(Vec3 y_axis, Vec3 x_hint);
/// 0 to 180.
float degrees_between(Vec3 a, Vec3 b);
/// 0 to 180.
float degrees_between(Quat a, Quat b);
/// Along the shorter arc, normalized.
Quat lerp(Quat a, Quat b, float t);
Pose lerp(const Pose& a, const Pose& b, float t);

}  // namespace spinneret
