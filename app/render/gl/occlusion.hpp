// Ambient occlusion, worked out from the picture's depths at half its size.
#pragma once

#include <functional>

#include "render/camera.hpp"
#include "render/gl/objects.hpp"

namespace spinneret::app::gl {

class Occlusion {
public:
    Occlusion();

    /// Leaves the share of the sky that each pixel sees at `occlusion_unit`.
    void prepare(const Camera& camera, Size size, const std::function<void()>& draw_depths);

private:
    Program measure_, blur_;
    VertexArray nothing_;
    Target depths_{depth_unit, Target::Format::depth};
    Target noisy_{noisy_occlusion_unit, Target::Format::grey};
    Target smooth_{occlusion_unit, Target::Format::grey};
};

}  // namespace spinneret::app::gl
