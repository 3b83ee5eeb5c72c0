#include "assets/sky.hpp"

#include "assets/scene/keys.hpp"

namespace spinneret {

const Words& sky_keys() {
    static const Words keys{"sky_color",  "horizon_color", "ground_color", "sky_strength", "clouds",
                            "visibility", "sun_direction", "sun_color",    "sun_strength", "exposure"};
    return keys;
}

Sky read_sky(const Field& keys, Sky sky) {
    const auto color = [&](std::string_view key, glm::vec3& value) {
        value = keys[key] ? read_color(keys[key]) : value;
    };
    const auto number = [&](std::string_view key, float& value, float least, float most) {
        value = keys[key] ? keys[key].within(least, most) : value;
    };
    color("sky_color", sky.sky_color);
    if (keys["sky_color"]) {
        sky.horizon_color = sky.ground_color = sky.sky_color;
    }
    color("horizon_color", sky.horizon_color);
    color("ground_color", sky.ground_color);
    color("sun_color", sky.sun_color);
    number("sky_strength", sky.sky_strength, 0, 100);
    number("clouds", sky.clouds, 0, 1);
    number("visibility", sky.visibility, 1, 1e6f);
    number("sun_strength", sky.sun_strength, 0, 1000);
    number("exposure", sky.exposure, -20, 20);
    if (const Field direction = keys["sun_direction"]) {
        sky.sun_direction = normalized(read_point(direction));
        sky.sun_direction == Vec3{} ? direction.must_be("a direction") : void();
    }
    return sky;
}

Sky unlit_sky() {
    const glm::vec3 grey(0.25f);
    return {.sky_color = grey,
            .horizon_color = grey,
            .ground_color = grey,
            .clouds = 0,
            .visibility = 1e6f,
            .sun_strength = 0};
}

}  // namespace spinneret
