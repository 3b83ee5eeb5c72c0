// Saves clusters, joints and ties, and makes the world match them again.
#include "physics/jolt/adapter.hpp"

namespace spinneret {
namespace {

template <class T>
bool same_bytes(std::span<const std::byte> bytes, std::span<const T> items) {
    return bytes.size() == items.size_bytes() &&
           (bytes.empty() || std::memcmp(bytes.data(), items.data(), bytes.size()) == 0);
}

struct SavedCluster {
    std::uint32_t body = 0;
    Flag anchored;
    std::uint32_t size = 0;
};

}  // namespace

void JoltAdapter::save(SnapshotWriter& out) const {
    const auto cluster_count = static_cast<std::uint32_t>(clusters_.size());
    out.value(compounds_made_);
    out.value(cluster_count);
    for (const Cluster& cluster : clusters_) {
        const SavedCluster saved{cluster.body.GetIndexAndSequenceNumber(), cluster.anchored,
                                 static_cast<std::uint32_t>(cluster.members.size())};
        out.value(saved);
        out.values(std::span(cluster.members));
    }
    FlatRecorder recorder(out);
    if (borrowed) {
        for (const Cluster& cluster : clusters_) {
            cluster.coupling != nullptr ? cluster.coupling->SaveState(recorder) : void();
        }
    }
    const auto rejoined = static_cast<std::uint32_t>(rejoined_.size());
    out.value(rejoined);
    out.values(std::span(rejoined_));
    joints.set.save(out);
    for (std::uint32_t slot = 0; slot < ropes_.size(); ++slot) {
        if (const Rope& rope = ropes_[slot]; rope.tie.a.part) {
            const std::uint32_t mark = slot + 1;
            out.value(mark);
            out.value(rope.tie);
            if (rope.constraint != nullptr) {
                rope.constraint->SaveState(recorder);
            }
        }
    }
    const std::uint32_t end = 0;
    out.value(end);
}

bool JoltAdapter::restore_clusters(SnapshotReader& in) {
    std::uint32_t count = 0;
    in.value(count);
    if (count > system.GetMaxBodies()) {
        return false;
    }
    clusters_.resize(std::max<std::size_t>(clusters_.size(), count));
    // All that differ must go before any is made, since a part may have changed clusters.
    SnapshotReader again = in;
    for (std::size_t slot = 0; slot < clusters_.size(); ++slot) {
        SavedCluster saved{JPH::BodyID::cInvalidBodyID};
        if (slot < count) {
            in.value(saved);
        }
        const Cluster& cluster = clusters_[slot];
        const bool same = same_bytes<Member>(in.take(saved.size * sizeof(Member)), cluster.members) &&
                          saved.body == cluster.body.GetIndexAndSequenceNumber() && saved.anchored == cluster.anchored;
        if (!same && !cluster.body.IsInvalid()) {
            dissolve(slot);
        }
    }
    for (std::size_t slot = 0; slot < count && !in.failed(); ++slot) {
        SavedCluster saved;
        again.value(saved);
        SnapshotReader bytes(again.take(saved.size * sizeof(Member)));
        if (saved.size > 0 && clusters_[slot].body.IsInvalid()) {
            std::vector<Member> members(saved.size);
            bytes.values(std::span(members));
            if (create_compound(slot, JPH::BodyID(saved.body), members, {}, saved.anchored) == nullptr) {
                return false;
            }
        }
    }
    return !in.failed();
}

bool JoltAdapter::has_bodies_of(SnapshotReader in) const {
    std::uint32_t made = 0, count = 0;
    in.value(made);
    in.value(count);
    for (std::uint32_t slot = 0; slot < count && !in.failed(); ++slot) {
        SavedCluster saved;
        in.value(saved);
        for (std::uint32_t i = 0; i < saved.size && !in.failed(); ++i) {
            Member member;
            in.value(member);
            in.require(locate(member.part).body != nullptr);
        }
    }
    return !in.failed();
}

bool JoltAdapter::restore(SnapshotReader& in) {
    constexpr std::uint32_t most_ties = 1U << 20U;
    in.value(compounds_made_);
    if (!restore_clusters(in)) {
        return false;
    }
    FlatRecorder recorder(in);
    if (borrowed) {
        for (const Cluster& cluster : clusters_) {
            cluster.coupling != nullptr ? cluster.coupling->RestoreState(recorder) : void();
        }
        if (relay_ != nullptr) {
            relay_->forget_contacts();
        }
    }
    std::uint32_t rejoined = 0;
    in.value(rejoined);
    rejoined_.resize(std::min<std::size_t>(rejoined, in.rest().size()));
    in.values(std::span(rejoined_));
    joints.set.restore(in);
    joints.refresh();
    if (borrowed && !joints.set.slots().empty()) {
        relay().refresh();
    }
    for (std::size_t next = 0;;) {
        std::uint32_t mark = 0;
        in.value(mark);
        const std::size_t slot = mark == 0 ? ropes_.size() : mark - 1;
        for (; next < std::min(slot, ropes_.size()); ++next) {
            untie(next);
        }
        if (mark == 0 || mark > most_ties) {
            return mark == 0 && !in.failed();
        }
        Tie saved;
        in.value(saved);
        if (slot >= ropes_.size() || !same_bytes<Tie>(std::as_bytes(std::span(&saved, 1)), {&ropes_[slot].tie, 1})) {
            tie(slot, saved);
        }
        attach_rope(slot);
        if (ropes_[slot].constraint != nullptr) {
            ropes_[slot].constraint->RestoreState(recorder);
        }
        next = slot + 1;
    }
}

}  // namespace spinneret
