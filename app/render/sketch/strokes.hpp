// Smooth lines in the world that never get too thin to see: threads, beams, markers and letters.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "render/camera.hpp"
#include "render/gl_context.hpp"
#include "render/sketch/palette.hpp"

namespace spinneret::app {

struct Pen {
    Color color = palette::white;
    float width = 0.04f;      ///< m.
    float least_width = 1.5;  ///< Pixels, on a screen 720 tall.
    float edge = 0.45f;       ///< Strength of a dark edge, which keeps it readable on any ground.
    float forward = 0.05f;    ///< It shows through this much of what is in front of it, m.
    float softness = 0;       ///< 1 for a glow.
    bool on_top = false;      ///< Nothing hides it.
};

/// A point of a path, and how it differs from the pen there.
struct Knot {
    Vec3 at;
    float width = 1, opacity = 1, light = 1;  ///< Factors.
};

struct StrokeVertex {
    Vec3 position;
    Vec2 offset;  ///< From the middle of the line. This and the next two are in pixels.
    Color color;
    float half_width = 0, half_edge_width = 0, edge = 0, softness = 0;
};

/// Turns paths into ribbons that face one camera.
class Strokes {
public:
    /// Each is one triangle strip.
    std::vector<StrokeVertex> in_world, on_top;

    /// Empties it.
    void begin(const Camera& camera, Size size);

    void path(std::span<const Knot> knots, const Pen& pen);
    void line(Vec3 from, Vec3 to, const Pen& pen);
    void dashes(Vec3 from, Vec3 to, float dash_length, const Pen& pen);
    void dot(Vec3 at, const Pen& pen);
    /// A see-through strip of triangles, in the colour and with each knot's opacity.
    void veil(std::span<const Knot> knots, Color color);
    /// A regular polygon in the frame's XZ plane, with a corner on its +X. With many sides it is a circle.
    void ring(const Pose& frame, float radius, const Pen& pen, int sides = 40);
    void dashed_ring(const Pose& frame, float radius, int dash_count, const Pen& pen);
    /// Points are [right, up] on the screen, in units of `size` metres.
    void sign(Vec3 at, float size, std::initializer_list<Vec2> points, const Pen& pen);
    /// A slanted cross that faces the camera: "no".
    void cross_out(Vec3 at, float size, const Pen& pen);
    /// Capitals and digits that face the camera, centred on `at`.
    void text(Vec3 at, float height, std::string_view letters, const Pen& pen);

    /// The screen's directions in the world.
    [[nodiscard]] Vec3 right() const { return right_; }
    [[nodiscard]] Vec3 upward() const { return upward_; }
    /// Unit.
    [[nodiscard]] Vec3 toward_eye(Vec3 from) const;
    /// A frame whose +Y points at the camera.
    [[nodiscard]] Pose facing(Vec3 at) const { return {at, rotation_from_axes(back_, right_)}; }
    /// In metres, at that point's depth.
    [[nodiscard]] float pixel_at(Vec3 point) const;
    [[nodiscard]] bool can_see(const Box& box) const;

private:
    /// Adds two vertices across the line. `cap` is -1 before its start, 1 past its end and otherwise 0.
    void rung(const Knot& knot, Vec3 tangent, float cap, const Pen& pen);

    glm::mat4 to_clip_{1};
    Vec3 eye_, right_, upward_, back_;
    bool orthographic_ = false;
    float pixel_size_ = 0;  ///< One metre from the eye, or anywhere in an orthographic view.
    float scale_ = 1;       ///< Of the screen, against one 720 tall.
    std::vector<Knot> knots_;
};

}  // namespace spinneret::app
