#include <utility>

#include "physics/bullet/adapter.hpp"

namespace spinneret::bullet {
namespace {

/// Visits the bodies that Bullet has, which leaves out the world.
template <class Visit>
void for_bodies(Articulation& whole, Visit visit) {
    for (Articulation::Body& body : whole.bodies) {
        if (body.handle != nullptr) {
            visit(body, *static_cast<btRigidBody*>(body.handle));
        }
    }
}

template <class Visit>
void for_dynamic(Articulation& whole, Visit visit) {
    for_bodies(whole, [&](Articulation::Body& own, btRigidBody& body) { own.dynamic ? visit(own, body) : void(); });
}

void read_velocities(Articulation& whole) {
    for_bodies(whole, [](Articulation::Body& own, const btRigidBody& body) {
        own.velocity = from_bullet(body.getLinearVelocity());
        own.spin = from_bullet(body.getAngularVelocity());
    });
}

void set_inverse_mass(btRigidBody& body, const InverseMass& mass) {
    body.setMassProps(1 / mass.linear, {0, 0, 0});
    body.setInvInertiaDiagLocal(to_bullet(mass.angular));
    body.updateInertiaTensor();
}

/// Whether a motor, or something that it is joined to, keeps it moving.
bool is_restless(Articulation& whole) {
    read_velocities(whole);
    return whole.is_driven() || std::ranges::any_of(whole.bodies, [](const Articulation::Body& body) {
               return !body.dynamic && (body.velocity != Vec3{} || body.spin != Vec3{});
           });
}

}  // namespace

JointSolver::Solver::Solver(JointSolver& owner, Articulation& whole, btRigidBody& first, float seconds)
    : IdleConstraint(first, first), owner_(owner), whole_(whole), seconds_(seconds) {}

void JointSolver::Solver::prepare(bool in_time) {
    prepared_ = true;
    read_velocities(whole_);
    for_bodies(whole_, [&](Articulation::Body& own, const btRigidBody& body) {
        own.pose = from_bullet(body.getWorldTransform());
        own.own = {static_cast<float>(body.getInvMass()), from_bullet(body.getInvInertiaDiagLocal())};
        own.gravity = own.dynamic ? from_bullet(body.getTotalForce() * body.getInvMass()) : Vec3{};
        own.adjustable = in_time;
    });
    whole_.prepare(seconds_);
    for_dynamic(whole_, [](const Articulation::Body& own, btRigidBody& body) {
        own.shown != own.own ? set_inverse_mass(body, own.shown) : void();
    });
}

void JointSolver::Solver::solveConstraintObsolete(btSolverBody& first, btSolverBody& /*same*/, btScalar /*seconds*/) {
    // The solver's bodies are in one array, and each rigid body of the island knows its index there.
    bool in_island = true;
    for_dynamic(whole_, [&](const Articulation::Body& /*own*/, const btRigidBody& body) {
        in_island = in_island && body.getCompanionId() >= 0;
    });
    if (!in_island) {
        return;
    }
    btSolverBody* const solved = &first - m_rbA.getCompanionId();
    if (!std::exchange(started_, true)) {
        prepared_ ? read_velocities(whole_) : prepare(false);
        whole_.start();
        for_dynamic(whole_, [&](const Articulation::Body& own, const btRigidBody& body) {
            // Bullet has worked out a gyroscopic torque for an inertia that the body does not have.
            if (own.shown != own.own) {
                solved[body.getCompanionId()].m_externalTorqueImpulse =
                    body.getTotalTorque() * body.getInvInertiaTensorWorld() * seconds_;
            }
        });
    }
    for_dynamic(whole_, [&](Articulation::Body& own, const btRigidBody& body) {
        const btSolverBody& state = solved[body.getCompanionId()];
        own.velocity = from_bullet(state.m_linearVelocity + state.m_externalForceImpulse + state.m_deltaLinearVelocity);
        own.spin = from_bullet(state.m_angularVelocity + state.m_externalTorqueImpulse + state.m_deltaAngularVelocity);
    });
    whole_.solve_velocities();
    for_dynamic(whole_, [&](const Articulation::Body& own, const btRigidBody& body) {
        btSolverBody& state = solved[body.getCompanionId()];
        state.m_deltaLinearVelocity =
            (to_bullet(own.velocity) - state.m_linearVelocity - state.m_externalForceImpulse) * state.m_linearFactor;
        state.m_deltaAngularVelocity =
            (to_bullet(own.spin) - state.m_angularVelocity - state.m_externalTorqueImpulse) * state.m_angularFactor;
    });
}

void JointSolver::Solver::finish() {
    for_dynamic(whole_, [](const Articulation::Body& own, btRigidBody& body) {
        own.shown != own.own ? set_inverse_mass(body, own.own) : void();
    });
    if (!started_) {
        return;
    }
    whole_.finish();
    for_bodies(whole_, [](Articulation::Body& own, const btRigidBody& body) {
        own.pose = from_bullet(body.getWorldTransform());
    });
    if (whole_.solve_positions()) {
        for_dynamic(whole_, [](const Articulation::Body& own, btRigidBody& body) {
            body.setCenterOfMassTransform(to_bullet(own.pose));
        });
    }
}

void JointSolver::Solver::follow(std::span<const void* const> moved, Articulation::Terrain& terrain) {
    for_bodies(whole_, [](Articulation::Body& own, const btRigidBody& body) {
        own.pose = from_bullet(body.getWorldTransform());
    });
    read_velocities(whole_);
    if (started_ && whole_.follow(moved, terrain)) {
        for_dynamic(whole_, [&](const Articulation::Body& own, btRigidBody& body) {
            owner_.adapter_.place(body, to_bullet(own.pose));
            body.setLinearVelocity(to_bullet(own.velocity));
            body.setAngularVelocity(to_bullet(own.spin));
        });
    }
}

void JointSolver::follow(std::span<const void* const> moved, Articulation::Terrain& terrain) {
    for (std::size_t i = 0; !moved.empty() && !set.slots().empty() && i < solvers_.size(); ++i) {
        solvers_[i].follow(moved, terrain);
    }
}

JointEnd JointSolver::end_of(PartId part) const {
    const BulletPhysics::Impl::Part* found = adapter_.find(part);
    return found != nullptr ? JointEnd{&found->body(), mass_of(found->body()) > 0, from_bullet(found->in_body())}
                            : JointEnd{};
}

bool JointSolver::are_joined(const btCollisionObject& a, const btCollisionObject& b) const {
    const auto mover = [&](const btCollisionObject& object) -> const btCollisionObject* {
        const BulletPhysics::Impl::Part* part = adapter_.part_of(&object);
        return part != nullptr ? &part->body() : &object;
    };
    return !set.slots().empty() && set.are_joined(mover(a), mover(b));
}

void JointSolver::drop_contacts() {
    const std::scoped_lock lock(contacts_mutex_);
    btDispatcher& dispatcher = *adapter_.world.getDispatcher();
    for (int i = 0; !contacts_dropped_ && i < dispatcher.getNumManifolds(); ++i) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getNumContacts() > 0 && are_joined(*manifold.getBody0(), *manifold.getBody1())) {
            manifold.clearManifold();
        }
    }
    contacts_dropped_ = true;
}

void JointSolver::before_step(btAlignedObjectArray<btTypedConstraint*>& constraints, float seconds) {
    solvers_.clear();
    tethers_.clear();
    contacts_dropped_ = false;
    int& iterations = adapter_.world.getSolverInfo().m_numIterations;
    usual_iterations_ = iterations;
    for (Articulation& whole : set.gather()) {
        if (is_restless(whole)) {
            for (const Articulation::Joint& joint : whole.joints) {
                adapter_.wake(joint.slot->joint.a);
                adapter_.wake(joint.slot->joint.b);
            }
        }
        btRigidBody* first = nullptr;
        bool awake = false;
        for_dynamic(whole, [&](const Articulation::Body& /*own*/, btRigidBody& body) {
            first != nullptr ? void(tethers_.emplace_back(body, *first)) : void(first = &body);
            awake = awake || body.isActive();
        });
        if (first != nullptr) {
            Solver& solver = solvers_.emplace_back(*this, whole, *first, seconds);
            awake ? solver.prepare(true) : void();
            if (awake && !adapter_.borrowed) {
                iterations = std::max(iterations, static_cast<int>(std::min(1.5f * whole.iterations_needed(), 128.0f)));
            }
        }
    }
    for (Solver& solver : solvers_) {
        constraints.push_back(&solver);
    }
    for (IdleConstraint& tether : tethers_) {
        constraints.push_back(&tether);
    }
}

void JointSolver::after_step() {
    if (!adapter_.borrowed) {
        adapter_.world.getSolverInfo().m_numIterations = usual_iterations_;
    }
    for (Solver& solver : solvers_) {
        solver.finish();
    }
}

}  // namespace spinneret::bullet
