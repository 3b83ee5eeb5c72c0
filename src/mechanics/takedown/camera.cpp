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

/// The top of the head and the chest of each of the two, if the shot says how tall they are.
std::optional<std::array<Vec3, 4>> subjects_of(const TakedownShot& shot) {
    constexpr float chest = 0.68f;
    if (!(shot.attacker_height > 0 && shot.victim_height > 0)) {
        return std::nullopt;
    }
    return std::array{shot.attacker_feet + up * shot.attacker_height,
                      shot.attacker_feet + up * (chest * shot.attacker_height),
                      shot.victim_feet + up * shot.victim_height, shot.victim_feet + up * (chest * shot.victim_height)};
}

/// The least camera distance at which the points are in a picture that is half again as wide as it is high.
float distance_with(const TakedownShot& shot, std::span<const Vec3> points, Vec3 target, Vec3 back) {
    constexpr float aspect = 1.5f, margin = 0.18f;
    const Vec2 half = unit_circle(std::clamp(shot.field_of_view, 1.0f, 170.0f) / 2);
    const Vec3 screen_up = normalized(without(up, back), perpendicular(back)), right = cross(screen_up, back);
    float least = 0;
    for (const Vec3 point : points) {
        const Vec3 offset = point - target;
        const float out = std::max(std::abs(dot(offset, screen_up)), std::abs(dot(offset, right)) / aspect) + margin;
        least = std::max(least, dot(offset, back) + out * half.x / half.y);
    }
    return least;
}

/// The track, swung and pulled in.
CameraPose corrected(const TakedownShot& shot, const TakedownCameraPlan& plan, float time) {
    const CameraPose animated = sample_track(shot, time);
    const float rise = shot.victim_feet.y - shot.attacker_feet.y;
    const auto subjects = subjects_of(shot);
    Vec3 target = animated.target + up * std::max(rise, 0.0f);
    if (subjects) {
        const auto [low, high] = std::ranges::minmax(*subjects, {}, &Vec3::y);
        target.y += ((low.y + high.y) / 2 - target.y) * eased(std::abs(rise) / noticeable);
    }
    const Vec3 back = plan.swing * normalized(animated.position - animated.target, up);
    const float far = distance(animated.position, animated.target);
    const float floor = std::max(shot.attacker_feet.y, shot.victim_feet.y);
    const float close =
        std::min(far, distance_without_feet(shot, target, back, floor)) / (1 + nearer_per_metre * std::abs(rise));
    const float pull = eased(std::abs(rise) / noticeable) * engagement(shot, time);
    const float wanted = far + (std::max(close, std::min(nearest, far)) - far) * pull;
    const float framed = subjects ? std::max(wanted, distance_with(shot, *subjects, target, back)) : wanted;
    return {target + back * std::max(std::min(framed, plan.max_distance), plan.min_distance), target};
}

struct Option {
    TakedownCameraPlan plan;
    float merit = -endless;
};

/// How many of the heads and chests are out of the picture at sync, or behind the scenery or the other character.
int unseen(const TakedownShot& shot, const TakedownCameraPlan& plan, const Queries& queries, const Filter& filter) {
    const auto subjects = subjects_of(shot);
    const CameraPose camera = corrected(shot, plan, shot.sync_time);
    const Ray boom = ray_between(camera.target, camera.position);
    int count = 0;
    for (std::size_t i = 0; subjects && i < subjects->size(); ++i) {
        const Vec3 point = (*subjects)[i], others_feet = i < 2 ? shot.victim_feet : shot.attacker_feet;
        const float others_height = i < 2 ? shot.victim_height : shot.attacker_height;
        const Ray sight = ray_between(camera.position, point);
        const Box other = padded({others_feet, others_feet + up * (0.9f * others_height)}, 0.1f * others_height);
        const bool outside =
            distance_with(shot, std::span(&point, 1), camera.target, boom.direction) > boom.length + 0.01f;
        count += outside || entry_distance(sight, other) || queries.cast_ray(sight, filter) ? 1 : 0;
    }
    return count;
}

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
    option.merit = std::min(share, 1.0f) - std::abs(yaw) / 900 - pitch / 300 -
                   0.4f * static_cast<float>(unseen(shot, option.plan, queries, filter));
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
    Vec3 from = shot.play.position;
    for (int i = 1; i <= path_samples; ++i) {
        const Vec3 to = takedown_camera(shot, plan, shot.duration * i / path_samples).position;
        if (distance(from, to) > 1e-4f && queries.cast_sphere(ray_between(from, to), shot.radius, filter)) {
            return false;
        }
        from = to;
    }
    return true;
}

/// Fills in the way between the ordinary camera and the track. False if it is blocked.
bool find_way(const TakedownShot& shot, TakedownCameraPlan& plan, const Queries& queries, const Filter& filter) {
    // Straight, or down from overhead, which is the way into a corridor, or by way of the attacker's head.
    const Vec3 head = shot.attacker_feet + up * (shot.attacker_height + 2 * shot.radius);
    for (int way = 0; way < (shot.attacker_height > 0 ? 3 : 2); ++way) {
        const auto by = [&](float time) {
            const Vec3 close = corrected(shot, plan, time).position;
            return std::array{lerp(close, shot.play.position, 0.35f), level(close) + up * shot.play.position.y,
                              head}[way];
        };
        plan.way_in = by(shot.sync_time);
        plan.way_out = by(shot.release_time);
        if (path_is_clear(shot, plan, queries, filter)) {
            return true;
        }
    }
    return false;
}

/// Keeps to the ordinary camera's side of whatever is in the way, and comes as near as it can there.
TakedownCameraPlan approach(const TakedownShot& shot, const Queries& queries, const Filter& filter) {
    const CameraPose middle = corrected(shot, {.max_distance = endless}, shot.sync_time);
    const Ray from_track = ray_between(middle.target, middle.position),
              from_play = ray_between(middle.target, shot.play.position);
    // As a turn and a tilt, so that the track's own drift stays level.
    const Quat yaw = rotation_between(normalized(level(from_track.direction), unit_axes[0]),
                                      normalized(level(from_play.direction), unit_axes[0]));
    TakedownCameraPlan plan{.swing = rotation_between(yaw * from_track.direction, from_play.direction) * yaw};
    constexpr int steps = 12;
    const float nearest_wanted = std::min(from_track.length, from_play.length);
    for (int step = 0; step < steps; ++step) {
        plan.max_distance = plan.min_distance =
            nearest_wanted + (from_play.length - nearest_wanted) * static_cast<float>(step) / steps;
        if (find_way(shot, plan, queries, filter)) {
            return plan;
        }
    }
    plan.min_distance = endless;
    return plan;
}

}  // namespace

TakedownCameraPlan plan_takedown_camera(const TakedownShot& shot, const Queries& queries, const Filter& filter) {
    if (shot.track.empty()) {
        return {};
    }
    for (Option option : best_swings(shot, queries, filter)) {
        if (find_way(shot, option.plan, queries, filter)) {
            return option.plan;
        }
    }
    return approach(shot, queries, filter);
}

CameraPose takedown_camera(const TakedownShot& shot, const TakedownCameraPlan& plan, float time) {
    if (shot.track.empty() || plan.min_distance >= endless || !(time > 0 && time < shot.duration)) {
        return shot.play;
    }
    const CameraPose close = corrected(shot, plan, time);
    const float share = plan.cut ? 1 : engagement(shot, time);
    const Vec3 way = time < shot.release_time ? plan.way_in : plan.way_out;
    return {lerp(lerp(shot.play.position, way, share), lerp(way, close.position, share), share),
            lerp(shot.play.target, close.target, share)};
}

}  // namespace spinneret
