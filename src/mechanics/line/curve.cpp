#include "base/geometry.hpp"
#include "spinneret/line.hpp"

namespace spinneret {
namespace {

constexpr float spacing = 0.25f;  ///< m.
/// The quiver has died away at this much slack, m.
constexpr float taut_within = 0.05f;

/// Two standing waves, across each other. `share` is from 0 to 1 along the span.
Vec3 wave(Vec3 way, float share, float time) {
    constexpr float hertz = 9;
    const float turn = 360 * hertz * time;
    const Vec3 across = perpendicular(way);
    return across * (unit_circle(180 * share).y * unit_circle(turn).y) +
           cross(way, across) * (0.6f * unit_circle(360 * share).y * unit_circle(1.7f * turn).x);
}

/// Lifts the points beside a ledge that the line lies on, so that it goes over the edge and not through it.
void clear_edges(std::span<Vec3> points, const Queries& queries, const Filter& ground) {
    const auto lift = [&](Vec3 higher, Vec3& lower) {
        if (higher.y - lower.y > spacing / 4 && queries.cast_ray(ray_between(higher, lower), ground)) {
            lower.y = higher.y;
        }
    };
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        lift(points[i - 1], points[i]);
    }
    for (std::size_t i = points.size() - 2; i > 0; --i) {
        lift(points[i + 1], points[i]);
    }
}

}  // namespace

std::size_t LineCurveJob::run(const Queries& queries, const Filter& ground) const {
    if (points.size() < 2 || out.size() < points.size()) {
        return 0;
    }
    float taut = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        taut += distance(points[i - 1], points[i]);
    }
    const float slack = std::max(length - taut, 0.0f);
    const float swing = quiver * std::max(1 - slack / taut_within, 0.0f);
    const float spare = std::min(static_cast<float>(out.size() - points.size()), std::max(taut, length) / spacing);

    std::size_t count = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 a = points[i - 1], b = points[i];
        const float chord = distance(a, b),
                    share = taut > 1e-4f ? chord / taut : 1.0f / static_cast<float>(points.size() - 1);
        // A parabola of the right length, for a little slack, and nearly so for much.
        const float own = slack * share, sag = 0.433f * std::sqrt(own * (own + 2 * chord));
        const float wanted = 0.999f * spare * share;
        const std::size_t pieces = 1 + (wanted >= 1 ? static_cast<std::size_t>(wanted) : 0);
        const std::size_t first = count;
        out[count++] = a;
        for (std::size_t piece = 1; piece < pieces; ++piece) {
            const float t = static_cast<float>(piece) / static_cast<float>(pieces);
            const Vec3 straight = lerp(a, b, t);
            const float drop = 4 * t * (1 - t) * sag;
            const Hit floor = drop > radius ? queries.cast_ray({straight, -up, drop + radius}, ground) : Hit{};
            out[count++] = straight - up * (floor ? std::max(floor.distance - radius, 0.0f) : drop) +
                           wave(normalized(b - a, up), t, time) * (swing * share);
        }
        out[count] = b;
        sag > radius ? clear_edges(out.subspan(first, pieces + 1), queries, ground) : void();
    }
    return count + 1;
}

}  // namespace spinneret
