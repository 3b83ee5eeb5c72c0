// Constraints that are in a borrowed world for one step.
#pragma once

#include "physics/bullet/convert.hpp"

namespace spinneret::bullet {

/// Has no rows.
class IdleConstraint : public btTypedConstraint {
public:
    IdleConstraint(btRigidBody& a, btRigidBody& b) : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, a, b) {}

    void getInfo1(btConstraintInfo1* info) override { *info = {0, 0}; }
    void getInfo2(btConstraintInfo2* /*info*/) override {}
    void setParam(int /*name*/, btScalar /*value*/, int /*axis*/) override {}
    [[nodiscard]] btScalar getParam(int /*name*/, int /*axis*/) const override { return 0; }
};

/// Takes the place of a constraint on followers. It has the same rows, on the bodies that they move with.
class MovedConstraint final : public IdleConstraint {
public:
    MovedConstraint(btTypedConstraint& original, btRigidBody& a, btRigidBody& b)
        : IdleConstraint(a, b), original_(original) {
        setOverrideNumSolverIterations(original.getOverrideNumSolverIterations());
        setBreakingImpulseThreshold(original.getBreakingImpulseThreshold());
        setJointFeedback(original.getJointFeedback());
        internalSetAppliedImpulse(original.internalGetAppliedImpulse());
    }

    /// Gives the original what the step has found, and returns it.
    btTypedConstraint& finish() {
        original_.internalSetAppliedImpulse(internalGetAppliedImpulse());
        original_.setEnabled(isEnabled());
        return original_;
    }

    void buildJacobian() override { original_.buildJacobian(); }
    void getInfo1(btConstraintInfo1* info) override {
        const bool can_move = &m_rbA != &m_rbB && mass_of(m_rbA) + mass_of(m_rbB) > 0;
        can_move ? original_.getInfo1(info) : IdleConstraint::getInfo1(info);
        rows_ = info->m_numConstraintRows;
    }
    void getInfo2(btConstraintInfo2* info) override {
        original_.getInfo2(info);
        for (int row = 0, at = 0; row < rows_; ++row, at += info->rowskip) {
            add_lever(info->m_J1linearAxis + at, info->m_J1angularAxis + at, original_.getRigidBodyA(), m_rbA);
            add_lever(info->m_J2linearAxis + at, info->m_J2angularAxis + at, original_.getRigidBodyB(), m_rbB);
        }
    }

private:
    /// A push at the follower's centre of mass also turns the body that it moves with.
    static void add_lever(const btScalar* linear, btScalar* angular, const btRigidBody& own, const btRigidBody& mover) {
        const btVector3 arm = own.getCenterOfMassPosition() - mover.getCenterOfMassPosition();
        const btVector3 torque = arm.cross({linear[0], linear[1], linear[2]});
        for (int axis = 0; axis < 3; ++axis) {
            angular[axis] += torque[axis];
        }
    }

    btTypedConstraint& original_;
    int rows_ = 0;
};

}  // namespace spinneret::bullet
