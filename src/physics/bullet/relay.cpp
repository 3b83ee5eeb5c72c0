#include "physics/bullet/relay.hpp"

#include <map>
#include <utility>

namespace spinneret::bullet {
namespace {

/// Bullet keeps these for subclasses, and the host's world is not one of ours.
struct Protected : btDiscreteDynamicsWorld {
    static auto& constraints(btDiscreteDynamicsWorld& world) { return world.*&Protected::m_constraints; }
    static auto& actions(btDiscreteDynamicsWorld& world) { return world.*&Protected::m_actions; }
    static auto& pre_tick(btDiscreteDynamicsWorld& world) { return world.*&Protected::m_internalPreTickCallback; }
};

/// A callback is given only the world, whose user pointer is the host's. With `make`, there is one if there was none.
std::shared_ptr<Relay> relay_of(const btDynamicsWorld* world, btDiscreteDynamicsWorld* make = nullptr) {
    static std::mutex mutex;
    static std::map<const btDynamicsWorld*, std::weak_ptr<Relay>> relays;
    const std::scoped_lock lock(mutex);
    std::erase_if(relays, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<Relay> relay = relays.contains(world) ? relays[world].lock() : nullptr;
    if (relay == nullptr && make != nullptr) {
        relays[world] = relay = std::make_shared<Relay>(*make);
    }
    return relay;
}

}  // namespace

Relay::Relay(btDiscreteDynamicsWorld& world) : world_(world) {
    auto& actions = Protected::actions(world_);
    actions.push_back(this);
    std::rotate(&actions[0], &actions[actions.size() - 1], &actions[0] + actions.size());
}

Relay::~Relay() {
    auto& actions = Protected::actions(world_);
    actions.resize(static_cast<int>(std::remove(&actions[0], &actions[0] + actions.size(), this) - &actions[0]));
    if (Protected::pre_tick(world_) == pre_tick) {
        Protected::pre_tick(world_) = host_pre_tick_;
    }
}

std::shared_ptr<Relay> Relay::enter(Adapter& adapter) {
    std::shared_ptr<Relay> relay = relay_of(&adapter.world, &adapter.world);
    relay->adapters_.push_back(&adapter);
    return relay;
}

void Relay::take_pre_tick() {
    if (Protected::pre_tick(world_) != pre_tick) {
        host_pre_tick_ = std::exchange(Protected::pre_tick(world_), pre_tick);
    }
}

bool Relay::is_combined(const btDiscreteDynamicsWorld& world, const btRigidBody& body) {
    const std::shared_ptr<Relay> relay = relay_of(&world);
    return relay != nullptr && std::ranges::any_of(relay->adapters_, [&](const Adapter* adapter) {
               const Adapter::Part* part = adapter->part_of(&body);
               return part != nullptr && part->cluster != nullptr;
           });
}

void Relay::pre_tick(btDynamicsWorld* world, btScalar seconds) {
    // The host's callback may run the mechanics, and so may end the relay or make another.
    if (const btInternalTickCallback host = relay_of(world)->host_pre_tick_) {
        host(world, seconds);
    }
    if (const std::shared_ptr<Relay> relay = relay_of(world)) {
        for (const Adapter* adapter : relay->adapters_) {
            for (std::size_t i = 0; adapter->borrowed && i < adapter->clusters.size(); ++i) {
                relay->prepare(*adapter, *adapter->clusters[i], seconds);
            }
        }
        std::ranges::sort(relay->followers_, {}, &Follower::own);
        relay->add_constraints();
        for (Adapter* adapter : relay->adapters_) {
            adapter->joint_solver.before_step(Protected::constraints(relay->world_), static_cast<float>(seconds));
        }
    }
}

void Relay::prepare(const Adapter& adapter, Adapter::Cluster& cluster, btScalar seconds) {
    btRigidBody& compound = *cluster.body;
    btRigidBody& mover =
        cluster.carrier != nullptr && adapter.is_present(*cluster.carrier) ? *cluster.carrier->own : compound;
    adapter.for_followers(cluster, [&](const Adapter::Part& part) { part.own->applyDamping(seconds); });
    adapter.gather(cluster);
    adapter.lead(cluster, true);
    Load load{&compound, {0, 0, 0}, {0, 0, 0}};
    adapter.for_followers(cluster, [&](const Adapter::Part& part) {
        btRigidBody& own = *part.own;
        load.force += own.getTotalForce();
        load.torque += own.getTotalTorque() +
                       (own.getCenterOfMassPosition() - compound.getCenterOfMassPosition()).cross(own.getTotalForce());
        followers_.push_back({&own, &mover});
        tethers_.emplace_back(*this, own, mover);
    });
    compound.applyCentralForce(load.force);
    compound.applyTorque(load.torque);
    loads_.push_back(load);
}

void Relay::add_constraints() {
    auto& constraints = Protected::constraints(world_);
    host_constraints_ = constraints.size();
    for (Adapter* adapter : adapters_) {
        for (const Adapter::Rope& rope : adapter->ropes) {
            if (adapter->borrowed && rope.constraint != nullptr && adapter->find(rope.tie.a.part) != nullptr &&
                adapter->find(rope.tie.b.part) != nullptr && rope.tie.a.part != rope.tie.b.part) {
                constraints.push_back(rope.constraint.get());
            }
        }
    }
    for (int i = 0; i < constraints.size(); ++i) {
        btTypedConstraint& joint = *constraints[i];
        btRigidBody *a = mover_of(&joint.getRigidBodyA()), *b = mover_of(&joint.getRigidBodyB());
        if (joint.isEnabled() && (a != nullptr || b != nullptr)) {
            moved_.emplace_back(joint, a != nullptr ? *a : joint.getRigidBodyA(),
                                b != nullptr ? *b : joint.getRigidBodyB());
            moved_from_.push_back(i);
        }
    }
    for (std::size_t i = 0; i < moved_.size(); ++i) {
        constraints[moved_from_[i]] = &moved_[i];
    }
    for (Tether& tether : tethers_) {
        constraints.push_back(&tether);
    }
}

btRigidBody* Relay::mover_of(const btCollisionObject* body) const {
    const auto found = std::ranges::lower_bound(
        followers_, body, {}, [](const Follower& follower) -> const btCollisionObject* { return follower.own; });
    return found != followers_.end() && found->own == body ? found->mover : nullptr;
}

void Relay::list_contacts() {
    btDispatcher& dispatcher = *world_.getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        btPersistentManifold* manifold = dispatcher.getManifoldByIndexInternal(i);
        const btCollisionObject *a = mover_of(manifold->getBody0()), *b = mover_of(manifold->getBody1());
        if (a != nullptr) {
            contacts_.push_back({manifold->getBody0(), a == b ? &nothing_ : a, manifold, true});
        }
        if (b != nullptr) {
            contacts_.push_back({manifold->getBody1(), a == b ? &nothing_ : b, manifold, false});
        }
    }
    std::ranges::sort(contacts_, {}, &Contact::own);
}

void Relay::pass_contacts(const btRigidBody& follower) {
    const std::scoped_lock lock(contacts_mutex_);
    if (!std::exchange(contacts_listed_, true)) {
        list_contacts();
    }
    const btCollisionObject* own = &follower;
    for (auto contact = std::ranges::lower_bound(contacts_, own, {}, &Contact::own);
         contact != contacts_.end() && contact->own == own; ++contact) {
        contact->give_to(contact->mover);
    }
}

void Relay::updateAction(btCollisionWorld* /*world*/, btScalar /*seconds*/) {
    if (host_constraints_ < 0) {
        return;
    }
    for (const Contact& contact : contacts_) {
        contact.give_to(contact.own);
    }
    auto& constraints = Protected::constraints(world_);
    for (std::size_t i = 0; i < moved_.size(); ++i) {
        constraints[moved_from_[i]] = &moved_[i].finish();
    }
    constraints.resize(std::exchange(host_constraints_, -1));
    for (const auto& [compound, force, torque] : loads_) {
        compound->applyCentralForce(-force);
        compound->applyTorque(-torque);
        if (!compound->isActive() && mass_of(*compound) > 0) {
            compound->setLinearVelocity({0, 0, 0});
            compound->setAngularVelocity({0, 0, 0});
        }
    }
    for (Adapter* adapter : adapters_) {
        adapter->joint_solver.after_step();
        for (const auto& cluster : adapter->clusters) {
            adapter->lead(*cluster, true);
        }
    }
    followers_.clear();
    tethers_.clear();
    moved_.clear();
    moved_from_.clear();
    loads_.clear();
    contacts_.clear();
    contacts_listed_ = false;
}

}  // namespace spinneret::bullet
