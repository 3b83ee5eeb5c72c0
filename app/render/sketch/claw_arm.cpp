// The claw: its scissor arm, its head, and the marker that says what a cast would do.
#include "render/matrices.hpp"
#include "render/sketch/shapes.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {
namespace {

constexpr int scissors = 12;

}  // namespace

void add_claw_head(const Pose& frame, float open, float scale, DrawList& list) {
    const Look brass{palette::claw, {}, 0.1f}, steel{palette::steel};
    const auto at = [&](Vec2 way, float out, float ahead) {
        return frame * (Vec3{way.x * out, ahead, way.y * out} * scale);
    };
    const Vec2 thick{0.07f * scale, 0.07f * scale};
    list.solids.push_back(
        rod(Shape::cylinder, at({}, 0, -0.24f), at({}, 0, -0.1f), {0.12f * scale, 0.12f * scale}, steel));
    list.solids.push_back(
        shape(Shape::sphere, {at({}, 0, -0.08f)}, Vec3{0.22f, 0.22f, 0.22f} * scale, {palette::refused}));
    for (const float degrees : {0.0f, 120.0f, 240.0f}) {
        const Vec2 way = unit_circle(degrees);
        const Vec3 knuckle = at(way, 0.19f + 0.07f * open, 0.08f - 0.04f * open);
        list.solids.push_back(rod(Shape::cylinder, at(way, 0.05f, -0.08f), knuckle, thick, brass));
        list.solids.push_back(shape(Shape::sphere, {knuckle}, Vec3{0.1f, 0.1f, 0.1f} * scale, steel));
        list.solids.push_back(rod(Shape::cone, knuckle, at(way, 0.04f + 0.19f * open, 0.33f), thick, brass));
    }
}

void add_claw_arm(const Subject& subject, const PlayerView& player, DrawList& list) {
    if (player.claw == ClawPhase::idle || player.claw == ClawPhase::mantling) {
        return;
    }
    const Vec3 ahead = normalized(player.claw_head - player.hand, player.heading);
    const Vec3 wrist = player.claw_head - ahead * 0.3f;
    // The scissors lie flat to the camera, and narrow as they stretch.
    const Vec3 across = normalized(cross(ahead, list.strokes.toward_eye(wrist)), perpendicular(ahead));
    const Vec3 face = cross(across, ahead);
    const float stretch =
        std::min(distance(player.hand, wrist) / subject.game.mechanics().tuning_of(player.body).claw.reach, 1.0f);
    const Vec3 spread = across * (0.27f - 0.11f * stretch);
    const auto hinge = [&](int index, float side) {
        const float opening = index == 0 || index == scissors ? 0.25f : 1;
        return lerp(player.hand, wrist, static_cast<float>(index) / scissors) + spread * (side * opening);
    };
    for (int i = 0; i < scissors; ++i) {
        for (const float side : {-1.0f, 1.0f}) {
            const Vec3 layer = face * (0.016f * side);
            const Look look{side > 0 ? palette::claw : mixed(palette::claw, palette::refused, 0.4f), {}, 0.15f};
            list.solids.push_back(
                rod(Shape::cube, hinge(i, side) + layer, hinge(i + 1, -side) + layer, {0.03f, 0.06f}, look, face));
            list.solids.push_back(rod(Shape::cylinder, hinge(i + 1, side) - face * 0.04f,
                                      hinge(i + 1, side) + face * 0.04f, {0.085f, 0.085f}, {palette::steel}));
        }
    }
    add_claw_head({player.claw_head, rotation_from_axes(ahead, across)}, player.claw == ClawPhase::extending ? 1 : 0,
                  1.3f, list);
}

// A cross for a miss, brackets round what would be fetched, and a diamond on the point that the player would fly to.
void add_claw_marker(const Subject& subject, const PlayerView& player, DrawList& list) {
    if (!player.preview || player.claw != ClawPhase::idle) {
        return;
    }
    Strokes& strokes = list.strokes;
    Vec3 at = player.preview->point;
    const float size = 0.36f + 0.025f * std::sin(subject.time * 6);
    Pen pen{palette::claw, 0.06f, 2.5f, 0.75f, 0, 0, true};
    switch (player.preview->outcome) {
        case ClawOutcome::miss:
            pen.color = faded(palette::white, 0.8f);
            strokes.cross_out(at, 0.17f, pen);
            break;
        case ClawOutcome::fetch:
            pen.color = palette::done;
            if (const std::optional<std::size_t> caught = subject.entity_of(player.preview->part)) {
                at = subject.middle_of(*caught);
            }
            for (const Vec2 corner : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, -1}, Vec2{-1, 1}}) {
                strokes.sign(at, size * 1.2f, {{corner.x * 0.45f, corner.y}, corner, {corner.x, corner.y * 0.45f}},
                             pen);
            }
            break;
        case ClawOutcome::pull:
            strokes.ring(strokes.facing(at), size, pen, 4);
            strokes.dot(at, {pen.color, 0.13f, 5, pen.edge, 0, 0, true});
            break;
    }
    if (list.camera.near_player) {
        return;
    }
    const Vec3 start = player.chest + normalized(at - player.chest) * 0.6f;
    strokes.dashes(start, at, 0.14f, {faded(pen.color, 0.45f), 0.02f, 1.3f, 0.25f, 0});
}

}  // namespace spinneret::app
