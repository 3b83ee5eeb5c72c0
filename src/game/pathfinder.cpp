// A* on a square grid round the walker. A step is tested only when the search is about to take it.
#include "game/pathfinder.hpp"

#include <algorithm>
#include <functional>

#include "base/geometry.hpp"

namespace spinneret {
namespace {

constexpr float spacing = 0.5f;
constexpr int side = 65, middle = side * side / 2;
/// Bounds the cost of a goal that cannot be reached.
constexpr int most_tests = 1200;
/// Above 1 the search heads for the goal sooner, and may miss the shortest way.
constexpr float haste = 1.5f;
constexpr float deepest_drop = 0.6f;
constexpr int lookahead = 6;  // Cells.

/// Where its feet would be after one short step toward that place.
std::optional<Vec3> step(const Walker& walker, Vec3 from, Vec3 to) {
    const float rise = walker.step_height + 0.1f;
    const Hit floor = walker.queries.cast_ray({{to.x, from.y + rise, to.z}, -up, rise + deepest_drop}, walker.ground);
    if (!floor || floor.distance == 0 || floor.normal.y < 0.7f) {
        return std::nullopt;
    }
    const Ray way = ray_between(from, floor.point);
    const auto is_clear = [&](float height) {
        return !walker.queries.cast_sphere({from + up * height, way.direction, way.length}, walker.radius,
                                           walker.obstacles);
    };
    return is_clear(rise + walker.radius) && is_clear(walker.height - walker.radius) ? std::optional(floor.point)
                                                                                     : std::nullopt;
}

bool can_walk_straight(const Walker& walker, Vec3 from, Vec3 to) {
    const float span = length(level(to - from));
    const int steps = static_cast<int>(std::min(span / spacing, side / 2.0f)) + 1;
    const Vec3 stride = level(to - from) / std::max(static_cast<float>(steps), span / spacing);
    std::optional<Vec3> at = from;
    for (int i = 0; i < steps && at; ++i) {
        at = step(walker, *at, *at + stride);
    }
    return at && (span > spacing * side / 2 || std::abs(at->y - to.y) < walker.height);
}

Vec3 offset_of(int cell) {
    const int row = cell / side - side / 2, column = cell % side - side / 2;
    return Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * spacing;
}

}  // namespace

int Pathfinder::search(const Walker& walker, Vec3 feet, Vec3 goal) {
    cells_.assign(std::size_t{side} * side, {});
    tries_.reserve(std::size_t{8} * (most_tests + 1));
    tries_.assign(1, {0, middle, middle});
    int nearest = middle;
    for (int tests = 0; !tries_.empty() && tests < most_tests;) {
        std::pop_heap(tries_.begin(), tries_.end(), std::greater{});
        const auto [estimate, cell, parent] = tries_.back();
        tries_.pop_back();
        if (cells_[cell].parent >= 0) {
            continue;
        }
        ++tests;
        const std::optional<Vec3> at =
            cell == middle ? feet : step(walker, cells_[parent].feet, feet + offset_of(cell));
        if (!at) {
            continue;
        }
        const float cost = cells_[parent].cost + distance(offset_of(parent), offset_of(cell));
        cells_[cell] = {parent, cost, *at};
        nearest = distance(*at, goal) < distance(cells_[nearest].feet, goal) ? cell : nearest;
        if (distance(*at, goal) < spacing) {
            break;
        }
        for (const int move : {-side - 1, -side, -side + 1, -1, 1, side - 1, side, side + 1}) {
            const int next = cell + move;
            if (next >= 0 && next < side * side && std::abs(next % side - cell % side) <= 1 &&
                cells_[next].parent < 0) {
                const Vec3 stride = offset_of(next) - offset_of(cell);
                tries_.push_back({cost + length(stride) + haste * distance(*at + stride, goal), next, cell});
                std::push_heap(tries_.begin(), tries_.end(), std::greater{});
            }
        }
    }
    return nearest;
}

std::optional<Vec3> Pathfinder::next_waypoint(const Walker& walker, Vec3 feet, Vec3 goal) {
    if (can_walk_straight(walker, feet, goal)) {
        return feet + capped(level(goal - feet), lookahead * spacing);
    }
    const int nearest = search(walker, feet, goal);
    if (distance(cells_[nearest].feet, goal) > distance(feet, goal) - spacing / 2) {
        return std::nullopt;
    }
    int cell = nearest;
    while (cells_[cell].parent != middle &&
           (cells_[cell].cost > lookahead * spacing || !can_walk_straight(walker, feet, cells_[cell].feet))) {
        cell = cells_[cell].parent;
    }
    return cells_[cell].feet;
}

}  // namespace spinneret
