#include "structure/route.hpp"

namespace spinneret {

Router::Router(const Registry& registry, Route& route, float resolution)
    : registry_(registry), route_(route), nodes_(route.storage), resolution_(resolution) {
    solids_.registry = &registry;
    for (std::size_t side = 0; side < 2; ++side) {
        solids_.passed[side] = route.buried[side] ? registry.leader(route.end(side).part) : PartId{};
    }
}

bool Router::Solids::accepts(PartId part) const {
    return stops_lines(*registry, part) &&
           (!(passed[0] || passed[1]) || std::ranges::count(passed, registry->leader(part)) == 0) &&
           registry->anything().accepts(part);
}

Hit Router::cast(Vec3 from, Vec3 to, const Filter& filter) const {
    const Ray ray = ray_between(from, to);
    return ray.length > 1e-5f ? registry_.queries.cast_ray(ray, filter) : Hit{};
}

bool Router::insert(std::size_t index, const RouteNode& node, Vec3 was) {
    if (route_.count == nodes_.size()) {
        return false;
    }
    for (std::size_t i = route_.count++; i > index; --i) {
        nodes_[i] = nodes_[i - 1];
        was_[i] = was_[i - 1];
    }
    nodes_[index] = node;
    was_[index] = was;
    return true;
}

void Router::erase(std::size_t first, std::size_t end) {
    std::copy(nodes_.begin() + end, nodes_.begin() + route_.count, nodes_.begin() + first);
    std::copy(was_.begin() + end, was_.begin() + route_.count, was_.begin() + first);
    route_.count -= static_cast<std::uint32_t>(end - first);
}

bool Router::is_clear() const {
    for (std::size_t i = 0; i + 1 < route_.count; ++i) {
        if (cast(nodes_[i].at, nodes_[i + 1].at)) {
            return false;
        }
    }
    return true;
}

Reason Router::follow(const std::array<Vec3, 2>& ends, float dt) {
    // A part that has moved further than this in a tick was teleported, m.
    constexpr float longest_move = 5;
    std::ranges::transform(route_.nodes(), was_.begin(), &RouteNode::at);
    for (RouteNode& bend : route_.nodes().subspan(1, route_.count - 2)) {
        const std::optional<Pose> pose = bend.part ? registry_.queries.pose(bend.part) : std::nullopt;
        const bool stays = pose && distance(*pose * bend.local, bend.at) < longest_move;
        bend = stays ? RouteNode{bend.part, bend.local, bend.edge, bend.out, *pose * bend.local}
                     : RouteNode{.at = bend.at};
    }
    route_.end(0).at = ends[0];
    route_.end(1).at = ends[1];
    slide();
    find_movers(dt);
    sweep(dt);
    drop_idle_bends();
    constexpr std::uint32_t crowded = 3 * Route::max_bends / 4;
    for (bool merged = true; merged && route_.count > crowded;) {
        merged = merge_bends();
    }
    return doubtful_ ? repair() : Reason::none;
}

Reason Router::tighten() {
    std::ranges::transform(route_.nodes(), was_.begin(), &RouteNode::at);
    Reason trouble = repair();
    drop_idle_bends();
    constexpr int most_passes = 16;
    float last = endless;
    for (int pass = 0; pass < most_passes && trouble == Reason::none && route_.length() < last - 1e-4f; ++pass) {
        last = route_.length();
        trouble = follow({route_.end(0).at, route_.end(1).at}, 0);
    }
    return trouble;
}

}  // namespace spinneret
