// The loads in a frame of rigid pieces that are joined by equally stiff links.
#pragma once

#include <array>

#include "base/table.hpp"
#include "spinneret/physics.hpp"

namespace spinneret {

/// In a tree, each link carries all that lies beyond it. The links that close loops carry whatever stores the least
/// energy in all links together, which conjugate gradients find. Keep positions near the origin.
class Statics {
public:
    static constexpr std::uint32_t ground = 0;

    /// Links that would close more than `loops` loops carry nothing. A prop counts as a loop.
    Statics(std::size_t pieces, std::size_t links, std::size_t loops);

    /// The pieces are numbered from 1.
    void start(std::size_t pieces);
    void push(std::uint32_t piece, Vec3 at, const LinkLoad& load);
    /// Returns the link's number. They count up from 0.
    std::size_t link(std::uint32_t a, std::uint32_t b, Vec3 at);
    /// A support that only pushes, along a unit normal.
    void prop(std::uint32_t piece, Vec3 at, Vec3 normal);

    /// Every piece must be linked to the ground in some way.
    void solve();
    /// Its sign is of no account.
    [[nodiscard]] LinkLoad load_on(std::size_t link) const;

private:
    static constexpr std::uint32_t none = ~0U;
    /// A force and a moment, or a shift and a turn.
    using Six = std::array<double, 6>;

    struct Piece {
        Six load{};
        Six work{};  ///< The load on it and all beyond it, and then how far it has moved.
        std::uint32_t first_link = none, parent_link = none;
    };
    struct Edge {
        std::array<std::uint32_t, 2> ends{}, next{};
        Vec3 at, normal;  ///< Only a prop has a normal.
        std::uint32_t loop = none;
        std::uint32_t child = none;  ///< The piece that it holds, if it is in the tree.
    };
    struct Loop {
        std::uint32_t edge = 0;
        bool lifted = false;  ///< It is a prop that would have to pull.
        Six load{}, residual{}, direction{}, product{};
    };

    void find_tree();
    void sum_up(Six Loop::*loads, bool with_outer_loads);
    /// How far each loop's link is from fitting, under these loads in the loops.
    void find_gaps(Six Loop::*loads, bool with_outer_loads, Six Loop::*gaps);
    void close_loops();

    Table<Piece> pieces_;
    Table<Edge> edges_;
    Table<Loop> loops_;
    Table<std::uint32_t> order_;  ///< Parents first.
};

}  // namespace spinneret
