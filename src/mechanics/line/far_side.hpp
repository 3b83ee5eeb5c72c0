// The bodies that a held line pulls on, at its far end and at its bends.
#pragma once

#include "control/context.hpp"

namespace spinneret {

/// Whether a pull moves the part.
bool gives_way(const Context& context, PartId part);

class FarSide {
public:
    FarSide(const Context& context, const Line& line);

    /// How fast they will shorten the line in this tick if it does not pull, m/s.
    float closing = 0;
    /// The same as they move now, before gravity has acted.
    float closing_now = 0;
    /// How much faster each N s makes that, 1/kg.
    float inverse_mass = 0;
    /// Of the node next to the holder.
    Vec3 pivot_velocity;

    /// `damping` is the share of their velocity that they lose.
    void pull(Context& context, float impulse, float damping) const;

private:
    /// A cluster, with the rest of its ragdoll or its loose contraption.
    struct Load {
        PartId part;
        float mass = 0;
        Vec3 velocity;       ///< Of its centre of mass.
        Vec3 force, moment;  ///< For a unit tension.
        Vec3 turning;        ///< By that moment.
        float arm = 0;
    };

    Load* load_of(const Context& context, PartId part);

    std::array<Load, 8> loads_;
    std::size_t count_ = 0;
};

/// Adds the same velocity to all the bodies that move with the part.
void add_velocity(Context& context, PartId part, Vec3 velocity);

}  // namespace spinneret
