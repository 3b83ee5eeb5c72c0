#include "structure/neighbours.hpp"

#include <tuple>

#include "base/sort.hpp"

namespace spinneret {
namespace {

/// Things this near each other touch, m.
constexpr float touching = 0.012f;
/// Anything sharper is a sudden stop, m/s^2.
constexpr float gentle = 30;

}  // namespace

Neighbours::Neighbours(const Structure& structure, const Limits& limits)
    : structure_(structure),
      before_(structure.has_joints() ? limits.parts : 0),
      known_(structure.has_joints() ? 1024 : 0),
      numbers_(known_.capacity()),
      touches_(structure.has_joints() ? 12 * most_contacts : 0),
      contacts_(structure.has_joints() ? most_contacts : 0) {}

PartId Neighbours::body_of(PartId part) const {
    const PartRecord* record = structure_.find(part);
    return record != nullptr && record->kind == PartKind::weaveable ? record->leader : part;
}

bool Neighbours::note_velocities(PartId cluster) {
    constexpr float fastest = 60, tallest_pile = 4;
    Box around = empty_box;
    const Pose frame = structure_.pose(cluster) * inverse(structure_.find(cluster)->local);
    structure_.for_members(cluster, [&](const PartRecord& member) {
        around = grown(around, transformed(structure_.bodies.bounds(member.id), frame * member.local));
    });
    around = padded(grown(around, around.max + up * tallest_pile), fastest * structure_.dt);
    PartId last;
    bool still = true;

    for (const PartId part : structure_.near(around, Filter())) {
        const PartId body = body_of(part);
        if (std::exchange(last, body) == body) {
            continue;
        }
        Velocity* place = std::ranges::lower_bound(before_, body, {}, &Velocity::body);
        if (place == before_.end() || place->body != body) {
            const BodyState state = structure_.bodies.body(body);
            place = before_.insert(place, {body, state.velocity, state.spin});
        }
        still = still && place != nullptr && is_at_rest(place->velocity, place->spin);
    }
    return still;
}

void Neighbours::forget() {
    known_.clear();
    known_.push({});
    numbers_.clear();
    touches_.clear();
}

bool Neighbours::has_any_woken() const {
    return std::ranges::any_of(before_, [&](const Velocity& was) {
        return was.velocity == Vec3{} && structure_.bodies.body(was.body).velocity != Vec3{};
    });
}

void Neighbours::make_room() {
    if (2 * known_.size() > known_.capacity() || touches_.capacity() - touches_.size() < 4 * most_contacts) {
        forget();
    }
}

std::uint32_t Neighbours::number_of(PartId body) {
    Number* const place = std::ranges::lower_bound(numbers_, body, {}, &Number::first);
    if (place != numbers_.end() && place->first == body) {
        return place->second;
    }
    Neighbour* const added = known_.push({structure_.bodies.body(body), body});
    if (added == nullptr) {
        return 0;
    }
    added->gives_way = added->mass > 0 && structure_.mount(body) < Mount::welded;
    if (const Velocity* was = std::ranges::lower_bound(before_, body, {}, &Velocity::body);
        was != before_.end() && was->body == body) {
        const float dt = structure_.dt;
        const Vec3 acceleration = (added->velocity - was->velocity) / dt;
        added->sudden = length(acceleration) > gentle;
        // Short ticks are averaged afterwards.
        const float sharpness = added->sudden ? std::max(1.0f, dt / stopping_time) : 1;
        added->acceleration = acceleration * sharpness;
        added->turning = (added->spin - was->spin) / dt * sharpness;
    }
    return numbers_.insert(place, {body, static_cast<std::uint32_t>(known_.size() - 1)})->second;
}

std::span<Touch> Neighbours::touches_of(Neighbour& body) {
    if (body.touches) {
        return *body.touches;
    }
    // It may have bounced from what it struck.
    const float margin = touching + (body.sudden ? length(body.velocity) * structure_.dt : 0);
    contacts_.resize(structure_.joiner->find_contacts(body.id, margin, contacts_.room()));
    sort_by(contacts_, [](const PartContact& c) {
        return std::tie(c.part, c.other, c.point.x, c.point.y, c.point.z, c.normal.x, c.normal.y, c.normal.z);
    });
    Touch* const first = touches_.end();
    const auto parts = [](const PartContact& contact) { return std::pair(contact.part, contact.other); };
    for_runs(contacts_, parts, [&](std::span<const PartContact> run) {
        // One who stands weighs on the ground that the host names, and holds nothing up.
        const PartId other = run[0].other;
        if (body_of(run[0].part) == body.id && (!structure_.is_character(other) || structure_.dynamic(other))) {
            const std::uint32_t number = number_of(body_of(other));
            for (const PartContact& contact : run) {
                touches_.push({contact, number});
            }
        }
    });
    return body.touches.emplace(first, touches_.end());
}

}  // namespace spinneret
