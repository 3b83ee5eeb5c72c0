#include "mechanics/weave/elevation.hpp"

namespace spinneret {
namespace {

float wanted_height(const Elevation& elevation) {
    return std::max(elevation.height, elevation.holder_level + elevation.above_holder);
}

/// Makes `height` the player's choice: the holder raises the cluster only by climbing from here.
void choose_height(Elevation& elevation, float height) {
    elevation.height = height;
    elevation.above_holder = std::min(height - elevation.holder_level, elevation.clearance);
}

/// The level at which the cluster's lowest point would come to rest, unless there is a gap beneath it.
std::optional<float> probe_ground(const Context& context, const Hold& hold, const Placed& held, float bottom) {
    const WeaveTuning& tuning = context.tuning.weave;
    const float last_ground = hold.elevation.height - hold.elevation.clearance;
    const auto ground = context.only([&](PartId id) { return !context.is_character(id); });
    const auto drop = [&](Vec3 shift) {
        const float depth = std::max(bottom + shift.y - last_ground, 0.0f) + tuning.ground_step;
        return context.bodies.sweep(held.id, {held.pose.position + shift, held.pose.rotation}, -up * depth, ground);
    };
    // Stopped by a riser, it feels for the top of the step.
    const float climb = last_ground + tuning.ground_step - bottom;
    if (length(level(hold.obstruction)) > 0.7f && climb > 0) {
        const Hit step = drop(up * climb - normalized(level(hold.obstruction)) * 0.05f);
        if (step && step.distance > 0 && step.normal.y > 0.7f && !context.loose(step.part)) {
            return bottom + climb - step.distance;
        }
    }
    // What is too steep to rest on is a wall, which it is not to climb by leaning on it.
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

void start_elevation(const Context& context, PlayerRecord& player, float bottom, float rise) {
    Elevation& elevation = player.hold.elevation;
    elevation = {.clearance = rise, .holder_level = context.body_of(player).feet.y};
    choose_height(elevation, bottom + rise);
}

float update_elevation(const Context& context, PlayerRecord& player, const Placed& held, float bottom) {
    const WeaveTuning& tuning = context.tuning.weave;
    const CharacterState& holder = context.body_of(player);
    Elevation& elevation = player.hold.elevation;
    // A jump does not count, and nor does riding the cluster itself, which would lift it without end.
    if (holder.ground && !(tuning.allow_riding && context.loose(holder.ground))) {
        elevation.holder_level = holder.feet.y;
    }
    follow_ground(tuning, elevation, probe_ground(context, player.hold, held, bottom));

    const int presses = (player.intent.pressed(Button::raise) ? 1 : 0) - (player.intent.pressed(Button::lower) ? 1 : 0);
    if (presses != 0) {
        // Presses against a ceiling or the floor are not stored up.
        const bool under_ceiling = player.hold.obstruction.y < -0.7f;
        const float from = under_ceiling ? bottom : wanted_height(elevation);
        const float ground = elevation.height - elevation.clearance;
        const float range = 0.8f * tuning.reach;
        float height = from + static_cast<float>(presses) * tuning.height_step;
        height = std::clamp(height, std::min(from, holder.feet.y - range), std::max(from, holder.feet.y + range));
        height = elevation.over_ground ? std::max(height, ground) : height;
        elevation.clearance = std::max(height - ground, elevation.over_ground ? 0 : tuning.lift);
        choose_height(elevation, height);
    }
    return wanted_height(elevation);
}

}  // namespace spinneret
