// Turns a draw list into pixels.
#pragma once

#include <memory>

#include "render/renderer.hpp"
#include "render/sketch/draw_list.hpp"

namespace spinneret::app::gl {

class Painter {
public:
    Painter();
    ~Painter();
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    /// Fills the bound framebuffer, which has that size, and leaves it bound.
    void paint(const DrawList& list, Quality quality, Size size);
    /// Frees what it keeps of models that have gone.
    void drop_unused();

private:
    struct Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace spinneret::app::gl
