#include "control/lead.hpp"

namespace spinneret {
namespace {

/// How far a stick's goal can run ahead of something that is obstructed, m.
constexpr float stick_lead = 1.2f;
/// How far beyond the actor something on a crosshair stays at least, m.
constexpr float arms_length = 0.5f;

Quat yaw_of(Vec3 heading) { return rotation_from_axes(up, cross(heading, up)); }

Lead along_crosshair(const Actor& actor, Leash& leash, Vec3 middle, int steps_further) {
    const WeaveTuning& tuning = actor.tuning.weave;
    const Aim& aim = actor.aim;
    if (leash.distance == 0) {
        leash = {std::max(distance(middle, aim.eye), arms_length), aim.heading};
    }
    // The stretch of the crosshair that is beyond the actor and within reach.
    const Vec3 to_actor = actor.origin - aim.eye;
    const float level_with = dot(to_actor, aim.sight.direction);
    const float aside = length(without(to_actor, aim.sight.direction));
    const float nearest = std::max(level_with, 0.0f) + arms_length;
    const float furthest = level_with + std::sqrt(std::max(tuning.reach * tuning.reach - aside * aside, 0.0f));
    const auto in_range = [&](float from_eye) { return std::max(std::min(from_eye, furthest), nearest); };
    if (steps_further != 0) {
        leash.distance = in_range(in_range(leash.distance) + tuning.distance_step * static_cast<float>(steps_further));
    }
    const Vec3 last_heading = std::exchange(leash.heading, aim.heading);
    const Quat frame = yaw_of(aim.heading);
    return {aim.eye + aim.sight.direction * in_range(leash.distance), true,
            last_heading != aim.heading ? frame * inverse(yaw_of(last_heading)) : Quat{}, frame};
}

}  // namespace

Lead lead(const Actor& actor, Leash& leash, Vec3 middle, Vec3 goal, int steps_further, float dt) {
    if (actor.aim.steering == Steering::crosshair) {
        return along_crosshair(actor, leash, middle, steps_further);
    }
    leash = {};
    if (actor.aim.steering == Steering::pointer) {
        return {actor.aim.point};
    }
    goal += actor.aim.push * (actor.tuning.weave.stick_speed * dt);
    return {middle + capped(level(goal - middle), stick_lead)};
}

Vec3 throw_velocity(const Actor& actor, Vec3 middle, float mass) {
    const WeaveTuning& tuning = actor.tuning.weave;
    const Vec2 slope = unit_circle(tuning.lob_angle);
    const Vec3 lob = normalized(level(middle - actor.origin), actor.aim.heading) * slope.x + up * slope.y;
    const Vec3 velocity = actor.aim.steering == Steering::crosshair ? actor.aim.sight.direction * tuning.throw_speed
                                                                    : lob * tuning.lob_speed;
    return velocity_at(actor.footing, middle) + velocity * (tuning.throw_mass / std::max(mass, tuning.throw_mass));
}

}  // namespace spinneret
