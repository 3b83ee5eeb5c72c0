// The bookkeeping that all simulations share: which bodies exist, and which of them make up a ragdoll.
#pragma once

#include <deque>

#include "base/geometry.hpp"
#include "physics/body_record.hpp"

namespace spinneret {

/// Whether two limbs of a ragdoll collide. Those that are joined or touch at rest must not, or it would burst.
inline bool limbs_collide(std::span<const LimbDef> limbs, std::size_t later, std::size_t earlier) {
    constexpr int samples = 8;
    const LimbDef& a = limbs[later];
    const LimbDef& b = limbs[earlier];
    const Box axis{-up * b.half_length, up * b.half_length};
    for (int i = -samples; i <= samples; ++i) {
        const Vec3 point = inverse(b.rest) * (a.rest * (up * (a.half_length * i / samples)));
        if (distance(point, nearest_in(axis, point)) < a.radius + b.radius + 0.01f) {
            return false;
        }
    }
    return a.parent != static_cast<int>(earlier);
}

class RecordedSimulation : public Simulation {
public:
    RagdollType add_ragdoll_type(std::span<const LimbDef> limbs) final {
        make_limb_shapes(ragdoll_types_.emplace_back(limbs.begin(), limbs.end()));
        return {static_cast<std::uint32_t>(ragdoll_types_.size())};
    }

    void add_body(PartId part, const BodyDef& def) final { create_body(part, record_of(def), def.pose); }

    void add_limbs(PartId first, RagdollType type, std::span<const Pose> poses) final {
        const std::vector<LimbDef>& limbs = ragdoll_types_[type.value - 1];
        for (std::uint32_t i = 0; i < limbs.size(); ++i) {
            create_body({first.value + i}, record_of(type, i, limbs[i]), poses[i]);
        }
    }

    void make_ragdoll(PartId first) final {
        for (std::uint32_t i = 0, count = body_count(first); i < count; ++i) {
            make_dynamic({first.value + i});
            join_to_parent({first.value + i});
        }
    }

    void remove_body(PartId part) final {
        // Children first, so that no joint outlives either of its bodies.
        for (std::uint32_t i = body_count(part); i-- > 0;) {
            destroy_body({part.value + i});
        }
    }

protected:
    /// One limb of a ragdoll that is in the world.
    struct Limb {
        std::span<const LimbDef> all;
        PartId first;
        std::uint32_t index = 0;

        [[nodiscard]] PartId part(std::size_t limb) const { return {first.value + static_cast<std::uint32_t>(limb)}; }
        [[nodiscard]] const LimbDef& def() const { return all[index]; }
    };

    /// Does nothing unless the part is a limb of a fallen ragdoll, and has a parent.
    void join_to_parent(PartId part) {
        const BodyRecord own = record(part);
        if (own.kind == BodyRecord::Kind::limb && own.mobility == Mobility::dynamic && own.limb > 0) {
            add_joint({ragdoll_types_[own.source - 1], {part.value - own.limb}, own.limb});
        }
    }

    /// Of the kind `none` if there is no such body.
    [[nodiscard]] virtual BodyRecord record(PartId part) const = 0;
    /// For the next ragdoll type.
    virtual void make_limb_shapes(std::span<const LimbDef> limbs) = 0;
    virtual void create_body(PartId part, const BodyRecord& record, const Pose& pose) = 0;
    /// With the joint to its parent, if it has one.
    virtual void destroy_body(PartId part) = 0;
    /// It keeps its velocity.
    virtual void make_dynamic(PartId part) = 0;
    /// Does nothing if the limb has its joint already.
    virtual void add_joint(const Limb& limb) = 0;

private:
    /// How many bodies go together, from this one on.
    [[nodiscard]] std::uint32_t body_count(PartId first) const {
        const BodyRecord own = record(first);
        if (own.kind == BodyRecord::Kind::limb) {
            return static_cast<std::uint32_t>(ragdoll_types_[own.source - 1].size());
        }
        return own.kind != BodyRecord::Kind::none ? 1 : 0;
    }

    std::deque<std::vector<LimbDef>> ragdoll_types_;
};

}  // namespace spinneret
