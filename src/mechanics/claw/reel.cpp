#include "mechanics/claw/reel.hpp"

#include "control/drive.hpp"

namespace spinneret {
namespace {

/// Less than this share of the planned speed is no progress.
constexpr float least_progress = 0.2f;
constexpr float close_enough = 0.03f;
/// A catch that is held up for this long is dropped, s.
constexpr float snag_time = 0.08f;
constexpr float walkable = 0.7f;

/// From the catch's middle to where it is dropped: a little above the ground, just clear of the player.
Vec3 way_home(const CharacterState& body, const Placed& item, Vec3 heading) {
    const Vec3 out = normalized(level(item.middle() - body.feet), heading);
    return body.feet + out * (body.radius + item.reach(out) + 0.2f) + up * (item.reach(up) + 0.1f) - item.middle();
}

/// From the chest to a body's width short of the anchor.
Vec3 way_to_anchor(const CharacterState& body, Vec3 anchor, Vec3 normal) {
    // The chest cannot reach a floor, so there it is the feet that go to the anchor.
    const Vec3 offset = anchor - (normal.y > walkable ? body.feet - up * 0.05f : body.chest);
    const float short_by = normal.y > walkable ? 0 : 2 * body.radius;
    return normalized(offset) * std::max(length(offset) - short_by, 0.0f);
}

Vec3 way_left(const Context& context, const PlayerRecord& player) {
    const Claw& claw = player.claw;
    const CharacterState& body = context.body_of(player);
    const Placed part = context.place(claw.anchor.part);
    return claw.phase == ClawPhase::fetching
               ? way_home(body, part, player.heading)
               : way_to_anchor(body, part.pose * claw.anchor.local, part.pose.rotation * claw.normal);
}

bool has_stalled(const Context& context, Claw& claw, float left, float patience) {
    const bool progress = left < claw.nearest - least_progress * claw.speed * context.dt;
    claw.stalled_ticks = progress ? 0 : claw.stalled_ticks + 1;
    claw.nearest = std::min(claw.nearest, left);
    return claw.stalled_ticks >= std::max(context.ticks(patience), 1U);
}

Reason fetch(Context& context, PlayerRecord& player) {
    Claw& claw = player.claw;
    const Vec3 way = way_left(context, player);
    const float left = length(way);
    if (left < close_enough) {
        return Reason::finished;
    }
    if (has_stalled(context, claw, left, snag_time)) {
        return left < 0.5f ? Reason::finished : Reason::blocked;
    }
    // It flies in a shallow arc, so that it does not catch on every seam of the floor.
    const Vec3 heading = normalized(way + up * std::clamp(0.25f * (left - 1), 0.0f, 1.0f));
    drive(context, {context.place(claw.anchor.part), heading * std::min(claw.speed, left / context.dt)});
    return Reason::none;
}

/// Where the player could stand, just over a top edge near the anchor.
std::optional<Vec3> ledge_top(const Context& context, const PlayerRecord& player) {
    const Claw& claw = player.claw;
    const CharacterState& body = context.body_of(player);
    const Vec3 normal = context.pose(claw.anchor.part).rotation * claw.normal;
    const Vec3 inward = length(level(normal)) > 0.3f ? normalized(-level(normal)) : normalized(level(claw.direction));
    const float height = context.tuning.claw.mantle_height;
    const auto solid = context.only([&](PartId id) { return id != player.carry.part && !context.is_character(id); });
    const Vec3 above = claw.head + up * (height + 0.01f);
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

Reason mantle(Context& context, PlayerRecord& player) {
    Claw& claw = player.claw;
    const Vec3 way = context.pose(claw.anchor.part) * claw.stand - context.body_of(player).feet;
    const float rise = std::max(way.y + 0.05f, 0.0f);
    const float left = rise + length(level(way));
    claw.velocity = velocity_at(context.bodies.body(claw.anchor.part), claw.head);
    if (length(level(way)) < close_enough && way.y < close_enough) {
        return Reason::finished;
    }
    if (has_stalled(context, claw, left, context.tuning.claw.stall_time)) {
        return Reason::blocked;
    }
    // Up first, and then over. If the way up is barred, the player is under the lip and swings out.
    const Vec3 swing = claw.stalled_ticks > 0 ? -normalized(level(way)) * 0.05f : Vec3{};
    const Vec3 step = way.y > -0.02f ? up * std::min(rise, claw.speed * context.dt) + swing : level(way);
    claw.velocity += capped(step / context.dt, claw.speed);
    return Reason::none;
}

Reason pull(Context& context, PlayerRecord& player) {
    Claw& claw = player.claw;
    const Vec3 way = way_left(context, player);
    const float left = length(way);
    const bool stalled = has_stalled(context, claw, left, context.tuning.claw.stall_time);
    const bool there = left < close_enough || (claw.stalled_ticks > 1 && left < context.body_of(player).height / 2);
    if (const std::optional<Vec3> top = there ? ledge_top(context, player) : std::nullopt) {
        claw.phase = ClawPhase::mantling;
        claw.stand = inverse(context.pose(claw.anchor.part)) * *top;
        claw.speed = context.tuning.character.walk_speed;
        claw.nearest = endless;
        context.emit({EventType::claw_mantled, Reason::none, player.id, claw.anchor.part, {}, {*top}});
        return mantle(context, player);
    }
    if (left < close_enough || stalled) {
        return there ? Reason::finished : Reason::blocked;
    }
    const Vec3 carried = velocity_at(context.bodies.body(claw.anchor.part), claw.head);
    claw.velocity = capped(carried, context.tuning.claw.speed) + capped(way / context.dt, claw.speed);
    return Reason::none;
}

}  // namespace

void start_reel(const Context& context, PlayerRecord& player) {
    const ClawTuning& tuning = context.tuning.claw;
    Claw& claw = player.claw;
    const float seconds = claw.phase == ClawPhase::fetching ? tuning.fetch_time : tuning.pull_time;
    claw.speed = std::max(length(way_left(context, player)) / seconds, 1.0f);
    claw.nearest = endless;
}

Reason reel(Context& context, PlayerRecord& player) {
    Claw& claw = player.claw;
    claw.head = context.pose(claw.anchor.part) * claw.anchor.local;
    switch (claw.phase) {
        case ClawPhase::fetching: return fetch(context, player);
        case ClawPhase::pulling: return pull(context, player);
        default: return mantle(context, player);
    }
}

}  // namespace spinneret
