#include "structure/blueprints.hpp"

#include <map>

#include "structure/clusters.hpp"
#include "structure/contraptions.hpp"
#include "structure/joints.hpp"

namespace spinneret {
namespace {

/// The frame of each cluster of the contraption in that of the part's, with every joint in its starting pose.
std::map<PartId, Pose> frames_at_rest(const Structure& structure, PartId part) {
    std::map<PartId, Pose> frames{{structure.leader(part), {}}};
    const auto follow = [&](PartId from, PartId to, const Pose& between) {
        if (frames.contains(structure.leader(from)) && structure.kind(to) == PartKind::weaveable) {
            const Pose frame = frames[structure.leader(from)] * structure.find(from)->local * between *
                               inverse(structure.find(to)->local);
            frames.try_emplace(structure.leader(to), Pose{frame.position, normalized(frame.rotation)});
        }
    };
    for (std::size_t known = 0; std::exchange(known, frames.size()) != frames.size();) {
        for (const JointRecord& record : structure.joints) {
            const PartJoint& joint = record.joint;
            const Pose b_from_a = joint.settings.kind == JointKind::line
                                      ? inverse(structure.pose(joint.a)) * structure.pose(joint.b)
                                      : joint.on_a * inverse(joint.on_b);
            follow(joint.a, joint.b, b_from_a);
            follow(joint.b, joint.a, inverse(b_from_a));
        }
    }
    return frames;
}

Status check(const Structure& structure, const Blueprint& blueprint, std::span<const PartId> parts) {
    const auto out_of_range = [&](Blueprint::Joint j) {
        return j.a >= parts.size() || j.b >= parts.size() || j.a == j.b;
    };
    if (parts.size() != blueprint.parts.size() || std::ranges::any_of(blueprint.links, out_of_range) ||
        (!blueprint.joints.empty() && blueprint.joints.size() != blueprint.links.size()) ||
        !std::ranges::all_of(blueprint.joints, [](const JointDef& joint) { return is_valid(joint); })) {
        return Status::invalid;
    }
    for (const PartId part : parts) {
        if (structure.kind(part) != PartKind::weaveable) {
            return Status::unknown;
        }
        if (assembly_size(structure, part) > 1 || structure.find(part)->contraption || structure.find(part)->tied ||
            std::ranges::count(parts, part) > 1) {
            return Status::invalid;
        }
    }
    if (structure.joiner == nullptr) {
        return Status::invalid;
    }
    const auto joints =
        std::ranges::count_if(blueprint.joints, [](const JointDef& joint) { return !is_plain(joint.settings); });
    const Reason refusal = joint_refusal(structure, static_cast<std::size_t>(joints));
    if (refusal == Reason::no_joints) {
        return Status::refused;
    }
    const bool fits =
        refusal == Reason::none && structure.links.size() + blueprint.links.size() <= structure.links.capacity();
    return fits ? Status::ok : Status::full;
}

}  // namespace

Blueprint blueprint_of(const Structure& structure, PartId part) {
    Blueprint blueprint;
    if (structure.kind(part) != PartKind::weaveable) {
        return blueprint;
    }
    std::map<PartId, Pose> frames = frames_at_rest(structure, part);
    std::map<PartId, std::uint32_t> indices;
    for_tied_parts(structure, part, [&](const PartRecord& member) {
        indices[member.id] = static_cast<std::uint32_t>(blueprint.parts.size());
        const Pose& frame = frames[member.leader];
        blueprint.parts.push_back({member.id, frame == Pose{} ? member.local : frame * member.local});
    });
    for (const LinkRecord& link : structure.links) {
        const PartJoint joint = link.joint != 0 ? structure.joints[link.joint - 1].joint : PartJoint{link.a, link.b};
        if (indices.contains(joint.a) && indices.contains(joint.b)) {
            const auto [a, b] = blueprint.links.emplace_back(Blueprint::Joint{indices[joint.a], indices[joint.b]});
            blueprint.joints.push_back(
                link.joint != 0 ? describe(joint, blueprint.parts[a].pose, blueprint.parts[b].pose) : JointDef{});
        }
    }
    if (std::ranges::all_of(blueprint.joints, [](const JointDef& joint) { return is_plain(joint.settings); })) {
        blueprint.joints.clear();
    }
    return blueprint;
}

Status build_blueprint(Structure& structure, const Blueprint& blueprint, std::span<const PartId> parts,
                       const Pose& frame) {
    if (const Status status = check(structure, blueprint, parts); status != Status::ok) {
        return status;
    }
    Table<Member>& members = structure.scratch.built;
    members.clear();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        members.push({parts[i], blueprint.parts[i].pose});
        structure.bodies.set_pose(parts[i], frame * blueprint.parts[i].pose);
    }
    for (std::size_t i = 0; i < blueprint.links.size(); ++i) {
        const auto [a, b] = blueprint.links[i];
        if (blueprint.joints.empty() || blueprint.joints[i].settings.kind == JointKind::weld) {
            add_standing_link(structure, parts[a], parts[b],
                              inverse(blueprint.parts[a].pose) * blueprint.parts[b].pose);
        }
    }
    bool whole = assemble(structure, members, frame);
    for (std::size_t i = 0; i < blueprint.joints.size(); ++i) {
        const JointDef& joint = blueprint.joints[i];
        const JointDef placed{joint.settings, frame * joint.at, frame.rotation * joint.axis, frame * joint.to};
        const Link link{parts[blueprint.links[i].a], parts[blueprint.links[i].b]};
        whole = (is_plain(joint.settings) || join_as_they_stand(structure, link, placed)) && whole;
    }
    return whole ? Status::ok : Status::full;
}

}  // namespace spinneret
