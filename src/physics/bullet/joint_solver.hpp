// Runs the articulations of an adapter's joints inside Bullet's step.
#pragma once

#include <mutex>

#include "physics/bullet/step_constraints.hpp"
#include "physics/solver/joint_set.hpp"
#include "spinneret/bullet.hpp"

namespace spinneret::bullet {

/// Bodies are looked up anew for each step, so a joint outlasts its clusters, and the host may destroy either end.
class JointSolver final : JointSet::Finder {
public:
    explicit JointSolver(BulletPhysics::Impl& adapter) : adapter_(adapter) {}

    JointSet set{*this};

    /// Whether one of our joints keeps the two from colliding.
    [[nodiscard]] bool are_joined(const btCollisionObject& a, const btCollisionObject& b) const;

    /// Adds constraints that last until `after_step`.
    /// In an owned world it also raises the number of iterations, for as long.
    void before_step(btAlignedObjectArray<btTypedConstraint*>& constraints, float seconds);
    void after_step();
    /// After that: closes the joints of bodies that have been moved since, by moving the rest.
    void follow(std::span<const void* const> moved, Articulation::Terrain& terrain);

private:
    /// One articulation. It has no rows: Bullet's sequential impulse solver calls it in each iteration.
    class Solver final : public IdleConstraint {
    public:
        Solver(JointSolver& owner, Articulation& whole, btRigidBody& first, float seconds);

        /// With `in_time`, the solver has not yet read the bodies' masses.
        void prepare(bool in_time);
        void finish();
        void follow(std::span<const void* const> moved, Articulation::Terrain& terrain);

        void buildJacobian() override { owner_.drop_contacts(); }
        void solveConstraintObsolete(btSolverBody& first, btSolverBody& same, btScalar seconds) override;

    private:
        JointSolver& owner_;
        Articulation& whole_;
        float seconds_;
        bool prepared_ = false, started_ = false;
    };

    [[nodiscard]] JointEnd end_of(PartId part) const override;
    /// Takes away the contacts between joined bodies, once in a step.
    void drop_contacts();

    BulletPhysics::Impl& adapter_;

    // For one step.
    std::vector<Solver> solvers_;
    std::vector<IdleConstraint> tethers_;  ///< They keep an articulation in one island.
    std::mutex contacts_mutex_;            ///< Islands may be solved on several threads.
    int usual_iterations_ = 0;
    bool contacts_dropped_ = false;
};

}  // namespace spinneret::bullet
