#include "render/sketch/web_pattern.hpp"

#include <random>

#include "base/geometry.hpp"

namespace spinneret::app {
namespace {

constexpr int spokes = 12;
/// With more turns than this, the gaps close up when the web is seen from the ordinary camera.
constexpr int turns = 8;

/// Works in the XY plane, where the sheet reaches from -1 to 1.
class Spinner {
public:
    explicit Spinner(std::uint32_t seed) : random_(seed) {
        hub_ = {jitter(0.04f), jitter(0.04f), 0};
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const bool to_corner = spoke % 3 == 0;
            const Vec2 way =
                unit_circle(45 + 360.0f * static_cast<float>(spoke) / spokes + (to_corner ? 0 : jitter(5)));
            tips_[spoke] = on_rim({way.x, way.y, 0});
            // Between a circle and the square, so that the web is round but still covers a body's length.
            const float reach = distance(hub_, tips_[spoke]);
            extents_[spoke] = (0.42f + 0.43f * reach + jitter(0.025f)) / reach;
        }
        for (int spoke = 0; spoke < spokes; ++spoke) {
            spin_spoke(spoke);
        }
        spin_spiral();
    }

    WebPattern pattern;

private:
    float jitter(float most) { return (static_cast<float>(random_() % 2001) / 1000 - 1) * most; }

    static Vec3 on_rim(Vec3 way) { return way / std::max(std::abs(way.x), std::abs(way.y)); }
    static Vec2 on_sheet(Vec3 point) { return {point.x / 2 + 0.5f, point.y / 2 + 0.5f}; }

    /// `share` is 0 at the hub and 1 at the frame.
    [[nodiscard]] Vec3 on_spoke(int spoke, float share) const {
        return lerp(hub_, tips_[spoke % spokes], share * extents_[spoke % spokes]);
    }

    void add(Thread::Kind kind, Vec3 from, Vec3 bend, Vec3 to) {
        Thread& thread = pattern.threads.emplace_back();
        thread.kind = kind;
        thread.strength = (kind == Thread::Kind::spoke || kind == Thread::Kind::anchor ? 0.8f : 0.4f) + jitter(0.2f);
        // An even number, so that a distant web can leave out every other point.
        const int steps = 2 * static_cast<int>(std::ceil(distance(from, to) / 0.11f));
        for (int step = 0; step <= steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps);
            thread.points.push_back(on_sheet(lerp(lerp(from, bend, t), lerp(bend, to, t), t)));
        }
    }

    /// A thread between two spokes is drawn in toward the hub, by `sag` of its own length.
    void add_sagging(Thread::Kind kind, Vec3 from, Vec3 to, float sag) {
        const Vec3 middle = lerp(from, to, 0.5f);
        add(kind, from, middle + normalized(hub_ - middle) * (2 * sag * distance(from, to)), to);
    }

    /// A spoke runs out to the rim, and frays there into a fan of threads.
    void spin_spoke(int spoke) {
        const Vec3 tip = tips_[spoke];
        add(Thread::Kind::spoke, hub_, lerp(hub_, tip, 0.5f), tip);
        const Vec3 aside = normalized(cross(tip, {0, 0, 1}));
        for (const float side : {-1.0f, -0.4f, 0.4f, 1.0f}) {
            const Vec3 fork = on_spoke(spoke, 0.93f + 0.12f * std::abs(side) + jitter(0.04f));
            const Vec3 foot = on_rim(tip + aside * (side * (0.13f + jitter(0.05f))));
            add(Thread::Kind::anchor, fork, lerp(fork, tip, 0.3f + 0.3f * std::abs(side)),
                lerp(foot, fork, 0.1f + jitter(0.1f)));
        }
        pattern.feet.push_back(on_sheet(lerp(tip, hub_, 0.025f)));
        add_sagging(Thread::Kind::frame, on_spoke(spoke, 1), on_spoke(spoke + 1, 1), 0.15f + jitter(0.03f));
    }

    void spin_spiral() {
        constexpr int spans = spokes * (turns - 1);
        const auto share_at = [](int span) {
            const float t = static_cast<float>(span) / spans;
            return 0.1f + 0.68f * t + 0.14f * t * t;
        };
        Vec3 last = on_spoke(0, share_at(0));
        for (int span = 1; span <= spans; ++span) {
            const float share = share_at(span);
            const Vec3 next = on_spoke(span, share + jitter(0.016f));
            add_sagging(Thread::Kind::spiral, last, next, 0.12f + jitter(0.04f));
            if (share < 0.85f && jitter(1) > -0.5f) {
                add_sagging(Thread::Kind::wisp, on_spoke(span - 1, share + 0.06f + jitter(0.045f)),
                            on_spoke(span, share + 0.07f + jitter(0.045f)), 0.11f + jitter(0.06f));
            }
            last = next;
        }
    }

    std::mt19937 random_;
    Vec3 hub_;
    std::array<Vec3, spokes> tips_;
    std::array<float, spokes> extents_{};  ///< How much of each spoke lies within the frame.
};

}  // namespace

const WebPattern& web_pattern(WebId id) {
    static const std::vector<WebPattern> patterns = [] {
        std::vector<WebPattern> all;
        for (std::uint32_t seed = 0; seed < web_pattern_count; ++seed) {
            all.push_back(Spinner(seed).pattern);
        }
        return all;
    }();
    return patterns[id.value % web_pattern_count];
}

float thickness(Thread::Kind kind) {
    switch (kind) {
        case Thread::Kind::spoke: return 0.0135f;
        case Thread::Kind::frame: return 0.012f;
        case Thread::Kind::spiral: return 0.008f;
        case Thread::Kind::anchor: return 0.006f;
        case Thread::Kind::wisp: break;
    }
    return 0.003f;
}

}  // namespace spinneret::app
