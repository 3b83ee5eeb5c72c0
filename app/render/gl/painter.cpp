#include "render/gl/painter.hpp"

#include <glm/matrix.hpp>

#include "render/gl/solid_pass.hpp"
#include "render/matrices.hpp"
#include "shaders.inc"

namespace spinneret::app::gl {
namespace {

/// The sun's view of what lies round the camera's target.
Lighting lighting_for(const Camera& camera, int texels, bool soft) {
    // The size changes in steps and the place by whole texels, or the edges of shadows would crawl.
    const float wanted =
        std::max(distance(camera.pose.position, camera.pose.target) * 0.9f, camera.near_player ? 18.0f : 5.0f);
    const float radius = std::exp2(std::ceil(std::log2(wanted) * 3) / 3);
    const float texel = 2 * radius / static_cast<float>(texels);
    const Vec3 right = normalized(cross(up, sun));
    const Quat to_sun = inverse(rotation_from_axes(cross(sun, right), right));
    const Vec3 beyond =
        normalized(level(camera.pose.target - camera.pose.position)) * (radius * (camera.near_player ? 0.5f : 0.2f));
    const Vec3 middle = to_sun * (camera.pose.target + beyond);
    const Vec3 snapped{std::round(middle.x / texel) * texel, std::round(middle.y / texel) * texel, middle.z};
    return {matrix_of(Pose{}, {1 / radius, 1 / radius, -1 / (radius + 60)}) * matrix_of(Pose{-snapped, to_sun}), texel,
            soft};
}

class ShadowMap {
public:
    /// Binds it to be drawn into, and to be read afterwards.
    void bind(int texels) {
        glActiveTexture(GL_TEXTURE0 + SolidPass::shadow_unit);
        glBindTexture(GL_TEXTURE_2D, texture_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        if (texels != texels_) {
            texels_ = texels;
            glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, texels, texels, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                         nullptr);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
            glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_, 0);
            glDrawBuffer(GL_NONE);
            glReadBuffer(GL_NONE);
        }
        glActiveTexture(GL_TEXTURE0);
        glViewport(0, 0, texels, texels);
    }

private:
    Texture texture_;
    Framebuffer framebuffer_;
    int texels_ = 0;
};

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
    void draw(Camera camera, int cells) const {
        camera.pose = {{}, camera.pose.target - camera.pose.position};
        camera.orthographic = false;
        program_.use();
        program_.set("to_direction", glm::inverse(camera.projection() * camera.view()));
        program_.set("haze", xyz(palette::haze));
        program_.set("sun", sun);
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
    ShadowMap shadow_map;
    SolidPass solids;
    StrokePass strokes;
    SkyPass sky;
    Canvas canvas, resolved;

    void cast_shadows(const DrawList& list, bool fine) {
        const int texels = fine ? 2048 : 1024;
        const Lighting lighting = lighting_for(list.camera, texels, fine);
        solids.begin(list, lighting);
        shadow_map.bind(texels);
        glClear(GL_DEPTH_BUFFER_BIT);
        glEnable(GL_DEPTH_CLAMP);
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1.5f, 4);
        solids.draw_shadows();
        if (fine) {
            strokes.draw_shadows(list.thread_shadows, lighting.to_shadow);
        }
        glDisable(GL_POLYGON_OFFSET_FILL);
        glDisable(GL_DEPTH_CLAMP);
    }

    void draw_scene(const DrawList& list, bool fine) {
        const glm::mat4 to_clip = list.camera.projection() * list.camera.view();
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        solids.draw_opaque();
        glDepthMask(GL_FALSE);
        sky.draw(list.camera, fine ? 64 : 24);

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

    passes_->cast_shadows(list, fine);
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
