// How hard a cluster is to turn. Each part counts as a solid box of its bounds.
#pragma once

#include "structure/structure.hpp"

namespace spinneret {

class Inertia {
public:
    Inertia() = default;
    /// Of one part, about its own centre.
    Inertia(const Placed& part, float mass) {
        const Vec3 half = half_size(part.bounds);
        for (const Vec3 axis : unit_axes) {
            // The mass spread along this axis resists turning about the two others.
            add(part.pose.rotation * axis * dot(half, axis), mass / 3);
        }
    }

    /// Of the part's cluster, about its centre of mass.
    Inertia(const Structure& structure, PartId part) {
        const BodyState body = structure.bodies.body(part);
        float count = 0;
        structure.for_members(part, [&](const PartRecord& /*member*/) { ++count; });
        if (count <= 1 || structure.kind(part) != PartKind::weaveable) {
            *this = Inertia(structure.place(part), body.mass);
            return;
        }
        structure.for_members(part, [&](const PartRecord& member) {
            const Placed placed = structure.place(member.id);
            const BodyState own = structure.has_joints() ? structure.joiner->part_body(member.id)
                                                         : BodyState{body.mass / count, placed.middle()};
            add(Inertia(placed, own.mass), own.center - body.center, own.mass);
        });
    }

    /// Adds a piece whose centre is at this offset.
    void add(const Inertia& about_itself, Vec3 offset, float mass) {
        for (std::size_t i = 0; i < 3; ++i) {
            rows_[i] += about_itself.rows_[i];
        }
        add(offset, mass);
    }

    [[nodiscard]] Vec3 moment_for(Vec3 turning) const {
        return {dot(rows_[0], turning), dot(rows_[1], turning), dot(rows_[2], turning)};
    }

    [[nodiscard]] Vec3 turning_by(Vec3 moment) const {
        const float size = rows_[0].x + rows_[1].y + rows_[2].z;
        const Vec3 a = rows_[0] / size, b = rows_[1] / size, c = rows_[2] / size;
        const float determinant = dot(a, cross(b, c));
        return determinant > 1e-9f
                   ? (cross(b, c) * moment.x + cross(c, a) * moment.y + cross(a, b) * moment.z) / (determinant * size)
                   : Vec3{};
    }

private:
    void add(Vec3 offset, float mass) {
        for (std::size_t i = 0; i < 3; ++i) {
            rows_[i] += (unit_axes[i] * dot(offset, offset) - offset * dot(offset, unit_axes[i])) * mass;
        }
    }

    std::array<Vec3, 3> rows_{};
};

}  // namespace spinneret
