// How a moving line catches on things, and comes off them again.
#include "structure/route.hpp"

namespace spinneret {
namespace {

/// What moves less than this in a tick counts as still, m.
constexpr float least_travel = 0.002f;
/// What moves more than this in a tick may jump over a line, m.
constexpr float most_travel = 1;
constexpr int most_steps = 256;
/// The first touch is found to this depth, m.
constexpr float precision = 0.0007f;

}  // namespace

void Router::find_movers(float dt) {
    mover_count_ = 0;
    if (dt <= 0) {
        return;
    }
    Box around = empty_box;
    float moved = 0;
    for (std::size_t i = 0; i < route_.count; ++i) {
        around = grown(around, nodes_[i].at);
        moved = std::max(moved, distance(was_[i], nodes_[i].at));
    }
    const FilterBy moving([&](PartId id) {
        const BodyState body = registry_.bodies.body(id);
        return (body.velocity != Vec3{} || body.spin != Vec3{}) && solids_.accepts(id);
    });
    for (const PartId id : registry_.near(padded(around, moved + most_travel), moving)) {
        Mover mover{registry_.place(id), registry_.bodies.body(id)};
        mover.travel = dt * (length(velocity_at(mover.body, mover.placed.middle())) +
                             length(mover.body.spin) * length(half_size(mover.placed.bounds)));
        const Pose inward = inverse(mover.placed.pose);
        const Box reach = padded(mover.placed.bounds, mover.travel + moved + 2 * line_clearance);
        bool near = false;
        for (std::size_t i = 0; mover.travel > least_travel && !near && i + 1 < route_.count; ++i) {
            near = entry_distance(ray_between(inward * nodes_[i].at, inward * nodes_[i + 1].at), reach).has_value();
        }
        if (near && mover_count_ < movers_.size()) {
            movers_[mover_count_++] = mover;
        }
    }
}

/// The two faces that a span enters and leaves by meet at the edge. `back` is the way that the span has come from.
RouteNode Router::bend_at(const Span& grazing, const Span& deep, Vec3 back, const Filter& filter) const {
    const Hit in = cast(grazing.a, grazing.b, filter);
    const FilterBy same([&](PartId id) { return id == in.part; });
    const Hit out = cast(grazing.b, grazing.a, same);
    if (!in || !out || in.distance == 0 || out.distance == 0) {
        return {};
    }
    const Vec3 way = normalized(grazing.b - grazing.a);
    const Vec3 between = in.normal + out.normal;
    Vec3 edge = cross(in.normal, out.normal);
    if (length(between) > 1.98f) {
        // On something round, the normals differ more where the span is deeper.
        const Vec3 wider = cross(cast(deep.a, deep.b, same).normal, cast(deep.b, deep.a, same).normal);
        edge = length(wider) > length(edge) ? wider : edge;
    }
    const bool thin = length(between) < 0.3f;
    if (length(edge) < 0.01f) {
        edge = cross(in.normal, thin ? back : way);
    }
    const Vec3 side = normalized(cross(way, edge));
    const float sense = dot(side, thin ? back : between) < 0 ? -1.0f : 1.0f;
    if (side == Vec3{}) {
        return {};
    }
    const Vec3 away =
        (thin ? side * sense : normalized(between)) * (line_clearance / std::max(length(between) / 2, 0.7f));
    // The face that the span meets more squarely is hit nearer to the edge.
    const Vec3 point = -dot(in.normal, way) >= dot(out.normal, way) - 1e-3f ? in.point : out.point;
    const Vec3 at = point + away;
    const Pose inward = inverse(registry_.pose(in.part));
    return {in.part, inward * at, inward.rotation * (normalized(edge) * sense), inward.rotation * away, at};
}

Router::Touch Router::first_touch(const Span& from, const Span& to, const Filter& filter) const {
    const auto span_at = [&](float time) { return Span{lerp(from.a, to.a, time), lerp(from.b, to.b, time)}; };
    const auto is_blocked = [&](const Span& span) { return static_cast<bool>(cast(span.a, span.b, filter)); };
    const Vec3 way = normalized(to.b - to.a);
    const float aside = std::max(length(without(to.a - from.a, way)), length(without(to.b - from.b, way)));
    const int steps = 1 + static_cast<int>(std::min(aside / resolution_, most_steps - 1.0f));
    int step = 1;
    while (step <= steps && !is_blocked(step == steps ? to : span_at(static_cast<float>(step) / steps))) {
        ++step;
    }
    if (step > steps) {
        return {};
    }
    if (step == 1 && is_blocked(from)) {
        return {0};
    }
    float clear = (step - 1.0f) / steps, blocked = static_cast<float>(step) / steps;
    const Span deep = span_at(blocked);
    while ((blocked - clear) * aside > precision && blocked - clear > 1e-5f) {
        const float middle = (clear + blocked) / 2;
        (is_blocked(span_at(middle)) ? blocked : clear) = middle;
    }
    const Span grazing = span_at(blocked);
    const float along = cast(grazing.a, grazing.b, filter).distance / std::max(distance(grazing.a, grazing.b), 1e-5f);
    return {clear, along, bend_at(grazing, deep, lerp(from.a - to.a, from.b - to.b, along), filter)};
}

/// Each moving part is met in its own frame, as if it had stood still where it is now.
Router::Touch Router::first_touch_of(std::size_t first, float dt) const {
    const std::span<const Mover> movers = std::span(movers_).first(mover_count_);
    const FilterBy still([&](PartId id) {
        return std::ranges::none_of(movers, [&](const Mover& mover) { return mover.placed.id == id; }) &&
               solids_.accepts(id);
    });
    const Span to = span(first);
    Touch earliest = first_touch({was_[first], was_[first + 1]}, to, still);
    for (const Mover& mover : movers) {
        const Span from{carried(mover.body, was_[first], dt), carried(mover.body, was_[first + 1], dt)};
        const Pose inward = inverse(mover.placed.pose);
        const Box reach =
            padded(mover.placed.bounds, std::max(distance(from.a, to.a), distance(from.b, to.b)) + line_clearance);
        if (entry_distance(ray_between(inward * to.a, inward * to.b), reach)) {
            const Touch touch = first_touch(from, to, FilterBy([&](PartId id) { return id == mover.placed.id; }));
            earliest = touch.time < earliest.time ? touch : earliest;
        }
    }
    return earliest;
}

bool Router::add_bend(std::size_t first, const Touch& touch, Vec3 was) {
    const Span between = span(first);
    const bool apart =
        std::min(distance(touch.bend.at, between.a), distance(touch.bend.at, between.b)) > line_clearance / 4;
    return touch.bend.part && apart && insert(first + 1, touch.bend, was);
}

void Router::sweep(float dt) {
    int bends_left = 16;
    for (std::size_t i = 0; i + 1 < route_.count;) {
        const Touch touch = first_touch_of(i, dt);
        if (touch.time == endless) {
            ++i;
        } else if (bends_left-- <= 0 || !add_bend(i, touch, lerp(was_[i], was_[i + 1], touch.along))) {
            doubtful_ = true;
            ++i;
        }
    }
}

void Router::straighten(std::size_t index) {
    constexpr int most_bends = 16;
    for (int bends = 0; bends < most_bends; ++bends) {
        const Vec3 a = nodes_[index - 1].at, from = nodes_[index].at, b = nodes_[index + 1].at;
        const Vec3 to = lerp(a, b, distance(a, from) / std::max(distance(a, from) + distance(from, b), 1e-6f));
        const Touch before = first_touch({a, from}, {a, to}, solids_), after = first_touch({from, b}, {to, b}, solids_);
        const bool is_before = before.time <= after.time;
        const Touch& touch = is_before ? before : after;
        if (touch.time == endless) {
            erase(index, index + 1);
            return;
        }
        doubtful_ = true;
        if (!touch.bend.part) {
            return;
        }
        nodes_[index] = {.at = lerp(from, to, touch.time)};
        if (!add_bend(is_before ? index - 1 : index, touch, touch.bend.at)) {
            // The node is at the edge itself, so it becomes the bend.
            nodes_[index] = touch.bend;
            return;
        }
        index += is_before ? 1 : 0;
    }
}

/// Whether the line no longer presses on the bend.
bool Router::is_idle(std::size_t index) const {
    const RouteNode& bend = nodes_[index];
    const Ray in = ray_between(nodes_[index - 1].at, bend.at), out = ray_between(bend.at, nodes_[index + 1].at);
    if (!bend.part) {
        return true;
    }
    const Quat turn = registry_.pose(bend.part).rotation;
    // Among bends that have crowded together, directions mean nothing.
    const bool crowded = std::max(in.length, out.length) < 3 * line_clearance;
    return dot(cross(in.direction, out.direction), turn * bend.edge) <= 0 ||
           dot(normalized(out.direction - in.direction), turn * normalized(bend.out)) > 0.3f ||
           (crowded && !cast(in.origin, nodes_[index + 1].at));
}

void Router::drop_idle_bends() {
    constexpr int most_passes = 4;
    bool changed = true;
    for (int pass = 0; changed && pass < most_passes; ++pass) {
        changed = false;
        // From the last, so that new bends do not shift the ones to come.
        for (std::size_t i = route_.count - 2; i > 0; --i) {
            if (is_idle(i)) {
                const std::uint32_t count = route_.count;
                straighten(i);
                changed = changed || count != route_.count;
            }
        }
    }
}

}  // namespace spinneret
