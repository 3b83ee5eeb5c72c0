#include "assets/rig/capsule.hpp"

#include <algorithm>
#include <vector>

#include "base/geometry.hpp"

namespace spinneret::rigging {
namespace {

constexpr float least_radius = 0.035f;  ///< Thinner limbs slip through things.
constexpr std::size_t most_points = 300;
constexpr float stiffness = 700;  ///< Per metre: how hard a point that sticks out pulls, against the capsule's size.
constexpr float stray = 0.05f;    ///< Further out than this a point pulls no harder, so that a plume is left out.
constexpr float sunken = 0.05f;   ///< How much less a point inside matters. Many are hidden, as under a helmet.

float cost_of(const Capsule& capsule, std::span<const Vec3> points) {
    float misfit = 0;
    for (const Vec3 point : points) {
        const float clearance = capsule.clearance(point);
        const float off = std::abs(clearance);
        const float near = std::min(off, stray);
        misfit += near * (off - near / 2) * (clearance > 0 ? 1 : sunken);
    }
    const float size = std::sqrt(capsule.radius * (capsule.radius + distance(capsule.a, capsule.b) / 2));
    return size + stiffness * misfit / static_cast<float>(points.size());
}

Capsule allowed(Capsule capsule) {
    capsule.radius = std::max(capsule.radius, least_radius);
    capsule.a.y = std::max(capsule.a.y, capsule.radius);
    capsule.b.y = std::max(capsule.b.y, capsule.radius);
    return capsule;
}

Capsule first_guess(std::span<const Vec3> points, Vec3 axis) {
    const auto count = static_cast<float>(points.size());
    Vec3 middle;
    for (const Vec3 point : points) {
        middle += point / count;
    }
    float radius = 0;
    float half = 0;
    for (const Vec3 point : points) {
        radius += length(without(point - middle, axis)) / count;
        half += 2 * std::abs(dot(point - middle, axis)) / count;
    }
    const Vec3 reach = axis * std::max(0.02f, half - radius);
    return allowed({middle - reach, middle + reach, radius});
}

/// Keeps each nudge of an end or of the radius that helps, and nudges less when none does.
Capsule improved(Capsule best, std::span<const Vec3> points) {
    float least = cost_of(best, points);
    float step = 0.032f;
    for (int round = 0; round < 60 && step > 0.0015f; ++round) {
        const float before = least;
        const auto consider = [&](Vec3 a, Vec3 b, float radius) {
            const Capsule capsule = allowed({best.a + a, best.b + b, best.radius + radius});
            if (const float cost = cost_of(capsule, points); cost < least) {
                least = cost;
                best = capsule;
            }
        };
        for (const float by : {step, -step}) {
            for (const Vec3 axis : unit_axes) {
                consider(axis * by, {}, 0);
                consider({}, axis * by, 0);
            }
            const Vec3 inward = normalized(best.b - best.a) * by;
            consider({}, {}, by / 2);
            consider(inward, -inward, by / 2);
        }
        step = least < before - 1e-4f ? step : step / 2;
    }
    return best;
}

}  // namespace

float Capsule::clearance(Vec3 point) const {
    const Vec3 axis = b - a;
    const float share = std::clamp(dot(point - a, axis) / std::max(dot(axis, axis), 1e-9f), 0.0f, 1.0f);
    return distance(point, a + axis * share) - radius;
}

Capsule fit_capsule(std::span<const Vec3> points, std::span<const Vec3> axes) {
    std::vector<Vec3> few(std::min(points.size(), most_points));
    for (std::size_t i = 0; i < few.size(); ++i) {
        few[i] = points[i * points.size() / few.size()];
    }
    Capsule best;
    float least = endless;
    for (const Vec3 axis : axes) {
        const Capsule capsule = improved(first_guess(few, axis), few);
        if (const float cost = cost_of(capsule, few); cost < least) {
            least = cost;
            best = capsule;
        }
    }
    return best;
}

LimbDef limb_of(const Capsule& capsule, Vec3 pivot, Vec3 direction) {
    const Vec3 axis = normalized(capsule.b - capsule.a, direction);
    LimbDef limb;
    limb.rest = {lerp(capsule.a, capsule.b, 0.5f), rotation_between(up, dot(axis, direction) < 0 ? -axis : axis)};
    limb.radius = capsule.radius;
    limb.half_length = std::max(0.005f, distance(capsule.a, capsule.b) / 2);
    limb.pivot = pivot;
    limb.twist_axis = direction;
    return limb;
}

}  // namespace spinneret::rigging
