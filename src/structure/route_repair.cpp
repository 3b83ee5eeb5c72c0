// Gets a line out of something that has closed on it, or has appeared where it was.
#include "structure/route.hpp"

namespace spinneret {
namespace {

/// A line in a crack may lie this deep in either side, since resting bodies lie as deep in each other, m.
constexpr float crack_depth = 0.018f;
/// How far aside a way round is looked for, m.
constexpr float short_detour = 0.2f, long_detour = 3;

/// The first of eight directions across `way` that passes the test.
template <class Test>
std::optional<Vec3> first_across(Vec3 way, Test test) {
    const Vec3 first = normalized(without(up, way), perpendicular(way)), second = cross(way, first);
    for (const float degrees : {0.0f, 180.0f, 90.0f, 270.0f, 45.0f, 315.0f, 135.0f, 225.0f}) {
        const Vec2 turn = unit_circle(degrees);
        if (const Vec3 across = first * turn.x + second * turn.y; test(across)) {
            return across;
        }
    }
    return std::nullopt;
}

}  // namespace

/// Whether some part is in the span's way even if it moves a little aside.
bool Router::is_deep(const Span& span) const {
    const Vec3 way = normalized(span.b - span.a, up);
    const Vec3 trim = way * std::min(crack_depth, distance(span.a, span.b) / 2);
    std::array<PartId, 4> seen{};
    const FilterBy unseen([&](PartId id) { return std::ranges::count(seen, id) == 0 && solids_.accepts(id); });
    for (PartId& part : seen) {
        part = cast(span.a + trim, span.b - trim, unseen).part;
        const FilterBy same([&](PartId id) { return id == part; });
        const auto clears = [&](Vec3 across) {
            return !cast(span.a + trim + across * crack_depth, span.b - trim + across * crack_depth, same);
        };
        if (!part || !first_across(way, clears)) {
            return static_cast<bool>(part);
        }
    }
    return true;
}

/// Looks for the nearest point from which the line can go on both ways. It replaces the bends nearby if it has to.
bool Router::detour(std::size_t first, float least, float most) {
    const Span blocked = span(first);
    const Hit in = cast(blocked.a, blocked.b);
    const Hit out = cast(blocked.b, blocked.a, FilterBy([&](PartId id) { return id == in.part; }));
    const Vec3 middle = out ? lerp(in.point, out.point, 0.5f) : in.point;
    constexpr std::array<std::array<std::size_t, 2>, 5> dropped{{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {3, 3}}};
    for (int doubling = 0; least * static_cast<float>(1 << doubling) <= most; ++doubling) {
        const float aside = least * static_cast<float>(1 << doubling);
        std::array<std::size_t, 2> tried{first + 1, first};
        for (const auto& [before, after] : dropped) {
            const std::size_t a = first - std::min(before, first),
                              b = std::min<std::size_t>(first + 1 + after, route_.count - 1);
            const auto is_open = [&](Vec3 across) {
                const Vec3 via = middle + across * aside;
                return !cast(nodes_[a].at, via) && !cast(via, nodes_[b].at);
            };
            if (std::exchange(tried, {a, b}) == std::array{a, b}) {
                continue;
            }
            if (const std::optional<Vec3> across = first_across(normalized(nodes_[b].at - nodes_[a].at, up), is_open)) {
                erase(a + 1, b);
                if (!insert(a + 1, {.at = middle + *across * aside}, middle)) {
                    return false;
                }
                straighten(a + 1);
                return true;
            }
        }
    }
    return false;
}

std::size_t Router::pinched_at(std::size_t first, std::size_t side, bool from_knot) const {
    const PartId part = route_.end(side).part;
    if (registry_.kind(part) != PartKind::weaveable || route_.buried[side]) {
        return 0;
    }
    const Placed prop = registry_.place(part);
    const auto gap = [&](Vec3 point) { return distance(prop.nearest(point), point); };
    std::size_t count = 1;
    for (; count + 1 < route_.count; ++count) {
        const RouteNode& bend = nodes_[side == 0 ? count : route_.count - 1 - count];
        if (registry_.leader(bend.part) != registry_.leader(part) && gap(bend.at) > short_detour / 2) {
            break;
        }
    }
    const Span blocked = span(first);
    const Hit trouble = (side == 0) != from_knot ? cast(blocked.b, blocked.a) : cast(blocked.a, blocked.b);
    const bool near = gap(trouble.point) <= short_detour || registry_.leader(trouble.part) == registry_.leader(part);
    return near && (side == 0 ? first : route_.count - 2 - first) < count ? count : 0;
}

/// The new knot replaces that many nodes.
void Router::move_knot(std::size_t side, std::size_t nodes, const Hit& hit) {
    const Vec3 at = hit.point + hit.normal * line_clearance;
    route_.end(side) = {hit.part, inverse(registry_.pose(hit.part)) * at, {}, {}, at};
    side == 0 ? erase(1, nodes) : erase(route_.count - nodes, route_.count - 1);
    slipped[side] = true;
}

/// A prop may roll onto its own knot, or be combined over it. The knot then moves to the side that the line comes from.
bool Router::slip(std::size_t first, std::size_t side) {
    const std::size_t count = pinched_at(first, side, false);
    if (count == 0) {
        return false;
    }
    const RouteNode knot = route_.end(side);
    const Vec3 outside = nodes_[side == 0 ? count : route_.count - 1 - count].at;
    const Placed prop = registry_.place(knot.part);
    const Vec3 middle = prop.middle();
    for (const Vec3 toward : {knot.at, lerp(knot.at, middle, 0.3f), middle, middle + up * (0.8f * prop.extent(up))}) {
        const Hit hit = cast(outside, toward + normalized(toward - outside) * (2 * line_clearance));
        if (registry_.leader(hit.part) == registry_.leader(knot.part) && hit.distance > 0 &&
            !cast(outside, hit.point + hit.normal * line_clearance)) {
            move_knot(side, count, hit);
            return true;
        }
    }
    return false;
}

/// If the line cannot see the prop at all, the knot moves to the nearest side of it that is in the open.
bool Router::uncover(std::size_t first, std::size_t side) {
    const std::size_t count =
        slipped[side] ? 0 : std::max(pinched_at(first, side, false), pinched_at(first, side, true));
    if (count == 0) {
        return false;
    }
    const RouteNode knot = route_.end(side);
    const Placed prop = registry_.place(knot.part);
    const Vec3 inside = lerp(knot.at, prop.middle(), 0.4f);
    const FilterBy own([&](PartId id) { return registry_.leader(id) == registry_.leader(knot.part); });
    Hit best;
    for (const Vec3 way : {up, unit_axes[0], -unit_axes[0], unit_axes[2], -unit_axes[2], -up}) {
        const Hit hit = cast(inside + way * (2 * prop.extent(way) + short_detour), inside, own);
        const bool open =
            hit.distance > 0 && !cast(hit.point + hit.normal * short_detour, hit.point + hit.normal * line_clearance);
        best = open && (!best || distance(hit.point, knot.at) < distance(best.point, knot.at) - line_clearance) ? hit
                                                                                                                : best;
    }
    best ? move_knot(side, count, best) : void();
    return static_cast<bool>(best);
}

/// Under a prop that is tumbling along, a detour would only be pinched again.
bool Router::mend_lightly(std::size_t first) {
    const auto slips = [&](bool loose) {
        const auto is_loose = [&](std::size_t side) { return registry_.loose_mass(route_.end(side).part) > 0; };
        return (is_loose(0) == loose && slip(first, 0)) || (is_loose(1) == loose && slip(first, 1));
    };
    return slips(true) || detour(first, 2 * line_clearance, short_detour) || slips(false);
}

Reason Router::repair() {
    int repairs_left = 8;
    for (std::size_t i = 0; i + 1 < route_.count;) {
        const bool blocked = static_cast<bool>(cast(nodes_[i].at, nodes_[i + 1].at));
        const bool may = blocked && repairs_left > 0;
        const bool mended = may && mend_lightly(i);
        if (!mended && !(blocked && is_deep(span(i)))) {
            ++i;
        } else if (mended || (may && (detour(i, 1.5f * short_detour, long_detour) || uncover(i, 0) || uncover(i, 1)))) {
            --repairs_left;
            i = 0;
        } else {
            return route_.count + 1 >= nodes_.size() ? Reason::tangled : Reason::cut;
        }
    }
    doubtful_ = false;
    return Reason::none;
}

}  // namespace spinneret
