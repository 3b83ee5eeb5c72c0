// KHR_lights_punctual.
#include <algorithm>
#include <numbers>

#include "assets/gltf/reader.hpp"
#include "assets/input_error.hpp"

namespace spinneret::gltf {
namespace {

/// What Blender's exporter multiplies watts by.
constexpr float lumens_per_watt = 683;
/// Lights that are all weaker than this, in lux and in candela, were written as plain factors.
constexpr float least_real_sun = 30, least_real_lamp = 300;

Light read_light(const Field& field) {
    constexpr float right_angle = std::numbers::pi_v<float> / 2;
    Light light{static_cast<Light::Kind>(field["type"].choice({"point", "spot", "directional"}, "type of light"))};
    light.strength = glm::clamp(field["color"].numbers_or(glm::vec3(1)), 0.0f, 1.0f) *
                     (field["intensity"] ? field["intensity"].within(0, 1e12f) : 1);
    light.range = std::max(field["range"].number_or(0), 0.0f);
    light.outer_cone = std::clamp(field["spot"]["outerConeAngle"].number_or(right_angle / 2), 0.01f, right_angle);
    light.inner_cone = std::clamp(field["spot"]["innerConeAngle"].number_or(0), 0.0f, light.outer_cone);
    return light;
}

bool has_real_units(const Node& node) {
    const Light light = node.light.value_or(Light{});
    return std::max({light.strength.r, light.strength.g, light.strength.b}) >=
           (light.kind == Light::Kind::sun ? least_real_sun : least_real_lamp);
}

}  // namespace

void read_lights(Reader& reader, Model& model) {
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        try {
            if (const Field use = reader.root()["nodes"].at(index)["extensions"]["KHR_lights_punctual"]["light"]) {
                model.nodes[index].light =
                    read_light(use.item_of(reader.root()["extensions"]["KHR_lights_punctual"]["lights"]));
            }
        } catch (const InputError& error) {
            model.warnings.push_back(std::string(error.what()) + " (this light and those after it are left out)");
            break;
        }
    }
    const float unit = std::ranges::any_of(model.nodes, has_real_units) ? lumens_per_watt : 1;
    for (Node& node : model.nodes) {
        if (node.light) {
            node.light->strength /= unit;
        }
    }
}

}  // namespace spinneret::gltf
