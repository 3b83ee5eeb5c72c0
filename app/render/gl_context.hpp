// An OpenGL 3.3 context, on a window or on nothing.
#pragma once

#include <stdexcept>
#include <string>

struct SDL_Window;

namespace spinneret::app {

/// Drawing cannot go on: there is no OpenGL, or no ffmpeg. It says what to do about it.
class RenderError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// In pixels.
struct Size {
    int width = 1280, height = 720;
    friend constexpr bool operator==(Size, Size) = default;
};

/// Starts SDL's video, and is current from its creation. Whatever draws with it must be destroyed before it.
class GlContext {
public:
    /// Needs no display. Throws `RenderError`.
    GlContext();
    /// Opens a resizable window, in step with the display. Throws `RenderError`.
    GlContext(const std::string& title, Size size);
    ~GlContext();
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

    [[nodiscard]] SDL_Window* window() const { return window_; }
    /// The `SDL_GLContext`.
    [[nodiscard]] void* handle() const { return context_; }
    /// On a scaled display this is larger than the window's size, in which the pointer is measured.
    [[nodiscard]] Size drawable_size() const;
    /// True when the processor does the drawing, for which `Quality::low` is meant.
    [[nodiscard]] bool is_software() const;
    void make_current() const;
    void swap() const;

private:
    bool open(const std::string& title, Size size, unsigned flags);
    void close();

    bool video_started_ = false;
    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace spinneret::app
