// What all queries share. Jolt reports hits in no stable order, so each collector keeps the least by a full key.
#pragma once

#include "physics/jolt/adapter.hpp"

namespace spinneret {

/// Hits this far behind the best, as a share of the cast, are still looked at, so that none is lost to the order.
inline constexpr float tie_slack = 1e-4f;

/// What a query can find. For a query with a body's own shape, that is what the body would collide with.
class Solids final : public JPH::BodyFilter {
public:
    Solids(const JoltAdapter& adapter, const Filter& filter, const JPH::Body* self = nullptr)
        : adapter_(adapter), filter_(filter), self_(self) {}

    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
        if (&body == self_ || body.IsSensor() || !body.IsRigidBody() || is_step_only(body) ||
            (self_ != nullptr && adapter_.are_joined(*self_, body))) {
            return false;
        }
        if (const JoltAdapter::Cluster* cluster = self_ != nullptr ? adapter_.cluster_with(body.GetID()) : nullptr;
            cluster != nullptr && cluster->body == self_->GetID()) {
            return false;
        }
        // A compound's members are asked for one by one, as they are hit.
        return adapter_.cluster_of(body.GetID()) != nullptr || accepts(body);
    }

    /// Null for a member of a compound that is not to be found.
    [[nodiscard]] PartId accepted(JPH::BodyID body, const JPH::SubShapeID& sub_shape) const {
        const PartId part = adapter_.part_at(body, sub_shape);
        if (part == own_part(body)) {
            return part;
        }
        const JPH::Body* member = adapter_.find(own_body(part));
        return member != nullptr && accepts(*member) ? part : PartId{};
    }

private:
    [[nodiscard]] bool accepts(const JPH::Body& body) const {
        const bool meets =
            self_ == nullptr || (adapter_.borrowed ? adapter_.would_collide(*self_, body)
                                                   : self_->GetCollisionGroup().CanCollide(body.GetCollisionGroup()));
        return meets && filter_.accepts(own_part(body.GetID()));
    }

    const JoltAdapter& adapter_;
    const Filter& filter_;
    const JPH::Body* self_;
};

}  // namespace spinneret
