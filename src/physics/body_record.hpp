// All that makes a body in a simulation, except what a step changes. Snapshots hold these as bytes.
#pragma once

#include "physics/simulation.hpp"

namespace spinneret {

struct BodyRecord {
    enum class Kind : std::uint32_t { none, shape, limb, capsule };
    Kind kind = Kind::none;
    Mobility mobility = Mobility::fixed;
    std::uint32_t source = 0;  ///< A shape or a ragdoll type.
    std::uint32_t limb = 0;
    float mass = 0, friction = 0, restitution = 0;
    float radius = 0, height = 0;
    float gravity_factor = 1;
    CollisionFilter filter;

    friend bool operator==(const BodyRecord&, const BodyRecord&) = default;
};

inline BodyRecord record_of(const BodyDef& def) {
    return {BodyRecord::Kind::shape, def.mobility, def.shape.value, 0, def.mass, def.friction, def.restitution, 0, 0,
            def.gravity_factor,      def.filter};
}

/// While it is still animated.
inline BodyRecord record_of(RagdollType type, std::uint32_t limb, const LimbDef& def) {
    constexpr float friction = 0.8f;
    return {BodyRecord::Kind::limb, Mobility::kinematic, type.value, limb, def.mass, friction};
}

inline BodyRecord record_of(const CharacterDef& def) {
    return {
        .kind = BodyRecord::Kind::capsule, .mobility = Mobility::kinematic, .radius = def.radius, .height = def.height};
}

}  // namespace spinneret
