// All the joints of one adapter, sorted into articulations by the bodies that they connect.
#pragma once

#include "base/snapshot.hpp"
#include "physics/solver/articulation.hpp"

namespace spinneret {

/// What a part moves with.
struct JointEnd {
    void* body = nullptr;  ///< Null if the part does not exist.
    bool dynamic = false;
    Pose local;  ///< The part's frame, in that of the body's centre of mass and principal axes.
};

class JointSet {
public:
    /// Finds the engine's bodies.
    class Finder {
    public:
        virtual ~Finder() = default;
        [[nodiscard]] virtual JointEnd end_of(PartId part) const = 0;
    };

    explicit JointSet(const Finder& finder) : finder_(finder) {}

    [[nodiscard]] std::span<const JointSlot> slots() const { return slots_; }
    /// A free one for any slot that is not in use.
    [[nodiscard]] JointSlot at(std::size_t slot) const { return slot < slots_.size() ? slots_[slot] : JointSlot{}; }
    /// A joint without parts frees the slot.
    void set(std::size_t slot, const PartJoint& joint);
    /// Does nothing unless the slot has a line. True if the bends are on other parts than before.
    bool set_bends(std::size_t slot, std::span<const Anchor> bends);
    /// Call it when parts have changed their bodies.
    void forget_bodies() { pairs_known_ = false; }

    /// Whether a joint keeps these two bodies from colliding. Several threads may ask once `gather` has been called.
    [[nodiscard]] bool are_joined(const void* a, const void* b) const;
    /// Whether the dynamic body was in an articulation at the last `gather`.
    [[nodiscard]] bool has(const void* body) const;

    /// Loads are averaged from here on.
    void start_tick();
    /// For one step. Of each body, only `handle` and `dynamic` are set. Joints whose parts have gone are left out.
    std::span<Articulation> gather();

    void save(SnapshotWriter& out) const;
    void restore(SnapshotReader& in);

private:
    /// Each joint has two, and a bent line two for each span. `local` is the joint's frame.
    struct End : JointEnd {
        std::size_t slot = 0;
        std::size_t same = 0;   ///< The first end on the same dynamic body.
        std::size_t root = 0;   ///< For union-find.
        std::size_t group = 0;  ///< Of a root: its articulation, plus one.
        std::size_t index = 0;  ///< Of its body there.
        float lying = 0;        ///< Of a line's last: see `Articulation::Joint`.
    };
    using Pair = std::pair<std::uintptr_t, std::uintptr_t>;

    void add_spans(std::size_t slot);
    void add_to(Articulation& whole, std::size_t second);
    void find_ends();
    std::size_t root_of(std::size_t end);
    void list_pairs() const;

    const Finder& finder_;
    std::vector<JointSlot> slots_;
    std::vector<std::vector<Anchor>> bends_;  ///< By slot. It is never shorter than `slots_`.
    mutable std::vector<Pair> pairs_;         ///< Sorted.
    mutable bool pairs_known_ = false;

    // Work space.
    std::vector<End> ends_;
    std::vector<std::pair<std::uintptr_t, std::size_t>> by_body_;
    std::vector<Articulation> articulations_;
};

}  // namespace spinneret
