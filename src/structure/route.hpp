// The way that a line takes: straight spans between its two ends and the bends where it lies on something.
#pragma once

#include "registry/registry.hpp"

namespace spinneret {

/// How far a line keeps from what it lies on, m.
inline constexpr float line_clearance = 0.01f;

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/// An end or a bend. All but `at` are in the part's frame.
struct RouteNode {
    PartId part;  ///< Null for an end on the world, and for a bend that lies on nothing and is about to go.
    Vec3 local;
    Vec3 edge;  ///< Unit: a bend slides along it, and the line turns right-handed about it. Zero for an end.
    Vec3 out;   ///< From the surface to the bend.
    Vec3 at;    ///< In the world.
};

struct Route {
    static constexpr std::uint32_t max_bends = 64;

    std::uint32_t count = 0;
    /// For an end that is deep inside its part: the line passes through that part's cluster.
    std::array<Flag, 2> buried;
    std::array<RouteNode, max_bends + 2> storage{};

    [[nodiscard]] std::span<RouteNode> nodes() { return {storage.data(), count}; }
    [[nodiscard]] std::span<const RouteNode> nodes() const { return {storage.data(), count}; }
    /// Side 0 is the first end, and side 1 the last.
    [[nodiscard]] RouteNode& end(std::size_t side) { return storage[side * (count - 1)]; }
    [[nodiscard]] const RouteNode& end(std::size_t side) const { return storage[side * (count - 1)]; }
    [[nodiscard]] float length() const {
        float sum = 0;
        for (std::uint32_t i = 1; i < count; ++i) {
            sum += distance(storage[i - 1].at, storage[i].at);
        }
        return sum;
    }
};

#pragma GCC diagnostic pop

/// Whether a line wraps round the part. It passes through characters and collectibles.
inline bool stops_lines(const Registry& registry, PartId part) { return registry.kind(part) <= PartKind::weaveable; }

/// Keeps one route out of everything solid, with ray queries alone. It lasts for one call.
class Router {
public:
    /// Things thinner than `resolution` may be missed by a line that sweeps past them.
    Router(const Registry& registry, Route& route, float resolution);

    /// Moves the ends to these places and the bends along with their parts, over a tick of `dt`. The line catches on
    /// what it meets, slides over it, and comes off again. Returns why it cannot go on, or `none`.
    Reason follow(const std::array<Vec3, 2>& ends, float dt);
    /// Draws the route taut, after its nodes have been set by hand.
    Reason tighten();
    [[nodiscard]] bool is_clear() const;

    /// Which ends had to move to another place on their cluster.
    std::array<bool, 2> slipped{};

private:
    struct Span {
        Vec3 a, b;
    };
    /// Where a moving span first touches something.
    struct Touch {
        float time = endless;  ///< As a share of the move.
        float along = 0;       ///< As a share of the span.
        RouteNode bend;        ///< Without a part if no bend can be made there.
    };
    struct Mover {
        Placed placed;
        BodyState body;
        float travel = 0;  ///< The most that any point of it has moved in this tick, m.
    };
    struct Solids final : Filter {
        [[nodiscard]] bool accepts(PartId part) const override;
        const Registry* registry = nullptr;
        std::array<PartId, 2> passed{};
    };
    using Points = std::array<Vec3, Route::max_bends + 2>;

    [[nodiscard]] Hit cast(Vec3 from, Vec3 to, const Filter& filter) const;
    [[nodiscard]] Hit cast(Vec3 from, Vec3 to) const { return cast(from, to, solids_); }
    [[nodiscard]] Span span(std::size_t first) const { return {nodes_[first].at, nodes_[first + 1].at}; }
    /// False if the route is full.
    bool insert(std::size_t index, const RouteNode& node, Vec3 was);
    void erase(std::size_t first, std::size_t end);

    // route_catching.cpp
    void find_movers(float dt);
    [[nodiscard]] Touch first_touch(const Span& from, const Span& to, const Filter& filter) const;
    [[nodiscard]] Touch first_touch_of(std::size_t first, float dt) const;
    [[nodiscard]] RouteNode bend_at(const Span& grazing, const Span& deep, Vec3 back, const Filter& filter) const;
    bool add_bend(std::size_t first, const Touch& touch, Vec3 was);
    void sweep(float dt);
    /// Takes a bend out, and adds those that the line catches on as it straightens.
    void straighten(std::size_t index);
    [[nodiscard]] bool is_idle(std::size_t index) const;
    void drop_idle_bends();

    // route_sliding.cpp
    void slide();
    void settle_on_edge(std::size_t index);
    /// Makes one bend of the two that it changes least. False if no two can be merged.
    bool merge_bends();

    // route_repair.cpp
    Reason repair();
    bool mend_lightly(std::size_t first);
    bool detour(std::size_t first, float least, float most);
    /// How many nodes from this end on are at its prop, if span `first` is blocked there; otherwise 0.
    /// The trouble is what the span first meets on its way to the knot, or `from_knot`.
    [[nodiscard]] std::size_t pinched_at(std::size_t first, std::size_t side, bool from_knot) const;
    void move_knot(std::size_t side, std::size_t nodes, const Hit& hit);
    bool slip(std::size_t first, std::size_t side);
    bool uncover(std::size_t first, std::size_t side);
    [[nodiscard]] bool is_deep(const Span& span) const;

    const Registry& registry_;
    Route& route_;
    std::array<RouteNode, Route::max_bends + 2>& nodes_;
    float resolution_;
    Solids solids_;
    Points was_;  ///< Where each node was before this move.
    std::array<Mover, 16> movers_;
    std::size_t mover_count_ = 0;
    bool doubtful_ = false;  ///< Some span has not been seen to be clear.
};

}  // namespace spinneret
