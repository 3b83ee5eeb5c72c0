// Draws a frame's meshes: culled, and with all the copies of one in a single call.
#pragma once

#include <map>

#include "render/gl/lighting.hpp"
#include "render/gl/model_cache.hpp"

namespace spinneret::app::gl {

class SolidPass {
public:
    /// Both must outlast the calls below. Each of them draws into what is bound.
    void begin(const DrawList& list, const Lighting& lighting);
    void draw_shadows(const glm::mat4& to_light);
    /// Of what `draw_opaque` will draw.
    void draw_depths();
    void draw_opaque();
    void draw_see_through();
    void draw_outline(const Outline& outline);

    void drop_unused() { models_.drop_unused(); }

private:
    enum class Layer { shadow, depth, opaque, see_through, outline };

    struct Instance {
        glm::mat4 transform;
        Color color;
        float glow = 0, marking = 0, first_joint = 0;
        float metallic = 0, roughness = 0, emission = 0;
    };
    struct Item {
        const Surface* surface = nullptr;
        unsigned shading = 0;
        bool mirrored = false;
        float range = 0;  ///< From the eye.
        Instance instance;
    };

    void gather(std::span<const Solid> solids, Layer layer);
    void gather(const Solid& solid, const Surface& surface, Layer layer);
    [[nodiscard]] bool in_window(const Box& bounds) const;
    void submit(Layer layer);
    void draw_run(const Program& program, std::size_t first, std::size_t count, Layer layer);
    const Program& use_program(unsigned shading, Layer layer);
    void set_windows(const Program& program) const;

    const DrawList* list_ = nullptr;
    const Lighting* lighting_ = nullptr;
    glm::mat4 to_clip_{1}, to_light_{1};
    struct {
        Vec2 nudge;
        Color color{0};
        float dash_pixels = 0;
    } outline_;

    ModelCache models_;
    std::map<unsigned, Program> programs_;
    Buffer instance_buffer_, joint_buffer_;
    Texture joint_texture_;
    std::vector<Item> items_;
    std::vector<Instance> instances_;
};

}  // namespace spinneret::app::gl
