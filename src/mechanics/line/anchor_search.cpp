// Looks over a fan ahead and above, and tries the swing from each thing that it finds.
#include <utility>

#include "base/geometry.hpp"
#include "base/sort.hpp"
#include "spinneret/line.hpp"

namespace spinneret {
namespace {

constexpr std::array yaws{0.0f, 14.0f, -14.0f, 28.0f, -28.0f};
constexpr int pitches = 11;
constexpr float lowest_pitch = 12, pitch_step = 6.5f;
/// A shorter line gives no swing, m.
constexpr float shortest_line = 3;
/// Only the most promising swings are tried against the world.
constexpr std::size_t most_trials = 8;
constexpr float run_up = 5;  ///< m/s.
/// Only someone who falls faster than this is offered a swing that goes far off course, m/s.
constexpr float desperate = 7;

struct Candidate {
    Hit hit;
    float promise = 0;  ///< Its score with nothing in the way, which is the most that it can have.
    std::size_t order = 0;
};

/// The first thing in a narrow cone, which spheres of growing size stand in for, so that no thin beam is missed.
Hit look(const AnchorSearch& search, Vec3 way, const Queries& queries, const Filter& solid) {
    float start = 0;
    for (const float share : {0.17f, 0.45f, 1.0f}) {
        const float end = share * search.range;
        const Ray ray{search.chest + way * start, way, end - start};
        if (const Hit near = queries.cast_sphere(ray, 0.055f * end, solid)) {
            // A little into it, since the nearest point is often on an edge.
            const Vec3 toward = normalized(near.point - near.normal * 0.015f - search.chest, way);
            return queries.cast_ray({search.chest, toward, search.range}, solid);
        }
        start = end;
    }
    return {};
}

/// Plays the swing in long steps until it is time to let go. `obstacle` is asked about each step.
template <class Obstacle>
float score_swing(const AnchorSearch& search, Vec3 ahead, Vec3 anchor, Obstacle obstacle) {
    constexpr float step = 0.2f;  // s.
    constexpr int most_steps = 16;
    const float length = distance(anchor, search.chest);
    Vec3 at = search.chest;
    Vec3 velocity = search.velocity + ahead * std::max(run_up - dot(search.velocity, ahead), 0.0f);
    float seconds = 0, penalty = 0, dip = 0;
    bool taut = false;
    for (int i = 0; i < most_steps; ++i) {
        velocity -= up * (search.gravity * step * (i == 0 ? 0.5f : 1));
        const Vec3 free = at + velocity * step;
        Vec3 next = distance(free, anchor) > length ? anchor + capped(free - anchor, length) : free;
        if (!std::exchange(taut, next != free) && taut) {
            // The speed that a slack line takes away as it comes taut, as a height.
            const float jerk = std::max(dot(velocity, normalized(next - anchor)), 0.0f);
            penalty += jerk * jerk / std::max(2 * search.gravity, 1.0f);
        }
        const Hit hit = obstacle(at, next);
        if (hit && (hit.normal.y < 0.7f || at.y < search.chest.y - 1)) {
            // The rest of the way down counts too, or a swing into the ground would seem a shallow one.
            dip = std::max(dip, search.chest.y - anchor.y + length);
            penalty += 10;
            break;
        }
        // Near the height that it began at, the swinger runs on to the edge.
        next.y = hit ? at.y : next.y;
        velocity = (next - at) / step;
        at = next;
        seconds += step;
        dip = std::max(dip, search.chest.y - at.y);
        if (dot(at - anchor, ahead) > 0 && (velocity.y > 0.7f * dot(velocity, ahead) || at.y > search.chest.y)) {
            break;
        }
    }
    // A brisk swing that keeps its course and its height is worth more than a long one, which ends too low for the
    // next.
    constexpr float easy_dip = 3;  // m.
    constexpr float flight = 1;    // s.
    const Vec3 moved = at - search.chest;
    // The flight that follows must keep the course too.
    const float astray = spinneret::length(without(level(moved + velocity * flight), ahead));
    if (astray > 0.4f * dot(moved + velocity * flight, ahead) + 2 && search.velocity.y > -desperate) {
        return -endless;
    }
    return 0.45f * dot(moved, ahead) - astray + 0.5f * std::min(moved.y, 0.0f) - 1.3f * std::max(dip - easy_dip, 0.0f) -
           1.5f * seconds - penalty;
}

}  // namespace

Hit AnchorSearch::run(const Queries& queries, const Filter& solid, const Filter& holds) const {
    const Vec3 ahead = normalized(level(heading));
    if (ahead == Vec3{} || !finite(chest) || !finite(velocity) || !(range > 0 && range < 1e4f)) {
        return {};
    }
    std::array<Candidate, yaws.size() * pitches> room;
    std::size_t count = 0;
    for (std::size_t i = 0; i < room.size(); ++i) {
        const Vec2 slope = unit_circle(lowest_pitch + pitch_step * static_cast<float>(i % pitches));
        const Hit hit =
            look(*this, rotation_about(up, yaws[i / pitches]) * ahead * slope.x + up * slope.y, queries, solid);
        if (hit && hit.distance >= shortest_line && hit.point.y > chest.y + 1 && holds.accepts(hit.part)) {
            room[count++] = {hit,
                             score_swing(*this, ahead, hit.point, [](Vec3 /*from*/, Vec3 /*to*/) { return Hit{}; }), i};
        }
    }
    const std::span<Candidate> found = std::span(room).first(count);
    sort_by(found, [](const Candidate& candidate) { return std::pair(-candidate.promise, candidate.order); });

    const float radius = 0.4f * drop;
    const auto obstacle = [&](Vec3 from, Vec3 to) {
        const Vec3 down = up * (0.95f * drop - radius);
        return queries.cast_sphere(ray_between(from - down, to - down), radius, solid);
    };
    Hit best;
    float most = -endless;
    std::size_t trials = 0;
    for (std::size_t i = 0; i < count && trials < most_trials && found[i].promise > most; ++i) {
        // Those that lie close to a better one would only repeat its trial.
        const auto is_beside = [&](const Candidate& other) {
            return other.hit && distance(other.hit.point, found[i].hit.point) < 3;
        };
        if (std::ranges::any_of(found.first(i), is_beside)) {
            found[i].hit = {};
            continue;
        }
        ++trials;
        if (const float score = score_swing(*this, ahead, found[i].hit.point, obstacle); score > most) {
            most = score;
            best = found[i].hit;
        }
    }
    return best;
}

}  // namespace spinneret
