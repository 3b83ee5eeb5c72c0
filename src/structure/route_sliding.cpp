// Slides a line's bends along their edges to where it is shortest, and merges them where they crowd.
#include "structure/route.hpp"

namespace spinneret {
namespace {

constexpr std::size_t most_nodes = Route::max_bends + 2;
/// A bend that would slide less than this stays, so that a line comes to rest, m.
constexpr float least_slide = 0.0002f;
/// In one tick, m.
constexpr float most_slide = 1;

/// How far each node goes along its edge, which is zero for one that is fixed. Each pass treats the spans as springs
/// whose stiffness is the inverse of their length, which never makes the line longer.
std::array<float, most_nodes> shortest_way(std::span<const RouteNode> nodes, std::span<const Vec3> edges) {
    constexpr int passes = 4;
    std::array<float, most_nodes> slides{}, ratios{}, steps{};
    for (int pass = 0; pass < passes; ++pass) {
        const auto span = [&](std::size_t i) {
            return nodes[i + 1].at - nodes[i].at + edges[i + 1] * slides[i + 1] - edges[i] * slides[i];
        };
        // The Thomas algorithm.
        for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
            const Vec3 in = span(i - 1), out = span(i);
            const float before = 1 / std::max(length(in), 1e-3f), after = 1 / std::max(length(out), 1e-3f);
            const float coupling = before * dot(edges[i], edges[i - 1]);
            const float pivot = before + after - coupling * ratios[i - 1];
            ratios[i] = after * dot(edges[i], edges[i + 1]) / pivot;
            steps[i] = (dot(edges[i], out * after - in * before) + coupling * steps[i - 1]) / pivot;
        }
        for (std::size_t i = nodes.size() - 2; i > 0; --i) {
            steps[i] += ratios[i] * steps[i + 1];
            slides[i] += steps[i];
        }
    }
    return slides;
}

}  // namespace

/// After a slide: the edge may have ended, or gone on as another part's.
void Router::settle_on_edge(std::size_t index) {
    RouteNode& bend = nodes_[index];
    const Quat turn = registry_.pose(bend.part).rotation;
    const Hit under = cast(bend.at, bend.at - turn * bend.out * 2.5f);
    if (!under || under.distance == 0) {
        bend = {.at = bend.at};
        return;
    }
    const Pose inward = inverse(registry_.pose(under.part));
    if (under.part != bend.part) {
        bend = {under.part, {}, inward.rotation * (turn * bend.edge), inward.rotation * (turn * bend.out), bend.at};
    }
    bend.local = inward * bend.at;
}

/// Round something smooth a line has many slight bends. Two become one where their outer spans meet.
bool Router::merge_bends() {
    constexpr float furthest_out = 0.06f;
    std::size_t best = 0;
    RouteNode merged;
    float least = furthest_out;
    for (std::size_t i = 1; i + 2 < route_.count; ++i) {
        const RouteNode &a = nodes_[i], &b = nodes_[i + 1];
        const Vec3 in = normalized(a.at - nodes_[i - 1].at), out = normalized(nodes_[i + 2].at - b.at);
        const Vec3 middle = lerp(a.at, b.at, 0.5f),
                   at = middle + (in - out) * (distance(a.at, b.at) / (2 * length(in + out) + 1e-6f));
        const float lift = distance(at, middle) + std::max(length(a.out), length(b.out));
        if (a.part && a.part == b.part && dot(in, out) > 0 && dot(a.edge, b.edge) > 0.9f && lift < least) {
            least = lift;
            best = i;
            merged = {a.part, {}, normalized(a.edge + b.edge), normalized(a.out + b.out) * lift, at};
        }
    }
    if (best == 0 || cast(nodes_[best - 1].at, merged.at) || cast(merged.at, nodes_[best + 2].at)) {
        return false;
    }
    merged.local = inverse(registry_.pose(merged.part)) * merged.at;
    nodes_[best] = merged;
    erase(best + 1, best + 2);
    return true;
}

void Router::slide() {
    if (route_.count == 2) {
        return;
    }
    Points edges{};
    for (std::size_t i = 1; i + 1 < route_.count; ++i) {
        edges[i] = nodes_[i].part ? registry_.pose(nodes_[i].part).rotation * nodes_[i].edge : Vec3{};
    }
    // A bend that slides into a corner stops there, and the others then find their places again.
    bool stopped = true;
    for (int pass = 0; pass < 2 && stopped; ++pass) {
        const std::array<float, most_nodes> slides = shortest_way(route_.nodes(), edges);
        const float share =
            most_slide /
            std::max(most_slide, std::abs(std::ranges::max(slides, {}, [](float slide) { return std::abs(slide); })));
        stopped = false;
        for (std::size_t i = 1; i + 1 < route_.count; ++i) {
            const Vec3 way = edges[i] * (slides[i] < 0 ? -1.0f : 1.0f);
            const float wanted = std::abs(slides[i]) * share;
            if (wanted < least_slide) {
                continue;
            }
            const Hit wall = cast(nodes_[i].at, nodes_[i].at + way * (wanted + line_clearance));
            const float free = wall ? wall.distance - line_clearance : wanted;
            if (free >= least_slide) {
                nodes_[i].at += way * free;
                settle_on_edge(i);
            }
            edges[i] = wall || !nodes_[i].part ? Vec3{} : edges[i];
            stopped = stopped || wall;
        }
    }
}

}  // namespace spinneret
