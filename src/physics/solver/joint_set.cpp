#include "physics/solver/joint_set.hpp"

#include "base/sort.hpp"

namespace spinneret {
namespace {

std::uintptr_t key_of(const void* body) { return reinterpret_cast<std::uintptr_t>(body); }

}  // namespace

void JointSet::set(std::size_t slot, const PartJoint& joint) {
    slots_.resize(std::max(slots_.size(), slot + 1));
    bends_.resize(std::max(bends_.size(), slots_.size()));
    JointSlot& own = slots_[slot];
    if (own.joint.a != joint.a || own.joint.b != joint.b || own.joint.settings.collide != joint.settings.collide) {
        own = {};
        bends_[slot].clear();
        pairs_known_ = false;
    }
    own.joint = joint;
    // Room for as many as the mechanics make, so that catching on something allocates nothing.
    bends_[slot].reserve(joint.settings.kind == JointKind::line ? 64 : 0);
    while (!slots_.empty() && !slots_.back().joint.b) {
        slots_.pop_back();
    }
}

bool JointSet::set_bends(std::size_t slot, std::span<const Anchor> bends) {
    if (at(slot).joint.settings.kind != JointKind::line) {
        return false;
    }
    const bool moved = !std::ranges::equal(bends_[slot], bends, {}, &Anchor::part, &Anchor::part);
    bends_[slot].assign(bends.begin(), bends.end());
    return moved;
}

void JointSet::list_pairs() const {
    pairs_.clear();
    for (const JointSlot& slot : slots_) {
        if (slot.joint.a && slot.joint.b && slot.joint.settings.collide == 0) {
            pairs_.emplace_back(
                std::minmax({key_of(finder_.end_of(slot.joint.a).body), key_of(finder_.end_of(slot.joint.b).body)}));
        }
    }
    sort_by(pairs_);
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

/// Adds none if an end has gone, or there is nothing to move.
void JointSet::add_spans(std::size_t slot) {
    const PartJoint& joint = slots_[slot].joint;
    const auto end_at = [&](PartId part, const Pose& frame) {
        JointEnd end = part ? finder_.end_of(part) : JointEnd{};
        end.local = end.local * frame;
        return end;
    };
    JointEnd last = end_at(joint.a, joint.on_a);
    const JointEnd b = end_at(joint.b, joint.on_b);
    if (b.body == nullptr || (joint.a && last.body == nullptr)) {
        return;
    }
    const std::size_t first = ends_.size();
    float lying = 0;
    const auto go_to = [&](const JointEnd& next) {
        if (next.body == last.body) {
            lying += distance(last.local.position, next.local.position);
        } else {
            // They all belong with the first.
            ends_.push_back({last, slot, ends_.size(), first});
            ends_.push_back({next, slot, ends_.size(), first});
        }
        last = next;
    };
    for (const Anchor& bend : bends_[slot]) {
        if (const JointEnd end = end_at(bend.part, {bend.local}); end.body != nullptr || !bend.part) {
            go_to(end);
        }
    }
    go_to(b);
    if (std::ranges::none_of(std::span(ends_).subspan(first), &End::dynamic)) {
        ends_.resize(first);
    } else {
        ends_.back().lying = lying;
    }
}

void JointSet::find_ends() {
    ends_.clear();
    by_body_.clear();
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        const std::size_t first = ends_.size();
        add_spans(slot);
        if (ends_.size() == first) {
            slots_[slot].load = {};
        }
    }
    for (std::size_t i = 0; i < ends_.size(); ++i) {
        if (ends_[i].dynamic) {
            by_body_.emplace_back(key_of(ends_[i].body), i);
        }
    }
}

/// Adds the span or the joint that ends at `ends_[second]`.
void JointSet::add_to(Articulation& whole, std::size_t second) {
    const End &a = ends_[second - 1], &b = ends_[second];
    if (second + 1 < ends_.size() && ends_[second + 1].slot == b.slot) {
        whole.spans.push_back({{a.index, b.index}, {a.local, b.local}});
    } else {
        whole.joints.push_back({&slots_[b.slot],
                                {a.index, b.index},
                                {a.local, b.local},
                                whole.joints.empty() ? 0 : whole.joints.back().end_span,
                                whole.spans.size(),
                                b.lying});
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
    sort_by(by_body_);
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
            articulations_[count - 1].spans.clear();
        }
        Articulation& whole = articulations_[group - 1];
        End& end = ends_[i];
        end.index = end.same == i ? whole.bodies.size() : ends_[end.same].index;
        if (end.same == i) {
            whole.bodies.push_back({end.body, end.dynamic});
        }
        if (i % 2 == 1) {
            add_to(whole, i);
        }
    }
    return std::span(articulations_).first(count);
}

void JointSet::save(SnapshotWriter& out) const {
    const auto count = static_cast<std::uint32_t>(slots_.size());
    out.value(count);
    out.values(std::span(slots_));
    for (std::size_t slot = 0; slot < count; ++slot) {
        const auto bends = static_cast<std::uint32_t>(bends_[slot].size());
        out.value(bends);
        out.values(std::span(bends_[slot]));
    }
}

void JointSet::restore(SnapshotReader& in) {
    std::uint32_t count = 0;
    in.value(count);
    in.require(count <= in.rest().size() / sizeof(JointSlot));
    slots_.resize(in.failed() ? 0 : count);
    in.values(std::span(slots_));
    bends_.resize(std::max(bends_.size(), slots_.size()));
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        in.value(count);
        in.require(count <= in.rest().size() / sizeof(Anchor));
        bends_[slot].resize(in.failed() ? 0 : count);
        in.values(std::span(bends_[slot]));
    }
    pairs_known_ = false;
}

}  // namespace spinneret
