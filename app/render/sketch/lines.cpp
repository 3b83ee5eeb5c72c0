// Lines, and the marker that says where one would go.
#include "base/geometry.hpp"
#include "render/sketch/shapes.hpp"
#include "render/sketch/subject.hpp"

namespace spinneret::app {

namespace {

/// A good anchor is often above the top of the picture. Its marker then stands at the edge, on the way to it.
Vec3 in_the_picture(const Camera& camera, Vec3 point) {
    constexpr float margin = 0.05f;
    const Vec3 eye = camera.pose.position, middle = eye + normalized(camera.pose.target - eye) * distance(eye, point);
    for (int step = 0; step < 100; ++step) {
        const Vec3 at = lerp(point, middle, static_cast<float>(step) / 100);
        const Vec2 screen = camera.to_screen(at).value_or(Vec2{});
        if (std::min(screen.x, screen.y) > margin && std::max(screen.x, screen.y) < 1 - margin) {
            return at;
        }
    }
    return point;
}

}  // namespace

void add_lines(const Subject& subject, DrawList& list) {
    std::vector<Knot> knots;
    for (const LineView& line : subject.view.lines) {
        if (line.curve.empty()) {
            continue;
        }
        knots.clear();
        for (const Vec3 point : line.curve) {
            knots.push_back({point});
        }
        const Color color =
            mixed(palette::line, palette::strained, line.strength > 0 ? eased(line.tension / line.strength) : 0);
        list.strokes.path(knots, {color, 0.03f, 2, 0.55f, 0.02f});
        const Vec3 size{0.09f, 0.09f, 0.09f};
        list.solids.push_back(shape(Shape::sphere, {line.curve.back()}, size, {color}));
        if (!line.held) {
            list.solids.push_back(shape(Shape::sphere, {line.curve.front()}, size, {color}));
        }
    }
}

// A ring that keeps its size on the screen, since an anchor may be 30 m off.
void add_line_marker(const Subject& subject, const PlayerView& player, DrawList& list) {
    if (!player.anchor) {
        return;
    }
    Strokes& strokes = list.strokes;
    const Vec3 at = in_the_picture(list.camera, *player.anchor);
    const float size = std::max(0.22f, 0.016f * list.camera.height_at(at)) * (1 + 0.08f * std::sin(subject.time * 6));
    const Pen pen{palette::line, 0.04f, 2.5f, 0.75f, 0, 0, true};
    player.line ? strokes.dashed_ring(strokes.facing(at), size, 6, pen) : strokes.ring(strokes.facing(at), size, pen);
    if (at == *player.anchor) {
        strokes.dot(at, {pen.color, 0.08f, 5, pen.edge, 0, 0, true});
    } else {
        const Vec3 off = *player.anchor - at;
        const Vec3 way = normalized({dot(off, strokes.right()), dot(off, strokes.upward()), 0}, up);
        strokes.sign(at, size / 2,
                     {{-way.y - way.x / 2, way.x - way.y / 2}, {way.x, way.y}, {way.y - way.x / 2, -way.x - way.y / 2}},
                     pen);
    }
}

}  // namespace spinneret::app
