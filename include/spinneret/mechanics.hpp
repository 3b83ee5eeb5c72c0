// Weave, the claw, webs and takedowns, on a physics world that the game owns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "spinneret/intent.hpp"
#include "spinneret/status.hpp"
#include "spinneret/weaveable.hpp"

namespace spinneret {

/// All memory is reserved at creation.
struct Limits {
    std::uint32_t players = 8;
    std::uint32_t characters = 256;  ///< Players, familiars and enemies.
    std::uint32_t parts = 8192;      ///< Weaveables, collectibles, characters, limbs and marked surfaces.
    std::uint32_t links = 16384;
    std::uint32_t pickups = 256;
    std::uint32_t webs = 64;
};

/// The interfaces are borrowed, and must outlive the mechanics.
struct MechanicsDef {
    const Queries* queries = nullptr;
    Bodies* bodies = nullptr;
    Links* links = nullptr;          ///< Optional. Without it nothing is combined or tied.
    Ragdolls* ragdolls = nullptr;    ///< Optional. Without it enemies stay standing under a web.
    const Filter* filter = nullptr;  ///< Optional. What the mechanics can see at all.
    WeaveHooks* hooks = nullptr;     ///< Optional. Asked and told about every weaveable, besides its own hooks.
    float tick_seconds = 1.0f / 60;
    Tuning tuning;
    Limits limits;
};

enum class Status : std::uint32_t {
    ok,
    full,       ///< A limit was reached.
    unknown,    ///< An id names nothing, or nothing of the kind needed.
    duplicate,  ///< It was added before.
    invalid,    ///< The call makes no sense as it stands.
};

struct Surface {
    bool no_weave = false;  ///< The pointer passes through it, and it cannot be grabbed.
    bool no_claw = false;   ///< The claw bounces off.
};

struct EnemyDef {
    std::span<const PartId> limbs;  ///< At most 24. The first is the pelvis, and names the enemy.
    std::size_t chest = 0;          ///< Index of the limb at the top of the spine.
};

struct PickupDef {
    Vec3 position;
    AbilityId ability = claw_ability;
    float respawn_seconds = 0;  ///< 0 for never.
};

/// Told when each mechanic's share of a tick begins and ends, since the mechanics read no clock.
class Profiler {
public:
    enum class Section : std::uint32_t { weave, claw, web, takedown };
    virtual ~Profiler() = default;
    virtual void begin(Section section) = 0;
    virtual void end(Section section) = 0;
};

/// One tick is: `set_character` for each character, `before_physics`, move the characters as `control` says, step the
/// world, `after_physics`. Nothing here throws, and a tick does not allocate. Not for use by two threads at once.
class Mechanics {
public:
    /// Null if `queries` or `bodies` is missing, the tick is not between 1 ms and 0.1 s, or a limit is absurd.
    static std::unique_ptr<Mechanics> create(const MechanicsDef& def);
    ~Mechanics();
    Mechanics(const Mechanics&) = delete;
    Mechanics& operator=(const Mechanics&) = delete;

    // What is in the world. Any part that was not added is plain terrain.

    /// Types are not part of a snapshot: add the same ones, in the same order, wherever one is restored.
    /// Null if a snap point is not finite.
    WeaveableType add_weaveable_type(const WeaveableDef& def);
    /// Its present pose is where a reset returns it.
    Status add_weaveable(PartId part, WeaveableType type);
    Status add_collectible(PartId part);
    /// `part` only names the pickup in events, and needs no body.
    Status add_pickup(PartId part, const PickupDef& def);
    /// `body` is the capsule that queries hit.
    Status add_player(PlayerId player, PartId body);
    Status add_familiar(PartId body);
    Status add_enemy(const EnemyDef& def);
    Status set_surface(PartId part, Surface surface);
    /// Ends whatever involves the part, takes it out of its cluster and forgets it. Call it before destroying any
    /// body, terrain too.
    void remove(PartId part);
    /// As `remove` on the player's body, with the reason `disconnected`.
    void remove_player(PlayerId player);
    /// Ends whatever involves the part or its cluster. Call it when you move one at a stroke.
    void teleported(PartId part);
    /// Returns a weaveable or a collectible, unlinked, to where it started; above that, if something is there now.
    /// Puts a pickup back. For a character, which is the host's to move, it ends whatever involves it.
    Status reset(PartId part);

    /// Combines weaveables exactly as they stand. If any pair is wrong, none is linked.
    Status link(std::span<const Link> links);
    [[nodiscard]] Blueprint blueprint(PartId part) const;
    /// Moves uncombined weaveables, one for each of the blueprint's parts, into its shape at `frame`, and links them.
    Status build(const Blueprint& blueprint, std::span<const PartId> parts, const Pose& frame);

    /// Fills the slot at once, or empties it. `invalid` while an ability is in use.
    Status give_ability(PlayerId player, AbilityId ability);
    /// Ends a game's own ability. Unless `spent`, the player keeps it.
    Status end_ability(PlayerId player, bool spent);

    // The tick.

    /// For players, familiars and standing enemies.
    Status set_character(PartId body, const CharacterState& state);
    /// A player past the end of `intents` does nothing.
    void before_physics(std::span<const Intent> intents);
    [[nodiscard]] CharacterControl control(PartId body) const;
    /// The events since the last call, in order. They stay valid until the next call.
    std::span<const Event> after_physics();

    // For input and drawing. None of these changes anything.

    /// The `Intent::aim` for a pointer's ray.
    [[nodiscard]] Vec3 pick(PlayerId player, const Ray& pointer) const;
    [[nodiscard]] PlayerStatus player(PlayerId player) const;
    /// What the held cluster would land on if it were let go.
    [[nodiscard]] Hit landing(PlayerId player) const;
    /// What a cast would do now.
    [[nodiscard]] ClawPreview claw_preview(PlayerId player) const;
    /// One part that stands for the whole cluster; null for what is not a weaveable.
    [[nodiscard]] PartId cluster(PartId part) const;
    /// The next part of the cluster, starting from `cluster(part)`; null after the last.
    [[nodiscard]] PartId next_in_cluster(PartId part) const;
    [[nodiscard]] std::size_t link_count() const;
    [[nodiscard]] Link link_at(std::size_t index) const;
    [[nodiscard]] bool pickup_available(PartId part) const;
    /// Oldest first.
    [[nodiscard]] std::size_t web_count() const;
    [[nodiscard]] WebStatus web_at(std::size_t index) const;
    /// What a web's joints can land on: give it to `Sheet::update`.
    [[nodiscard]] const Filter& web_filter() const;

    [[nodiscard]] const Tuning& tuning() const;
    void set_tuning(const Tuning& tuning);
    /// Borrowed; null for none.
    void set_profiler(Profiler* profiler);

    // Rollback. The physics world is its owner's to save, and so are its clusters and ties. A snapshot is for the
    // same build of the library: it is not a file format.

    /// Returns the snapshot's size, and writes it if the buffer is large enough.
    [[nodiscard]] std::size_t save(std::span<std::byte> buffer) const;
    /// `invalid`, with nothing changed, if the bytes are cut short or were saved with other limits or more types.
    Status restore(std::span<const std::byte> snapshot);
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct Impl;
    explicit Mechanics(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace spinneret
