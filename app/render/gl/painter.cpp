#include "render/gl/painter.hpp"

#include <glm/matrix.hpp>

#include "render/gl/occlusion.hpp"
#include "render/gl/solid_pass.hpp"
#include "render/matrices.hpp"
#include "shaders.inc"

namespace spinneret::app::gl {
namespace {

class StrokePass {
public:
    StrokePass() {
        glBindVertexArray(ribbons_);
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);
        attribute(0, 3, sizeof(StrokeVertex), offsetof(StrokeVertex, position));
        attribute(1, 2, sizeof(StrokeVertex), offsetof(StrokeVertex, offset));
        attribute(2, 4, sizeof(StrokeVertex), offsetof(StrokeVertex, color));
        attribute(3, 4, sizeof(StrokeVertex), offsetof(StrokeVertex, half_width));
        glBindVertexArray(lines_);
        attribute(0, 3);
    }

    /// All the dark edges go first, so that none cuts a line that it crosses.
    void draw(const std::vector<StrokeVertex>& strip, const glm::mat4& to_clip) const {
        if (!strip.empty()) {
            fill(GL_ARRAY_BUFFER, buffer_, strip);
            glBindVertexArray(ribbons_);
            run(edges_, to_clip, GL_TRIANGLE_STRIP, strip.size());
            run(cores_, to_clip, GL_TRIANGLE_STRIP, strip.size());
        }
    }

    /// One texel wide, which the shadows' blur makes light.
    void draw_shadows(const std::vector<Vec3>& pairs, const glm::mat4& to_shadow) const {
        if (!pairs.empty()) {
            fill(GL_ARRAY_BUFFER, buffer_, pairs);
            glBindVertexArray(lines_);
            run(cores_, to_shadow, GL_LINES, pairs.size());
        }
    }

private:
    static void run(const Program& program, const glm::mat4& to_clip, GLenum mode, std::size_t count) {
        program.use();
        program.set("to_clip", to_clip);
        glDrawArrays(mode, 0, static_cast<GLsizei>(count));
    }

    Program edges_{stroke_vert, stroke_frag, "#define EDGE\n"};
    Program cores_{stroke_vert, stroke_frag};
    VertexArray ribbons_, lines_;
    Buffer buffer_;
};

class SkyPass {
public:
    void draw(Camera camera, const Sky& sky, int cells) const {
        camera.pose = {{}, camera.pose.target - camera.pose.position};
        camera.orthographic = false;
        program_.use();
        program_.set("to_direction", glm::inverse(camera.projection() * camera.view()));
        program_.set("zenith", sky.sky_color);
        program_.set("horizon", sky.horizon_color);
        program_.set("nadir", sky.ground_color);
        program_.set("clouds", sky.clouds);
        program_.set("sun", sky.sun_direction);
        program_.set("glare", sky.sun_color * sky.sun_color * (0.1f * std::min(sky.sun_strength, 3.0f)));
        program_.set("cells", cells);
        glBindVertexArray(nothing_);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (cells + 1), cells);
    }

private:
    Program program_{sky_vert, sky_frag};
    VertexArray nothing_;
};

}  // namespace

struct Painter::Passes {
    Lighting lighting;
    std::optional<Occlusion> occlusion;
    SolidPass solids;
    StrokePass strokes;
    SkyPass sky;
    Canvas canvas, resolved;

    void prepare_light(const DrawList& list, bool fine) {
        solids.begin(list, lighting);
        lighting.prepare(list, fine, [&](const glm::mat4& to_light, bool is_sharp) {
            solids.draw_shadows(to_light);
            is_sharp ? strokes.draw_shadows(list.thread_shadows, to_light) : void();
        });
        if (fine) {
            (occlusion ? *occlusion : occlusion.emplace()).prepare(list.camera, list.size, [&] {
                solids.draw_depths();
            });
        }
    }

    void draw_scene(const DrawList& list, bool fine) {
        const glm::mat4 to_clip = list.camera.projection() * list.camera.view();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        solids.draw_opaque();
        glDepthMask(GL_FALSE);
        sky.draw(list.camera, list.sky, fine ? 64 : 24);

        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        solids.draw_see_through();
        strokes.draw(list.strokes.in_world, to_clip);
        glDisable(GL_DEPTH_TEST);
        for (const Outline& outline : list.outlines) {
            solids.draw_outline(outline);
        }
        strokes.draw(list.strokes.on_top, to_clip);
    }
};

Painter::Painter() : passes_(std::make_unique<Passes>()) {}

Painter::~Painter() = default;

void Painter::paint(const DrawList& list, Quality quality, Size size) {
    const bool fine = quality == Quality::high;
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);

    passes_->prepare_light(list, fine);
    passes_->canvas.bind(list.size, fine ? 4 : 0);
    passes_->draw_scene(list, fine);
    if (fine) {
        // Samples can be resolved only into the same format, which a window need not have.
        passes_->resolved.bind(list.size);
        passes_->canvas.copy_to(passes_->resolved.framebuffer(), list.size);
    }
    (fine ? passes_->resolved : passes_->canvas).copy_to(static_cast<GLuint>(target), size);
    glBindVertexArray(0);
}

void Painter::drop_unused() { passes_->solids.drop_unused(); }

}  // namespace spinneret::app::gl
