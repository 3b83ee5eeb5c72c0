// What every mechanic works with: the state, the physics, the tuning and the event list.
#pragma once

#include <utility>

#include "base/geometry.hpp"
#include "registry/state.hpp"

namespace spinneret {

struct TypeRecord {
    std::vector<SnapPoint> points;  ///< With unit normals and tangents.
    Box bounds = empty_box;         ///< Of the points.
    SnapMove snap_move = SnapMove::move_to_target;
    bool fixed = false;
    WeaveHooks* hooks = nullptr;
};

/// A part where it is now.
struct Placed {
    PartId id;
    Pose pose;
    Box bounds;  ///< In its own frame.

    [[nodiscard]] Vec3 middle() const { return pose * center(bounds); }
    [[nodiscard]] float reach(Vec3 direction) const { return extent(bounds, pose.rotation, direction); }
    [[nodiscard]] Vec3 nearest(Vec3 point) const { return pose * nearest_in(bounds, inverse(pose) * point); }
};

/// Room for one call's work. Nothing in it outlasts that call.
struct Scratch {
    explicit Scratch(std::size_t parts)
        : found(parts), stack(parts), placed(parts), others(parts), members(parts), component(parts), roots(parts) {}
    Table<PartId> found, stack;
    Table<Placed> placed, others;
    Table<Member> members, component;
    std::vector<std::uint32_t> roots;
};

class Context {
public:
    explicit Context(const MechanicsDef& def);

    const Queries& queries;
    Bodies& bodies;
    Links* links;
    Ragdolls* ragdolls;
    WeaveHooks* hooks;
    float dt;
    Tuning tuning;
    State state;
    std::vector<TypeRecord> types;
    mutable Scratch scratch;

    [[nodiscard]] std::uint32_t ticks(float seconds) const {
        return static_cast<std::uint32_t>(std::lround(seconds / dt));
    }

    /// Null for a part that was never added.
    [[nodiscard]] const PartRecord* find(PartId id) const;
    [[nodiscard]] PartRecord* find(PartId id) { return const_cast<PartRecord*>(std::as_const(*this).find(id)); }
    /// Finds it, or adds it as a surface. Null when full.
    PartRecord* record(PartId id);
    [[nodiscard]] PartKind kind(PartId id) const;
    [[nodiscard]] bool is_character(PartId id) const;
    /// Its cluster or its enemy; itself if it has neither.
    [[nodiscard]] PartId leader(PartId id) const;
    [[nodiscard]] const TypeRecord& type(const PartRecord& part) const { return types[part.type.value - 1]; }

    /// Visits the records of the part's leader.
    template <class Visit>
    void for_members(PartId id, Visit visit) const {
        for (const PartRecord* part = find(leader(id)); part != nullptr; part = find(part->next)) {
            visit(*part);
        }
    }

    [[nodiscard]] const CharacterRecord* character(PartId body) const;
    [[nodiscard]] CharacterRecord* character(PartId body) {
        return const_cast<CharacterRecord*>(std::as_const(*this).character(body));
    }
    [[nodiscard]] const CharacterState& body_of(const PlayerRecord& player) const {
        return character(player.body)->state;
    }
    /// Null for an empty seat.
    [[nodiscard]] const PlayerRecord* player(PlayerId id) const;
    [[nodiscard]] PlayerRecord* player(PlayerId id) {
        return const_cast<PlayerRecord*>(std::as_const(*this).player(id));
    }

    [[nodiscard]] Pose pose(PartId id) const { return queries.pose(id).value_or(Pose{}); }
    [[nodiscard]] Placed place(PartId id) const { return {id, pose(id), bodies.bounds(id)}; }
    [[nodiscard]] bool loose(PartId id) const { return bodies.body(id).mass > 0; }

    /// The host's filter and a test.
    template <class Test>
    [[nodiscard]] auto only(Test test) const {
        return FilterBy([this, test](PartId id) { return test(id) && host_filter_.accepts(id); });
    }
    [[nodiscard]] const Filter& anything() const { return host_filter_; }

    /// The parts near a box, in order of id. Valid until the next call.
    std::span<const PartId> near(const Box& box, const Filter& filter) const;

    void emit(const Event& event) { state.events.push(event); }
    /// An event where the part is, or else where the player is.
    void emit(EventType type, const PlayerRecord& player, PartId part = {}, Reason reason = Reason::none);

private:
    const Filter& host_filter_;
};

}  // namespace spinneret
