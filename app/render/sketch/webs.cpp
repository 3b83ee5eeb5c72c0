#include "render/sketch/webs.hpp"

#include "base/geometry.hpp"

namespace spinneret::app {
namespace {

/// How long the threads of a web that has gone take to snap, s.
constexpr float tearing_seconds = 0.35f;
/// A thinner thread shows only from close by, m.
constexpr float wisp_width = 0.0026f;

/// It is drawn where it is, but for what keeps it in front of the film.
Pen silk_pen(float width, float opacity) {
    return {faded(palette::silk, opacity), width, std::min(width * 150, 2.0f), 0.3f, 0.002f};
}

void add_film(const WebThreads& threads, std::span<const Vec3> sheet, DrawList& list) {
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(sheet.size())));
    const std::span<const float> film = threads.film();
    std::vector<Knot> knots;
    for (std::size_t first = 0; first + side < sheet.size(); first += side) {
        knots.clear();
        for (std::size_t i = first; i < first + side; ++i) {
            const auto shows = [&](std::size_t at) { return film[at] + film[at + side] > 0; };
            if (shows(i) || shows(std::max(i, first + 1) - 1) || shows(std::min(i + 1, first + side - 1))) {
                knots.insert(knots.end(), {{sheet[i], 1, film[i]}, {sheet[i + side], 1, film[i + side]}});
            }
        }
        list.strokes.veil(knots, palette::silk);
    }
}

void add_threads(const WebThreads& threads, float pixels_across, DrawList& list) {
    const std::size_t stride = pixels_across < 200 ? 3 : pixels_across < 450 ? 2 : 1;
    const float closeness = eased((pixels_across - 200) / 200);
    std::vector<Knot> knots;
    for (std::span<const ThreadPoint> rest = threads.points(); !rest.empty();) {
        const auto end =
            std::ranges::find_if(rest, [&](const ThreadPoint& point) { return point.line != rest[0].line; });
        const std::span<const ThreadPoint> line(rest.begin(), end);
        rest = rest.subspan(line.size());
        const float width = line[line.size() / 2].width;
        const bool wisp = width < wisp_width && line[0].width < 1.3f * wisp_width;
        if (line.size() < 2 || (wisp && closeness <= 0)) {
            continue;
        }
        knots.clear();
        for (std::size_t i = 0; i < line.size() + stride - 1; i += stride) {
            const ThreadPoint& point = line[std::min(i, line.size() - 1)];
            knots.push_back({point.position, point.width / width});
        }
        list.strokes.path(knots, silk_pen(width, wisp ? 0.8f * closeness : 0.95f));
        for (std::size_t i = 1; !wisp && i < knots.size(); ++i) {
            list.thread_shadows.insert(list.thread_shadows.end(), {knots[i - 1].at, knots[i].at});
        }
    }
}

}  // namespace

void ThreadedWebs::add(const Subject& subject, DrawList& list) {
    for (const WebView& web : subject.view.webs) {
        auto found = webs_.find(web.id);
        if (found == webs_.end()) {
            found = webs_
                        .emplace(web.id,
                                 Shown{WebThreads(web.id.value, web.joints.back().rest.x - web.joints.front().rest.x)})
                        .first;
        }
        Shown& shown = found->second;
        shown.sheet = web.vertices;
        for (std::size_t i = 0; web.vertices.empty() && i < web.drawn_joints.size(); ++i) {
            shown.sheet.push_back(web.drawn_joints[i].position);
        }
        shown.age = web.age;
        shown.wear = web.wear;
        shown.time = subject.time;
        if (web.hanging) {
            add_strand(std::array{Pose{(*web.hanging)[1]}, Pose{(*web.hanging)[0]}}, list);
        }
    }
    std::erase_if(webs_, [&](const auto& entry) {
        const float gone = subject.time - entry.second.time;
        return std::ranges::count(subject.view.webs, entry.first, &WebView::id) == 0 &&
               !(gone > 0 && gone < tearing_seconds);
    });
    for (auto& [id, shown] : webs_) {
        Box bounds = empty_box;
        for (const Vec3 vertex : shown.sheet) {
            bounds = grown(bounds, vertex);
        }
        if (list.strokes.can_see(padded(bounds, 0.5f))) {
            shown.threads.update(shown.sheet, shown.age, shown.wear + (subject.time - shown.time) / tearing_seconds);
            add_film(shown.threads, shown.sheet, list);
            add_threads(shown.threads, distance(bounds.min, bounds.max) / list.strokes.pixel_at(center(bounds)), list);
        }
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
