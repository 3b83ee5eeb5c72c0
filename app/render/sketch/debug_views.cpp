// What the mechanics see: colliders, snap points, links, and how a web found its place.
#include "render/matrices.hpp"
#include "render/sketch/hull_edges.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {
namespace {

const Pen wire{palette::done, 0, 1.3f, 0.35f, 0.06f};
/// A mesh collider with more triangles than this shows only a share of them.
constexpr std::size_t most_triangles = 20000;

void add_capsule(const Pose& pose, float radius, float half_length, Strokes& strokes) {
    for (const Vec3 aside : {Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
        std::vector<Knot> outline;
        for (int step = 0; step <= 26; ++step) {
            const int place = step % 26;
            const Vec2 around = unit_circle(15 * static_cast<float>(place < 13 ? place : place - 1));
            outline.push_back({pose * (aside * (around.x * radius) +
                                       up * (around.y * radius + (place < 13 ? half_length : -half_length)))});
        }
        strokes.path(outline, wire);
    }
    strokes.ring(pose * Pose{up * half_length}, radius, wire, 24);
    strokes.ring(pose * Pose{up * -half_length}, radius, wire, 24);
}

void add_box(const Pose& pose, Vec3 half, const Pen& pen, Strokes& strokes) {
    for (unsigned from = 0; from < 8; ++from) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((from & axis) == 0) {
                strokes.line(pose * corner({-half, half}, from), pose * corner({-half, half}, from | axis), pen);
            }
        }
    }
}

void add_mesh(const Pose& pose, const Collider& mesh, Strokes& strokes) {
    const std::size_t step = 3 * (mesh.indices.size() / 3 / most_triangles + 1);
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += step) {
        const auto at = [&](std::size_t k) { return Knot{pose * mesh.points[mesh.indices[i + k]]}; };
        const std::array triangle{at(0), at(1), at(2), at(0)};
        if (strokes.can_see(grown(grown(box_around(triangle[0].at, 0), triangle[1].at), triangle[2].at))) {
            strokes.path(triangle, {faded(wire.color, 0.3f), 0, 1, 0, wire.forward});
        }
    }
}

void add_collider(const Collider& collider, const Pose& part, Strokes& strokes) {
    const Pose pose = part * collider.pose;
    switch (collider.kind) {
        case Collider::Kind::box: add_box(pose, collider.half_size, wire, strokes); break;
        case Collider::Kind::sphere: add_capsule(pose, collider.radius, 0, strokes); break;
        case Collider::Kind::capsule: add_capsule(pose, collider.radius, collider.half_length, strokes); break;
        case Collider::Kind::cylinder:
            strokes.ring(pose * Pose{up * collider.half_length}, collider.radius, wire, 24);
            strokes.ring(pose * Pose{up * -collider.half_length}, collider.radius, wire, 24);
            break;
        case Collider::Kind::mesh: add_mesh(pose, collider, strokes); break;
        case Collider::Kind::hull:
            for (const std::pair<Vec3, Vec3>& edge : hull_edges(collider.points)) {
                strokes.line(pose * edge.first, pose * edge.second, wire);
            }
            break;
    }
}

void add_entity_colliders(const Subject& subject, const Entity& entity, const EntityView& now, DrawList& list) {
    if (!entity.rig) {
        add_colliders(entity, now.pose, list);
    } else if (now.limbs.size() == entity.rig->limbs.size()) {
        for (std::size_t i = 0; i < now.limbs.size(); ++i) {
            add_capsule(now.limbs[i], entity.rig->limbs[i].radius, entity.rig->limbs[i].half_length, list.strokes);
        }
    } else {
        const CharacterTuning& tuning = subject.game.mechanics().tuning_of(now.part).character;
        const float radius = tuning.radius * entity.height / tuning.height;
        add_capsule({now.pose.position + up * (entity.height / 2)}, radius, entity.height / 2 - radius, list.strokes);
    }
}

/// Shows links and ties as the mechanics have them.
class LinkPainter final : public DebugDraw {
public:
    explicit LinkPainter(Strokes& strokes) : strokes_(strokes) {}

    [[nodiscard]] bool wants(DebugLayer layer) const override {
        return layer == DebugLayer::links || layer == DebugLayer::ties;
    }
    void line(Vec3 from, Vec3 to, DebugLayer layer) override {
        const bool link = layer == DebugLayer::links;
        const Color color = link ? palette::white : palette::claw;
        strokes_.line(from, to, {color, 0, link ? 3.0f : 1.5f, 0.7f, 0, 0, true});
        for (const Vec3 end : {from, to}) {
            strokes_.dot(end, {color, 0, link ? 9.0f : 5.0f, 0.7f, 0, 0, true});
        }
    }

private:
    Strokes& strokes_;
};

// Turned rays are dashed, and rays that found nothing are faint. A joint that its first ray placed is a dot, a wrapped
// one a diamond and a hanging one a cross. Each shows its +Y and, shorter, its +X.
void add_web_rays(const WebView& web, Strokes& strokes) {
    const Color straight = palette::of_role(Role::checkpoint);
    for (const BlanketRay& ray : web.rays) {
        const Pen pen{faded(ray.turned ? palette::claw : straight, ray.landed ? 0.9f : 0.25f), 0, 1.2f, 0.2f, 0};
        strokes.dashes(ray.from, ray.to, ray.turned ? 0.06f : 500, pen);
    }
    for (const BlanketJoint& joint : web.joints) {
        const Vec3 at = joint.pose.position;
        const float size = 5 * strokes.pixel_at(at);
        strokes.line(at, joint.pose * Vec3{0, 0.14f, 0}, {palette::done, 0, 2, 0.6f, 0.2f});
        strokes.line(at, joint.pose * Vec3{0.08f, 0, 0}, {palette::refused, 0, 2, 0.6f, 0.2f});
        switch (joint.landing) {
            case Landing::direct: strokes.dot(at, {palette::of_seat(0), 0, 8, 0.8f, 0.2f}); break;
            case Landing::wrapped: strokes.ring(strokes.facing(at), size, {palette::claw, 0, 2, 0.8f, 0.2f}, 4); break;
            case Landing::hanging: strokes.cross_out(at, size, {palette::refused, 0, 2, 0.8f, 0.2f}); break;
        }
    }
}

/// Only a link that has a strength has its load worked out. A line always has its tension.
void add_loads(const Subject& subject, Strokes& strokes) {
    const auto label = [&](Vec3 at, float newtons, float strength) {
        const float share = strength > 0 ? newtons / strength : 0;
        const Color color = share < 0.5f ? mixed(palette::done, palette::claw, 2 * share)
                                         : mixed(palette::claw, palette::refused, std::min(2 * share - 1, 1.0f));
        const std::string text = std::to_string(std::lround(newtons)) + "N" +
                                 (strength > 0 ? " " + std::to_string(std::lround(100 * share)) + "%" : "");
        const float pixel = strokes.pixel_at(at);
        strokes.dot(at, {color, 0, 9, 0.8f, 0, 0, true});
        strokes.text(at + strokes.right() * (pixel * (8 + 5.7f * static_cast<float>(text.size()))), 10 * pixel, text,
                     {color, 0, 1.8f, 1, 0, 0, true});
    };
    for (const JointView& link : subject.view.joints) {
        if (const float strength = link.joint.settings.strength; strength > 0) {
            label(link.joint.at, link.strain * strength, strength);
        }
    }
    for (const LineView& line : subject.view.lines) {
        label(lerp(line.storage[0], line.storage[1], 0.5f), line.tension, line.strength);
    }
}

void add_chosen(const Subject& subject, std::size_t index, DrawList& list) {
    const Entity& entity = subject.game.definition(index);
    const Vec3 move = subject.options.chosen_move;
    // A move changes where it starts, so that is what a drag shows.
    const Pose pose = move == Vec3{} ? subject.view.entities[index].pose : Pose{move} * entity.pose;
    const Pen pen{palette::claw, 0, 2, 0.7f, 0, 0, true};
    const Box& bounds = entity.geometry->bounds;
    add_box(pose * Pose{center(bounds)}, half_size(bounds), pen, list.strokes);
    if (distance(pose.position, entity.pose.position) > 0.05f) {
        list.strokes.dashes(entity.pose.position, pose.position, 0.15f, pen);
    }
}

}  // namespace

void add_colliders(const Entity& entity, const Pose& pose, DrawList& list) {
    if (entity.rig) {
        for (const LimbDef& limb : entity.rig->limbs) {
            add_capsule(pose * limb.rest, limb.radius, limb.half_length, list.strokes);
        }
        return;
    }
    for (const Collider& collider : entity.geometry->colliders) {
        add_collider(collider, pose, list.strokes);
    }
}

// A plain point is a dot and one with a kind a diamond, each with a line along its normal.
void add_snap_points(const Entity& entity, const Pose& pose, DrawList& list) {
    const float reach = std::min(0.12f * length(half_size(entity.geometry->bounds)) + 0.02f, 0.25f);
    for (const SnapPoint& point : entity.geometry->snap_points) {
        const Vec3 at = pose * point.position;
        Pen pen{point.kind == 0 ? palette::of_role(Role::collectible) : palette::of_seat(point.kind), 0, 2, 0.7f,
                reach};
        list.strokes.line(at, pose * (point.position + point.normal * reach), pen);
        if (point.kind == 0) {
            pen.least_width = 7;
            list.strokes.dot(at, pen);
        } else {
            list.strokes.ring(list.strokes.facing(at), 6 * list.strokes.pixel_at(at), pen, 4);
        }
    }
}

void add_debug_views(const Subject& subject, DrawList& list) {
    const DebugViews& debug = subject.options.debug;
    for (std::size_t i = 0; (debug.colliders || debug.snap_points) && i < subject.entity_count(); ++i) {
        const Entity& entity = subject.game.definition(i);
        const EntityView& now = subject.view.entities[i];
        if (!now.exists || !list.strokes.can_see(padded(transformed(entity.geometry->bounds, now.pose), 2))) {
            continue;
        }
        if (debug.colliders) {
            add_entity_colliders(subject, entity, now, list);
        }
        if (debug.snap_points) {
            add_snap_points(entity, now.pose, list);
        }
    }
    if (debug.loads) {
        add_loads(subject, list.strokes);
    }
    if (const std::optional<std::size_t> chosen = subject.options.chosen; chosen && *chosen < subject.entity_count()) {
        add_chosen(subject, *chosen, list);
    }
    if (debug.links) {
        LinkPainter painter(list.strokes);
        subject.game.mechanics().draw(painter);
    }
    for (std::size_t i = 0; debug.web_rays && i < subject.view.webs.size(); ++i) {
        add_web_rays(subject.view.webs[i], list.strokes);
    }
}

}  // namespace spinneret::app
