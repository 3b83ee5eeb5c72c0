// A level's sky and sun. The simulation reads none of it.
#pragma once

#include <glm/vec3.hpp>

#include "assets/text.hpp"
#include "spinneret/math.hpp"

namespace spinneret {

class Field;

/// Colours are sRGB. By default it is a fair day over floating ground.
struct Sky {
    glm::vec3 sky_color{0.3f, 0.52f, 0.85f};  ///< Straight up.
    glm::vec3 horizon_color{0.769f, 0.839f, 0.91f};
    glm::vec3 ground_color{0.36f, 0.52f, 0.74f};  ///< Straight down.
    float sky_strength = 1;                       ///< Of the light that those give.
    float clouds = 0.5f;
    float visibility = 130;  ///< How far it takes for things to fade into the horizon's colour, m.
    /// Unit, toward the sun. This one lights one of the two sides that the first camera sees.
    Vec3 sun_direction{-0.3f, 0.8f, 0.5196f};
    glm::vec3 sun_color{1, 0.945f, 0.826f};
    float sun_strength = 2.7f;  ///< As in Blender: at pi, a white surface that faces it is white.
    float exposure = 0;         ///< Stops.
};

const Words& sky_keys();
/// `sky`, with what the keys give. Throws `InputError`.
Sky read_sky(const Field& keys, Sky sky);
/// That of a new Blender file: an even dark grey, and no sun.
Sky unlit_sky();

}  // namespace spinneret
