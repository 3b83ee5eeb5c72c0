// Threads laid over a web's sheet, and the strands of a takedown.
#include "render/matrices.hpp"
#include "render/sketch/subject.hpp"
#include "render/sketch/web_pattern.hpp"

namespace spinneret::app {
namespace {

constexpr float unfold_seconds = 0.22f, fade_seconds = 1.5f;

/// The sheet, or the joints in a view that has no sheets.
class Drape {
public:
    explicit Drape(const WebView& web) : web_(web), side_(web.sheet_side > 1 ? web.sheet_side : web.side) {}

    [[nodiscard]] Vec3 point(Vec2 uv) const {
        return sample(uv, [this](std::size_t i) { return fine() ? web_.vertices[i] : web_.joints[i].pose.position; });
    }
    [[nodiscard]] Vec3 normal(Vec2 uv) const {
        return normalized(
            sample(uv, [this](std::size_t i) { return fine() ? web_.normals[i] : web_.joints[i].pose.rotation * up; }));
    }

private:
    [[nodiscard]] bool fine() const { return web_.sheet_side > 1; }

    template <class Read>
    [[nodiscard]] Vec3 sample(Vec2 uv, Read read) const {
        const auto cells = static_cast<float>(side_ - 1);
        const float column = std::clamp(std::floor(uv.x * cells), 0.0f, cells - 1);
        const float row = std::clamp(std::floor(uv.y * cells), 0.0f, cells - 1);
        const std::size_t i = static_cast<std::size_t>(row) * side_ + static_cast<std::size_t>(column);
        const float s = uv.x * cells - column, t = uv.y * cells - row;
        return lerp(lerp(read(i), read(i + 1), s), lerp(read(i + side_), read(i + side_ + 1), s), t);
    }

    const WebView& web_;
    std::size_t side_;
};

Pen silk_pen(float width, float opacity) { return {faded(palette::silk, opacity), width, width * 105, 0.3f, 0.01f}; }

Knot knot_on(const Drape& drape, Vec2 uv, float unfolded, const Strokes& strokes) {
    const Vec3 at = drape.point(uv), normal = drape.normal(uv);
    const float toward = dot(normal, strokes.toward_eye(at));
    const float from_hub = length(Vec3{uv.x - 0.5f, uv.y - 0.5f, 0}) / 0.71f;
    Knot knot{at};
    knot.width = 1.1f - 0.25f * from_hub;
    knot.opacity = std::clamp((unfolded * 1.3f - from_hub) * 4 + 1, 0.0f, 1.0f);
    knot.light = 0.9f + 0.1f * dot(normal, sun);
    // The sheet fits a body's capsules, and clothes stick out of those. From behind it must not show through a wall.
    knot.forward = 0.14f * eased(toward * 2.5f);
    return knot;
}

}  // namespace

void add_web(const WebView& web, DrawList& list) {
    Box bounds = empty_box;
    for (const BlanketJoint& joint : web.joints) {
        bounds = grown(bounds, joint.pose.position);
    }
    if (web.side < 2 || !list.strokes.can_see(padded(bounds, 0.5f))) {
        return;
    }
    const Drape drape(web);
    const float life = std::clamp(web.time_left / fade_seconds, 0.0f, 1.0f);
    const float unfolded = web.age / unfold_seconds;
    const float pixels_across = distance(bounds.min, bounds.max) / list.strokes.pixel_at(center(bounds));
    const std::size_t stride = pixels_across < 200 ? 2 : 1;
    const float closeness = eased((pixels_across - 200) / 200);

    std::vector<Knot> knots;
    const WebPattern& pattern = web_pattern(web.id);
    for (const Thread& thread : pattern.threads) {
        const bool wisp = thread.kind == Thread::Kind::wisp;
        const float opacity =
            eased((life - 1 + thread.strength) / 0.2f) * (wisp ? 0.8f * closeness : 1) * (0.4f + 0.6f * life);
        if (opacity <= 0) {
            continue;
        }
        knots.clear();
        for (std::size_t i = 0; i < thread.points.size(); i += stride) {
            knots.push_back(knot_on(drape, thread.points[i], unfolded, list.strokes));
        }
        list.strokes.path(knots, silk_pen(thickness(thread.kind), opacity));
        for (std::size_t i = 1; !wisp && opacity > 0.5f && i < knots.size(); ++i) {
            list.thread_shadows.insert(list.thread_shadows.end(), {knots[i - 1].at, knots[i].at});
        }
    }
    for (const Vec2 foot : pattern.feet) {
        const Knot knot = knot_on(drape, foot, unfolded, list.strokes);
        list.strokes.dot(knot.at, {faded(palette::silk, 0.75f * life * knot.opacity), 0.13f, 0, 0, 0.08f, 1});
    }
}

// A smooth curve through the joints, with two finer threads wound round it.
void add_strand(std::span<const Pose> joints, DrawList& list) {
    constexpr std::size_t steps = 6;
    if (joints.size() < 2) {
        return;
    }
    const std::size_t last = joints.size() - 1;
    std::array<std::vector<Knot>, 3> threads;
    for (std::size_t step = 0; step <= last * steps; ++step) {
        const std::size_t i = std::min(step / steps, last - 1);
        const float t = static_cast<float>(step - i * steps) / steps;
        const float whole = static_cast<float>(step) / static_cast<float>(last * steps);
        const Vec3 a = joints[i].position, b = joints[i + 1].position;
        const Vec3 leaving = a + (b - joints[i > 0 ? i - 1 : 0].position) / 6;
        const Vec3 arriving = b - (joints[std::min(i + 2, last)].position - a) / 6;
        const Vec3 between = lerp(leaving, arriving, t);
        const Vec3 at = lerp(lerp(lerp(a, leaving, t), between, t), lerp(between, lerp(arriving, b, t), t), t);
        const Quat across = rotation_between(up, normalized(joints[last].position - joints[0].position, up));
        const Vec2 twist = unit_circle(whole * 1080);
        const Vec3 wound =
            across * Vec3{twist.x, 0, twist.y} * (0.012f + 0.03f * whole + 0.08f * std::pow(whole, 8.0f));
        threads[0].push_back({at});
        threads[1].push_back({at + wound});
        threads[2].push_back({at - wound});
    }
    list.strokes.path(threads[0], silk_pen(0.018f, 1));
    list.strokes.path(threads[1], silk_pen(0.007f, 1));
    list.strokes.path(threads[2], silk_pen(0.007f, 1));
    for (std::size_t i = 1; i <= last; ++i) {
        list.thread_shadows.insert(list.thread_shadows.end(), {joints[i - 1].position, joints[i].position});
    }
}

}  // namespace spinneret::app
