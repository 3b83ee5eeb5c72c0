#include "render/gl/lighting.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/color_space.hpp>
#include <numbers>

#include "render/matrices.hpp"

namespace spinneret::app::gl {
namespace {

// physical.frag knows these.
constexpr std::size_t most_lamps = 24;
constexpr int shadowed_lamps = 6, lamp_texels = 256;
constexpr float lamp_near = 0.1f, lamp_margin = 0.95f;

/// A lamp reaches as far as it gives this much, in W/m^2 after the exposure.
constexpr float faintest_light = 0.03f;

float brightest(const glm::vec3& color) { return std::max({color.r, color.g, color.b}); }

/// One of the six faces of a cube round the lamp: +X, -X, +Y and so on.
glm::mat4 lamp_view(Vec3 lamp, float range, int face) {
    const float sign = face % 2 == 0 ? 1 : -1;
    const Quat frame = rotation_from_axes(unit_axes[(face / 2 + 2) % 3] * -sign, unit_axes[(face / 2 + 1) % 3]);
    const float half = lamp_near / lamp_margin;
    return glm::frustum(-half, half, -half, half, lamp_near, range) * matrix_of(inverse(Pose{lamp, frame}));
}

}  // namespace

Lighting::Lighting() {
    glSamplerParameteri(plain_depths_, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(plain_depths_, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glSamplerParameteri(plain_depths_, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(plain_depths_, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/// The sun's view of what lies round the camera's target.
Lighting::SunView Lighting::sun_view(const Camera& camera, float radius, int texels) const {
    // The size changes in steps and the place by whole texels, or the edges of shadows would crawl.
    radius = std::exp2(std::ceil(std::log2(radius) * 3) / 3);
    const float texel = 2 * radius / static_cast<float>(texels), half_depth = radius + 60;
    const Vec3 sun = sky_.sun_direction, right = normalized(cross(up, sun), unit_axes[0]);
    const Quat to_sun = inverse(rotation_from_axes(cross(sun, right), right));
    const Vec3 beyond =
        normalized(level(camera.pose.target - camera.pose.position)) * (radius * (camera.near_player ? 0.5f : 0.2f));
    const Vec3 middle = to_sun * (camera.pose.target + beyond);
    const Vec3 snapped{std::round(middle.x / texel) * texel, std::round(middle.y / texel) * texel, middle.z};
    return {matrix_of(Pose{}, {1 / radius, 1 / radius, -1 / half_depth}) * matrix_of(Pose{-snapped, to_sun}), texel,
            2 * half_depth};
}

void Lighting::prepare(const DrawList& list, bool fine, const Casters& casters) {
    const Camera& camera = list.camera;
    sky_ = list.sky;
    fine_ = fine;
    least_ambient_ = !fine && !list.lamps.empty() ? 0.25f : 0;
    const int texels = fine ? 2048 : 1024;
    const float radius = std::max(camera.height_at(camera.pose.target) * 1.43f, camera.near_player ? 18.0f : 5.0f);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 4);
    glEnable(GL_DEPTH_CLAMP);

    near_ = sun_view(camera, radius, texels);
    near_map_.bind({texels, texels});
    glClear(GL_DEPTH_BUFFER_BIT);
    casters(near_.to_clip, fine);
    far_ = fine && camera.near_player ? sun_view(camera, 6 * radius, texels / 2) : SunView{};
    if (has_far_shadows()) {
        far_map_.bind({texels / 2, texels / 2});
        glClear(GL_DEPTH_BUFFER_BIT);
        casters(far_.to_clip, false);
    }
    glDisable(GL_DEPTH_CLAMP);
    prepare_lamps(list, casters);
    glDisable(GL_POLYGON_OFFSET_FILL);

    glActiveTexture(GL_TEXTURE0 + shadow_depth_unit);
    glBindTexture(GL_TEXTURE_2D, near_map_.texture());
    glBindSampler(shadow_depth_unit, plain_depths_);
    glActiveTexture(GL_TEXTURE0);
}

void Lighting::prepare_lamps(const DrawList& list, const Casters& casters) {
    const glm::mat4 to_clip = list.camera.projection() * list.camera.view();
    const float exposure = std::exp2(sky_.exposure);
    std::vector<Light> lamps;
    for (Light lamp : fine_ ? std::span(list.lamps) : std::span<const Light>{}) {
        lamp.strength *= exposure;
        const float reach = std::min(std::sqrt(brightest(lamp.strength) / faintest_light), 200.0f);
        lamp.range = lamp.range > 0 ? std::min(lamp.range, reach) : reach;
        if (lamp.range > 2 * lamp_near && in_sight(box_around(lamp.position, lamp.range), to_clip)) {
            lamps.push_back(lamp);
        }
    }
    std::ranges::stable_sort(
        lamps, {}, [&](const Light& lamp) { return distance(lamp.position, list.camera.pose.target) / lamp.range; });
    lamps.resize(std::min(lamps.size(), most_lamps));

    lamp_places_.clear();
    lamp_strengths_.clear();
    lamp_cones_.clear();
    if (!lamps.empty()) {
        lamp_maps_.bind({6 * lamp_texels, shadowed_lamps * lamp_texels});
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    for (const Light& lamp : lamps) {
        const auto row = static_cast<int>(lamp_places_.size());
        for (int face = 0; face < 6 && row < shadowed_lamps; ++face) {
            glViewport(face * lamp_texels, row * lamp_texels, lamp_texels, lamp_texels);
            casters(lamp_view(lamp.position, lamp.range, face), false);
        }
        // A spot's share is linear in the cosine of the angle from its axis.
        const float outer = std::cos(lamp.outer_cone),
                    sharpness = 1 / std::max(std::cos(lamp.inner_cone) - outer, 1e-3f);
        lamp_places_.push_back(to_glm(lamp.position, lamp.range));
        lamp_strengths_.emplace_back(lamp.strength, 0);
        lamp_cones_.push_back(lamp.kind == Light::Kind::spot ? to_glm(lamp.direction * sharpness, -outer * sharpness)
                                                             : glm::vec4(0, 0, 0, 1));
    }
}

void Lighting::set_uniforms(const Program& program) const {
    const float exposure = std::exp2(sky_.exposure);
    const auto radiance = [&](const glm::vec3& color) {
        const glm::vec3 clear = glm::convertSRGBToLinear(color);
        const glm::vec3 grey(glm::dot(clear, {0.2126f, 0.7152f, 0.0722f}));
        return glm::max(glm::mix(clear, grey, sky_.clouds) * (sky_.sky_strength * exposure), least_ambient_);
    };
    const glm::vec3 sunlight =
        glm::convertSRGBToLinear(sky_.sun_color) * (sky_.sun_strength * exposure / std::numbers::pi_v<float>);
    // The level's own ground hides much of the sky below the horizon, and throws some of the sun back up.
    constexpr float underside = 0.5f, bounce = 0.25f;
    program.set("zenith_light", radiance(sky_.sky_color));
    program.set("horizon_light", radiance(sky_.horizon_color));
    program.set("nadir_light",
                radiance(sky_.ground_color) * underside + sunlight * (bounce * std::max(sky_.sun_direction.y, 0.0f)));
    program.set("sun", sky_.sun_direction);
    program.set("sun_light", sunlight);
    program.set("to_shadow", near_.to_clip);
    program.set("shadow_texel", near_.texel);
    program.set("shadow_map", shadow_unit);
    if (fine_) {
        program.set("shadow_depth", near_.depth);
        program.set("shadow_depths", shadow_depth_unit);
        program.set("to_far_shadow", far_.to_clip);
        program.set("far_shadow_texel", far_.texel);
        program.set("far_shadow_map", far_shadow_unit);
        program.set("occlusion", occlusion_unit);
        program.set("lamp_shadow_maps", lamp_shadow_unit);
        program.set("lamp_count", static_cast<int>(lamp_places_.size()));
        program.set("lamp_places", lamp_places_);
        program.set("lamp_strengths", lamp_strengths_);
        program.set("lamp_cones", lamp_cones_);
    }
}

}  // namespace spinneret::app::gl
