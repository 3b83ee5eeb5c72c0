// Joints, and what shows that a part is a wheel, a fan or a spring.
#include "render/matrices.hpp"
#include "render/sketch/shapes.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {
namespace {

Look metal(bool running) {
    Look look{running ? palette::weave : palette::steel};
    look.glow = running ? 0.5f : 0;
    return look;
}

void add_coil(Vec3 from, Vec3 to, float radius, DrawList& list) {
    constexpr float turns = 5;
    const Quat axes = rotation_from_axes(to - from, {1, 0, 0});
    std::array<Knot, 81> knots;
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const float share = static_cast<float>(i) / (knots.size() - 1);
        const Vec2 around = unit_circle(360 * turns * share);
        knots[i] = {lerp(from, to, share) + axes * Vec3{around.x, 0, around.y} * radius};
    }
    list.strokes.path(knots, {mixed(palette::steel, palette::white, 0.6f), 0.035f, 1.5f, 0.6f, 0});
}

/// `frame` is at the joint, with its +Y along the axis.
void add_fitting(const JointSettings& joint, const Pose& frame, float scale, const Look& look, DrawList& list) {
    if (joint.kind == JointKind::ball) {
        list.solids.push_back(shape(Shape::sphere, frame, Vec3{0.16f, 0.16f, 0.16f} * scale, look));
    } else if (joint.kind == JointKind::hinge || joint.kind == JointKind::slider) {
        const float width = joint.kind == JointKind::hinge ? 0.18f : 0.09f;
        list.solids.push_back(shape(Shape::cylinder, frame, Vec3{width, 0.14f, width} * scale, look));
    }
}

/// Bars across both ends, which show how it turns.
void add_spokes(const Pose& middle, Vec3 half, const Look& look, DrawList& list) {
    for (const float degrees : {0.0f, 60.0f, 120.0f}) {
        list.solids.push_back(shape(Shape::cube, middle * Pose{{}, rotation_about(up, degrees)},
                                    {1.7f * half.x, 2 * half.y + 0.02f, 0.14f * half.x}, look));
    }
}

void add_fan(const Subject& subject, const Entity& entity, const EntityView& now, DrawList& list) {
    const Box& bounds = entity.geometry->bounds;
    const Vec3 out = -normalized(entity.thrust), across = perpendicular(out);
    const float radius = 0.9f * std::min(extent(bounds, {}, across), extent(bounds, {}, cross(out, across)));
    const Pose face =
        now.pose * Pose{center(bounds) + out * (extent(bounds, {}, out) + 0.03f), rotation_from_axes(out, across)};
    const float turn = now.thrusting ? 1100 * subject.time : 0;
    for (const float degrees : {0.0f, 120.0f, 240.0f}) {
        const Pose blade = face * Pose{{}, rotation_about(up, turn + degrees)} *
                           Pose{{radius / 2, 0, 0}, rotation_about({1, 0, 0}, 15)};
        list.solids.push_back(shape(Shape::cube, blade, {radius, 0.02f, 0.4f * radius}, {palette::silk}));
    }
    list.solids.push_back(shape(Shape::sphere, face, Vec3{1, 1, 1} * (0.35f * radius), metal(now.thrusting)));
    for (int gust = 0; now.thrusting && gust < 6; ++gust) {
        const float age = std::fmod(2.5f * subject.time + 0.37f * static_cast<float>(gust), 1.0f);
        const Vec2 around = unit_circle(60.0f * static_cast<float>(gust));
        const Vec3 start{around.x * radius * 0.7f, 0.1f + 1.3f * age, around.y * radius * 0.7f};
        list.strokes.line(face * start, face * (start + up * 0.4f),
                          {faded(palette::white, 0.8f * (1 - age)), 0.025f, 1.5f, 0.1f});
    }
}

}  // namespace

void add_fittings(const Subject& subject, std::size_t entity, DrawList& list) {
    const Entity& made_from = subject.game.definition(entity);
    const EntityView& now = subject.view.entities[entity];
    const Geometry& geometry = *made_from.geometry;
    const Vec3 half = half_size(geometry.bounds);
    // A model brings its own look.
    if (made_from.role != Role::weaveable || !made_from.source.is_plain()) {
        return;
    }
    if (made_from.thrust != Vec3{}) {
        add_fan(subject, made_from, now, list);
    } else if (made_from.source.cylinder && half.x > half.y) {
        add_spokes(now.pose * Pose{center(geometry.bounds)}, half, {palette::rgb(0xe9dfc8)}, list);
    }
    for (std::size_t i = 0; i < geometry.snap_joints.size(); ++i) {
        const SnapPoint& point = geometry.snap_points[i];
        const JointSettings& joint = geometry.snap_joints[i];
        add_fitting(joint, now.pose * Pose{point.position, rotation_from_axes(point.normal, point.tangent)}, 1,
                    {palette::steel}, list);
        if (joint.kind == JointKind::slider && joint.spring_frequency > 0) {
            const float radius = extent(geometry.bounds, {}, perpendicular(point.normal)) + 0.02f;
            add_coil(now.pose * point.position,
                     now.pose * (point.position - point.normal * (2 * extent(geometry.bounds, {}, point.normal))),
                     radius, list);
        }
    }
}

void add_joints(const Subject& subject, DrawList& list) {
    const auto pose_of = [&](PartId part) {
        const std::optional<std::size_t> entity = subject.entity_of(part);
        return entity ? subject.view.entities[*entity].pose : Pose{};
    };
    for (const JointView& link : subject.view.joints) {
        const JointSettings& joint = link.joint.settings;
        const Pose second = pose_of(link.parts.b);
        const Vec3 at = pose_of(link.parts.a) * link.on_first, to = second * link.on_second;
        Look look = metal(link.running);
        look.color = mixed(look.color, palette::strained, eased(link.strain));
        // A little larger than the fitting that the part has by itself.
        add_fitting(joint,
                    {to, rotation_from_axes(second.rotation * link.second_axis, second.rotation * Vec3{1, 0, 0})}, 1.1f,
                    look, list);
        if (joint.kind == JointKind::line) {
            list.strokes.line(at, to,
                              {mixed(palette::steel, palette::strained, eased(link.strain)), 0.03f, 1.5f, 0.5f, 0});
        } else if (joint.kind == JointKind::slider) {
            list.solids.push_back(rod(Shape::cylinder, at, to, {0.07f, 0.07f}, look));
        } else if (link.frozen) {
            const Pen pen{palette::frozen, 0.04f, 2, 0.5f, 0, 0, true};
            for (const Vec2 way : {unit_circle(30), unit_circle(90), unit_circle(150)}) {
                list.strokes.sign(to, 0.2f, {way, {-way.x, -way.y}}, pen);
            }
        }
    }
}

void add_joint_axis(const Ghost& ghost, DrawList& list) {
    if (ghost.joint == JointKind::weld) {
        return;
    }
    const Pen pen{palette::claw, 0.04f, 2.5f, 0.7f, 0, 0, true};
    const Pose frame{ghost.to, rotation_from_axes(ghost.axis, {1, 0, 0})};
    list.strokes.line(frame * (up * -0.8f), frame * (up * 0.8f), pen);
    if (ghost.joint == JointKind::slider) {
        for (const float end : {-0.8f, 0.8f}) {
            const Vec3 aside = normalized(cross(ghost.axis, list.strokes.toward_eye(ghost.to))) * 0.12f,
                       back = frame * (up * (0.8f * end));
            list.strokes.path(std::array<Knot, 3>{{{back - aside}, {frame * (up * end)}, {back + aside}}}, pen);
        }
        return;
    }
    list.strokes.dashed_ring(frame, 0.32f, 8, pen);
    if (ghost.joint != JointKind::hinge) {
        list.strokes.dashed_ring(frame * Pose{{}, rotation_about({1, 0, 0}, 90)}, 0.32f, 8, pen);
    }
}

}  // namespace spinneret::app
