// What the stages for the installed suite share.
#pragma once

#include <array>

#include "conformance.hpp"
#include "physics/collider.hpp"

namespace spinneret::conformance {

inline Collider collider_of(const BodyDef& body) {
    using Kind = Collider::Kind;
    constexpr std::array kinds{Kind::box, Kind::sphere, Kind::capsule, Kind::hull, Kind::mesh};
    return {.kind = kinds.at(static_cast<std::size_t>(body.shape)),
            .pose = {body.offset},
            .half_size = body.half_size,
            .radius = body.half_size.x,
            .half_length = 0.001f,
            .points = body.corners(),
            .indices = BodyDef::triangles()};
}

std::unique_ptr<Stage> borrowed_jolt();

}  // namespace spinneret::conformance
