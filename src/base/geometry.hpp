// Small geometric helpers that the library's layers share.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

#include "spinneret/physics.hpp"

namespace spinneret {

inline constexpr Vec3 up{0, 1, 0};
inline constexpr float endless = std::numeric_limits<float>::max();
inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;
inline constexpr std::array<Vec3, 3> unit_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

constexpr Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }
/// `v` with its component along the unit `axis` removed.
constexpr Vec3 without(Vec3 v, Vec3 axis) { return v - axis * dot(v, axis); }
constexpr Vec3 lowest(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
constexpr Vec3 highest(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
inline bool finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

inline Vec3 capped(Vec3 v, float most) {
    const float size = length(v);
    return size > most ? v * (most / size) : v;
}

/// The coordinate axis that is furthest from the unit `v`, made perpendicular to it.
inline Vec3 perpendicular(Vec3 v) {
    Vec3 best = unit_axes[0];
    for (const Vec3 axis : unit_axes) {
        best = std::abs(dot(axis, v)) < std::abs(dot(best, v)) - 1e-4f ? axis : best;
    }
    return normalized(without(best, v));
}

/// From 0 to 1 as `t` goes from 0 to 1, starting and ending at rest.
constexpr float eased(float t) {
    const float s = std::clamp(t, 0.0f, 1.0f);
    return s * s * (3 - 2 * s);
}

/// Axis times radians, the short way.
inline Vec3 turn_between(Quat from, Quat to) {
    const Quat step = to * inverse(from);
    const Vec3 axis = normalized(Vec3{step.x, step.y, step.z} * (step.w < 0 ? -1.0f : 1.0f));
    return axis * (degrees_between(from, to) * radians_per_degree);
}

inline Quat turned(Quat rotation, Vec3 turn) {
    return normalized(rotation_about(normalized(turn, up), length(turn) / radians_per_degree) * rotation);
}

inline Ray ray_between(Vec3 from, Vec3 to) { return {from, normalized(to - from, up), distance(from, to)}; }
constexpr Vec3 along(const Ray& ray, float how_far) { return ray.origin + ray.direction * how_far; }

inline Vec3 velocity_at(const BodyState& body, Vec3 point) {
    return body.velocity + cross(body.spin, point - body.center);
}

/// The velocity that keeps a point on a body through a tick, where the tangent would take it outward.
inline Vec3 riding_velocity(const BodyState& body, Vec3 point, float dt) {
    return velocity_at(body, point + cross(body.spin, point - body.center) * (dt / 2));
}

/// Where a point that rides on the body is after a tick.
inline Vec3 carried(const BodyState& body, Vec3 point, float dt) {
    return point + riding_velocity(body, point, dt) * dt;
}
inline Quat carried(const BodyState& body, Quat rotation, float dt) {
    return body.spin == Vec3{} ? rotation : turned(rotation, body.spin * dt);
}

/// Holds nothing, until it is grown.
inline constexpr Box empty_box{{endless, endless, endless}, {-endless, -endless, -endless}};

constexpr Vec3 center(const Box& box) { return (box.min + box.max) * 0.5f; }
constexpr Vec3 half_size(const Box& box) { return (box.max - box.min) * 0.5f; }
constexpr Box grown(const Box& box, Vec3 point) { return {lowest(box.min, point), highest(box.max, point)}; }
constexpr Box grown(const Box& box, const Box& other) {
    return {lowest(box.min, other.min), highest(box.max, other.max)};
}
constexpr Box padded(const Box& box, float by) { return {box.min - Vec3{by, by, by}, box.max + Vec3{by, by, by}}; }
constexpr Box box_around(Vec3 point, float radius) { return padded({point, point}, radius); }
constexpr Vec3 nearest_in(const Box& box, Vec3 point) { return highest(box.min, lowest(box.max, point)); }

constexpr bool touches(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

/// How far along the ray it enters the box: 0 if it starts inside, and nothing if it misses.
inline std::optional<float> entry_distance(const Ray& ray, const Box& box) {
    float enter = 0;
    float leave = ray.length;
    for (const Vec3 axis : unit_axes) {
        const float low = dot(box.min - ray.origin, axis);
        const float high = dot(box.max - ray.origin, axis);
        const float rate = dot(ray.direction, axis);
        if (std::abs(rate) > 1e-6f) {
            enter = std::max(enter, std::min(low / rate, high / rate));
            leave = std::min(leave, std::max(low / rate, high / rate));
        } else if (low > 0 || high < 0) {
            return std::nullopt;
        }
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

/// How far a turned box reaches from its centre along a unit direction.
inline float extent(const Box& box, Quat rotation, Vec3 direction) {
    const Vec3 local = inverse(rotation) * direction;
    return dot(half_size(box), {std::abs(local.x), std::abs(local.y), std::abs(local.z)});
}

inline Box transformed(const Box& box, const Pose& pose) {
    // The rotation's three rows, written out: it is called for every part of a cluster in every tick.
    const auto [x, y, z, w] = pose.rotation;
    const Vec3 first{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)};
    const Vec3 second{2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)};
    const Vec3 third{2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)};
    const Vec3 own = center(box);
    const auto reach = [size = half_size(box)](Vec3 row) {
        return std::abs(row.x) * size.x + std::abs(row.y) * size.y + std::abs(row.z) * size.z;
    };
    const Vec3 middle = pose.position + Vec3{dot(first, own), dot(second, own), dot(third, own)};
    const Vec3 half{reach(first), reach(second), reach(third)};
    return {middle - half, middle + half};
}

/// About the middle of where two turned boxes touch, or of the gap between them.
inline Vec3 between_boxes(const Box& a, const Pose& a_pose, const Box& b, const Pose& b_pose) {
    const Box other = transformed(b, inverse(a_pose) * b_pose);
    return a_pose * center(Box{highest(a.min, other.min), lowest(a.max, other.max)});
}

/// A `Filter` from a lambda.
template <class Test>
class FilterBy final : public Filter {
public:
    explicit FilterBy(Test test) : test_(test) {}
    [[nodiscard]] bool accepts(PartId part) const override { return test_(part); }

private:
    Test test_;
};

}  // namespace spinneret
