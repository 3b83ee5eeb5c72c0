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
    void find_clusters();
    void record_strain(JointRecord& record, const LinkLoad& load, bool sudden) const;
    void judge(PartId cluster);
    [[nodiscard]] bool is_torn_off(const JointRecord& record) const;

    Context& context_;
    Loads loads_;
    Table<PartId> clusters_;       ///< Those that have a weld with a strength.
    Table<std::uint32_t> doomed_;  ///< Slots of the joints.
};

}  // namespace spinneret
