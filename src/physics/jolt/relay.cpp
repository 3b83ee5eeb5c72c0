#include "physics/jolt/relay.hpp"

#include <map>
#include <mutex>

#include "physics/jolt/adapter.hpp"

namespace spinneret {

template <class Callback>
Callback* Relay::Chain<Callback>::update(Callback* installed, Callback* ours, bool wanted) {
    if (installed != ours && installed != next) {
        earlier = std::exchange(next, installed);
    }
    return wanted ? ours : next;
}

Relay::Relay(JPH::PhysicsSystem& system) : system_(system) { system_.AddStepListener(this); }

Relay::~Relay() { system_.RemoveStepListener(this); }

std::shared_ptr<Relay> Relay::enter(JoltAdapter& adapter) {
    static std::mutex mutex;
    static std::map<const JPH::PhysicsSystem*, std::weak_ptr<Relay>> relays;
    const std::scoped_lock lock(mutex);
    std::erase_if(relays, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<Relay> relay = relays[&adapter.system].lock();
    if (relay == nullptr) {
        relays[&adapter.system] = relay = std::make_shared<Relay>(adapter.system);
    }
    relay->adapters_.push_back(&adapter);
    return relay;
}

void Relay::leave(const JoltAdapter& adapter) {
    std::erase(adapters_, &adapter);
    if (adapters_.empty()) {
        ledger_.clear();
    }
    refresh();
}

void Relay::refresh() {
    bool any = false, mixed = false, joined = false;
    for (const JoltAdapter* adapter : adapters_) {
        joined = joined || !adapter->joints.set.slots().empty();
        for (const JoltAdapter::Cluster& cluster : adapter->clusters()) {
            any = any || !cluster.body.IsInvalid();
            mixed = mixed || cluster.mixed_surfaces;
        }
    }
    system_.SetSimShapeFilter(filters_.update(system_.GetSimShapeFilter(), this, any || joined));
    const bool renames = host_listens() && (any || !ledger_.empty());
    system_.SetContactListener(listeners_.update(system_.GetContactListener(), this, mixed || renames));
    if (!mixed && !renames) {
        ledger_.clear();
    }
}

bool Relay::is_member(const JPH::Body& body) const {
    return std::ranges::any_of(adapters_, [&](const JoltAdapter* adapter) { return adapter->is_member(body.GetID()); });
}

const JPH::SimShapeFilter* Relay::host_filter() const {
    return system_.GetSimShapeFilter() == this ? filters_.next : system_.GetSimShapeFilter();
}

bool Relay::host_listens() const {
    return (system_.GetContactListener() == this ? listeners_.next : system_.GetContactListener()) != nullptr;
}

Relay::Side Relay::side_of(const JPH::Body& body, const JPH::Shape* shape, const JPH::SubShapeID& id) const {
    for (const JoltAdapter* adapter : adapters_) {
        if (const JoltAdapter::Cluster* cluster = adapter->cluster_of(body.GetID())) {
            Side side{.compound = &body, .through_compound = true};
            if (shape != body.GetShape() && shape != &solid_shape(body) && shape != cluster->compound) {
                side.body = adapter->find(own_body(cluster->part_at(id, side.id)));
            }
            return side;
        }
        if (const JoltAdapter::Cluster* cluster = adapter->cluster_with(body.GetID())) {
            return {&body, id, adapter->find(cluster->body)};
        }
    }
    return {&body, id};
}

/// The compound takes a member's contacts. The member takes them itself with a sensor or a soft body, if it is not
/// dynamic, or where the compound's layer does not meet the other body.
bool Relay::takes_contact(const Side& side, const JPH::Body& other) const {
    if (side.compound == nullptr) {
        return true;
    }
    const bool own = other.IsSensor() || other.IsSoftBody() || (side.body != nullptr && !side.body->IsDynamic());
    if (own || side.through_compound) {
        return own != side.through_compound;
    }
    return (side.compound->IsDynamic() || other.IsDynamic()) &&
           !system_.GetObjectLayerPairFilter().ShouldCollide(side.compound->GetObjectLayer(), other.GetObjectLayer());
}

bool Relay::ShouldCollide(const JPH::Body& a, const JPH::Shape* shape_a, const JPH::SubShapeID& id_a,
                          const JPH::Body& b, const JPH::Shape* shape_b, const JPH::SubShapeID& id_b) const {
    note_step_filter();
    if (std::ranges::any_of(adapters_, [&](const JoltAdapter* adapter) { return adapter->are_joined(a, b); })) {
        return false;
    }
    const Side first = side_of(a, shape_a, id_a);
    const Side second = side_of(b, shape_b, id_b);
    if (first.compound != nullptr || second.compound != nullptr) {
        if (first.compound == second.compound || !takes_contact(first, b) || !takes_contact(second, a)) {
            return false;
        }
        if (first.body == nullptr || second.body == nullptr) {
            return true;
        }
        if (!layers_and_groups_meet(system_, *first.body, *second.body)) {
            return false;
        }
    }
    bool collide = true;
    filters_.pass_on([&](const JPH::SimShapeFilter& filter) {
        collide = filter.ShouldCollide(*first.body, shape_a, first.id, *second.body, shape_b, second.id);
    });
    return collide;
}

void Relay::OnStep(const JPH::PhysicsStepListenerContext& /*context*/) {
    for (JoltAdapter* adapter : adapters_) {
        adapter->disable_loose_ropes();
    }
}

}  // namespace spinneret
