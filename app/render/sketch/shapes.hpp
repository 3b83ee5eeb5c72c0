// The plain solids that boxes, markers and the claw are made of.
#pragma once

#include "render/sketch/draw_list.hpp"

namespace spinneret::app {

/// Each fills the cube that is 1 m across, about the origin. A cylinder runs along Y, and a cone points up it.
enum class Shape { cube, sphere, cylinder, cone };

Solid shape(Shape which, const Pose& pose, Vec3 size, const Look& look);

/// A shape whose Y runs between two points. `section` is its size along `x_hint`, and across that.
Solid rod(Shape which, Vec3 from, Vec3 to, Vec2 section, const Look& look, Vec3 x_hint = {1, 0, 0});

}  // namespace spinneret::app
