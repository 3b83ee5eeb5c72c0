#include "render/blend.hpp"

#include <algorithm>
#include <cmath>

namespace spinneret::app {
namespace {

/// Nothing travels this far in a tick, m: the fastest swing goes 1.
constexpr float longest_step = 1.1f;
/// A camera that swings round at 22 m covers more ground than anything that it shows.
constexpr float longest_camera_step = 5;

/// Moves values of the later view back toward those of the earlier one.
struct Blender {
    float t = 1;
    float ticks = 1;

    [[nodiscard]] bool travelled(Vec3 from, Vec3 to, float step = longest_step) const {
        return distance(from, to) <= step * ticks;
    }

    void mix(float from, float& to) const { to = std::lerp(from, to, t); }
    void mix(Vec3 from, Vec3& to) const { to = travelled(from, to) ? lerp(from, to, t) : to; }
    void mix(const Pose& from, Pose& to) const { to = travelled(from.position, to.position) ? lerp(from, to, t) : to; }
    void mix(const BlanketJoint& from, BlanketJoint& to) const { mix(from.pose, to.pose); }

    template <class T>
    void mix(const std::vector<T>& from, std::vector<T>& to) const {
        for (std::size_t i = 0; from.size() == to.size() && i < to.size(); ++i) {
            mix(from[i], to[i]);
        }
    }

    void mix(const Animation& from, Animation& to) const {
        if (from.motion == to.motion && from.time <= to.time) {
            mix(from.time, to.time);
            mix(from.blend, to.blend);
            mix(std::min(from.previous_time, to.previous_time), to.previous_time);
        }
    }

    void mix(const EntityView& from, EntityView& to) const {
        if (from.exists && from.ragdoll == to.ragdoll && travelled(from.pose.position, to.pose.position)) {
            mix(from.pose, to.pose);
            mix(from.animation, to.animation);
            mix(from.limbs, to.limbs);
            to.posture.lean = lerp(from.posture.lean, to.posture.lean, t);
            to.posture.reach = normalized(lerp(from.posture.reach, to.posture.reach, t), to.posture.reach);
            mix(from.posture.pivot, to.posture.pivot);
            mix(from.posture.reaching, to.posture.reaching);
        }
    }

    void mix(const PlayerView& from, PlayerView& to) const {
        if (from.controlling != to.controlling || !travelled(from.chest, to.chest)) {
            return;
        }
        mix(from.chest, to.chest);
        mix(from.hand, to.hand);
        to.heading = normalized(lerp(from.heading, to.heading, t), to.heading);
        if (from.claw != ClawPhase::idle) {
            mix(from.claw_head, to.claw_head);
        }
        if (from.hold && to.hold && from.hold->part == to.hold->part) {
            mix(from.hold->center, to.hold->center);
            mix(from.hold->goal, to.hold->goal);
            mix(from.landing.point, to.landing.point);
        }
        if (from.preview && to.preview && from.preview->part == to.preview->part) {
            mix(from.preview->point, to.preview->point);
        }
    }

    /// If the two curves have different points, only the spans at the ends move.
    void mix(const LineView& from, LineView& to) const {
        if (from.curve.size() == to.curve.size()) {
            mix(from.curve, to.curve);
        } else if (from.curve.size() > 1 && to.curve.size() > 1) {
            const Vec3 start = to.curve.front(), end = to.curve.back();
            const Vec3 first = (from.curve.front() - start) * (1 - t), last = (from.curve.back() - end) * (1 - t);
            const float first_span = distance(start, to.storage[1]),
                        last_span = distance(end, to.storage[to.point_count - 2]);
            for (Vec3& point : to.curve) {
                point += first * std::max(1 - distance(point, start) / std::max(first_span, 0.01f), 0.0f) +
                         last * std::max(1 - distance(point, end) / std::max(last_span, 0.01f), 0.0f);
            }
        }
    }

    void mix(const WebView& from, WebView& to) const {
        mix(from.age, to.age);
        mix(from.wear, to.wear);
        mix(from.drawn_joints, to.drawn_joints);
        if (from.hanging && to.hanging) {
            mix((*from.hanging)[0], (*to.hanging)[0]);
            mix((*from.hanging)[1], (*to.hanging)[1]);
        }
        mix(from.joints, to.joints);
        mix(from.vertices, to.vertices);
    }

    void mix(const CameraView& from, CameraView& to) const {
        if (from.near_player == to.near_player && travelled(from.position, to.position, longest_camera_step) &&
            travelled(from.target, to.target, longest_camera_step)) {
            to.position = lerp(from.position, to.position, t);
            to.target = lerp(from.target, to.target, t);
            mix(from.field_of_view, to.field_of_view);
        }
    }
};

/// However short the way was.
bool was_put_back(const View& view, PartId part) {
    return std::any_of(view.events.begin(), view.events.end(), [part](const Event& event) {
        return event.part == part &&
               (event.type == EventType::weave_reset || event.type == EventType::player_respawned);
    });
}

}  // namespace

void blend(const View& earlier, const View& later, float t, View& out) {
    out = later;
    if (later.tick <= earlier.tick || !(t < 1)) {
        return;
    }
    const Blender blender{std::max(t, 0.0f), static_cast<float>(later.tick - earlier.tick)};
    for (std::size_t i = 0; i < std::min(earlier.entities.size(), out.entities.size()); ++i) {
        if (!was_put_back(later, out.entities[i].part)) {
            blender.mix(earlier.entities[i], out.entities[i]);
        }
    }
    for (WebView& web : out.webs) {
        const auto before = std::find_if(earlier.webs.begin(), earlier.webs.end(),
                                         [&web](const WebView& other) { return other.id == web.id; });
        if (before != earlier.webs.end()) {
            blender.mix(*before, web);
        }
    }
    for (LineView& line : out.lines) {
        if (const auto before = std::ranges::find(earlier.lines, line.id, &LineView::id);
            before != earlier.lines.end() && before->held == line.held) {
            blender.mix(*before, line);
        }
    }
    blender.mix(earlier.players, out.players);
    blender.mix(earlier.strands, out.strands);
    blender.mix(earlier.camera, out.camera);
}

}  // namespace spinneret::app
