#include "base/geometry.hpp"
#include "spinneret/line.hpp"

namespace spinneret {
namespace {

constexpr float spacing = 0.25f;  ///< m.
/// The quiver has died away at this much slack, m.
constexpr float taut_within = 0.05f;

/// Adds two standing waves, across each other, to the inner points of a span.
void add_waves(std::span<Vec3> points, float size, float time) {
    constexpr float hertz = 9;
    const float turn = 360 * hertz * time;
    const Vec3 way = normalized(points.back() - points.front(), up), across = perpendicular(way);
    const Vec3 first = across * (size * unit_circle(turn).y);
    const Vec3 second = cross(way, across) * (0.6f * size * unit_circle(1.7f * turn).x);
    const Vec2 step = unit_circle(180.0f / static_cast<float>(points.size() - 1));
    Vec2 phase = step;
    for (Vec3& point : points.subspan(1, points.size() - 2)) {
        point += first * phase.y + second * (2 * phase.x * phase.y);
        phase = {phase.x * step.x - phase.y * step.y, phase.x * step.y + phase.y * step.x};
    }
}

/// Lets the inner points of a straight span down to a parabola, or to the ground where that is in the way.
/// Returns whether it is.
bool let_down(std::span<Vec3> points, float sag, float radius, const Queries& queries, const Filter& ground) {
    constexpr std::size_t batch = 32;
    const auto drop = [&](std::size_t i) {
        const float t = static_cast<float>(i) / static_cast<float>(points.size() - 1);
        return 4 * t * (1 - t) * sag;
    };
    std::array<Ray, batch> rays;
    std::array<Hit, batch> hits;
    bool lying = false;
    for (std::size_t first = 1; first + 1 < points.size(); first += batch) {
        const std::size_t end = std::min(first + batch, points.size() - 1);
        std::size_t count = 0;
        for (std::size_t i = first; i < end; ++i) {
            rays[count] = {points[i], -up, drop(i) + radius};
            count += drop(i) > radius ? 1 : 0;
        }
        count > 0 ? queries.cast_rays(std::span(rays).first(count), ground, std::span(hits).first(count)) : void();
        for (std::size_t i = first, next = 0; i < end; ++i) {
            const Hit floor = drop(i) > radius ? hits[next++] : Hit{};
            points[i].y -= floor ? std::max(floor.distance - radius, 0.0f) : drop(i);
            lying = lying || floor;
        }
    }
    return lying;
}

/// Lifts the points beside a ledge that the line lies on, so that it goes over the edge and not through it.
/// If it is not `lying` on anything, only its ends can be on a ledge.
void clear_edges(std::span<Vec3> points, bool lying, const Queries& queries, const Filter& ground) {
    const auto lift = [&](Vec3 higher, Vec3& lower) {
        const bool cuts = higher.y - lower.y > spacing / 4 && queries.cast_ray(ray_between(higher, lower), ground);
        lower.y = cuts ? higher.y : lower.y;
        return cuts || lying;
    };
    for (std::size_t i = 1; i + 1 < points.size() && lift(points[i - 1], points[i]);) {
        ++i;
    }
    for (std::size_t i = points.size() - 2; i > 0 && lift(points[i + 1], points[i]);) {
        --i;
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
        const std::span<Vec3> span = out.subspan(count, pieces + 1);
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            out[count++] = lerp(a, b, static_cast<float>(piece) / static_cast<float>(pieces));
        }
        out[count] = b;
        const bool lying = let_down(span, sag, radius, queries, ground);
        swing > 0 ? add_waves(span, swing * share, time) : void();
        sag > radius ? clear_edges(span, lying, queries, ground) : void();
    }
    return count + 1;
}

}  // namespace spinneret
