#include "mechanics/weave/elevation.hpp"

namespace spinneret {
namespace {

float wanted_height(const Elevation& elevation) {
    return std::max(elevation.height, elevation.holder_level + elevation.above_holder);
}

/// Makes `height` the chosen one: the holder raises the cluster only by climbing from here.
void choose_height(Elevation& elevation, float height) {
    elevation.height = height;
    elevation.above_holder = std::min(height - elevation.holder_level, elevation.clearance);
}

/// The level at which the cluster's lowest point would come to rest, unless there is a gap beneath it.
std::optional<float> probe_ground(const Context& context, const WeaveTuning& tuning, const Hold& hold,
                                  const Placed& held, float bottom) {
    const float last_ground = hold.elevation.height - hold.elevation.clearance;
    const auto ground = context.only([&](PartId id) { return !context.is_character(id); });
    const auto drop = [&](Vec3 shift) {
        const float depth = std::max(bottom + shift.y - last_ground, 0.0f) + tuning.ground_step;
        return context.sweep(held.id, {held.pose.position + shift, held.pose.rotation}, -up * depth, ground);
    };
    // When the front of a step has stopped it, look for the top of that step.
    const float climb = last_ground + tuning.ground_step - bottom;
    if (length(level(hold.obstruction)) > 0.7f && climb > 0) {
        const Hit step = drop(up * climb - normalized(level(hold.obstruction)) * 0.05f);
        if (step && step.distance > 0 && step.normal.y > 0.7f && !context.dynamic(step.part)) {
            return bottom + climb - step.distance;
        }
    }
    // A surface too steep to rest on is a wall, and must not count as ground.
    const Hit hit = drop({});
    return hit && hit.normal.y > 0.5f ? std::optional(bottom - hit.distance) : std::nullopt;
}

void follow_ground(const WeaveTuning& tuning, Elevation& elevation, std::optional<float> ground) {
    if (ground) {
        const float last_ground = elevation.height - elevation.clearance;
        if (!elevation.over_ground || std::abs(*ground - last_ground) > tuning.ground_step) {
            // Coming over a ledge or out of a gap, it keeps its height if that leaves room.
            elevation.clearance = std::max(elevation.height - *ground, std::min(elevation.clearance, tuning.lift));
        }
        elevation.height = *ground + elevation.clearance;
    }
    elevation.over_ground = ground.has_value();
}

}  // namespace

void start_elevation(const Actor& actor, Hold& hold, float bottom, float rise) {
    Elevation& elevation = hold.elevation;
    elevation = {.clearance = rise, .holder_level = actor.body->feet.y};
    choose_height(elevation, bottom + rise);
}

float update_elevation(const Context& context, const Actor& actor, Hold& hold, const Placed& held, float bottom) {
    const WeaveTuning& tuning = actor.tuning.weave;
    const CharacterState& holder = *actor.body;
    Elevation& elevation = hold.elevation;
    // A jump does not count, and nor does riding the cluster itself, which would lift it without end.
    if (holder.ground && !(tuning.allow_riding && context.dynamic(holder.ground))) {
        elevation.holder_level = holder.feet.y;
    }
    follow_ground(tuning, elevation, probe_ground(context, tuning, hold, held, bottom));

    if (hold.steps.raise != 0) {
        // Steps against a ceiling or the floor are not stored up.
        const bool under_ceiling = hold.obstruction.y < -0.7f;
        const float from = under_ceiling ? bottom : wanted_height(elevation);
        const float ground = elevation.height - elevation.clearance;
        const float range = 0.8f * tuning.reach;
        float height = from + static_cast<float>(hold.steps.raise) * tuning.height_step;
        height = std::clamp(height, std::min(from, holder.feet.y - range), std::max(from, holder.feet.y + range));
        height = elevation.over_ground ? std::max(height, ground) : height;
        elevation.clearance = std::max(height - ground, elevation.over_ground ? 0 : tuning.lift);
        choose_height(elevation, height);
    }
    return wanted_height(elevation);
}

}  // namespace spinneret
