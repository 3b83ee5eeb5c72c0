#include "mechanics/weave/steering.hpp"

#include "control/drive.hpp"
#include "mechanics/weave/elevation.hpp"
#include "mechanics/weave/rules.hpp"
#include "structure/clusters.hpp"

namespace spinneret {
namespace {

/// The gap kept between a held cluster and its holder, m.
constexpr float elbow_room = 0.1f;

/// The held part, turned about its middle.
Pose with_rotation(const Placed& held, Quat rotation) {
    return {held.middle() - rotation * center(held.bounds), rotation};
}

float bottom_of(std::span<const Placed> cluster) {
    float bottom = endless;
    for (const Placed& part : cluster) {
        bottom = std::min(bottom, part.middle().y - part.extent(up));
    }
    return bottom;
}

Quat nearest_on_grid(Quat rotation, float step) {
    const auto steps = static_cast<int>(std::lround(360 / step));
    const auto around = [&](Vec3 axis, int count) { return rotation_about(axis, step * static_cast<float>(count)); };
    Quat best;
    float most = -1;
    // For each tilt the best turn about the vertical can be worked out, and need not be searched for.
    for (int pitch = 0; pitch < steps; ++pitch) {
        for (int roll = 0; roll < steps; ++roll) {
            const Quat tilt = around(unit_axes[0], pitch) * around(unit_axes[2], roll);
            const Quat rest = rotation * inverse(tilt);
            const float yaw = 2 * degrees_between(unit_axes[0], Vec3{rest.w, rest.y, 0}) * (rest.y < 0 ? -1.0f : 1.0f);
            const Quat candidate = around(up, static_cast<int>(std::lround(yaw / step))) * tilt;
            const float likeness = std::abs((rotation * inverse(candidate)).w);
            if (likeness > most + 1e-6f) {
                most = likeness;
                best = candidate;
            }
        }
    }
    return best;
}

void apply_turns(const Actor& actor, const Lead& led, Hold& hold) {
    hold.rotation = led.turn != Quat{} ? normalized(led.turn * hold.rotation) : hold.rotation;
    const float step = actor.tuning.weave.turn_step;
    for (const auto& [count, axis] : {std::pair(hold.steps.turn_left, up), {hold.steps.tilt_back, actor.aim.right}}) {
        if (count != 0) {
            const Quat from =
                hold.squared ? hold.rotation : led.frame * nearest_on_grid(inverse(led.frame) * hold.rotation, step);
            hold.rotation = normalized(rotation_about(axis, step * static_cast<float>(count)) * from);
            hold.squared = true;
        }
    }
}

/// How far the part must move along `away` for its footprint to clear a column; 0 if it is clear.
float distance_to_clear(const Placed& part, Vec3 column, float radius, Vec3 away) {
    const Vec3 half = half_size(part.bounds);
    Vec3 longest;
    for (const Vec3 edge : {Vec3{half.x, 0, 0}, Vec3{0, half.y, 0}, Vec3{0, 0, half.z}}) {
        const Vec3 seen = level(part.pose.rotation * edge);
        longest = length(seen) > length(longest) + 1e-3f ? seen : longest;
    }
    const Vec3 first = normalized(longest, unit_axes[0]);
    float least = endless;
    for (const Vec3 axis : {first, cross(up, first)}) {
        const float offset = dot(part.middle() - column, axis);
        const float needed = part.extent(axis) + radius;
        const float rate = dot(away, axis);
        if (std::abs(offset) >= needed) {
            return 0;
        }
        least =
            std::abs(rate) > 1e-3f ? std::min(least, (needed - (rate > 0 ? offset : -offset)) / std::abs(rate)) : least;
    }
    return least;
}

/// Moves the goal out until the cluster would clear its holder. `cluster` is placed where the held part is now.
Vec3 out_of_column(std::span<const Placed> cluster, const Placed& held, const CharacterState& holder, Vec3 goal) {
    const Vec3 present = normalized(level(held.middle() - holder.feet), unit_axes[0]);
    const Vec3 away = length(level(goal - holder.feet)) > 0.05f ? normalized(level(goal - holder.feet)) : present;
    bool moved = true;
    for (int pass = 0; moved && pass < 8; ++pass) {
        moved = false;
        for (const Placed& part : cluster) {
            const Vec3 column = holder.feet - (goal - held.middle());
            const float push = distance_to_clear(part, column, holder.radius + elbow_room, away);
            goal += away * push;
            moved = moved || push > 1e-3f;
        }
    }
    return goal;
}

Vec3 within_reach(const CharacterState& holder, float reach, Vec3 goal) {
    const float nearest_y = std::min(std::max(goal.y, holder.feet.y), holder.chest.y);
    const float rise = std::clamp(goal.y - nearest_y, -0.95f * reach, 0.95f * reach);
    const Vec3 out = capped(level(goal - holder.feet), std::sqrt(reach * reach - rise * rise));
    return level(holder.feet) + out + up * (nearest_y + rise);
}

/// Where to head for now: round the holder, if the straight way leads through them.
Vec3 waypoint(const Placed& held, const CharacterState& holder, Vec3 goal) {
    constexpr float stride = 60;
    const Vec3 from = level(held.middle() - holder.feet);
    const Vec3 to = level(goal - holder.feet);
    const Vec3 way = normalized(to - from);
    const float room = holder.radius + elbow_room + held.extent(cross(up, way));
    const bool passing = dot(from, way) < 0 && dot(to, way) > 0 && length(without(from, way)) < room;
    if (!passing || degrees_between(from, to) <= stride) {
        return goal;
    }
    const Vec3 beside = rotation_about(up, cross(from, to).y >= 0 ? stride : -stride) * normalized(from);
    const float radius = 1.2f * (holder.radius + elbow_room + length(half_size(held.bounds)));
    // As far off as the goal is, so that it does not brake for the waypoint.
    return held.middle() + normalized(beside * radius - from) * distance(from, to) + up * (goal.y - held.middle().y);
}

/// Gives the goal its height if it has none, and keeps it within the holder's reach and clear of the holder. Returns
/// where to head for in this tick.
Vec3 fit_to_holder(const Context& context, const Actor& actor, Hold& hold, const Placed& held, bool has_height) {
    const WeaveTuning& tuning = actor.tuning.weave;
    const CharacterState& holder = *actor.body;
    const float bottom = bottom_of(place_assembly(context, held.id, held.pose));
    if (has_height) {
        // Kept up to date, so that it stays where it is if the player changes to a pointer or a stick.
        start_elevation(actor, hold, bottom, 0);
    }
    const float height = has_height ? 0 : update_elevation(context, actor, hold, held, bottom);
    const bool riding = tuning.allow_riding && stands_on(context, actor, held.id);
    const std::span<const Placed> turned_cluster = place_assembly(context, held.id, with_rotation(held, hold.rotation));
    if (!has_height) {
        // It rises far enough for the tilt that it is heading for.
        hold.goal.y = height + held.middle().y - std::min(bottom, bottom_of(turned_cluster));
    }
    hold.goal = within_reach(holder, tuning.reach, hold.goal);
    if (riding) {
        return hold.goal;
    }
    hold.goal = out_of_column(turned_cluster, held, holder, hold.goal);
    return waypoint(held, holder, hold.goal);
}

/// Pulls the part's middle toward the goal with a bounded force, and leaves the way there to its joints.
void work_joint(Context& context, const WeaveTuning& tuning, const Placed& held, Vec3 goal, const BodyState& frame) {
    constexpr float stiffness = 100, damping = 20;  // Per kilogram: it settles in about half a second.
    const float dt = context.dt;
    const BodyState body = context.bodies.body(held.id);
    const Vec3 speed = velocity_at(body, held.middle()) - velocity_at(frame, held.middle());
    const Vec3 wanted = capped(goal - held.middle(), tuning.max_speed * damping / stiffness) * stiffness -
                        speed * (damping + stiffness * dt);
    const float most = std::min(tuning.max_acceleration, tuning.max_force / body.mass);
    const Vec3 change = capped(wanted / (1 + damping * dt + stiffness * dt * dt), most) * dt;
    const Vec3 spin = frame.spin + (body.spin - frame.spin) / (1 + damping * dt / 2);
    context.bodies.set_velocity(held.id, body.velocity + change - body.gravity * dt, spin);
}

}  // namespace

void start_steering(const Context& context, const Actor& actor, Hold& hold, float rise) {
    const Placed held = context.place(hold.part);
    const std::span<const Placed> cluster = place_assembly(context, held.id, held.pose);
    hold.size = static_cast<std::uint32_t>(cluster.size());
    hold.mount = context.mount(held.id);
    hold.goal = held.middle();
    hold.rotation = held.pose.rotation;
    hold.squared = false;
    hold.obstruction = {};
    hold.leash = {};
    hold.command = {held.pose.position + up * rise, held.pose.rotation};
    hold.commanded = hold.commanded || actor.body == nullptr;
    if (actor.body != nullptr) {
        start_elevation(actor, hold, bottom_of(cluster), rise);
    }
    if (context.mount(held.id) != Mount::loose) {
        hold.command = held.pose;
        hold.elevation.height = held.middle().y;
    }
}

void steer(Context& context, const Actor& actor, Hold& hold) {
    const WeaveTuning& tuning = actor.tuning.weave;
    if (!hold.commanded && (assembly_size(context, hold.part) != hold.size || context.mount(hold.part) != hold.mount)) {
        start_steering(context, actor, hold, 0);
    }
    const Placed held = context.place(hold.part);
    Lead led{hold.command * center(held.bounds), true};
    if (hold.commanded) {
        hold.rotation = hold.command.rotation;
    } else {
        led = lead(actor, hold.leash, held.middle(), hold.goal, hold.steps.further, context.dt);
        apply_turns(actor, led, hold);
    }
    hold.goal = led.goal;
    if (context.mount(held.id) != Mount::loose) {
        // Its joints guide it, so it need not clear the ground or its holder.
        hold.elevation.height += static_cast<float>(hold.steps.raise) * tuning.height_step;
        hold.elevation.height = std::clamp(hold.elevation.height, held.middle().y - 1, held.middle().y + 1);
        hold.goal.y = led.has_height ? hold.goal.y : hold.elevation.height;
        work_joint(context, tuning, held, hold.goal, frame_of(context, actor, hold));
        return;
    }
    const Vec3 next = actor.body != nullptr ? fit_to_holder(context, actor, hold, held, led.has_height) : hold.goal;
    hold.obstruction =
        chase(context, tuning, held, next, hold.rotation, frame_of(context, actor, hold), tuning.press_force);
}

BodyState frame_of(const Context& context, const Actor& actor, const Hold& hold) {
    return actor.tuning.weave.allow_riding && stands_on(context, actor, hold.part) ? BodyState{} : actor.footing;
}

void carry_goal(const Context& context, const Actor& actor, Hold& hold) {
    const BodyState frame = frame_of(context, actor, hold);
    const float dt = context.dt;
    hold.goal = carried(frame, hold.goal, dt);
    hold.command = {carried(frame, hold.command.position, dt), carried(frame, hold.command.rotation, dt)};
    // On a crosshair it turns with the view, which may itself turn with the ground.
    hold.rotation = hold.leash.distance > 0 ? hold.rotation : carried(frame, hold.rotation, dt);
    hold.elevation.height += frame.velocity.y * dt;
    hold.elevation.holder_level += frame.velocity.y * dt;
}

Vec3 chase(Context& context, const WeaveTuning& tuning, const Placed& part, Vec3 goal, Quat rotation,
           const BodyState& frame, float press_force) {
    const float dt = context.dt;
    const BodyState body = context.bodies.body(part.id);
    if (body.mass <= 0) {
        return {};
    }
    const Vec3 middle = part.middle();
    float radius = 0.01f;
    for (const Placed& member : place_assembly(context, part.id, part.pose)) {
        radius = std::max(radius, distance(member.middle(), middle) + length(half_size(member.bounds)));
    }
    const float acceleration =
        std::min(tuning.max_acceleration, tuning.max_force / std::max(body.mass, context.loose_mass(part.id)));
    // Braking is planned with less than the full force, to leave some for corrections.
    const float braking = 0.85f * acceleration;

    // A velocity holds for a whole tick, so it has had from the middle of the last one to the middle of this to change.
    const float elapsed = (context.last_dt + dt) / 2;
    const Vec3 riding = riding_velocity(frame, middle, dt);
    const Vec3 present = velocity_at(body, middle) - riding;
    const Vec3 wanted = arrival_velocity(goal - middle, tuning.max_speed, braking, dt);
    const Vec3 velocity = riding + capped(present + capped(wanted - present, acceleration * elapsed), tuning.max_speed);

    const float top_spin = std::min(tuning.turn_speed * radians_per_degree, tuning.max_speed / radius);
    const Vec3 wanted_spin =
        arrival_velocity(turn_between(part.pose.rotation, rotation), top_spin, braking / radius, dt);
    const Vec3 turning = body.spin - frame.spin;
    const Vec3 spin =
        frame.spin + capped(turning + capped(wanted_spin - turning, acceleration / radius * elapsed), top_spin);
    return drive(context, {part, velocity, spin, radius, press_force, {}, frame});
}

}  // namespace spinneret
