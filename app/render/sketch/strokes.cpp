#include "render/sketch/strokes.hpp"

#include "render/matrices.hpp"

namespace spinneret::app {
namespace {

/// The cosine of the sharpest turn on screen that a ribbon bends round. At a sharper one it ends and starts again.
constexpr float sharpest_bend = 0.8f;

Vec3 on_ring(const Pose& frame, float radius, float turns) {
    const Vec2 around = unit_circle(360 * turns);
    return frame * Vec3{around.x * radius, 0, around.y * radius};
}

}  // namespace

void Strokes::begin(const Camera& camera, Size size) {
    in_world.clear();
    on_top.clear();
    const glm::mat4 view = camera.view();
    to_clip_ = camera.projection() * view;
    eye_ = camera.pose.position;
    right_ = {view[0].x, view[1].x, view[2].x};
    upward_ = {view[0].y, view[1].y, view[2].y};
    back_ = cross(right_, upward_);
    orthographic_ = camera.orthographic;
    pixel_size_ = camera.height_at(eye_ - back_) / static_cast<float>(size.height);
    scale_ = std::max(static_cast<float>(size.height) / 720, 0.7f);
}

Vec3 Strokes::toward_eye(Vec3 from) const { return orthographic_ ? back_ : normalized(eye_ - from, back_); }

float Strokes::pixel_at(Vec3 point) const {
    return pixel_size_ * (orthographic_ ? 1 : std::max(spinneret::dot(eye_ - point, back_), 0.01f));
}

bool Strokes::can_see(const Box& box) const { return in_sight(box, to_clip_); }

void Strokes::rung(const Knot& knot, Vec3 tangent, float cap, const Pen& pen) {
    const Vec3 to_eye = toward_eye(knot.at);
    const Vec3 middle = knot.at + to_eye * pen.forward;
    const float pixel = pixel_at(middle);
    const float wanted = std::max(pen.width / pixel_at(knot.at), pen.least_width * scale_) * knot.width / 2;
    // A line thinner than a pixel would flicker, so it is drawn fainter instead.
    const float half = std::max(wanted, 0.5f);
    const float reach = half + std::min(1.1f + 0.5f * half, 2.5f * scale_);
    const Color color = pen.color * Color(knot.light, knot.light, knot.light, knot.opacity * wanted / half);
    const Vec3 aside = cross(tangent, to_eye) * (reach * pixel);
    const Vec3 at = middle + tangent * (cap * reach * pixel);

    std::vector<StrokeVertex>& strip = pen.on_top ? on_top : in_world;
    const StrokeVertex left{at - aside, {cap * reach, -reach}, color, half, reach, pen.edge, pen.softness};
    StrokeVertex right = left;
    right.position = at + aside;
    right.offset.y = reach;
    // A repeated vertex at each end parts this ribbon from the others in the strip.
    strip.insert(strip.end(), cap < 0 ? 2 : 1, left);
    strip.insert(strip.end(), cap > 0 ? 2 : 1, right);
}

void Strokes::path(std::span<const Knot> knots, const Pen& pen) {
    Vec3 arriving = right_;
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const Knot& knot = knots[i];
        const bool first = i == 0, last = i + 1 == knots.size();
        const Vec3 leaving =
            last ? arriving : normalized(without(knots[i + 1].at - knot.at, toward_eye(knot.at)), arriving);
        if (!first && !last && spinneret::dot(arriving, leaving) > sharpest_bend) {
            rung(knot, normalized(arriving + leaving), 0, pen);
        } else {
            if (!first) {
                rung(knot, arriving, 0, pen);
                rung(knot, arriving, 1, pen);
            }
            if (!last) {
                rung(knot, leaving, -1, pen);
                rung(knot, leaving, 0, pen);
            }
        }
        arriving = leaving;
    }
}

void Strokes::line(Vec3 from, Vec3 to, const Pen& pen) { path(std::array<Knot, 2>{{{from}, {to}}}, pen); }

void Strokes::dashes(Vec3 from, Vec3 to, float dash_length, const Pen& pen) {
    const Ray way = ray_between(from, to);
    const int count = static_cast<int>(std::min(std::ceil(way.length / (2 * dash_length)), 200.0f));
    for (int i = 0; i < count; ++i) {
        const float start = 2 * dash_length * static_cast<float>(i);
        line(along(way, start), along(way, std::min(start + dash_length, way.length)), pen);
    }
}

void Strokes::dot(Vec3 at, const Pen& pen) {
    const Vec3 tangent = normalized(without(right_, toward_eye(at)), right_);
    rung({at}, tangent, -1, pen);
    rung({at}, tangent, 1, pen);
}

void Strokes::veil(std::span<const Knot> knots, Color color) {
    for (const Knot& knot : knots) {
        const bool end = &knot == &knots.front() || &knot == &knots.back();
        in_world.insert(in_world.end(), end ? 2 : 1, {knot.at, {}, faded(color, knot.opacity), 1, 2});
    }
}

void Strokes::ring(const Pose& frame, float radius, const Pen& pen, int sides) {
    knots_.clear();
    for (int i = 0; i <= sides; ++i) {
        knots_.push_back({on_ring(frame, radius, static_cast<float>(i) / static_cast<float>(sides))});
    }
    path(knots_, pen);
}

void Strokes::dashed_ring(const Pose& frame, float radius, int dash_count, const Pen& pen) {
    for (int dash = 0; dash < dash_count; ++dash) {
        knots_.clear();
        for (const float share : {0.0f, 0.17f, 0.33f, 0.5f}) {
            knots_.push_back(
                {on_ring(frame, radius, (static_cast<float>(dash) + share) / static_cast<float>(dash_count))});
        }
        path(knots_, pen);
    }
}

void Strokes::sign(Vec3 at, float size, std::initializer_list<Vec2> points, const Pen& pen) {
    knots_.clear();
    for (const Vec2 point : points) {
        knots_.push_back({at + (right_ * point.x + upward_ * point.y) * size});
    }
    path(knots_, pen);
}

void Strokes::cross_out(Vec3 at, float size, const Pen& pen) {
    sign(at, size, {{-1, -1}, {1, 1}}, pen);
    sign(at, size, {{-1, 1}, {1, -1}}, pen);
}

}  // namespace spinneret::app
