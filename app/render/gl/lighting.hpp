// The light of one frame: the sky, the sun, the lamps, and the shadows of those two.
#pragma once

#include <functional>

#include "render/gl/objects.hpp"
#include "render/sketch/draw_list.hpp"

namespace spinneret::app::gl {

class Lighting {
public:
    /// Draws what casts a shadow into what is bound. Only the nearest of the sun's maps `is_sharp`.
    using Casters = std::function<void(const glm::mat4& to_clip, bool is_sharp)>;

    Lighting();

    /// Draws the shadow maps. Unless it is `fine` there is one, and lamps only brighten the sky's light.
    void prepare(const DrawList& list, bool fine, const Casters& casters);
    /// Tells a program that is in use.
    void set_uniforms(const Program& program) const;

    [[nodiscard]] bool is_fine() const { return fine_; }
    [[nodiscard]] bool has_lamps() const { return !lamp_places_.empty(); }
    [[nodiscard]] bool has_far_shadows() const { return far_.texel > 0; }

private:
    struct SunView {
        glm::mat4 to_clip{1};
        float texel = 0;  ///< m.
        float depth = 0;  ///< m.
    };

    [[nodiscard]] SunView sun_view(const Camera& camera, float radius, int texels) const;
    void prepare_lamps(const DrawList& list, const Casters& casters);

    Sky sky_;
    bool fine_ = false;
    float least_ambient_ = 0;
    SunView near_, far_;
    // As physical.frag has them.
    std::vector<glm::vec4> lamp_places_, lamp_strengths_, lamp_cones_;

    Target near_map_{shadow_unit, Target::Format::shadow};
    Target far_map_{far_shadow_unit, Target::Format::shadow};
    Target lamp_maps_{lamp_shadow_unit, Target::Format::shadow};
    Sampler plain_depths_;
};

}  // namespace spinneret::app::gl
