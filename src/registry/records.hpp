// What the registry stores. All state is saved and hashed as bytes, so it has no pointers and no padding.
#pragma once

#include "base/table.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret {

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

enum class PartKind : std::uint32_t { surface, weaveable, collectible, player, familiar, limb };

/// What holds a cluster that has joints to the scenery, or that is in a contraption with such a one.
enum class Mount : std::uint32_t {
    loose,
    jointed,  ///< It moves only as far as the joints allow.
    welded,
    frozen,
};

struct PartRecord {
    PartId id;
    PartKind kind = PartKind::surface;
    Flag no_weave, no_claw;
    PartId leader;  ///< The first part of its cluster, its enemy's first limb, or itself.
    PartId next;    ///< The next part with the same leader.
    WeaveableType type;
    Flag anchored;
    Pose local;  ///< In the cluster's frame.
    Pose home;   ///< Where a reset returns it.

    // Below the public API a contraption ends at its lines: what they tie to it is held, powered and steered apart.
    PartId contraption;   ///< The lowest leader in its contraption; null if that has no joint.
    PartId next_cluster;  ///< Of a leader: the next one in its contraption.
    Mount mount = Mount::loose;
    PartId
        tied;  ///< The lowest leader of all that joints and lines connect it to; null if there is no line among them.
};

/// Who does something: a character, or whatever else the host names.
struct ActorId {
    PartId part;
    PlayerId player;  ///< Null unless `part` is a player's body.
};

/// What the mechanics ask of a character in this tick. It becomes a `CharacterControl`.
struct Demands {
    Flag locked, driven, gravity_off;
    Vec3 velocity, facing;
};

struct CharacterRecord {
    PartId body;
    PlayerId player;    ///< Whose body it is.
    PartId chest_limb;  ///< Of an enemy.
    Flag placed;        ///< `state` has been given since it was added or teleported.
    CharacterState state;
    Flag down;       ///< An enemy that was a ragdoll at the start of the last tick.
    Vec3 last_feet;  ///< At the start of the last tick.
    Vec3 velocity;   ///< Over the tick before that.
    Vec3 turning;    ///< Where a command between ticks has turned it.
    /// How what it stands on moves, turning only about the vertical. In the air, how that last did.
    BodyState footing;
    Demands demands;
};

/// Says that an actor is using a part, for other actors and mechanics to respect. An actor has one of a kind at most.
struct Claim {
    enum Kind : std::uint32_t {
        hold = 1U << 0U,
        snap = 1U << 1U,  ///< The far side of a combine that is under way.
        fetch = 1U << 2U,
        carry = 1U << 3U,
        takedown = 1U << 4U,
        possession = 1U << 5U,
        lifting = hold | snap | fetch,
        moving = lifting | carry,
    };
    static constexpr std::size_t kinds = 6;

    ActorId actor;
    Kind kind = hold;
    PartId part;
    Flag bodied;  ///< The actor had a body, so it is gone if it has none now.
};

#pragma GCC diagnostic pop

}  // namespace spinneret
