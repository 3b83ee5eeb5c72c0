// Tells levels apart by all that the simulation reads of them, except the tuning.
#pragma once

#include <cstdint>

#include "assets/scene.hpp"

namespace spinneret {

std::uint64_t fingerprint_of(const Scene& scene);

}  // namespace spinneret
