// A Bullet world with all that it needs, set up to behave as the mechanics expect.
#pragma once

#include "physics/bullet/convert.hpp"

namespace spinneret::bullet {

struct Engine {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
};

class OwnedWorld final : private Engine, public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::operator new;
    using btDiscreteDynamicsWorld::operator delete;

    explicit OwnedWorld(Vec3 gravity);
    /// Kinematic bodies move by their velocities.
    void advance(float seconds);

private:
    [[nodiscard]] int steps_needed(float seconds) const;
    void saveKinematicState(btScalar /*seconds*/) override {}
    void solveConstraints(btContactSolverInfo& info) override;
    void integrateTransforms(btScalar seconds) override;
};

}  // namespace spinneret::bullet
