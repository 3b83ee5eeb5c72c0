// All that the mechanics remember. It is saved and hashed as bytes, so it has no pointers and no padding.
#pragma once

#include <array>

#include "base/table.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

enum class PartKind : std::uint32_t { surface, weaveable, collectible, player, familiar, limb };

struct PartRecord {
    PartId id;
    PartKind kind = PartKind::surface;
    Flag no_weave, no_claw;
    PartId leader;  ///< The first part of its cluster, its enemy's first limb, or itself.
    PartId next;    ///< In that leader.
    WeaveableType type;
    Flag anchored;
    Pose local;  ///< In the cluster's frame.
    Pose home;
};

inline constexpr std::uint32_t no_point = ~0U;

struct LinkRecord {
    PartId a, b;
    std::uint32_t point_a = no_point, point_b = no_point;  ///< The snap points that it takes up.
    std::uint32_t serial = 0;
};

struct CharacterRecord {
    PartId body;
    PartId chest_limb;  ///< Of an enemy.
    Flag placed;        ///< `state` has been given since it was added or teleported.
    CharacterState state;
    // What becomes its `CharacterControl`.
    PlayerId player;
    Flag locked, driven, gravity_off;
    Vec3 velocity, facing;
};

struct PickupRecord {
    PartId id;
    PickupDef def;
    Flag taken;
    std::uint32_t ticks = 0;  ///< Since it was taken.
};

/// Two snap points, and how their parts would be joined.
struct Pairing {
    PartId held, other;
    std::uint32_t held_point = 0, other_point = 0;
    Pose relative;  ///< The held part's final pose, in the other's frame.
    Flag other_moves;
};

/// How high a held cluster's lowest point should be.
struct Elevation {
    float height = 0;
    float clearance = 0;  ///< Above the ground, when there last was ground beneath it.
    Flag over_ground;
    float holder_level = 0;  ///< Where the holder last stood.
    float above_holder = 0;  ///< It stays at least this far above that.
};

struct Hold {
    PartId part;
    std::uint32_t size = 0;  ///< Of the cluster that `elevation` was worked out for.
    Vec3 goal;               ///< For the held part's centre.
    Quat rotation;           ///< For the held part.
    Flag squared;
    Elevation elevation;
    Vec3 obstruction;  ///< The normal of what stopped it in the last tick, or zero.
    std::uint32_t unseen_ticks = 0;
    Pairing pairing;  ///< The ghost, and then the snap.
    Reason no_pairing = Reason::no_snap;
    Flag snapping;
    std::uint32_t snap_ticks = 0;
    Pose snap_start;  ///< Of the moving part, in the staying part's frame.
};

struct Slot {
    AbilityPhase phase = AbilityPhase::empty;
    AbilityId ability;
    PartId pickup;
    std::uint32_t ticks = 0;
};

struct Claw {
    ClawPhase phase = ClawPhase::idle;
    std::uint32_t ticks = 0;  ///< In this phase.
    std::uint32_t stalled_ticks = 0;
    Vec3 head, direction;
    float extended = 0;
    Anchor anchor;                 ///< What the head grips.
    Vec3 normal;                   ///< Of the surface there, in its part's frame.
    Vec3 stand;                    ///< Where a mantle ends, in the same frame.
    float speed = 0;               ///< Of a fetch or a pull.
    float nearest = 0;             ///< The least distance left so far.
    Vec3 velocity;                 ///< Given to the player in the last tick.
    Flag letting_go;               ///< The player is still to be slowed to `velocity`.
    Flag gripped;                  ///< It has caught or latched, and so the cast was no miss.
    Reason reason = Reason::none;  ///< Why it is retracting.
};

struct Carry {
    PartId part;
    std::uint32_t behind_ticks = 0;
    std::uint32_t lowering_ticks = 0;  ///< Above 0 while it is being put down.
};

struct Takedown {
    PartId victim;
    std::uint32_t ticks = 0;
    Flag synced, released;
    Vec3 attacker_feet, victim_feet;
};

struct PlayerRecord {
    PlayerId id;
    PartId body;  ///< Null for an empty seat.
    PartId controlling;
    Intent intent;
    Vec3 heading{0, 0, 1};
    PartId target;
    Reason target_refusal = Reason::none;
    Hold hold;
    std::array<std::uint32_t, 32> undo{};  ///< Serials of the player's links, the latest first.
    Slot slot;
    Claw claw;
    Carry carry;
    Takedown takedown;
};

inline constexpr std::size_t max_limbs = 24;
inline constexpr std::size_t ties_per_web = 32;

/// What a web was shot at.
enum class Prey : std::uint32_t { surface, prop, standing_enemy, ragdoll };

struct WebRecord {
    WebId id;
    PlayerId shooter;
    std::uint32_t slot = 0;  ///< Which blanket and which of the back end's ties are its own.
    Prey prey = Prey::surface;
    PartId target, surface;
    Pose backing;    ///< In the surface's frame: a point of it, with +Y out of it.
    PartId carrier;  ///< What the frame moves with while it settles; null if it is worked out anew each tick.
    Pose frame;      ///< In the carrier's frame.
    Vec3 shot_from;
    Vec3 front;       ///< Of a thrown enemy, in its pelvis's frame; zero if the host did not say.
    float depth = 0;  ///< Stands in for `WebTuning::depth`: a thick target needs more.
    std::uint32_t ticks = 0;
    std::uint32_t pressing_ticks = 0;  ///< Left of throwing a ragdoll against its wall.
    std::uint32_t strained_ticks = 0;
    std::uint32_t tie_count = 0;
    std::array<Link, ties_per_web> ties{};  ///< `a` is held down and `b` holds it. Null once untied.
};

struct Counters {
    std::uint32_t tick = 0, links = 0, webs = 0, contests = 0;
};

#pragma GCC diagnostic pop

struct State {
    explicit State(const Limits& limits)
        : parts(limits.parts),
          links(limits.links),
          characters(limits.characters),
          pickups(limits.pickups),
          players(limits.players),
          webs(limits.webs),
          blankets(limits.webs),
          events(256 + 32 * std::size_t{limits.players} + 4 * std::size_t{limits.webs} + limits.parts + limits.links) {
        players.resize(limits.players);
    }

    Counters counters;
    Table<PartRecord> parts;  ///< In order of id.
    Table<LinkRecord> links;
    Table<CharacterRecord> characters;
    Table<PickupRecord> pickups;
    Table<PlayerRecord> players;  ///< By seat.
    Table<WebRecord> webs;        ///< Oldest first.
    std::vector<Blanket> blankets;
    Table<Event> events;  ///< Those that `after_physics` has not yet returned.

    template <class Archive>
    void archive(Archive& archive) {
        archive.value(counters);
        parts.archive(archive);
        links.archive(archive);
        characters.archive(archive);
        pickups.archive(archive);
        archive.values(std::span(players.begin(), players.end()));
        webs.archive(archive);
        for (const WebRecord& web : webs) {
            Blanket& blanket = blankets[web.slot % blankets.size()];
            archive.bytes(&blanket, offsetof(Blanket, storage));
            blanket.side = std::min(blanket.side, Blanket::max_side);
            archive.values(blanket.joints());
        }
        events.archive(archive);
    }
};

}  // namespace spinneret
