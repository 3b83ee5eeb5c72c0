#include "render/gl/occlusion.hpp"

#include <glm/matrix.hpp>

#include "shaders.inc"

namespace spinneret::app::gl {

Occlusion::Occlusion() : measure_(screen_vert, occlusion_frag), blur_(screen_vert, occlusion_frag, "#define BLUR\n") {}

void Occlusion::prepare(const Camera& camera, Size size, const std::function<void()>& draw_depths) {
    const Size half{(size.width + 1) / 2, (size.height + 1) / 2};
    depths_.bind(half);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_depths();
    glBindVertexArray(nothing_);
    for (const auto& [target, program] : {std::pair(&noisy_, &measure_), {&smooth_, &blur_}}) {
        target->bind(half);
        program->use();
        program->set("depths", depth_unit);
        program->set("noisy", noisy_occlusion_unit);
        program->set("projection", camera.projection());
        program->set("unprojection", glm::inverse(camera.projection()));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

}  // namespace spinneret::app::gl
