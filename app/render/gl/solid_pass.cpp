#include "render/gl/solid_pass.hpp"

#include <tuple>

#include "render/matrices.hpp"
#include "shaders.inc"

namespace spinneret::app::gl {
namespace {

/// Each mix of these is a program of its own: without a graphics card, even a branch not taken costs time.
enum Shading : unsigned {
    skinned = 1U << 0U,
    textured = 1U << 1U,
    cutout = 1U << 2U,
    grid = 1U << 3U,
    box = 1U << 4U,
    marked = 1U << 5U,
    window = 1U << 6U,
    fine = 1U << 7U,
    depth = 1U << 8U,
    outline = 1U << 9U,
    plain = 1U << 10U,
    lamps = 1U << 11U,
    far_shadows = 1U << 12U,
    emissive_map = 1U << 13U,
    metal_rough_map = 1U << 14U,
    normal_map = 1U << 15U,
    occlusion_map = 1U << 16U,
};
constexpr std::array shading_names{"SKINNED",    "TEXTURED",     "CUTOUT",      "GRID",         "BOX",
                                   "MARKED",     "WINDOW",       "FINE",        "DEPTH",        "OUTLINE",
                                   "PLAIN",      "LAMPS",        "FAR_SHADOWS", "EMISSIVE_MAP", "METAL_ROUGH_MAP",
                                   "NORMAL_MAP", "OCCLUSION_MAP"};
/// By `Material::Map`, which is also the texture unit.
constexpr std::array map_names{"color_map", "emissive_map", "metal_rough_map", "normal_map", "occlusion_map"};

constexpr unsigned when(bool condition, Shading shading) { return condition ? shading : 0U; }

unsigned surface_shading(const Look& look, const Surface& surface, bool is_fine) {
    if (look.plain) {
        return plain;
    }
    const auto has = [&](Material::Map map) { return surface.maps[map] != 0; };
    const unsigned details = when(has(Material::metal_rough_map), metal_rough_map) |
                             when(has(Material::normal_map), normal_map) |
                             when(has(Material::occlusion_map), occlusion_map);
    return when(has(Material::color_map), textured) | when(has(Material::emissive_map), emissive_map) |
           (is_fine ? details : 0) | when(surface.material.alpha_cutoff > 0, cutout) |
           when(look.grid && surface.bare, grid) | when(look.box, box) |
           when(look.box && look.marking != Marking::none && look.marking != Marking::stone_sides, marked);
}

std::string defines(unsigned shading) {
    std::string text;
    for (std::size_t bit = 0; bit < shading_names.size(); ++bit) {
        if ((shading >> bit & 1U) != 0) {
            text.append("#define ").append(shading_names[bit]).append("\n");
        }
    }
    return text;
}

Box placed(const Box& bounds, const glm::mat4& transform) {
    const Vec3 middle = xyz(transform * to_glm(center(bounds), 1));
    const glm::vec3 half = to_glm(half_size(bounds));
    Vec3 reach;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 edge = xyz(transform[axis]) * half[axis];
        reach += highest(edge, -edge);
    }
    return {middle - reach, middle + reach};
}

}  // namespace

void SolidPass::begin(const DrawList& list, const Lighting& lighting) {
    list_ = &list;
    lighting_ = &lighting;
    to_clip_ = list.camera.projection() * list.camera.view();
    if (!list.joints.empty()) {
        fill(GL_TEXTURE_BUFFER, joint_buffer_, list.joints);
        glActiveTexture(GL_TEXTURE0 + joint_unit);
        glBindTexture(GL_TEXTURE_BUFFER, joint_texture_);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, joint_buffer_);
    }
    glActiveTexture(GL_TEXTURE0);
}

void SolidPass::draw_depths() {
    gather(list_->solids, Layer::depth);
    submit(Layer::depth);
}

void SolidPass::draw_shadows(const glm::mat4& to_light) {
    to_light_ = to_light;
    gather(list_->solids, Layer::shadow);
    submit(Layer::shadow);
}

void SolidPass::draw_opaque() {
    gather(list_->solids, Layer::opaque);
    submit(Layer::opaque);
}

void SolidPass::draw_see_through() {
    gather(list_->solids, Layer::see_through);
    submit(Layer::see_through);
}

// The shape is drawn into the stencil, and then again round it, a few pixels aside. That works for any mesh.
void SolidPass::draw_outline(const Outline& outline) {
    gather(outline.solids, Layer::outline);
    if (items_.empty()) {
        return;
    }
    const auto width = static_cast<float>(list_->size.width), height = static_cast<float>(list_->size.height);
    const float scale = std::max(height / 720, 0.7f);
    glClear(GL_STENCIL_BUFFER_BIT);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    outline_ = {};
    submit(Layer::outline);

    const auto surround = [&](float pixels, Color color, float dash_pixels) {
        for (int eighth = 0; eighth < 8; ++eighth) {
            const Vec2 way = unit_circle(45 * static_cast<float>(eighth));
            const float reach = 2 * pixels * scale;
            outline_ = {{way.x * reach / width, way.y * reach / height}, color, dash_pixels * scale};
            submit(Layer::outline);
        }
    };
    surround(outline.width, outline.color, outline.dashed ? 12 : 0);
    surround(outline.width + 1, faded(palette::ink, 0.5f * outline.color.w), 0);
    outline_ = {};
    glDisable(GL_STENCIL_TEST);
}

void SolidPass::gather(std::span<const Solid> solids, Layer layer) {
    items_.clear();
    for (const Solid& solid : solids) {
        for (const Surface& surface : models_.surfaces(*solid.model, solid.mesh)) {
            gather(solid, surface, layer);
        }
    }
    std::stable_sort(items_.begin(), items_.end(), [layer](const Item& a, const Item& b) {
        if (layer == Layer::see_through) {
            return a.range > b.range;
        }
        return std::tie(a.shading, a.surface->number, a.mirrored) < std::tie(b.shading, b.surface->number, b.mirrored);
    });
    instances_.clear();
    for (const Item& item : items_) {
        instances_.push_back(item.instance);
    }
    fill(GL_ARRAY_BUFFER, instance_buffer_, instances_);
}

void SolidPass::gather(const Solid& solid, const Surface& surface, Layer layer) {
    const Look& look = solid.look;
    const bool has_joints = solid.first_joint >= 0 && surface.has_weights;
    const Box bounds = has_joints ? solid.skinned_bounds : placed(surface.bounds, solid.transform);
    const bool see_through = look.color.w < 1 || surface.material.blend;
    const bool fades = look.wall && !see_through && in_window(bounds);

    unsigned shading = when(has_joints, skinned);
    bool wanted = true;
    const bool has_holes =
        lighting_->is_fine() && surface.material.alpha_cutoff > 0 && surface.maps[Material::color_map] != 0;
    if (layer == Layer::shadow || layer == Layer::depth) {
        wanted = layer == Layer::depth ? !see_through : look.color.w >= 1 && surface.material.color.w > 0.5f;
        shading |= depth | when(has_holes, cutout) | when(fades && layer == Layer::depth, window);
    } else if (layer == Layer::outline) {
        shading |= outline;
    } else {
        wanted = fades || see_through == (layer == Layer::see_through);
        shading |= surface_shading(look, surface, lighting_->is_fine()) | when(fades, window) |
                   when(lighting_->is_fine(), fine) | when(lighting_->has_lamps(), lamps) |
                   when(lighting_->has_far_shadows(), far_shadows);
    }
    if (!wanted || !in_sight(bounds, layer == Layer::shadow ? to_light_ : to_clip_)) {
        return;
    }
    Color color = surface.bare ? look.color : look.tint;
    color.w = look.color.w;
    const Finish finish = surface.has_material && !look.plain
                              ? Finish{surface.material.metallic, surface.material.roughness}
                              : look.finish;
    items_.push_back({&surface,
                      shading,
                      mirrors(has_joints ? list_->joints[solid.first_joint] : solid.transform),
                      distance(center(bounds), list_->camera.pose.position),
                      {solid.transform, color, look.glow, static_cast<float>(look.marking),
                       static_cast<float>(solid.first_joint), finish.metallic, finish.roughness, finish.emission}});
}

bool SolidPass::in_window(const Box& bounds) const {
    return std::ranges::any_of(list_->windows, [&](const Window& opening) {
        const Box sight_line = grown(box_around(opening.center, 0), list_->camera.pose.position);
        return bounds.max.y > opening.floor + 0.1f && touches(bounds, padded(sight_line, opening.radius));
    });
}

void SolidPass::submit(Layer layer) {
    const Program* program = nullptr;
    for (std::size_t first = 0, end = 0; first < items_.size(); first = end) {
        const Item& item = items_[first];
        while (end < items_.size() && items_[end].surface == item.surface && items_[end].shading == item.shading &&
               items_[end].mirrored == item.mirrored) {
            ++end;
        }
        if (program == nullptr || item.shading != items_[first - 1].shading) {
            program = &use_program(item.shading, layer);
        }
        draw_run(*program, first, end - first, layer);
    }
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
}

void SolidPass::draw_run(const Program& program, std::size_t first, std::size_t count, Layer layer) {
    const Surface& surface = *items_[first].surface;
    const Material& material = surface.material;
    program.set("base_color", material.color);
    program.set("emissive", material.emissive * std::exp2(list_->sky.exposure));
    program.set("alpha_cutoff", material.alpha_cutoff);
    program.set("normal_scale", material.normal_scale);
    program.set("occlusion_strength", material.occlusion_strength);
    for (std::size_t map = surface.maps.size(); map-- > 0;) {
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(map));
        glBindTexture(GL_TEXTURE_2D, surface.maps[map]);
    }
    glFrontFace(items_[first].mirrored ? GL_CW : GL_CCW);
    enable(GL_CULL_FACE, !material.double_sided && layer != Layer::outline);

    glBindVertexArray(surface.vertices);
    if (!surface.has_colors) {
        glVertexAttrib4f(3, 1, 1, 1, 1);
    }
    // Four columns of the transform, the colour, and twice three numbers after it.
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer_);
    for (GLuint i = 0; i < 7; ++i) {
        const std::size_t offset = i < 6 ? i * sizeof(glm::vec4) : offsetof(Instance, metallic);
        attribute(6 + i, i < 5 ? 4 : 3, sizeof(Instance), first * sizeof(Instance) + offset);
        glVertexAttribDivisor(6 + i, 1);
    }
    glDrawElementsInstanced(GL_TRIANGLES, surface.index_count, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(count));
}

const Program& SolidPass::use_program(unsigned shading, Layer layer) {
    auto found = programs_.find(shading);
    if (found == programs_.end()) {
        const std::string light = (shading & fine) != 0 ? physical_frag : simple_frag;
        found = programs_.try_emplace(shading, solid_vert, light + solid_frag, defines(shading)).first;
    }
    const Program& program = found->second;
    const CameraPose& camera = list_->camera.pose;
    program.use();
    lighting_->set_uniforms(program);
    program.set("to_clip", layer == Layer::shadow ? to_light_ : to_clip_);
    for (std::size_t map = 0; map < map_names.size(); ++map) {
        program.set(map_names[map], static_cast<int>(map));
    }
    program.set("joint_matrices", joint_unit);
    program.set("eye", camera.position);
    program.set("picture_size", Vec2{static_cast<float>(list_->size.width), static_cast<float>(list_->size.height)});
    program.set("stone", xyz(palette::stone));
    program.set("haze", list_->sky.horizon_color);
    const float focus = distance(camera.position, camera.target);
    program.set("haze_range", Vec2{focus + 4, std::max(6 * focus, list_->sky.visibility)});
    program.set("blended", layer == Layer::see_through ? 1 : 0);
    program.set("nudge", outline_.nudge);
    program.set("outline_color", outline_.color);
    program.set("dash_pixels", outline_.dash_pixels);
    set_windows(program);
    return program;
}

void SolidPass::set_windows(const Program& program) const {
    std::vector<glm::vec4> centers, axes, shapes;
    for (const Window& opening : list_->windows) {
        centers.push_back(to_glm(opening.center, opening.floor));
        axes.push_back(to_glm(list_->strokes.toward_eye(opening.center), opening.behind));
        shapes.emplace_back(opening.strength, opening.radius, 0, 0);
    }
    program.set("window_count", static_cast<int>(centers.size()));
    program.set("window_centers", centers);
    program.set("window_axes", axes);
    program.set("window_shapes", shapes);
}

}  // namespace spinneret::app::gl
