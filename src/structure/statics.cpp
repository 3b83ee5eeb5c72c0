#include "structure/statics.hpp"

#include <numeric>
#include <utility>

namespace spinneret {
namespace {

using Six = std::array<double, 6>;

/// The unit of length in here, m. At this distance a link gives as much by bending as by stretching, so a triangle
/// of beams carries its load along them, as a truss does.
constexpr float link_size = 0.1f;
/// How far a prop gives, as a share of what a link does.
constexpr double prop_softness = 0.1;

void add(Six& sum, const Six& more, double scale) {
    for (std::size_t k = 0; k < sum.size(); ++k) {
        sum[k] += more[k] * scale;
    }
}

double inner(const Six& a, const Six& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

/// Adds `arm` x the three from `from` to the other three.
Six with_lever(Six six, Vec3 arm, std::size_t from) {
    const std::size_t to = 3 - from;
    six[to] += arm.y * six[from + 2] - arm.z * six[from + 1];
    six[to + 1] += arm.z * six[from] - arm.x * six[from + 2];
    six[to + 2] += arm.x * six[from + 1] - arm.y * six[from];
    return six;
}

Six load_about_origin(const Six& load, Vec3 at) { return with_lever(load, at, 0); }
Six load_about(const Six& load, Vec3 at) { return with_lever(load, -at, 0); }
Six motion_at_origin(const Six& motion, Vec3 at) { return with_lever(motion, at, 3); }
Six motion_at(const Six& motion, Vec3 at) { return with_lever(motion, -at, 3); }

Six along(Vec3 normal) { return {normal.x, normal.y, normal.z}; }

}  // namespace

Statics::Statics(std::size_t pieces, std::size_t links, std::size_t loops)
    : pieces_(pieces + 1), edges_(links), loops_(loops), order_(pieces + 1) {}

void Statics::start(std::size_t pieces) {
    pieces_.resize(pieces + 1);
    std::ranges::fill(pieces_, Piece{});
    edges_.clear();
}

void Statics::push(std::uint32_t piece, Vec3 at, const LinkLoad& load) {
    const Vec3 force = load.force, moment = load.moment / link_size;
    add(pieces_[piece].load,
        load_about_origin({force.x, force.y, force.z, moment.x, moment.y, moment.z}, at / link_size), 1);
}

std::size_t Statics::link(std::uint32_t a, std::uint32_t b, Vec3 at) {
    const auto index = static_cast<std::uint32_t>(edges_.size());
    if (Edge* edge = edges_.push({.ends = {a, b}, .at = at / link_size}); edge != nullptr && a != b) {
        edge->next = {std::exchange(pieces_[a].first_link, index), std::exchange(pieces_[b].first_link, index)};
    }
    return index;
}

void Statics::prop(std::uint32_t piece, Vec3 at, Vec3 normal) {
    edges_.push({.ends = {ground, piece}, .at = at / link_size, .normal = normal});
}

void Statics::find_tree() {
    order_.clear();
    order_.push(ground);
    for (std::size_t i = 0; i < order_.size(); ++i) {
        const std::uint32_t piece = order_[i];
        for (std::uint32_t index = pieces_[piece].first_link; index != none;) {
            Edge& edge = edges_[index];
            const std::size_t side = edge.ends[0] == piece ? 0 : 1;
            if (const std::uint32_t other = edge.ends[1 - side];
                other != ground && pieces_[other].parent_link == none) {
                pieces_[other].parent_link = index;
                edge.child = other;
                order_.push(other);
            }
            index = edge.next[side];
        }
    }
    loops_.clear();
    for (std::uint32_t index = 0; index < edges_.size(); ++index) {
        if (Edge& edge = edges_[index];
            edge.child == none && edge.ends[0] != edge.ends[1] && loops_.push({index}) != nullptr) {
            edge.loop = static_cast<std::uint32_t>(loops_.size() - 1);
        }
    }
}

void Statics::sum_up(Six Loop::*loads, bool with_outer_loads) {
    for (Piece& piece : pieces_) {
        piece.work = with_outer_loads ? piece.load : Six{};
    }
    for (const Loop& loop : loops_) {
        const Edge& edge = edges_[loop.edge];
        const Six load = load_about_origin(loop.*loads, edge.at);
        add(pieces_[edge.ends[1]].work, load, 1);
        add(pieces_[edge.ends[0]].work, load, -1);
    }
    for (std::size_t i = order_.size(); i-- > 1;) {
        const Piece& piece = pieces_[order_[i]];
        const auto [a, b] = edges_[piece.parent_link].ends;
        add(pieces_[a == order_[i] ? b : a].work, piece.work, 1);
    }
}

void Statics::find_gaps(Six Loop::*loads, bool with_outer_loads, Six Loop::*gaps) {
    sum_up(loads, with_outer_loads);
    pieces_[ground].work = {};
    for (std::size_t i = 1; i < order_.size(); ++i) {
        Piece& piece = pieces_[order_[i]];
        const Edge& edge = edges_[piece.parent_link];
        piece.work = motion_at_origin(load_about(piece.work, edge.at), edge.at);
        add(piece.work, pieces_[edge.ends[edge.ends[0] == order_[i] ? 1 : 0]].work, 1);
    }
    for (Loop& loop : loops_) {
        const Edge& edge = edges_[loop.edge];
        const bool is_prop = edge.normal != Vec3{};
        Six gap = motion_at(pieces_[edge.ends[1]].work, edge.at);
        add(gap, motion_at(pieces_[edge.ends[0]].work, edge.at), -1);
        add(gap, loop.*loads, is_prop ? prop_softness : 1);
        loop.*gaps = is_prop ? Six{} : gap;
        add(loop.*gaps, along(edge.normal), loop.lifted ? 0 : inner(gap, along(edge.normal)));
    }
}

void Statics::close_loops() {
    constexpr int most_iterations = 300;
    const auto sum = [&](Six Loop::*a, Six Loop::*b) {
        return std::accumulate(loops_.begin(), loops_.end(), 0.0,
                               [&](double total, const Loop& loop) { return total + inner(loop.*a, loop.*b); });
    };
    find_gaps(&Loop::load, true, &Loop::residual);
    for (Loop& loop : loops_) {
        loop.direction = loop.residual;
    }
    double outer = 0;
    for (const Piece& piece : pieces_) {
        outer += piece.load[0] * piece.load[0] + piece.load[1] * piece.load[1] + piece.load[2] * piece.load[2];
    }
    double left = sum(&Loop::residual, &Loop::residual);
    for (int i = 0; i < most_iterations && left > 1e-6 * outer + 1e-9; ++i) {
        find_gaps(&Loop::direction, false, &Loop::product);
        const double step = left / sum(&Loop::direction, &Loop::product);
        for (Loop& loop : loops_) {
            add(loop.load, loop.direction, -step);
            add(loop.residual, loop.product, -step);
        }
        const double before = std::exchange(left, sum(&Loop::residual, &Loop::residual));
        for (Loop& loop : loops_) {
            const Six last = std::exchange(loop.direction, loop.residual);
            add(loop.direction, last, left / before);
        }
    }
}

void Statics::solve() {
    constexpr int most_passes = 6;
    find_tree();
    bool pulls = !loops_.empty();
    for (int pass = 0; pulls && pass < most_passes; ++pass) {
        close_loops();
        pulls = false;
        for (Loop& loop : loops_) {
            if (pass + 1 < most_passes && inner(loop.load, along(edges_[loop.edge].normal)) < 0) {
                loop.load = {};
                loop.lifted = pulls = true;
            }
        }
    }
    sum_up(&Loop::load, true);
}

LinkLoad Statics::load_on(std::size_t link) const {
    const Edge edge = link < edges_.size() ? edges_[link] : Edge{};
    const Six load = edge.child != none  ? load_about(pieces_[edge.child].work, edge.at)
                     : edge.loop != none ? loops_[edge.loop].load
                                         : Six{};
    const auto three = [&](std::size_t k) {
        return Vec3{static_cast<float>(load[k]), static_cast<float>(load[k + 1]), static_cast<float>(load[k + 2])};
    };
    return {three(0), three(3) * link_size};
}

}  // namespace spinneret
