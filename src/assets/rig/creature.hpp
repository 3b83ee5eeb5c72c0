// Makes a ragdoll of any skinned body, from its skin weights and its bone tree.
#pragma once

#include "assets/rig.hpp"
#include "assets/rig/body.hpp"

namespace spinneret::rigging {

/// Gives the rig its frame, its limbs and their nodes, with the body's longest side `fitting_height` long.
void fit_creature(Rig& rig, Body body);

}  // namespace spinneret::rigging
