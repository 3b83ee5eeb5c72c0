#include "mechanics/breaking/breaking.hpp"

#include "base/sort.hpp"
#include "structure/clusters.hpp"
#include "structure/contraptions.hpp"

namespace spinneret {
namespace {

/// A moment counts as the force that makes it at this distance, m.
constexpr float lever = 2;
/// A joint that is open by this much has been asked for the impossible, m.
constexpr float torn_gap = 0.05f;

bool is_breakable_weld(const JointRecord& record) {
    return record.joint.settings.strength > 0 && record.joint.settings.kind == JointKind::weld;
}

}  // namespace

Breaking::Breaking(Context& context, const Limits& limits)
    : context_(context),
      loads_(context, limits),
      welds_(context.joints.capacity()),
      still_(welds_.capacity()),
      doomed_(welds_.capacity()) {}

void Breaking::find_welds() {
    welds_.clear();
    for (std::uint32_t slot = 0; slot < context_.joints.size(); ++slot) {
        if (const JointRecord& record = context_.joints[slot]; is_breakable_weld(record)) {
            welds_.push({context_.leader(context_.weaveable_end(record.joint.a, record.joint.b)), slot});
        }
    }
    sort_by(welds_);
}

void Breaking::before_physics() {
    loads_.neighbours.forget_velocities();
    still_.clear();
    find_welds();
    for_runs(welds_, &Weld::first, [&](std::span<const Weld> welds) {
        if (loads_.neighbours.note_velocities(welds[0].first)) {
            still_.push(welds[0].first);
        }
    });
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

/// A cluster that rests among resting things, and is far from breaking, is judged only now and then.
bool Breaking::can_wait(std::span<const Weld> welds) const {
    constexpr std::uint32_t interval = 8;
    const PartId cluster = welds[0].first;
    if ((context_.tick + welds[0].second) % interval == 0 || !std::ranges::binary_search(still_, cluster)) {
        return false;
    }
    float strain = 0;
    for (const Weld& weld : welds) {
        strain = std::max(strain, context_.joints[weld.second].strain);
    }
    const BodyState body = context_.bodies.body(cluster);
    return strain > 0 && strain < 0.5f && is_at_rest(body.velocity, body.spin) && !loads_.has_outer_loads(cluster);
}

void Breaking::judge(std::span<const Weld> welds) {
    if (can_wait(welds)) {
        return;
    }
    const bool sudden = loads_.analyse(welds[0].first);
    const JointRecord* worst = nullptr;
    for (const auto& [cluster, slot] : welds) {
        JointRecord& record = context_.joints[slot];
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
    if (!record.joint.b || record.rigid || record.line) {
        return false;
    }
    const PartId part = context_.weaveable_end(record.joint.b, record.joint.a);
    if (context_.mount(part) == Mount::loose) {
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
    find_welds();
    if (!welds_.empty()) {
        loads_.start();
    }
    if (loads_.neighbours.has_any_woken()) {
        still_.clear();
    }
    for_runs(welds_, &Weld::first, [&](std::span<const Weld> welds) { judge(welds); });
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
