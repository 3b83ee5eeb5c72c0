#include "physics/bullet/world.hpp"

namespace spinneret::bullet {
namespace {

bool is_animated_limb(const btRigidBody& body) {
    return body.isKinematicObject() && body.getCollisionShape()->getShapeType() == CAPSULE_SHAPE_PROXYTYPE;
}

/// An animated foot cannot be stopped, and would stamp what it treads on into the ground.
void tread_lightly(btPersistentManifold& manifold, const btRigidBody& a, const btRigidBody& b) {
    const btScalar side = is_animated_limb(a) ? 1 : is_animated_limb(b) ? -1 : 0;
    for (int k = manifold.getNumContacts(); k-- > 0;) {
        if (side * manifold.getContactPoint(k).m_normalWorldOnB.y() > 0.3f) {
            manifold.removeContactPoint(k);
        }
    }
}

}  // namespace

OwnedWorld::OwnedWorld(Vec3 gravity) : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration) {
    setGravity(to_bullet(gravity));
    setForceUpdateAllAabbs(false);
    btContactSolverInfo& info = getSolverInfo();
    info.m_numIterations = 20;
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    // Things that overlap are moved apart, and gain no speed by it.
    info.m_splitImpulsePenetrationThreshold = -0.002f;
    info.m_linearSlop = 0.0005f;
    info.m_restitutionVelocityThreshold = 1;
}

/// Bullet's continuous collision leaves out compounds, so a tick in which something is fast is cut up instead.
int OwnedWorld::steps_needed(float seconds) const {
    constexpr float longest_stride = 0.04f;
    constexpr float most_steps = 12;
    btScalar fastest = 0;
    for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
        fastest = std::max(fastest, m_nonStaticRigidBodies[i]->getLinearVelocity().length());
    }
    return static_cast<int>(std::min<btScalar>(most_steps, 1 + fastest * seconds / longest_stride));
}

void OwnedWorld::advance(float seconds) {
    // A whole tick's gravity at once, so that a hold which cancels it stays level however the tick is cut.
    const int steps = steps_needed(seconds);
    applyGravity();
    for (int i = 0; steps > 1 && i < m_nonStaticRigidBodies.size(); ++i) {
        btRigidBody& body = *m_nonStaticRigidBodies[i];
        const bool hovers =
            (body.getLinearVelocity() + getGravity() * seconds).length() < 0.2f * getGravity().length() * seconds;
        if (hovers || body.getLinearVelocity().length2() > 1) {
            body.applyCentralImpulse(body.getTotalForce() * seconds);
            body.clearForces();
        }
    }
    for (int step = 0; step < steps; ++step) {
        internalSingleStepSimulation(seconds / static_cast<float>(steps));
    }
    clearForces();
    updateAabbs();
}

/// Bullet multiplies restitutions, so that nothing would bounce on a plain floor.
void OwnedWorld::solveConstraints(btContactSolverInfo& info) {
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        const btRigidBody& a = *btRigidBody::upcast(manifold.getBody0());
        const btRigidBody& b = *btRigidBody::upcast(manifold.getBody1());
        tread_lightly(manifold, a, b);
        const btScalar restitution = std::max(a.getRestitution(), b.getRestitution());
        for (int k = 0; restitution > 0 && k < manifold.getNumContacts(); ++k) {
            btManifoldPoint& contact = manifold.getContactPoint(k);
            contact.m_combinedRestitution = restitution;
            // It would also take a gap that is still open out of the bounce.
            const btScalar closing = (b.getLinearVelocity() - a.getLinearVelocity()).dot(contact.m_normalWorldOnB);
            if (closing > info.m_restitutionVelocityThreshold) {
                contact.setDistance(std::min<btScalar>(contact.getDistance(), 0));
            }
        }
    }
    btDiscreteDynamicsWorld::solveConstraints(info);
}

void OwnedWorld::integrateTransforms(btScalar seconds) {
    btDiscreteDynamicsWorld::integrateTransforms(seconds);
    for (int i = 0; i < m_collisionObjects.size(); ++i) {
        if (btRigidBody* body = btRigidBody::upcast(m_collisionObjects[i]);
            body->isKinematicObject() && body->isActive()) {
            btTransform next;
            body->predictIntegratedTransform(seconds, next);
            body->proceedToTransform(next);
        }
    }
}

}  // namespace spinneret::bullet
