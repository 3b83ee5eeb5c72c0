#include "mechanics/claw/reel.hpp"

#include "control/drive.hpp"

namespace spinneret {
namespace {

/// Less than this share of the planned speed is no progress.
constexpr float least_progress = 0.2f;
constexpr float close_enough = 0.03f;
/// A catch that is held up for this long is dropped, s.
constexpr float snag_time = 0.08f;
/// A pull that is held up for this long near its anchor has arrived, s.
constexpr float bump_time = 0.025f;
/// How fast a caster swings out from under a lip, m/s.
constexpr float swing_speed = 3;
/// The least upward component of a normal that can be stood on.
constexpr float walkable = 0.7f;

/// From the catch's middle to where it is dropped: a little above the ground, just clear of the caster.
Vec3 way_home(const CharacterState& body, const Placed& item, Vec3 heading) {
    const Vec3 out = normalized(level(item.middle() - body.feet), heading);
    return body.feet + out * (body.radius + item.extent(out) + 0.2f) + up * (item.extent(up) + 0.1f) - item.middle();
}

/// From the chest to a body's width short of the anchor.
Vec3 way_to_anchor(const CharacterState& body, Vec3 anchor, Vec3 normal) {
    // The chest cannot reach a floor, so there it is the feet that go to the anchor.
    const Vec3 offset = anchor - (normal.y > walkable ? body.feet - up * 0.05f : body.chest);
    const float short_by = normal.y > walkable ? 0 : 2 * body.radius;
    return normalized(offset) * std::max(length(offset) - short_by, 0.0f);
}

Vec3 way_left(const Context& context, const Actor& actor, const Cast& cast) {
    const Placed part = context.place(cast.anchor.part);
    if (actor.body == nullptr) {
        // With nobody's feet to drop it at, it is brought to just in front of where it was cast from.
        return home_of(context, actor, cast) + cast.direction * (part.extent(cast.direction) + 0.2f) - part.middle();
    }
    return cast.phase == ClawPhase::fetching
               ? way_home(*actor.body, part, actor.aim.heading)
               : way_to_anchor(*actor.body, part.pose * cast.anchor.local, part.pose.rotation * cast.normal);
}

/// What is left now shows what the last tick achieved, so this goes by that tick's length.
bool has_stalled(const Context& context, Cast& cast, float left, float patience) {
    const bool progress = left < cast.nearest - least_progress * cast.speed * context.last_dt;
    cast.stalled.add_while(!progress, context.last_dt);
    cast.nearest = std::min(cast.nearest, left);
    return !progress && cast.stalled.reached(patience, context.last_dt);
}

Reason fetch(Context& context, const Actor& actor, Cast& cast) {
    const Vec3 way = way_left(context, actor, cast);
    const float left = length(way);
    if (left < close_enough) {
        return Reason::finished;
    }
    if (has_stalled(context, cast, left, snag_time)) {
        return left < 0.5f ? Reason::finished : Reason::blocked;
    }
    // It flies in a shallow arc, so that it does not catch on every seam of the floor.
    const Vec3 heading = normalized(way + up * std::clamp(0.25f * (left - 1), 0.0f, 1.0f));
    const Placed item = context.place(cast.anchor.part);
    const Vec3 riding = riding_velocity(actor.footing, item.middle(), context.dt);
    drive(context, {.part = item,
                    .velocity = riding + heading * std::min(cast.speed, left / context.dt),
                    .spin = actor.footing.spin,
                    .frame = actor.footing});
    return Reason::none;
}

/// Where the caster could stand, just over a top edge near the anchor.
std::optional<Vec3> ledge_top(const Context& context, const Actor& actor, const Cast& cast) {
    const CharacterState& body = *actor.body;
    const Vec3 normal = context.pose(cast.anchor.part).rotation * cast.normal;
    const Vec3 inward = length(level(normal)) > 0.3f ? normalized(-level(normal)) : normalized(level(cast.direction));
    const float height = actor.tuning.claw.mantle_height;
    const auto solid = context.only([&](PartId id) { return id != actor.carrying && !context.is_character(id); });
    const Vec3 above = cast.head + up * (height + 0.01f);
    const Hit top = context.queries.cast_ray({above + inward * (body.radius + 0.1f), -up, height + 0.2f}, solid);
    if (height <= 0 || !top || top.distance == 0 || top.normal.y < walkable || top.point.y < body.feet.y + 0.05f) {
        return std::nullopt;
    }
    const Vec3 knees = top.point + up * (body.radius + 0.05f);
    const bool cramped =
        context.queries.cast_sphere({knees, up, body.height - 2 * body.radius}, 0.9f * body.radius, solid) ||
        context.queries.cast_ray(ray_between(knees - inward * (2 * body.radius), knees), solid);
    return cramped ? std::nullopt : std::optional(top.point);
}

Reason mantle(Context& context, const Actor& actor, Cast& cast) {
    const Vec3 way = context.pose(cast.anchor.part) * cast.stand - actor.body->feet;
    const float rise = std::max(way.y + 0.05f, 0.0f);
    const float left = rise + length(level(way));
    cast.velocity = cast.anchor_velocity;
    if (length(level(way)) < close_enough && way.y < close_enough) {
        return Reason::finished;
    }
    if (has_stalled(context, cast, left, actor.tuning.claw.stall_time)) {
        return Reason::blocked;
    }
    // Up first, and then over. If the way up is barred, the caster is under the lip and swings out.
    const Vec3 swing = cast.stalled.seconds() > 0 ? -normalized(level(way)) * (swing_speed * context.dt) : Vec3{};
    const Vec3 step = way.y > -0.02f ? up * std::min(rise, cast.speed * context.dt) + swing : level(way);
    cast.velocity += capped(step / context.dt, cast.speed);
    return Reason::none;
}

Reason pull(Context& context, const Actor& actor, Cast& cast) {
    const Vec3 way = way_left(context, actor, cast);
    const float left = length(way);
    const bool stalled = has_stalled(context, cast, left, actor.tuning.claw.stall_time);
    const bool there = left < close_enough || (cast.stalled.seconds() > bump_time && left < actor.body->height / 2);
    if (const std::optional<Vec3> top = there ? ledge_top(context, actor, cast) : std::nullopt) {
        cast.phase = ClawPhase::mantling;
        cast.stand = inverse(context.pose(cast.anchor.part)) * *top;
        cast.speed = actor.tuning.character.walk_speed;
        cast.nearest = endless;
        context.emit(actor, {.type = EventType::claw_mantled, .part = cast.anchor.part, .pose = {*top}});
        return mantle(context, actor, cast);
    }
    if (left < close_enough || stalled) {
        return there ? Reason::finished : Reason::blocked;
    }
    cast.velocity = cast.anchor_velocity + capped(way / context.dt, cast.speed);
    return Reason::none;
}

}  // namespace

void start_reel(const Context& context, const Actor& actor, Cast& cast) {
    const ClawTuning& tuning = actor.tuning.claw;
    const float seconds = cast.phase == ClawPhase::fetching ? tuning.fetch_time : tuning.pull_time;
    cast.speed = std::max(length(way_left(context, actor, cast)) / seconds, 1.0f);
    cast.nearest = endless;
}

Reason reel(Context& context, const Actor& actor, Cast& cast) {
    cast.head = context.pose(cast.anchor.part) * cast.anchor.local;
    // Where the caster is, a turning anchor moves at another speed, which must not count as progress or as none.
    const BodyState anchor = context.motion_of(cast.anchor.part);
    cast.anchor_velocity =
        capped(velocity_at(anchor, anchor.mass > 0 ? cast.head : actor.origin), actor.tuning.claw.speed);
    switch (cast.phase) {
        case ClawPhase::fetching: return fetch(context, actor, cast);
        case ClawPhase::pulling: return pull(context, actor, cast);
        default: return mantle(context, actor, cast);
    }
}

}  // namespace spinneret
