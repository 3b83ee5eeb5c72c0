// Within each step, has all that acts on a follower act on its cluster, and has our joints solved.
#pragma once

#include <mutex>

#include "physics/bullet/adapter.hpp"
#include "physics/bullet/step_constraints.hpp"

namespace spinneret::bullet {

/// Bullet finds the contacts of the followers' own bodies. For the solver alone, the relay puts the compound in their
/// place in each contact and constraint, so the host's code never sees that. It begins in the world's pre-tick callback
/// and ends as its first action. The adapters of one world share it.
class Relay final : public btActionInterface {
public:
    using Adapter = BulletPhysics::Impl;

    explicit Relay(btDiscreteDynamicsWorld& world);
    ~Relay() override;
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;

    /// The world's relay, which serves the adapter until it `leave`s.
    static std::shared_ptr<Relay> enter(Adapter& adapter);
    void leave(const Adapter& adapter) { std::erase(adapters_, &adapter); }
    /// The host may have set a callback of its own since the last call.
    void take_pre_tick();
    /// Whether the body is a member of a cluster of any adapter.
    static bool is_combined(const btDiscreteDynamicsWorld& world, const btRigidBody& body);

    void updateAction(btCollisionWorld* world, btScalar seconds) override;
    void debugDraw(btIDebugDraw* /*drawer*/) override {}

private:
    /// Keeps a follower in the island of the body that it moves with. The solver calls it just before it reads the
    /// contacts of that island.
    class Tether final : public IdleConstraint {
    public:
        Tether(Relay& relay, btRigidBody& own, btRigidBody& mover) : IdleConstraint(own, mover), relay_(relay) {}
        void buildJacobian() override { relay_.pass_contacts(m_rbA); }

    private:
        Relay& relay_;
    };
    struct Follower {
        btRigidBody *own, *mover;
    };
    /// One side of a manifold.
    struct Contact {
        const btCollisionObject *own, *mover;
        btPersistentManifold* manifold;
        bool first;

        void give_to(const btCollisionObject* body) const {
            manifold->setBodies(first ? body : manifold->getBody0(), first ? manifold->getBody1() : body);
        }
    };
    struct Load {
        btRigidBody* compound;
        btVector3 force, torque;
    };

    static void pre_tick(btDynamicsWorld* world, btScalar seconds);
    void prepare(const Adapter& adapter, Adapter::Cluster& cluster, btScalar seconds);
    void add_constraints();
    /// Null unless the body is a follower.
    [[nodiscard]] btRigidBody* mover_of(const btCollisionObject* body) const;
    void list_contacts();
    void pass_contacts(const btRigidBody& follower);

    btDiscreteDynamicsWorld& world_;
    std::vector<Adapter*> adapters_;
    btInternalTickCallback host_pre_tick_ = nullptr;
    btRigidBody nothing_{0, nullptr, nullptr};  ///< Both sides of a contact within a cluster.

    // For one step.
    int host_constraints_ = -1;        ///< How many the world had; negative between steps.
    std::vector<Follower> followers_;  ///< In order of address.
    std::vector<Tether> tethers_;
    std::vector<MovedConstraint> moved_;
    std::vector<int> moved_from_;
    std::vector<Load> loads_;
    std::mutex contacts_mutex_;  ///< Islands may be solved on several threads.
    bool contacts_listed_ = false;
    std::vector<Contact> contacts_;  ///< In order of `own`.
};

}  // namespace spinneret::bullet
