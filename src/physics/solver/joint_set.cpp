#include "physics/solver/joint_set.hpp"

namespace spinneret {
namespace {

std::uintptr_t key_of(const void* body) { return reinterpret_cast<std::uintptr_t>(body); }

}  // namespace

void JointSet::set(std::size_t slot, const PartJoint& joint) {
    slots_.resize(std::max(slots_.size(), slot + 1));
    JointSlot& own = slots_[slot];
    if (own.joint.a != joint.a || own.joint.b != joint.b || own.joint.settings.collide != joint.settings.collide) {
        own = {};
        pairs_known_ = false;
    }
    own.joint = joint;
    while (!slots_.empty() && !slots_.back().joint.b) {
        slots_.pop_back();
    }
}

void JointSet::list_pairs() const {
    pairs_.clear();
    for (const JointSlot& slot : slots_) {
        if (slot.joint.a && slot.joint.b && slot.joint.settings.collide == 0) {
            pairs_.emplace_back(
                std::minmax({key_of(finder_.end_of(slot.joint.a).body), key_of(finder_.end_of(slot.joint.b).body)}));
        }
    }
    std::ranges::sort(pairs_);
    pairs_known_ = true;
}

bool JointSet::are_joined(const void* a, const void* b) const {
    if (!pairs_known_) {
        list_pairs();
    }
    return !pairs_.empty() && std::ranges::binary_search(pairs_, std::minmax({key_of(a), key_of(b)}));
}

bool JointSet::has(const void* body) const {
    return !slots_.empty() &&
           std::ranges::binary_search(by_body_, key_of(body), {}, [](const auto& end) { return end.first; });
}

void JointSet::start_tick() {
    for (JointSlot& slot : slots_) {
        slot.seconds = 0;
    }
}

void JointSet::find_ends() {
    ends_.clear();
    by_body_.clear();
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        const PartJoint& joint = slots_[slot].joint;
        const JointEnd a = joint.a ? finder_.end_of(joint.a) : JointEnd{};
        const JointEnd b = joint.b ? finder_.end_of(joint.b) : JointEnd{};
        if (b.body == nullptr || (joint.a && a.body == nullptr) || a.body == b.body || !(a.dynamic || b.dynamic)) {
            slots_[slot].load = {};
            continue;
        }
        // The second end belongs with the first.
        const std::size_t first = ends_.size();
        for (const JointEnd& end : {a, b}) {
            if (end.dynamic) {
                by_body_.emplace_back(key_of(end.body), ends_.size());
            }
            ends_.push_back({end, slot, ends_.size(), first});
        }
    }
}

std::size_t JointSet::root_of(std::size_t end) {
    while (ends_[end].root != end) {
        end = ends_[end].root = ends_[ends_[end].root].root;
    }
    return end;
}

std::span<Articulation> JointSet::gather() {
    list_pairs();
    find_ends();
    // Addresses only tell which ends share a body. All that follows is in the order of the slots.
    std::ranges::sort(by_body_);
    for (std::size_t i = 1; i < by_body_.size(); ++i) {
        if (by_body_[i].first == by_body_[i - 1].first) {
            const std::size_t same = ends_[by_body_[i].second].same = ends_[by_body_[i - 1].second].same;
            const std::size_t root = root_of(same);
            ends_[root_of(by_body_[i].second)].root = root;
        }
    }

    std::size_t count = 0;
    for (std::size_t i = 0; i < ends_.size(); ++i) {
        std::size_t& group = ends_[root_of(i)].group;
        if (group == 0) {
            group = ++count;
            articulations_.resize(std::max(articulations_.size(), count));
            articulations_[count - 1].bodies.clear();
            articulations_[count - 1].joints.clear();
        }
        Articulation& whole = articulations_[group - 1];
        End& end = ends_[i];
        end.index = end.same == i ? whole.bodies.size() : ends_[end.same].index;
        if (end.same == i) {
            whole.bodies.push_back({end.body, end.dynamic});
        }
        if (i % 2 == 1) {
            JointSlot& slot = slots_[end.slot];
            whole.joints.push_back({&slot,
                                    {ends_[i - 1].index, end.index},
                                    {ends_[i - 1].local * slot.joint.on_a, end.local * slot.joint.on_b}});
        }
    }
    return std::span(articulations_).first(count);
}

void JointSet::save(SnapshotWriter& out) const {
    const auto count = static_cast<std::uint32_t>(slots_.size());
    out.value(count);
    out.values(std::span(slots_));
}

void JointSet::restore(SnapshotReader& in) {
    std::uint32_t count = 0;
    in.value(count);
    in.require(count <= in.rest().size() / sizeof(JointSlot));
    slots_.resize(in.failed() ? 0 : count);
    in.values(std::span(slots_));
    pairs_known_ = false;
}

}  // namespace spinneret
