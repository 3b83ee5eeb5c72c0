// What all queries share. Jolt reports hits in no stable order, so each collector keeps the least by a full key.
#pragma once

#include "physics/jolt/adapter.hpp"

namespace spinneret {

/// Hits this far behind the best, as a share of the cast, are still looked at, so that none is lost to the order.
inline constexpr float tie_slack = 1e-4f;

/// What a query can find.
class Solids final : public JPH::BodyFilter {
public:
    Solids(const JoltPhysics& physics, const Filter& filter, JPH::BodyID self = {})
        : physics_(physics), filter_(filter), self_(self) {}

    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override {
        if (body.GetID() == self_ || body.IsSensor() || !body.IsRigidBody()) {
            return false;
        }
        // A compound's members are asked for one by one, as they are hit.
        const PartId own = own_part(body.GetID());
        return physics_.part_at(body.GetID(), {}) != own || filter_.accepts(own);
    }

    /// Null for a member of a compound that the filter does not accept.
    [[nodiscard]] PartId accepted(JPH::BodyID body, const JPH::SubShapeID& sub_shape) const {
        const PartId part = physics_.part_at(body, sub_shape);
        return part == own_part(body) || filter_.accepts(part) ? part : PartId{};
    }

private:
    const JoltPhysics& physics_;
    const Filter& filter_;
    JPH::BodyID self_;
};

}  // namespace spinneret
