#include "base/geometry.hpp"
#include "spinneret/takedown.hpp"

namespace spinneret {
namespace {

/// A height difference of this much can be seen in the animation, m.
constexpr float noticeable = 0.15f;
/// How much nearer still the camera goes for each metre of difference.
constexpr float nearer_per_metre = 0.15f;
constexpr float nearest = 0.6f;
/// The share of the time after the release for which the camera stays with the track.
constexpr float lingering = 0.15f;
constexpr int track_samples = 12;
constexpr int path_samples = 120;

CameraPose sample_track(const TakedownShot& shot, float time) {
    const float at = std::clamp(time / std::max(shot.duration, 1e-3f), 0.0f, 1.0f) * (shot.track.size() - 1.0f);
    const CameraPose& before = shot.track[static_cast<std::size_t>(at)];
    const CameraPose& after = shot.track[std::min(static_cast<std::size_t>(at) + 1, shot.track.size() - 1)];
    return {lerp(before.position, after.position, at - std::floor(at)),
            lerp(before.target, after.target, at - std::floor(at))};
}

/// The weight of the track against the ordinary camera, from 0 to 1.
float engagement(const TakedownShot& shot, float time) {
    const float leaving = shot.release_time + lingering * (shot.duration - shot.release_time);
    return eased(time / std::max(shot.sync_time, 1e-3f)) *
           (1 - eased((time - leaving) / std::max(shot.duration - leaving, 1e-3f)));
}

/// The greatest camera distance at which both characters' feet, taken at the height `floor`, are below the picture.
float distance_without_feet(const TakedownShot& shot, Vec3 target, Vec3 back, float floor) {
    const Vec2 half = unit_circle(std::clamp(shot.field_of_view, 1.0f, 170.0f) / 2);
    const Vec3 screen_up = normalized(without(up, back), perpendicular(back));
    float furthest = endless;
    for (const Vec3 feet : {shot.attacker_feet, shot.victim_feet}) {
        const Vec3 offset = level(feet) + up * floor - target;
        furthest = std::min(furthest, dot(offset, back) - dot(offset, screen_up) * half.x / half.y);
    }
    return furthest;
}

/// The track, swung and pulled in.
CameraPose corrected(const TakedownShot& shot, const TakedownCameraPlan& plan, float time) {
    const CameraPose animated = sample_track(shot, time);
    const float rise = shot.victim_feet.y - shot.attacker_feet.y;
    const Vec3 target = animated.target + up * std::max(rise, 0.0f);
    const Vec3 back = plan.swing * normalized(animated.position - animated.target, up);
    const float far = distance(animated.position, animated.target);
    const float floor = std::max(shot.attacker_feet.y, shot.victim_feet.y);
    const float close =
        std::min(far, distance_without_feet(shot, target, back, floor)) / (1 + nearer_per_metre * std::abs(rise));
    const float pull = eased(std::abs(rise) / noticeable) * engagement(shot, time);
    const float wanted = far + (std::max(close, std::min(nearest, far)) - far) * pull;
    return {target + back * std::min(wanted, plan.max_distance), target};
}

struct Option {
    TakedownCameraPlan plan;
    float merit = -endless;
};

Option try_swing(const TakedownShot& shot, const Queries& queries, const Filter& filter, float yaw, float pitch) {
    const CameraPose middle = sample_track(shot, shot.sync_time);
    const Vec3 right = normalized(cross(middle.position - middle.target, up), unit_axes[0]);
    Option option{{.swing = rotation_about(up, yaw) * rotation_about(right, pitch), .max_distance = endless}};
    const CameraPose ideal = corrected(shot, option.plan, shot.sync_time);
    float room = endless;
    for (int i = 0; i <= track_samples; ++i) {
        const CameraPose pose = corrected(shot, option.plan, shot.duration * i / track_samples);
        const Hit hit = queries.cast_sphere(ray_between(pose.target, pose.position), 1.2f * shot.radius, filter);
        room = hit ? std::min(room, hit.distance) : room;
    }
    option.plan.max_distance = std::max(room, 0.05f);
    const float share = std::min(room, 1e6f) / std::max(distance(ideal.position, ideal.target), 1e-3f);
    option.merit = std::min(share, 1.0f) - std::abs(yaw) / 900 - pitch / 300;
    return option;
}

/// The best first.
std::array<Option, 8> best_swings(const TakedownShot& shot, const Queries& queries, const Filter& filter) {
    std::array<Option, 8> best{};
    for (const float pitch : {0.0f, 20.0f, 45.0f}) {
        for (int step = -11; step <= 12; ++step) {
            Option option = try_swing(shot, queries, filter, 15.0f * static_cast<float>(step), pitch);
            for (Option& kept : best) {
                if (option.merit > kept.merit) {
                    std::swap(option, kept);
                }
            }
        }
    }
    return best;
}

bool path_is_clear(const TakedownShot& shot, const TakedownCameraPlan& plan, const Queries& queries,
                   const Filter& filter) {
    // A cut's two jumps are not part of the path.
    const int skipped = plan.cut ? 1 : 0;
    Vec3 from = takedown_camera(shot, plan, shot.duration * skipped / path_samples).position;
    for (int i = 1 + skipped; i <= path_samples - skipped; ++i) {
        const Vec3 to = takedown_camera(shot, plan, shot.duration * i / path_samples).position;
        if (distance(from, to) > 1e-4f && queries.cast_sphere(ray_between(from, to), shot.radius, filter)) {
            return false;
        }
        from = to;
    }
    return true;
}

}  // namespace

TakedownCameraPlan plan_takedown_camera(const TakedownShot& shot, const Queries& queries, const Filter& filter) {
    if (shot.track.empty()) {
        return {};
    }
    std::array<Option, 8> best = best_swings(shot, queries, filter);
    for (const bool cut : {false, true}) {
        for (const Option& option : best) {
            // Straight, or else down from overhead, which is the way into a corridor.
            for (const bool overhead : {false, true}) {
                const auto way = [&](float time) {
                    const Vec3 close = corrected(shot, option.plan, time).position;
                    return overhead ? level(close) + up * shot.play.position.y : lerp(close, shot.play.position, 0.35f);
                };
                const TakedownCameraPlan plan{option.plan.swing, option.plan.max_distance, way(shot.sync_time),
                                              way(shot.release_time), cut};
                if (path_is_clear(shot, plan, queries, filter)) {
                    return plan;
                }
            }
        }
    }
    best[0].plan.cut = true;
    return best[0].plan;
}

CameraPose takedown_camera(const TakedownShot& shot, const TakedownCameraPlan& plan, float time) {
    if (shot.track.empty() || !(time > 0 && time < shot.duration)) {
        return shot.play;
    }
    const CameraPose close = corrected(shot, plan, time);
    const float share = plan.cut ? 1 : engagement(shot, time);
    const Vec3 way = time < shot.release_time ? plan.way_in : plan.way_out;
    return {lerp(lerp(shot.play.position, way, share), lerp(way, close.position, share), share),
            lerp(shot.play.target, close.target, share)};
}

}  // namespace spinneret
