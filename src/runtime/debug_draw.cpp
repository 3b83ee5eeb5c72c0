// The state of the mechanics as lines.
#include "runtime/runtime.hpp"
#include "structure/joints.hpp"

namespace spinneret {
namespace {

/// Draws on one layer.
struct Pen {
    DebugDraw& draw;
    DebugLayer layer;
    void operator()(Vec3 from, Vec3 to) const { draw.line(from, to, layer); }
};

void draw_snap_points(const Runtime& runtime, Pen line) {
    const Context& context = runtime.context;
    for (const PartRecord& part : context.parts) {
        if (part.kind == PartKind::weaveable) {
            const Pose pose = context.pose(part.id);
            for (const SnapPoint& point : context.type(part).points) {
                line(pose * point.position, pose * (point.position + point.normal * 0.15f));
            }
        }
    }
}

void draw_links(const Runtime& runtime, Pen line) {
    for (const LinkRecord& link : runtime.context.links) {
        const Context& context = runtime.context;
        if (link.rigid) {
            line(context.place(link.a).middle(), context.place(link.b).middle());
            continue;
        }
        const PartJoint& joint = context.joints[link.joint - 1].joint;
        if (is_rope(joint.settings)) {
            continue;
        }
        const JointDef now = describe(joint, context.pose(joint.a), context.pose(joint.b));
        line(now.at - now.axis * 0.3f, now.at + now.axis * 0.3f);
        line(now.at, now.to);
    }
}

void draw_ties(const Runtime& runtime, Pen line) {
    for (const Tie& tie : runtime.context.ties.slots()) {
        if (tie.a.part) {
            line(runtime.context.pose(tie.a.part) * tie.a.local, runtime.context.pose(tie.b.part) * tie.b.local);
        }
    }
}

void draw_characters(const Runtime& runtime, Pen line) {
    for (const CharacterRecord& character : runtime.context.characters) {
        const CharacterState& body = character.state;
        if (character.placed && !character.down) {
            line(body.feet, body.feet + up * body.height);
            line(body.chest, body.chest + runtime.context.actor(character.body).aim.heading);
        }
    }
}

void draw_holds(const Runtime& runtime, Pen line) {
    for (const Hold& hold : runtime.weave.holds()) {
        if (!hold.active()) {
            continue;
        }
        const HoldStatus status = runtime.weave.status(hold);
        if (runtime.context.queries.pose(hold.actor.part)) {
            line(runtime.context.actor(hold.actor.part).origin, status.center);
        }
        line(status.center, status.goal);
        if (status.ghost) {
            line(status.ghost->from, status.ghost->to);
        }
    }
}

void draw_claws(const Runtime& runtime, Pen line) {
    for (const Cast& cast : runtime.claws.casts()) {
        if (cast.is_out()) {
            line(home_of(runtime.context, runtime.context.actor(cast.actor.part), cast), runtime.claws.head_of(cast));
        }
    }
}

void draw_webs(const Runtime& runtime, Pen line) {
    for (std::size_t index = 0; index < runtime.webs.count(); ++index) {
        const Blanket& blanket = *runtime.webs.status(index).blanket;
        const std::span<const BlanketJoint> joints = blanket.joints();
        for (std::size_t i = 0; i < joints.size(); ++i) {
            if (i % blanket.side > 0) {
                line(joints[i - 1].pose.position, joints[i].pose.position);
            }
            if (i >= blanket.side) {
                line(joints[i - blanket.side].pose.position, joints[i].pose.position);
            }
        }
    }
}

void draw_lines(const Runtime& runtime, Pen line) {
    for (const Line& own : runtime.context.lines) {
        const std::span<const RouteNode> nodes = own.route.nodes();
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            line(nodes[i - 1].at, nodes[i].at);
            if (const Vec3 edge = runtime.context.pose(nodes[i].part).rotation * nodes[i].edge; edge != Vec3{}) {
                line(nodes[i].at - edge * 0.15f, nodes[i].at + edge * 0.15f);
            }
        }
    }
}

}  // namespace

void Mechanics::draw(DebugDraw& draw) const {
    constexpr std::array by_layer{draw_snap_points, draw_links, draw_ties, draw_characters,
                                  draw_holds,       draw_claws, draw_webs, draw_lines};
    static_assert(by_layer.size() == static_cast<std::size_t>(DebugLayer::lines) + 1);
    for (std::uint32_t index = 0; index < by_layer.size(); ++index) {
        if (const DebugLayer layer{index}; draw.wants(layer)) {
            by_layer[index](*impl_, {draw, layer});
        }
    }
}

}  // namespace spinneret
