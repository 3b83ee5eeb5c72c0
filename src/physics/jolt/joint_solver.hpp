// Runs the articulations of an adapter's joints inside Jolt's step.
#pragma once

#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/Collision/SimShapeFilter.h>
#include <Jolt/Physics/Constraints/Constraint.h>
#include <Jolt/Physics/PhysicsStepListener.h>

#include "physics/solver/joint_set.hpp"

namespace spinneret {

class JoltAdapter;

/// Bodies are looked up anew for each step, so a joint outlasts its clusters, and the host may destroy either end.
class JoltJoints final : JointSet::Finder, JPH::PhysicsStepListener, JPH::SimShapeFilter {
public:
    explicit JoltJoints(JoltAdapter& adapter);
    ~JoltJoints() override;

    JointSet set{*this};

    /// Call it when the set has changed. Jolt has a listener and constraints only while there are joints.
    void refresh();
    /// After a step, in which Jolt corrects contacts last.
    void close_gaps();
    /// After a step: closes the joints of bodies that have been moved since, by moving the rest.
    void follow(std::span<const void* const> moved, Articulation::Terrain& terrain);
    [[nodiscard]] bool owns(const JPH::Constraint& constraint) const;

private:
    class Solver;

    [[nodiscard]] JointEnd end_of(PartId part) const override;
    void OnStep(const JPH::PhysicsStepListenerContext& context) override;
    /// For an owned world. In a borrowed one, the relay asks the set.
    [[nodiscard]] bool ShouldCollide(const JPH::Body& a, const JPH::Shape* shape_a, const JPH::SubShapeID& id_a,
                                     const JPH::Body& b, const JPH::Shape* shape_b,
                                     const JPH::SubShapeID& id_b) const override;

    JoltAdapter& adapter_;
    std::vector<JPH::Ref<Solver>> solvers_;  ///< One for each slot, since none can be added within a step.
};

}  // namespace spinneret
