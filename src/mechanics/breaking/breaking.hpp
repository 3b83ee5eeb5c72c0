// Breaks the links whose load is greater than their strength. Its only state is the strain that each joint records.
#pragma once

#include "control/context.hpp"
#include "structure/loads.hpp"

namespace spinneret {

class Breaking {
public:
    Breaking(Context& context, const Limits& limits);

    /// Call it last, when all velocities for the step have been set.
    void before_physics();
    void after_physics();

private:
    using Weld = std::pair<PartId, std::uint32_t>;  ///< Its cluster and its slot.

    /// Lists those that have a strength, in order of cluster.
    void find_welds();
    void record_strain(JointRecord& record, const LinkLoad& load, bool sudden) const;
    [[nodiscard]] bool can_wait(std::span<const Weld> welds) const;
    void judge(std::span<const Weld> welds);
    [[nodiscard]] bool is_torn_off(const JointRecord& record) const;

    Context& context_;
    Loads loads_;
    Table<Weld> welds_;
    Table<PartId> still_;          ///< In order: the clusters round which all is at rest.
    Table<std::uint32_t> doomed_;  ///< Slots of the joints.
};

}  // namespace spinneret
