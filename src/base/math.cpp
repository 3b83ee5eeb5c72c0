#include "base/geometry.hpp"

namespace spinneret {
namespace {

/// Degrees, for a point with y >= 0.
float angle_of(float y, float x) {
    const double size = std::sqrt(double{x} * x + double{y} * y);
    if (size == 0) {
        return 0;
    }
    // Three halvings bring the tangent under 0.2, where a short series is exact to a float.
    double t = y / (size + std::abs(x));
    t /= 1 + std::sqrt(1 + t * t);
    t /= 1 + std::sqrt(1 + t * t);
    const double s = t * t;
    const double radians = 8 * t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s / 9))));
    const double degrees = radians * 180 / std::numbers::pi;
    return static_cast<float>(x < 0 ? 180 - degrees : degrees);
}

}  // namespace

Vec2 unit_circle(float degrees) {
    if (!std::isfinite(degrees)) {
        return {1, 0};
    }
    const double turn = std::fmod(double{degrees}, 360.0);
    const double quarters = std::floor(turn / 90 + 0.5);
    const double x = (turn - quarters * 90) * std::numbers::pi / 180;
    const double s = x * x;
    const auto sine = static_cast<float>(x * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72)))));
    const auto cosine = static_cast<float>(1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56 * (1 - s / 90)))));
    switch ((static_cast<int>(quarters) + 4) % 4) {
        case 0: return {cosine, sine};
        case 1: return {-sine, cosine};
        case 2: return {-cosine, -sine};
        default: return {sine, -cosine};
    }
}

Quat rotation_about(Vec3 axis, float degrees) {
    const Vec2 half = unit_circle(degrees / 2);
    return {axis.x * half.y, axis.y * half.y, axis.z * half.y, half.x};
}

Quat rotation_between(Vec3 from, Vec3 to) {
    const Vec3 sum = from + to;
    if (dot(sum, sum) < 1e-8f) {
        return rotation_about(perpendicular(from), 180);
    }
    const Vec3 halfway = normalized(sum);
    const Vec3 axis = cross(from, halfway);
    return normalized(Quat{axis.x, axis.y, axis.z, dot(from, halfway)});
}

Quat rotation_from_axes(Vec3 y_axis, Vec3 x_hint) {
    const Vec3 y = normalized(y_axis, up);
    const Vec3 across = without(normalized(x_hint), y);
    const Vec3 x = length(across) > 1e-3f ? normalized(across) : perpendicular(y);
    const Vec3 z = cross(x, y);
    // Divide by whichever component is largest.
    if (x.x + y.y + z.z > 0) {
        return normalized(Quat{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x >= y.y && x.x >= z.z) {
        return normalized(Quat{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y >= z.z) {
        return normalized(Quat{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    }
    return normalized(Quat{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

float degrees_between(Vec3 a, Vec3 b) { return angle_of(length(cross(a, b)), dot(a, b)); }

float degrees_between(Quat a, Quat b) {
    const Quat step = b * inverse(a);
    return 2 * angle_of(length({step.x, step.y, step.z}), std::abs(step.w));
}

Quat lerp(Quat a, Quat b, float t) {
    const float s = 1 - t;
    const float k = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -t : t;
    return normalized(Quat{a.x * s + b.x * k, a.y * s + b.y * k, a.z * s + b.z * k, a.w * s + b.w * k});
}

Pose lerp(const Pose& a, const Pose& b, float t) {
    return {lerp(a.position, b.position, t), lerp(a.rotation, b.rotation, t)};
}

}  // namespace spinneret
