// Shares the load on a rigid body out over its contacts.
#pragma once

#include "base/skyline.hpp"
#include "spinneret/physics.hpp"

namespace spinneret {

struct Touch : PartContact {
    std::uint32_t body = 0;  ///< The caller's number for the body of `other`.
    float stiffness = 1;     ///< As against the others; 0 to leave it out.
    Vec3 force;              ///< On `part`.
};

class ContactForces {
public:
    ContactForces();

    /// Sets each force, as springs that only push would, so that together they supply `needed` about `center` as far
    /// as they can.
    void share(std::span<Touch> touches, Vec3 center, const LinkLoad& needed);

private:
    Skyline system_;
};

}  // namespace spinneret
