#include "mechanics/breaking/breaking.hpp"

#include "base/sort.hpp"
#include "structure/clusters.hpp"
#include "structure/contraptions.hpp"

namespace spinneret {
namespace {

/// A moment counts as the force that makes it at this distance, m.
constexpr float lever = 2;
/// Loads are averaged over this, s.
constexpr float stopping_time = 1.0f / 60;
/// A joint that is open by this much has been asked for the impossible, m.
constexpr float torn_gap = 0.05f;

bool is_breakable_weld(const JointRecord& record) {
    return record.joint.settings.strength > 0 && record.joint.settings.kind == JointKind::weld;
}

}  // namespace

Breaking::Breaking(Context& context, const Limits& limits)
    : context_(context), loads_(context, limits), clusters_(context.joints.capacity()), doomed_(clusters_.capacity()) {}

void Breaking::find_clusters() {
    clusters_.clear();
    for (const JointRecord& record : context_.joints) {
        if (is_breakable_weld(record)) {
            clusters_.push(context_.leader(context_.weaveable_end(record.joint.a, record.joint.b)));
        }
    }
    sort_by(clusters_);
    clusters_.resize(static_cast<std::size_t>(std::unique(clusters_.begin(), clusters_.end()) - clusters_.begin()));
}

void Breaking::before_physics() {
    find_clusters();
    loads_.forget_velocities();
    for (const PartId cluster : clusters_) {
        loads_.note_velocities(cluster);
    }
}

void Breaking::record_strain(JointRecord& record, const LinkLoad& load, bool sudden) const {
    const float now = std::max(length(load.force), length(load.moment) / lever) / record.joint.settings.strength;
    if (context_.dt < 0.99f * stopping_time) {
        record.strain += (now - record.strain) * (context_.dt / stopping_time);
        return;
    }
    // An engine splits a stop over two ticks, by when in the first the two things meet.
    record.strain = now + (sudden ? record.shock : 0);
    record.shock = sudden && !record.shaken ? now : 0;
    record.shaken = sudden;
}

void Breaking::judge(PartId cluster) {
    const bool sudden = loads_.analyse(cluster);
    const JointRecord* worst = nullptr;
    for (std::uint32_t slot = 0; slot < context_.joints.size(); ++slot) {
        JointRecord& record = context_.joints[slot];
        if (!is_breakable_weld(record) ||
            context_.leader(context_.weaveable_end(record.joint.a, record.joint.b)) != cluster) {
            continue;
        }
        record_strain(record, loads_.load_on(slot), sudden);
        worst = worst == nullptr || record.strain > worst->strain ? &record : worst;
    }
    // The first to give way changes what the others carry, so they are judged again in the next tick.
    if (worst != nullptr && worst->strain > 1) {
        doomed_.push(static_cast<std::uint32_t>(worst - context_.joints.begin()));
    }
}

/// Whatever its strength, a link gives way when moving scenery drags its contraption against what cannot move.
bool Breaking::is_torn_off(const JointRecord& record) const {
    const PartId part = context_.weaveable_end(record.joint.b, record.joint.a);
    if (!record.joint.b || record.rigid || record.line || context_.mount(part) == Mount::loose) {
        return false;
    }
    const auto is_moving_scenery = [&](PartId end) {
        const BodyState body = end ? context_.bodies.body(end) : BodyState{};
        return body.mass == 0 && (body.velocity != Vec3{} || body.spin != Vec3{});
    };
    const auto is_torn = [&](const JointRecord& other) {
        const PartJoint& joint = other.joint;
        return joint.b && !other.rigid && !other.line &&
               context_.contraption(context_.weaveable_end(joint.b, joint.a)) == context_.contraption(part) &&
               gap_at(context_, joint) > torn_gap;
    };
    return (is_moving_scenery(record.joint.a) || is_moving_scenery(record.joint.b)) &&
           std::ranges::any_of(context_.joints, is_torn);
}

void Breaking::after_physics() {
    doomed_.clear();
    find_clusters();
    for (const PartId cluster : clusters_) {
        judge(cluster);
    }
    for (std::uint32_t slot = 0; slot < context_.joints.size(); ++slot) {
        JointRecord& record = context_.joints[slot];
        const bool by_solver = record.joint.settings.strength > 0 && !is_breakable_weld(record);
        by_solver ? record_strain(record, context_.joiner->joint_load(slot), false) : void();
        if (((by_solver && record.strain > 1) || is_torn_off(record)) && std::ranges::count(doomed_, slot) == 0) {
            doomed_.push(slot);
        }
    }
    for (const std::uint32_t slot : doomed_) {
        const PartJoint joint = context_.joints[slot].joint;
        const PartId part = context_.weaveable_end(joint.b, joint.a);
        context_.emit({}, {EventType::link_broken,
                           Reason::overloaded,
                           {},
                           context_.name_of(part),
                           context_.name_of(part == joint.b ? joint.a : joint.b),
                           context_.pose(joint.b) * joint.on_b});
        unlink_joint(context_, slot, Reason::overloaded);
    }
}

}  // namespace spinneret
