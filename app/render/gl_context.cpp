#include "render/gl_context.hpp"

#include <SDL.h>
#include <epoxy/gl.h>

#include <string_view>

namespace spinneret::app {
namespace {

/// Starts SDL's video with a hint that holds for this start alone. The user's environment goes before it.
bool start_video(const char* driver, bool catch_signals) {
    if (driver != nullptr) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, driver);
    }
    // With no event loop, SDL's handler would swallow Ctrl-C.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, catch_signals ? "0" : "1");
    const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (driver != nullptr) {
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    }
    SDL_ResetHint(SDL_HINT_NO_SIGNAL_HANDLERS);
    return started;
}

RenderError no_opengl(const std::string& cause) {
    return RenderError{"cannot draw, because there is no OpenGL 3.3 (" + cause +
                       "). On Debian, install libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri."};
}

}  // namespace

GlContext::GlContext() {
    std::string cause;
    // Where EGL is missing, a hidden window on the display does as well.
    for (const char* driver : {"offscreen", static_cast<const char*>(nullptr)}) {
        video_started_ = start_video(driver, false);
        if (video_started_ && open("Spinneret", {16, 16}, SDL_WINDOW_HIDDEN)) {
            return;
        }
        cause = cause.empty() ? SDL_GetError() : cause;
        close();
    }
    throw no_opengl(cause);
}

GlContext::GlContext(const std::string& title, Size size) : video_started_(start_video(nullptr, true)) {
    const bool unseen = video_started_ && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" &&
                        SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr;
    if (!video_started_ || unseen) {
        const std::string cause = unseen ? "there is no display" : SDL_GetError();
        close();
        throw RenderError("cannot open a window: " + cause +
                          ". 'spinneret run SCENE --screenshot FILE.png' needs none.");
    }
    if (!open(title, size, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)) {
        const std::string cause = SDL_GetError();
        close();
        throw no_opengl(cause);
    }
    SDL_GL_SetSwapInterval(1);
}

GlContext::~GlContext() { close(); }

bool GlContext::open(const std::string& title, Size size, unsigned flags) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width, size.height,
                               flags | SDL_WINDOW_OPENGL);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    return context_ != nullptr;
}

void GlContext::close() {
    if (context_ != nullptr) {
        SDL_GL_DeleteContext(context_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    if (video_started_) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }
    context_ = nullptr;
    window_ = nullptr;
    video_started_ = false;
}

Size GlContext::drawable_size() const {
    Size size;
    SDL_GL_GetDrawableSize(window_, &size.width, &size.height);
    return size;
}

bool GlContext::is_software() const {
    make_current();
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.find("llvmpipe") != std::string_view::npos || name.find("softpipe") != std::string_view::npos;
}

void GlContext::make_current() const { SDL_GL_MakeCurrent(window_, context_); }

void GlContext::swap() const { SDL_GL_SwapWindow(window_); }

}  // namespace spinneret::app
