// Bullet wants a body's frame at its centre of mass, along its principal axes. This finds that frame.
#pragma once

#include "physics/bullet/convert.hpp"

namespace spinneret::bullet {

struct Lump {
    btScalar mass = 0;
    btVector3 inertia{0, 0, 0};  ///< About the axes of `frame`.
    btTransform frame = btTransform::getIdentity();
};

/// The masses must not all be 0.
inline Lump combined(std::span<const Lump> lumps) {
    Lump total;
    for (const Lump& lump : lumps) {
        total.mass += lump.mass;
        total.frame.getOrigin() += lump.frame.getOrigin() * lump.mass;
    }
    total.frame.getOrigin() /= total.mass;
    btMatrix3x3 tensor(0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (const Lump& lump : lumps) {
        const btMatrix3x3& axes = lump.frame.getBasis();
        const btVector3 arm = lump.frame.getOrigin() - total.frame.getOrigin();
        tensor += axes.scaled(lump.inertia).timesTranspose(axes);
        for (int row = 0; row < 3; ++row) {
            tensor[row] += (to_bullet(unit_axes[row]) * arm.length2() - arm * arm[row]) * lump.mass;
        }
    }
    tensor.diagonalize(total.frame.getBasis(), 1e-5f, 20);
    total.inertia = {tensor[0][0], tensor[1][1], tensor[2][2]};
    return total;
}

}  // namespace spinneret::bullet
