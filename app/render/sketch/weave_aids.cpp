// What a player sees of Weave: the beam, and the aids to aiming, holding and combining.
#include "render/matrices.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {
namespace {

constexpr std::size_t beam_knots = 48;

Outline outline_of(const Subject& subject, PartId part, Color color, float width) {
    Outline outline{{}, color, width};
    subject.each_in_contraption(part, [&](std::size_t entity) {
        add_solids(subject.game.definition(entity), subject.view.entities[entity].pose, {}, outline.solids);
    });
    return outline;
}

void add_arrow(const Subject& subject, const PlayerView& player, DrawList& list) {
    const std::optional<std::size_t> character = subject.entity_of(player.controlling);
    if (!character || list.camera.near_player || player.swinging) {
        return;
    }
    const Vec3 feet = subject.view.entities[*character].pose.position + up * 0.04f;
    const Vec3 aside = cross(player.heading, up);
    const bool can_grab = player.target && player.target_refusal == Reason::none;
    const Pen pen{can_grab ? palette::weave : faded(palette::white, 0.9f), 0.07f, 2};
    const Vec3 tip = feet + player.heading * 1.15f, back = tip - player.heading * 0.27f;
    list.strokes.path(std::array<Knot, 3>{{{back - aside * 0.22f}, {tip}, {back + aside * 0.22f}}}, pen);
    list.strokes.line(feet + player.heading * 0.62f, tip, pen);
}

void add_target(const Subject& subject, const PlayerView& player, DrawList& list) {
    const std::optional<std::size_t> target = subject.entity_of(player.target);
    if (!target) {
        return;
    }
    const bool refused = player.target_refusal != Reason::none;
    list.outlines.push_back(outline_of(subject, player.target, refused ? palette::refused : palette::white, 3));
    list.outlines.back().dashed = refused;
    if (refused) {
        // Above it, since the claw's marker may be on it.
        const Box bounds =
            transformed(subject.game.definition(*target).geometry->bounds, subject.view.entities[*target].pose);
        list.strokes.cross_out(center(bounds) + up * (half_size(bounds).y + 0.4f), 0.17f,
                               {palette::refused, 0.08f, 3, 0.8f, 0, 0, true});
    }
}

void add_landing(const Subject& subject, const PlayerView& player, const HoldStatus& hold, DrawList& list) {
    const Pen pen{palette::weave, 0.04f, 2};
    if (!player.landing) {
        // Over the void, the line runs out with no marker at its end.
        list.strokes.path(std::array<Knot, 2>{{{hold.center}, {hold.center - up * 4, 1, 0}}}, pen);
        return;
    }
    // The cluster may come down on one of its corners, but the marker belongs under the held part.
    const Vec3 under{hold.center.x, player.landing.point.y, hold.center.z};
    const std::optional<std::size_t> held = subject.entity_of(hold.part);
    const Vec3 half = held ? half_size(subject.game.definition(*held).geometry->bounds) : Vec3{};
    const float radius = std::clamp(length(level(half)) + 0.1f, 0.35f, 1.0f);
    const Pose ground{under + up * 0.03f,
                      rotation_between(up, player.landing.normal.y > 0.7f ? player.landing.normal : up)};
    list.strokes.ring(ground, radius, pen);
    list.strokes.ring(ground, 0.07f, pen, 12);
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
        list.strokes.line(ground * (way * (radius - 0.15f)), ground * (way * (radius + 0.1f)), pen);
    }
    list.strokes.dashes(ground.position, hold.center, 0.09f, pen);
}

void add_pair(Vec3 from, Vec3 to, float opacity, DrawList& list) {
    Pen pen{faded(palette::white, opacity), 0.03f, 2, 0.7f, 0, 0, true};
    list.strokes.dashes(from, to, 0.06f, pen);
    list.strokes.ring(list.strokes.facing(to), 0.12f, pen, 20);
    pen.width = 0.14f;
    list.strokes.dot(from, pen);
}

void add_ghost(const Subject& subject, const Ghost& ghost, DrawList& list) {
    const std::optional<std::size_t> moving = subject.entity_of(ghost.moving);
    if (!moving) {
        return;
    }
    const Pose move = ghost.pose * inverse(subject.view.entities[*moving].pose);
    Look look{faded(palette::weave, 0.48f + 0.06f * std::sin(subject.time * 6)), palette::weave, 0.6f};
    look.plain = true;
    Outline outline{{}, faded(palette::white, 0.9f), 1.5f};
    subject.each_in_contraption(ghost.moving, [&](std::size_t entity) {
        add_solids(subject.game.definition(entity), move * subject.view.entities[entity].pose, look, outline.solids);
    });
    list.solids.insert(list.solids.end(), outline.solids.begin(), outline.solids.end());
    list.outlines.push_back(std::move(outline));

    add_pair(ghost.from, ghost.to, 1, list);
    add_joint_axis(ghost, list);
}

}  // namespace

// The beam leaves the hand toward the goal and arrives at the object, so it bows when the object lags or is blocked.
void add_weave_beam(const Subject& subject, const PlayerView& player, DrawList& list) {
    if (!player.hold) {
        return;
    }
    const Vec3 from = player.hand, to = player.hold->center;
    const float span = distance(from, to);
    const Vec3 bend = lerp(from, to, 0.55f) + capped(player.hold->goal - to, span / 2) + up * (0.2f * span);
    const auto point = [&](float t) { return lerp(lerp(from, bend, t), lerp(bend, to, t), t); };
    const Vec3 aside = normalized(cross(to - from, up), {1, 0, 0}), above = normalized(cross(aside, to - from));

    std::array<Knot, beam_knots> knots;
    // A beam that starts right in front of the camera would fill the picture.
    const float at_hand = list.camera.near_player ? 0.15f : 0.6f;
    const auto trace = [&](float radius, float phase, const Pen& pen) {
        for (std::size_t i = 0; i < knots.size(); ++i) {
            const float t = static_cast<float>(i) / (beam_knots - 1);
            const Vec2 twist = unit_circle(t * 900 - subject.time * 420 + phase);
            const float swell = std::sqrt(t) * (1.2f - 0.6f * t);
            knots[i] = {point(t) + (aside * twist.x + above * twist.y) * (radius * swell),
                        std::lerp(at_hand, at_hand + 0.6f, t)};
        }
        list.strokes.path(knots, pen);
    };
    trace(0, 0, {faded(palette::weave, 0.75f), 0.42f, 8, 0, 0, 1});
    trace(0.15f, 0, {palette::weave, 0.02f, 1.3f, 0.15f, 0});
    trace(0.15f, 180, {palette::weave, 0.02f, 1.3f, 0.15f, 0});
    trace(0, 0, {mixed(palette::weave, palette::white, 0.75f), 0.05f, 2.5f, 0.2f, 0});
    list.strokes.dot(from, {mixed(palette::weave, palette::white, 0.5f), 0.75f * at_hand, 10, 0, 0.15f, 1});
}

void add_weave_aids(const Subject& subject, const PlayerView& player, DrawList& list) {
    if (!player.hold) {
        add_arrow(subject, player, list);
        add_target(subject, player, list);
        return;
    }
    const HoldStatus& hold = *player.hold;
    if (hold.ghost && !hold.snapping) {
        add_ghost(subject, *hold.ghost, list);
    } else if (const std::optional<Ghost>& pair = player.nearest_pair) {
        add_pair(pair->from, pair->to, std::min(snap_hint_range - distance(pair->from, pair->to), 0.7f), list);
    }
    list.outlines.push_back(outline_of(subject, hold.part, palette::weave, 3));
    list.outlines.back().dashed = hold.anchored;
    if (!hold.anchored) {
        add_landing(subject, player, hold, list);
    }
}

}  // namespace spinneret::app
