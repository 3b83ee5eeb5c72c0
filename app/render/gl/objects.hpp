// OpenGL's objects, each deleted with its owner.
#pragma once

#include <epoxy/gl.h>

#include <glm/mat4x4.hpp>
#include <span>
#include <string>
#include <utility>

#include "render/gl_context.hpp"
#include "spinneret/math.hpp"

namespace spinneret::app::gl {

enum class Kind { buffer, vertex_array, texture, framebuffer, renderbuffer, sampler, program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind kind>
class Object {
public:
    Object() = default;
    ~Object() { destroy(kind, name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    operator GLuint() const { return name_; }

private:
    GLuint name_ = create(kind);
};

using Buffer = Object<Kind::buffer>;
using VertexArray = Object<Kind::vertex_array>;
using Texture = Object<Kind::texture>;
using Framebuffer = Object<Kind::framebuffer>;
using Renderbuffer = Object<Kind::renderbuffer>;
using Sampler = Object<Kind::sampler>;

/// Leaves the buffer bound.
template <class Values>
void fill(GLenum target, const Buffer& buffer, const Values& values, GLenum usage = GL_STREAM_DRAW) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(std::span(values).size_bytes()), values.data(), usage);
}

/// Feeds an attribute from the bound array buffer.
void attribute(GLuint location, int components, std::size_t stride = 0, std::size_t offset = 0, GLenum type = GL_FLOAT);

void enable(GLenum feature, bool on);

class Program {
public:
    /// `defines` goes in front of both sources. Throws `RenderError`.
    Program(const char* vertex, const std::string& fragment, const std::string& defines = "");

    void use() const { glUseProgram(program_); }
    // These need the program to be in use.
    void set(const char* name, int value) const { glUniform1i(find(name), value); }
    void set(const char* name, float value) const { glUniform1f(find(name), value); }
    void set(const char* name, Vec2 value) const { glUniform2f(find(name), value.x, value.y); }
    void set(const char* name, Vec3 value) const { glUniform3f(find(name), value.x, value.y, value.z); }
    void set(const char* name, const glm::vec4& value) const { glUniform4fv(find(name), 1, &value.x); }
    void set(const char* name, const glm::vec3& value) const { glUniform3fv(find(name), 1, &value.x); }
    void set(const char* name, std::span<const glm::vec4> values) const {
        glUniform4fv(find(name), static_cast<GLsizei>(values.size()), reinterpret_cast<const float*>(values.data()));
    }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x);
    }

private:
    [[nodiscard]] GLint find(const char* name) const { return glGetUniformLocation(program_, name); }

    Object<Kind::program> program_;
};

/// The texture units, after those of a material's maps.
enum Unit : int {
    shadow_unit = 5,
    joint_unit,
    shadow_depth_unit,
    far_shadow_unit,
    lamp_shadow_unit,
    depth_unit,
    occlusion_unit,
    noisy_occlusion_unit
};

/// A texture that is drawn into, and then read at its own unit.
class Target {
public:
    enum class Format { shadow, depth, grey };

    Target(Unit unit, Format format) : unit_(unit), format_(format) {}
    /// For both. It is made anew if the size has changed.
    void bind(Size size);
    [[nodiscard]] GLuint texture() const { return texture_; }

private:
    Unit unit_;
    Format format_;
    Texture texture_;
    Framebuffer framebuffer_;
    Size size_{0, 0};
};

/// Something to draw into, with depth and stencil.
class Canvas {
public:
    /// Binds it, after making it anew if the size or the samples have changed. Throws `RenderError`.
    void bind(Size size, int samples = 0);
    /// Stretches it to `size`. Leaves the other framebuffer bound.
    void copy_to(GLuint framebuffer, Size size) const;
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }

private:
    Framebuffer framebuffer_;
    Renderbuffer color_, depth_;
    Size size_{0, 0};
    int samples_ = 0;
};

}  // namespace spinneret::app::gl
