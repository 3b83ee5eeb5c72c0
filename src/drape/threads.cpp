// Spins a web's threads flat, and lays them on its sheet.
#include <utility>

#include "base/snapshot.hpp"
#include "drape/lattice.hpp"

namespace spinneret {
namespace {

constexpr float unfurl_time = 0.25f;  ///< s.
/// The wear that a snapped thread takes to shrink to its two ends.
constexpr float recoil = 0.12f;
/// Between the points of a thread, as a share of the sheet's width.
constexpr float point_spacing = 1.0f / 60;

/// From -1 to 1.
float noise(std::uint32_t seed, std::size_t index) {
    Hasher hasher;
    hasher.mix(seed);
    hasher.mix(index);
    hasher.mix(0);
    return static_cast<float>(hasher.result() % 2001) / 1000 - 1;
}

/// 0 in the middle of the sheet, and 1 halfway along its edge.
float from_middle(Vec2 uv) { return 2 * length(Vec3{uv.x - 0.5f, uv.y - 0.5f, 0}); }

/// Widths in m, and the wear at which they snap.
struct Silk {
    float width, strength;
};
constexpr Silk spoke{0.008f, 0.76f}, frame{0.007f, 0.6f}, guy{0.004f, 0.68f}, spiral{0.0042f, 0.36f},
    wisp{0.0017f, 0.16f};

}  // namespace

/// Works in the XY plane, where the sheet reaches from -1 to 1.
class WebThreads::Spinner {
public:
    Spinner(WebThreads& web, float size) : web_(web), size_(size) {
        hub_ = {jitter(0.08f), jitter(0.08f), 0};
        for (int quarter = 0; quarter < 4; ++quarter) {
            // Each quarter starts with a spoke to a corner.
            const int count = jitter(1) > 0.2f ? 4 : 3;
            for (int i = 0; i < count; ++i) {
                const float place = static_cast<float>(i) + (i > 0 ? jitter(0.25f) : 0);
                const Vec2 way =
                    unit_circle(45 + 90 * (static_cast<float>(quarter) + place / static_cast<float>(count)));
                const Vec3 tip = on_rim({way.x, way.y, 0});
                // Between a circle and the square, so that the web is round but still covers a body's length.
                const float reach = distance(hub_, tip);
                spokes_[spoke_count_++] = {tip, std::min((0.42f + 0.41f * reach + jitter(0.05f)) / reach, 0.9f)};
            }
        }
        for (int i = 0; i < spoke_count_; ++i) {
            spin_spoke(i);
        }
        spin_spiral();
    }

private:
    struct Spoke {
        Vec3 tip;
        float extent = 0;  ///< How much of it lies within the frame.
    };

    float jitter(float most) { return noise(web_.seed_, draws_++) * most; }

    static Vec3 on_rim(Vec3 way) { return way / std::max(std::abs(way.x), std::abs(way.y)); }

    /// `share` is 0 at the hub and 1 at the frame.
    [[nodiscard]] Vec3 on_spoke(int index, float share) const {
        const Spoke& own = spokes_[index % spoke_count_];
        return lerp(hub_, own.tip, share * own.extent);
    }

    void add(const Silk& silk, Vec3 from, Vec3 bend, Vec3 to) {
        const auto steps = static_cast<std::uint32_t>(distance(from, to) / (2 * point_spacing)) + 2;
        Thread thread{static_cast<std::uint32_t>(web_.layout_.size()), steps + 1};
        thread.width = silk.width * (1 + jitter(0.35f));
        thread.strength = silk.strength + jitter(std::min({silk.strength - 0.02f, 1 - recoil - silk.strength, 0.25f}));
        Vec3 last = from;
        for (std::uint32_t step = 0; step <= steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps);
            const Vec3 point = nearest_in(box_around({}, 1), lerp(lerp(from, bend, t), lerp(bend, to, t), t));
            web_.layout_.push_back({point.x / 2 + 0.5f, point.y / 2 + 0.5f});
            thread.length += distance(std::exchange(last, point), point) * size_ / 2;
        }
        web_.threads_.push_back(thread);
    }

    /// A thread between two spokes is drawn in toward the hub, by about an eighth of its own length.
    void add_sagging(const Silk& silk, Vec3 from, Vec3 to) {
        const Vec3 middle = lerp(from, to, 0.5f);
        add(silk, from, middle + normalized(hub_ - middle) * ((0.24f + jitter(0.12f)) * distance(from, to)), to);
    }

    /// A spoke runs out to the rim as a guy line, and frays there into a fan of threads.
    void spin_spoke(int index) {
        const Vec3 tip = spokes_[index].tip;
        add(spoke, hub_, lerp(hub_, tip, 0.5f), tip);
        const Vec3 aside = normalized(cross(tip, {0, 0, 1}));
        for (const float side : {-1.0f, -0.4f, 0.4f, 1.0f}) {
            const Vec3 fork = on_spoke(index, 0.93f + 0.12f * std::abs(side) + jitter(0.04f));
            const Vec3 foot = on_rim(tip + aside * (side * (0.13f + jitter(0.05f))));
            add(guy, fork, lerp(fork, tip, 0.3f + 0.3f * std::abs(side)), lerp(foot, fork, 0.1f + jitter(0.1f)));
        }
        add_sagging(frame, on_spoke(index, 1), on_spoke(index + 1, 1));
    }

    void spin_spiral() {
        float share = 0.07f, gap = 0.06f;
        Vec3 last = on_spoke(0, share);
        for (int span = 1; share < 0.92f; ++span) {
            // The turns open out toward the frame, and each is a little off.
            gap = span % spoke_count_ == 0 ? 0.06f + 0.07f * share + jitter(0.025f) : gap;
            share += gap / static_cast<float>(spoke_count_);
            const Vec3 next = on_spoke(span, share + jitter(0.018f));
            if (jitter(1) > -0.88f) {
                add_sagging(spiral, last, next);
            }
            if (share < 0.85f && jitter(1) > share - 0.7f) {
                const Vec3 start = on_spoke(span - 1, share + 0.05f + jitter(0.05f));
                add_sagging(wisp, start, on_spoke(span, share + 0.05f + jitter(0.07f)));
            }
            last = next;
        }
    }

    WebThreads& web_;
    float size_;
    std::size_t draws_ = 0;
    Vec3 hub_;
    std::array<Spoke, 16> spokes_;
    int spoke_count_ = 0;
};

WebThreads::WebThreads(std::uint32_t seed, float size) : seed_(seed) {
    const Spinner spinner(*this, size);
    points_.reserve(layout_.size());
}

void WebThreads::lay(const Thread& thread, std::span<const Vec3> sheet, std::size_t side, float reach, float wear) {
    const std::size_t first = points_.size();
    // It snaps at a place of its own, and the two ends shrink back from there.
    const float shrunk = wear > thread.strength ? std::min((wear - thread.strength) / recoil + 0.15f, 1.0f) : 0;
    const float cut = 0.5f + 0.3f * noise(seed_, thread.first);
    float laid = 0;
    std::uint32_t spans = 0;
    bool joined = false;
    for (std::uint32_t i = 0; i < thread.count; ++i) {
        const Vec2 uv = layout_[thread.first + i];
        const float t = static_cast<float>(i) / static_cast<float>(thread.count - 1);
        if (from_middle(uv) > reach || (shrunk > 0 && t >= cut * (1 - shrunk) && t <= cut + (1 - cut) * shrunk)) {
            joined = false;
            continue;
        }
        const Vec3 position = sample_grid(sheet, side, uv);
        laid += joined ? distance(points_.back().position, position) : 0;
        spans += joined ? 1 : 0;
        const std::uint32_t line = points_.empty() ? 0 : points_.back().line + (joined ? 0 : 1);
        // Silk gathers where it is stuck to something, and here and there on the way.
        const float swelling = 0.85f + 1.6f * (t - 0.5f) * (t - 0.5f) + 0.15f * noise(seed_, thread.first + i);
        points_.push_back({position, uv, thread.width * swelling, line});
        joined = true;
    }
    const float at_rest = thread.length * static_cast<float>(spans) / static_cast<float>(thread.count - 1);
    for (ThreadPoint& point : std::span(points_).subspan(first)) {
        point.width *= laid > at_rest ? std::sqrt(at_rest / laid) : 1;
    }
}

void WebThreads::update(std::span<const Vec3> sheet, float age, float wear) {
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(static_cast<float>(sheet.size()))));
    points_.clear();
    film_.assign(sheet.size(), 0);
    if (side < 2 || side * side != sheet.size()) {
        return;
    }
    const float reach = 0.4f + 1.1f * age / unfurl_time;
    for (const Thread& thread : threads_) {
        lay(thread, sheet, side, reach, wear);
    }
    for (std::size_t i = 0; i < film_.size(); ++i) {
        const std::size_t row = i / side;
        const float out = from_middle({i % side / (side - 1.0f), row / (side - 1.0f)});
        const float patchy = 1 + 0.35f * noise(~seed_, i);
        film_[i] = 0.3f * patchy * eased(1.15f - out / 0.6f) * (1 - eased(wear / spiral.strength / patchy));
    }
}

}  // namespace spinneret
