#include "render/gl/objects.hpp"

#include <algorithm>
#include <array>

namespace spinneret::app::gl {
namespace {

void attach(GLuint program, GLenum stage, const std::string& defines, const char* source) {
    const GLuint shader = glCreateShader(stage);
    const std::array<const char*, 3> parts{"#version 330 core\n", defines.c_str(), source};
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2000> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) {
        throw RenderError(std::string("the graphics driver cannot compile a shader: ") + log.data());
    }
}

int limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace

GLuint create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
        case Kind::buffer: glGenBuffers(1, &name); break;
        case Kind::vertex_array: glGenVertexArrays(1, &name); break;
        case Kind::texture: glGenTextures(1, &name); break;
        case Kind::framebuffer: glGenFramebuffers(1, &name); break;
        case Kind::renderbuffer: glGenRenderbuffers(1, &name); break;
        case Kind::sampler: glGenSamplers(1, &name); break;
        case Kind::program: name = glCreateProgram(); break;
    }
    return name;
}

void destroy(Kind kind, GLuint name) {
    switch (kind) {
        case Kind::buffer: glDeleteBuffers(1, &name); break;
        case Kind::vertex_array: glDeleteVertexArrays(1, &name); break;
        case Kind::texture: glDeleteTextures(1, &name); break;
        case Kind::framebuffer: glDeleteFramebuffers(1, &name); break;
        case Kind::renderbuffer: glDeleteRenderbuffers(1, &name); break;
        case Kind::sampler: glDeleteSamplers(1, &name); break;
        case Kind::program: glDeleteProgram(name); break;
    }
}

void attribute(GLuint location, int components, std::size_t stride, std::size_t offset, GLenum type) {
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into the buffer as a pointer.
    const auto* start = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, components, type, GL_FALSE, static_cast<GLsizei>(stride), start);
}

void enable(GLenum feature, bool on) {
    if (on) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

Program::Program(const char* vertex, const std::string& fragment, const std::string& defines) {
    attach(program_, GL_VERTEX_SHADER, defines, vertex);
    attach(program_, GL_FRAGMENT_SHADER, defines, fragment.c_str());
    glLinkProgram(program_);
    GLint linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, 2000> log{};
        glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
        throw RenderError(std::string("the graphics driver cannot link a shader: ") + log.data());
    }
}

void Target::bind(Size size) {
    glActiveTexture(GL_TEXTURE0 + unit_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (std::exchange(size_, size) != size) {
        const bool is_grey = format_ == Format::grey;
        const GLint filter = format_ == Format::depth ? GL_NEAREST : GL_LINEAR;
        glTexImage2D(GL_TEXTURE_2D, 0, is_grey ? GL_R8 : GL_DEPTH_COMPONENT32F, size.width, size.height, 0,
                     is_grey ? GL_RED : GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE,
                        format_ == Format::shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, is_grey ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                               texture_, 0);
        glDrawBuffer(is_grey ? GL_COLOR_ATTACHMENT0 : GL_NONE);
        glReadBuffer(GL_NONE);
    }
    glActiveTexture(GL_TEXTURE0);
    glViewport(0, 0, size.width, size.height);
}

void Canvas::bind(Size size, int samples) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (size != size_ || samples != samples_ || size.width < 1) {
        const int most = std::min(limit(GL_MAX_RENDERBUFFER_SIZE), 8192);
        const std::string refusal = "cannot draw a picture of " + std::to_string(size.width) + " by " +
                                    std::to_string(size.height) + " pixels: ";
        if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > most) {
            throw RenderError(refusal + "each side must be from 1 to " + std::to_string(most));
        }
        const auto store = [&](const Renderbuffer& buffer, GLenum format, GLenum attachment) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, std::min(samples, limit(GL_MAX_SAMPLES)), format,
                                             size.width, size.height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        };
        size_ = {0, 0};
        store(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        store(depth_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            throw RenderError(refusal + "the graphics driver has no room for it");
        }
        size_ = size;
        samples_ = samples;
    }
    glViewport(0, 0, size.width, size.height);
}

void Canvas::copy_to(GLuint framebuffer, Size size) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT,
                      size == size_ ? GL_NEAREST : GL_LINEAR);
    glViewport(0, 0, size.width, size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

}  // namespace spinneret::app::gl
