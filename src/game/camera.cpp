#include "game/camera.hpp"

#include <utility>

#include "base/geometry.hpp"
#include "game/takedown_clip.hpp"

namespace spinneret {
namespace {

constexpr float nearest_isometric = 12.5f;
/// How much more slowly the isometric camera follows up and down.
constexpr float vertical_follow = 0.4f;
/// Further than this, it cuts, m.
constexpr float longest_follow = 18;

/// The room that a camera near the player needs, m. It is less than a character's radius.
constexpr float camera_radius = 0.2f;
/// From the eyes up to the third-person crosshair, m.
constexpr float shoulder_above = 0.2f;
/// How far the head may lag behind the feet on a step, m, and the share of that lag that it makes up in a tick.
constexpr float head_lag = 0.3f, head_follow = 0.3f;
/// The share of the way that a camera which was pushed in goes back out in a tick.
constexpr float backing_out = 0.08f;
/// How far ahead of a crosshair's camera its target is, m.
constexpr float focus_distance = 4;

/// Between these speeds of a swing, m/s, the view widens, or the isometric camera backs off by that share.
constexpr float brisk = 6, headlong = 22, backing_off = 0.3f;

/// What a camera must not enter: all but characters, small things and what the player has in hand.
auto scenery(const Game& game, const PlayerStatus& player) {
    const PartId held = player.hold ? game.mechanics().cluster(player.hold->part) : PartId{};
    return FilterBy([&game, held](PartId id) {
        const Entity& entity = game.definition(game.entity_of(id).value_or(0));
        return !entity.rig && entity.role != Role::collectible && !(held && game.mechanics().cluster(id) == held);
    });
}

float free_distance(const Game& game, const PlayerStatus& player, const Ray& ray) {
    const Hit hit = ray.length > 0 ? game.queries().cast_sphere(ray, camera_radius, scenery(game, player)) : Hit{};
    return hit ? hit.distance : ray.length;
}

/// A roof covers the head and most places round it, which a beam or a lintel does not.
std::optional<float> ceiling_over(const Game& game, Vec3 eyes) {
    constexpr float highest_roof = 8, aside = 1;
    const FilterBy built([&](PartId id) {
        const Role role = game.definition(game.entity_of(id).value_or(0)).role;
        return role == Role::terrain || role == Role::platform || role == Role::door;
    });
    int covered = 0;
    float lowest_roof = highest_roof;
    for (const Vec3 offset : {Vec3{}, Vec3{aside, 0, 0}, Vec3{-aside, 0, 0}, Vec3{0, 0, aside}, Vec3{0, 0, -aside}}) {
        const Hit above = game.queries().cast_ray({eyes + offset, up, highest_roof}, built);
        // A roof that is a single sheet has only a top, which a ray from below passes through.
        const Hit hit =
            above ? above : game.queries().cast_ray({eyes + offset + up * highest_roof, -up, highest_roof}, built);
        if (!hit && offset == Vec3{}) {
            return std::nullopt;
        }
        covered += hit ? 1 : 0;
        lowest_roof = hit && hit.point.y > eyes.y + 0.1f ? std::min(lowest_roof, hit.point.y - eyes.y) : lowest_roof;
    }
    return covered >= 4 ? std::optional(eyes.y + lowest_roof) : std::nullopt;
}

}  // namespace

CameraView FollowCamera::update(const Game& game, const PlayerStatus& player, const CameraSettings& settings) {
    const std::optional<std::size_t> entity = game.entity_of(player.controlling);
    const Vec3 feet = entity ? game.entity(*entity).pose.position : focus_.value_or(up) - up;
    const float height = entity ? game.definition(*entity).height : 1;
    const Vec3 eyes = feet + up * std::min(0.9f * height, height - camera_radius);
    const float lag = focus_ ? std::clamp(head_.y - eyes.y, -head_lag, head_lag) * (1 - head_follow) : 0;
    head_ = eyes + up * std::min(lag, lag > 0 ? free_distance(game, player, {eyes, up, lag}) : 0);

    const float speed = focus_ ? distance(feet_, feet) / tick_seconds : 0;
    const float rush = std::clamp((speed - brisk) / (headlong - brisk), 0.0f, 1.0f);
    // After letting go it only narrows, so a plain fall or a claw's pull leaves it alone.
    rush_ += ((player.swinging ? rush : std::min(rush, rush_)) - rush_) * 0.06f;
    feet_ = feet;

    const CameraTuning& tuning = game.tuning().camera;
    CameraView view{isometric(feet, settings, tuning.follow, player.takedown.has_value()), tuning.field_of_view};
    if (settings.eye || settings.view != ViewKind::isometric) {
        view = {behind_crosshair(game, player, settings), tuning.near_field_of_view + tuning.widening * rush_, true};
    } else {
        room_.reset();
        view.ceiling = entity && !player.takedown ? ceiling_over(game, eyes) : std::nullopt;
    }
    if (player.takedown) {
        static_cast<CameraPose&>(view) = takedown(game, player, view);
    } else {
        plan_.reset();
    }
    view.in_head = distance(view.position, head_) < 0.55f;
    return view;
}

CameraPose FollowCamera::isometric(Vec3 feet, const CameraSettings& settings, float follow, bool frozen) {
    const Vec3 wanted = feet + up;
    if (!focus_ || distance(*focus_, wanted) > longest_follow) {
        focus_ = wanted;
    } else if (!frozen) {
        const Vec3 gap = wanted - *focus_;
        *focus_ += Vec3{gap.x, gap.y * vertical_follow, gap.z} * follow;
    }
    const Vec3 back = rotation_about(up, settings.yaw) * (rotation_about(unit_axes[0], -settings.tilt) * unit_axes[2]);
    return {*focus_ + back * (std::max(settings.distance, nearest_isometric) * (1 + backing_off * rush_)), *focus_};
}

CameraPose FollowCamera::crosshair(const Game& game, const PlayerStatus& player, const CameraSettings& settings) const {
    if (settings.eye) {
        return *settings.eye;
    }
    const Quat yaw = rotation_about(up, settings.yaw);
    const Vec3 ahead = yaw * (rotation_about(unit_axes[0], settings.pitch) * -unit_axes[2]);
    // Far off, so that rounding does not turn the direction between the two points.
    constexpr float far = 100;
    if (settings.view == ViewKind::first_person) {
        return {head_, head_ + ahead * far};
    }
    const Ray to_shoulder = ray_between(head_, head_ + yaw * Vec3{game.tuning().camera.shoulder, shoulder_above, 0});
    const Vec3 shoulder = along(to_shoulder, std::max(free_distance(game, player, to_shoulder) - 0.01f, 0.0f));
    return {shoulder - ahead * settings.boom, shoulder + ahead * far};
}

/// The camera stays on the crosshair's line. A wall pushes it toward the player at once, and it eases back out.
CameraPose FollowCamera::behind_crosshair(const Game& game, const PlayerStatus& player,
                                          const CameraSettings& settings) {
    const CameraPose line = crosshair(game, player, settings);
    const Vec3 ahead = normalized(line.target - line.position, player.heading);
    const Vec3 anchor =
        settings.eye || settings.view == ViewKind::first_person ? head_ : line.position + ahead * settings.boom;
    const float behind = std::max(dot(anchor - line.position, ahead), 0.0f);
    const Vec3 beside = line.position + ahead * behind;
    const float free = free_distance(game, player, {beside, -ahead, behind});
    room_ = room_ && *room_ < free - 0.001f ? *room_ + (free - *room_) * backing_out : free;
    const Vec3 position = line.position + ahead * (behind - *room_);
    return {position, position + ahead * focus_distance};
}

/// Takes the plan along with the ground that the move is on.
void FollowCamera::carry_plan(const Pose& frame) {
    const Pose moved = frame * inverse(frame_);
    const Vec3 shift = frame.position - frame_.position;
    for (Vec3* point : {&play_.position, &play_.target, &planned_}) {
        *point += shift;
    }
    focus_ = focus_.value_or(Vec3{}) + shift;
    if (TakedownCameraPlan* plan = plan_ && frame != frame_ ? &*plan_ : nullptr) {
        plan->swing = normalized(moved.rotation * plan->swing * inverse(moved.rotation));
        plan->way_in = moved * plan->way_in;
        plan->way_out = moved * plan->way_out;
    }
}

/// The plan was clear when it was made, but a door, a prop or the scenery beside a deck may have moved since.
Vec3 FollowCamera::clear_of_movers(const Game& game, const PlayerStatus& player, const CameraPose& planned) {
    const auto solid = scenery(game, player);
    const auto is_near = [&](Vec3 way) {
        return static_cast<bool>(
            game.queries().cast_sphere({planned.position, way, 0.01f}, 0.75f * camera_radius, solid));
    };
    const Ray step = ray_between(std::exchange(planned_, planned.position), planned.position);
    const bool touches = std::ranges::any_of(unit_axes, [&](Vec3 axis) { return is_near(axis) || is_near(-axis); }) ||
                         (step.length < 1 && game.queries().cast_ray(step, solid));
    const Ray boom = ray_between(planned.target, planned.position);
    const float free = intruded_ || touches ? free_distance(game, player, boom) : boom.length;
    intruded_ = free < boom.length;
    return intruded_ ? along(boom, free) : planned.position;
}

CameraPose FollowCamera::takedown(const Game& game, const PlayerStatus& player, const CameraView& play) {
    const TakedownStatus& move = *player.takedown;
    const auto track = takedown_track(move, play.field_of_view);
    const auto height_of = [&](PartId part) { return game.definition(game.entity_of(part).value_or(0)).height; };
    if (plan_) {
        carry_plan(takedown_frame(move));
    } else {
        play_ = play;
        planned_ = play.position;
        intruded_ = false;
    }
    frame_ = takedown_frame(move);
    const TakedownShot shot{track,
                            play_,
                            move.attacker_feet,
                            move.victim_feet,
                            move.sync_time,
                            move.release_time,
                            move.duration,
                            play.field_of_view,
                            camera_radius,
                            height_of(player.body),
                            height_of(move.victim)};
    if (!plan_) {
        plan_ = plan_takedown_camera(shot, game.queries(), scenery(game, player));
    }
    const CameraPose planned = takedown_camera(shot, *plan_, move.time);
    return {clear_of_movers(game, player, planned), planned.target};
}

}  // namespace spinneret
