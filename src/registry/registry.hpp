// The parts and characters that the host has added, who has a claim on which, and what has happened to them.
#pragma once

#include <utility>

#include "base/geometry.hpp"
#include "registry/event_log.hpp"
#include "registry/hints.hpp"
#include "registry/past_parts.hpp"
#include "registry/records.hpp"
#include "registry/stand_ins.hpp"
#include "registry/tunings.hpp"

namespace spinneret {

/// A part where it is now.
struct Placed {
    PartId id;
    Pose pose;
    Box bounds;  ///< In its own frame.

    [[nodiscard]] Vec3 middle() const { return pose * center(bounds); }
    /// How far it extends from its middle along a unit direction.
    [[nodiscard]] float extent(Vec3 direction) const { return spinneret::extent(bounds, pose.rotation, direction); }
    [[nodiscard]] Vec3 nearest(Vec3 point) const { return pose * nearest_in(bounds, inverse(pose) * point); }
};

/// Work space for one call. Nothing in it outlasts that call.
struct Scratch {
    explicit Scratch(std::size_t parts)
        : found(parts),
          stack(parts),
          clusters(parts + 1),
          placed(parts),
          others(parts),
          members(parts),
          component(parts),
          built(parts),
          roots(parts),
          heads(parts),
          followers(parts) {}
    Table<PartId> found, stack, clusters;
    Table<Placed> placed, others;
    Table<Member> members, component, built;
    std::vector<std::uint32_t> roots, heads, followers;
};

/// How many actors can use one mechanic at a time, or have a tuning of their own.
constexpr std::size_t max_actors(const Limits& limits) { return std::min(limits.characters, 1024U) + 64; }

class Registry {
public:
    explicit Registry(const MechanicsDef& def);

    StandIns bodies;
    const StandIns& queries = bodies;
    Ragdolls* ragdolls;
    mutable Scratch scratch;

    std::uint32_t tick = 0;  ///< Paused ticks are not counted.
    float dt;                ///< The length of this tick, s. The mechanics are not updated in a tick of 0.
    float last_dt;           ///< The length of the last tick before this one that was not paused.
    float shifted = 0;       ///< How far up `shift_origin` has moved the world in all, m. The fall limit goes with it.
    Tunings tunings;
    Table<PartRecord> parts;  ///< In order of id.
    Table<CharacterRecord> characters;
    Table<PartId> seats;  ///< Each player's body, or null.
    EventLog events;
    PastParts past;

    // Parts.

    /// Null for a part that was never added.
    [[nodiscard]] const PartRecord* find(PartId id) const {
        return id ? part_hints_.find(parts, id, [&] { return search(id); }) : nullptr;
    }
    [[nodiscard]] PartRecord* find(PartId id) { return const_cast<PartRecord*>(std::as_const(*this).find(id)); }
    /// Finds it, or adds it as a surface. Null when full.
    PartRecord* record(PartId id);
    Status add_part(PartId id, PartKind kind);
    /// Forgets the part, and all of an enemy's limbs with it. It must be in no cluster, and free of claims.
    void erase(PartId id);

    [[nodiscard]] PartKind kind(PartId id) const;
    /// The part that stands for its cluster or its enemy; itself if it has neither.
    [[nodiscard]] PartId leader(PartId id) const;
    /// Visits the records of the part's cluster, or of its enemy's limbs.
    template <class Visit>
    void for_members(PartId id, Visit visit) const {
        for (const PartRecord* part = find(leader(id)); part != nullptr; part = find(part->next)) {
            visit(*part);
        }
    }

    // Contraptions. A cluster without joints counts as one.

    [[nodiscard]] PartId contraption(PartId id) const;
    [[nodiscard]] Mount mount(PartId id) const;
    /// The same across lines, which is what the public API calls a contraption.
    [[nodiscard]] PartId tied_whole(PartId id) const;
    /// Visits the leader of each of its clusters.
    template <class Visit>
    void for_clusters(PartId id, Visit visit) const {
        for (PartId cluster = contraption(id); cluster;) {
            visit(cluster);
            const PartRecord* record = find(cluster);
            cluster = record != nullptr ? record->next_cluster : PartId{};
        }
    }

    // An assembly is what a hold or a claw moves as one: a loose contraption, or one cluster of a mounted one.

    [[nodiscard]] PartId assembly(PartId id) const;
    template <class Visit>
    void for_assembly(PartId id, Visit visit) const {
        mount(id) == Mount::loose ? for_clusters(id, visit) : void(visit(leader(id)));
    }
    /// The assembly's mass; 0 if it cannot be carried off.
    [[nodiscard]] float loose_mass(PartId id) const;
    /// As the calls of `Bodies`, for the whole assembly.
    [[nodiscard]] Hit sweep(PartId id, const Pose& from, Vec3 move, const Filter& filter) const;
    [[nodiscard]] float overlap(PartId id, const Pose& at, const Filter& filter) const;

    // Characters.

    Status add_character(PartId body, PartKind kind, PlayerId player = {});
    Status add_enemy(const EnemyDef& def);
    /// Looks for a body of the enemy's size and place that was never added: the capsule of the host's character
    /// controller. From then on the mechanics see the limbs through it.
    void find_capsule(const CharacterRecord& enemy);
    [[nodiscard]] bool is_character(PartId id) const;
    [[nodiscard]] const CharacterRecord* character(PartId body) const;
    [[nodiscard]] CharacterRecord* character(PartId body) {
        return const_cast<CharacterRecord*>(std::as_const(*this).character(body));
    }
    /// Null for an empty seat.
    [[nodiscard]] PartId body_of(PlayerId player) const;
    /// Whether the way from where the character was to `feet` is too long for any movement that is known of.
    [[nodiscard]] bool is_teleport(const CharacterRecord& character, Vec3 feet) const;
    /// Of the ground under a character's feet.
    [[nodiscard]] Vec3 ground_velocity(const CharacterState& state) const;
    /// Its `footing` for this tick.
    [[nodiscard]] BodyState find_footing(const CharacterRecord& character) const;
    /// How the part moves; for a character on its feet, how its footing does.
    [[nodiscard]] BodyState motion_of(PartId id) const;
    /// Whether the part moves more like `frame` than it stands still.
    [[nodiscard]] bool is_aboard(PartId id, const BodyState& frame, Vec3 near) const;
    /// The tuning that applies to what this actor does, and to what is done to it.
    [[nodiscard]] const Tuning& tuning_of(PartId actor) const { return tunings.of(actor); }

    // Claims.

    /// Replaces the actor's claim of this kind. A null part gives it up.
    void claim(ActorId actor, Claim::Kind kind, PartId part);
    /// The part on which the actor has a claim of this kind, or null.
    [[nodiscard]] PartId claimed(PartId actor, Claim::Kind kind) const;
    /// A claim of one of these kinds on the part's assembly, by anyone but `besides`; or null.
    [[nodiscard]] const Claim* claim_on(PartId part, Claim::Kind kinds, std::optional<PartId> besides = {}) const;
    [[nodiscard]] const Table<Claim>& claims() const { return claims_; }

    // Physics.

    [[nodiscard]] Pose pose(PartId id) const { return queries.pose(id).value_or(Pose{}); }
    [[nodiscard]] Placed place(PartId id) const { return {id, pose(id), bodies.bounds(id)}; }
    /// Whether forces move it.
    [[nodiscard]] bool dynamic(PartId id) const { return bodies.body(id).mass > 0; }
    /// A filter that accepts what passes both the test and the host's filter.
    template <class Test>
    [[nodiscard]] auto only(Test test) const {
        return FilterBy([this, test](PartId id) { return test(id) && visible_.accepts(id); });
    }
    [[nodiscard]] const Filter& anything() const { return visible_; }
    /// While it lasts, the host's filter is told that queries are for this actor and purpose.
    class Asking {
    public:
        Asking(const Registry& registry, PartId actor, Purpose purpose)
            : asker_(registry.visible_.asker), before_(std::exchange(asker_, {actor, purpose})) {}
        ~Asking() { asker_ = before_; }
        Asking(const Asking&) = delete;
        Asking& operator=(const Asking&) = delete;

    private:
        Asker& asker_;
        Asker before_;
    };
    /// The parts near a box, in order of id. Valid until the next call.
    std::span<const PartId> near(const Box& box, const Filter& filter) const;

    // Events.

    /// Fills in who did it.
    void emit(ActorId actor, Event event);
    /// An event where the part is, or else where the actor is.
    void emit(ActorId actor, EventType type, PartId part = {}, Reason reason = Reason::none);
    /// What events call the part: an enemy goes by its first limb.
    [[nodiscard]] PartId name_of(PartId id) const { return kind(id) == PartKind::limb ? leader(id) : id; }

    // Snapshots.

    /// Whether every id and index that is followed without a check leads somewhere.
    [[nodiscard]] bool is_valid() const;
    /// Whether the id names the right player for its part.
    [[nodiscard]] bool is_valid(ActorId actor) const;
    template <class Archive>
    void archive(Archive& archive) {
        archive.value(tick);
        archive.value(dt);
        archive.value(last_dt);
        archive.value(shifted);
        tunings.archive(archive);
        parts.archive(archive);
        characters.archive(archive);
        seats.archive(archive);
        claims_.archive(archive);
        visible_.capsules.archive(archive);
        bodies.bodiless.archive(archive);
        events.archive(archive);
    }

private:
    [[nodiscard]] const PartRecord* search(PartId id) const;
    [[nodiscard]] Status can_add(PartId id, PartKind kind) const;
    void push_character(const CharacterRecord& character);

    struct Capsule {
        PartId enemy, part;
    };
    /// What the host's filter accepts, less the capsules round enemies.
    struct Visible final : Filter {
        Visible(const Filter& filter, std::size_t enemies) : host(filter), capsules(enemies) {}
        [[nodiscard]] bool accepts(PartId part) const override {
            return std::ranges::find(capsules, part, &Capsule::part) == capsules.end() && host.accepts_for(part, asker);
        }
        const Filter& host;
        Table<Capsule> capsules;
        mutable Asker asker;
    };

    Visible visible_;
    Table<Claim> claims_;
    Hints<PartRecord, &PartRecord::id> part_hints_;
    Hints<CharacterRecord, &CharacterRecord::body> character_hints_;
};

using Asking = Registry::Asking;

}  // namespace spinneret
