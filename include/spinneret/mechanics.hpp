// Weave, the claw, lines, webs and takedowns, on a physics world that the game owns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spinneret/debug_draw.hpp"
#include "spinneret/intent.hpp"
#include "spinneret/status.hpp"
#include "spinneret/takedown.hpp"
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
    std::uint32_t joints = 4096;  ///< The links that are not plain welds.
    std::uint32_t lines = 128;    ///< Besides those that players hold. A tied one is also a link and a joint.
};

/// The interfaces are borrowed, and must outlive the mechanics.
struct MechanicsDef {
    const Queries* queries = nullptr;
    Bodies* bodies = nullptr;
    Links* links = nullptr;          ///< Optional. Without it nothing is combined or tied.
    Ragdolls* ragdolls = nullptr;    ///< Optional. Without it enemies stay standing under a web.
    const Filter* filter = nullptr;  ///< Optional. What the mechanics can see at all.
    WeaveHooks* hooks = nullptr;     ///< Optional. Asked and told about every weaveable, besides its own hooks.
    float tick_seconds = 1.0f / 60;  ///< Unless a tick is given a length of its own.
    Tuning tuning;
    Limits limits;
    /// Optional, and copied: up to 16 moves to choose from. Without any there is one, a throw.
    std::span<const TakedownMove> takedowns;
};

enum class Status : std::uint32_t {
    ok,
    full,       ///< A limit was reached.
    unknown,    ///< An id names nothing, or nothing of the kind needed.
    duplicate,  ///< It was added before.
    invalid,    ///< The call makes no sense as it stands.
    refused,    ///< A command is against the rules just now.
};

/// What came of a command.
struct Result {
    Status status = Status::ok;
    Reason reason = Reason::none;  ///< Why it was `refused`.
    constexpr explicit operator bool() const { return status == Status::ok; }
};

struct Surface {
    bool no_weave = false;  ///< The pointer passes through it, and it cannot be grabbed.
    bool no_claw = false;   ///< The claw and lines bounce off.
};

struct EnemyDef {
    std::span<const PartId> limbs;  ///< At most 64. The first is the pelvis, and names the enemy.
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

/// The game's own names for parts, which stay the same from one run to the next when ids do not.
class PartNames {
public:
    virtual ~PartNames() = default;
    /// Empty if it has none.
    [[nodiscard]] virtual std::string name(PartId part) const = 0;
    /// Null if there is none.
    [[nodiscard]] virtual PartId find(std::string_view name) const = 0;
};

/// One tick is: `set_character` for each character, `before_physics`, move the characters as `control` says, step the
/// world, `after_physics`. Nothing here throws. Not for use by two threads at once.
///
/// After `create`, only `add_weaveable_type`, `blueprint` and saved games allocate. The back end may do so whenever
/// parts are combined, split or tied, or an enemy is knocked down, and the Jolt and Bullet adapters do.
class Mechanics {
public:
    /// Null if there is a `problem_with` the definition.
    static std::unique_ptr<Mechanics> create(const MechanicsDef& def);
    /// Why `create` would fail, as a sentence that ends in a zero byte; empty if it would not.
    static std::string_view problem_with(const MechanicsDef& def);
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
    /// `body` is the capsule that queries hit. For a character that has none, it is any id that is no part's, and the
    /// capsule in its `CharacterState` stands in. An enemy's limbs, too, need not be in the world until it falls.
    Status add_player(PlayerId player, PartId body);
    Status add_familiar(PartId body);
    Status add_enemy(const EnemyDef& def);
    Status set_surface(PartId part, Surface surface);
    /// A number or a pointer of yours, for any part, until it is removed. Events carry it. It is saved with a
    /// snapshot, but is not hashed. 0 for none.
    Status set_user_data(PartId part, std::uint64_t data);
    [[nodiscard]] std::uint64_t user_data(PartId part) const;
    /// Ends whatever involves the part, takes it out of its cluster and forgets it. A part that is destroyed while it
    /// is in use is noticed without this call, at the next tick. Any other keeps its place under `Limits::parts`.
    void remove(PartId part);
    /// As `remove` on the player's body, with the reason `disconnected`.
    void remove_player(PlayerId player);
    /// Ends whatever involves the part or its cluster. Call it when you move one at a stroke. The rest of its
    /// contraption is brought along, and its joints to what cannot move are taken away.
    void teleported(PartId part);
    /// For large worlds: call it between ticks when you have moved every body by `move`. Nothing is interrupted.
    Status shift_origin(Vec3 move);
    /// Returns a weaveable or a collectible, unlinked, to where it started; above that, if something is there now.
    /// Puts a pickup back. For a character, which is the host's to move, it ends whatever involves it.
    /// A contraption returns as a whole, and keeps the links that fit its parts' starting poses.
    Status reset(PartId part);
    /// Where a reset returns a weaveable or a collectible from now on.
    Status set_reset_pose(PartId part, const Pose& pose);

    /// Combines weaveables exactly as they stand. If any pair is wrong, none is linked.
    Status link(std::span<const Link> links);
    /// Links two parts as they stand, with a joint or a strength. `invalid` for one part twice, a zero axis, reversed
    /// limits or a negative setting. A contraption has at most 512 joints. To give many welds a strength, `link` them
    /// all first: that is much faster.
    Result join(Link parts, const JointDef& joint);
    /// Ties two things together, as `fasten` or a `join` with a line does. The new line is the last of `line_at`. With
    /// `over`, it is refused as `blocked` if the way through those points is not open, or `out_of_reach` if it is too
    /// short.
    Result tie_line(const LineDef& def);
    /// Of the part's whole contraption, with each joint in its starting pose. Joints to the scenery are left out.
    [[nodiscard]] Blueprint blueprint(PartId part) const;
    /// Moves uncombined weaveables, one for each of the blueprint's parts, into its shape at `frame`, and links them.
    /// A reset still returns each to where it was added. `refused` if it has joints and the back end has none.
    Status build(const Blueprint& blueprint, std::span<const PartId> parts, const Pose& frame);

    /// Fills the slot at once, or empties it. `invalid` while an ability is in use.
    Status give_ability(PlayerId player, AbilityId ability);
    /// Ends a game's own ability. Unless `spent`, the player keeps it.
    Status end_ability(PlayerId player, bool spent);

    // Commands. Each does what a button does, at any time outside a tick's two calls, and its events come with the next
    // `after_physics`.
    //
    // `actor` is a character's body, and then that character's reach, sight and state apply. Or it is any other id,
    // such as a turret's part or null, and then they do not, though a cast and a shot keep their tuned length. Each
    // actor has one hold and one claw, and its casts pass through its own part. Vectors that are not finite are
    // `invalid`, and a part that does not exist is `unknown`.

    /// Starts a Weave hold. A player's aim then leads it; any other actor's stays where it was lifted to.
    Result grab(PartId actor, PartId part);
    /// The pose that the held part heads for from now on. Without one, the hold goes back to the player's aim.
    Result set_goal(PartId actor, const std::optional<Pose>& goal);
    /// With a velocity it is a throw.
    Result release(PartId actor, std::optional<Vec3> velocity = {});
    /// Starts the snap of this pair, or of the ghost's.
    Result combine(PartId actor, const std::optional<SnapPair>& pair = {});
    Result uncombine(PartId actor);
    Result undo(PartId actor);
    /// Lets go, and leaves what was held fixed where it is until it is grabbed again. See `weave.allow_freezing`.
    Result freeze(PartId actor);
    /// Switches the motors and thrust of the part's contraption. A character who stands on a vehicle, and switches it
    /// on, steers it until it is off.
    Result power(PartId actor, PartId part, bool on);
    /// Where such a rider, or the holder of a line, heads from now on: a level vector of length up to 1, or zero for
    /// straight on. A player's walking stick does this in every tick.
    Result steer(PartId actor, Vec3 direction);
    /// Casts a claw toward `target`, with no need of the ability. It starts at `from`; by default a character's chest,
    /// or the position of the actor's part. An actor that is no character can only fetch.
    Result cast(PartId actor, Vec3 target, std::optional<Vec3> from = {});
    Result cancel_cast(PartId actor);
    /// Uses what is in the slot, along the player's aim.
    Result use_ability(PlayerId player);
    /// Carries a collectible, or with null puts it down. Only a character can.
    Result carry(PartId actor, PartId collectible);
    /// With null, returns to the player's own body.
    Result possess(PlayerId player, PartId familiar);
    /// `from` is as for `cast`. A miss is refused with `no_target`; after a hit, the new web is the last of `web_at`.
    Result shoot_web(PartId actor, Vec3 target, std::optional<Vec3> from = {});
    Result release_web(WebId web);
    /// One press's worth of getting a player or a familiar out of a web.
    Result struggle(PartId character);
    /// Only a character can.
    Result start_takedown(PartId actor, PartId victim);
    /// Only a character can, from its chest, and it holds one line at a time. A miss is refused with its reason.
    Result shoot_line(PartId actor, Vec3 target);
    /// From -1, which lets its line out, to 1, which takes it in, from now on. A player's intent does this in every
    /// tick.
    Result reel(PartId actor, float rate);
    /// Ties the end that the actor holds to the first thing on the way to `target`.
    Result fasten(PartId actor, Vec3 target);
    /// Lets go of a held line, or cuts a tied one.
    Result release_line(LineId line);

    // The tick.

    /// For players, familiars and standing enemies.
    Status set_character(PartId body, const CharacterState& state);
    /// A player past the end of `intents` does nothing.
    void before_physics(std::span<const Intent> intents);
    /// The same for a tick of this length, from 0 to 0.1 s; step the world by the same. At 0 the game is paused:
    /// presses and commands count, but nothing moves and no timer runs. A length out of range is `invalid`, and the
    /// tick is played with the nearest that is in range.
    Status before_physics_for(float seconds, std::span<const Intent> intents);
    [[nodiscard]] CharacterControl control(PartId body) const;
    /// The events since the last call, in order. They stay valid until the next call.
    std::span<const Event> after_physics();

    // For input and drawing. None of these changes anything.

    /// The `Intent::aim` for a pointer's ray.
    [[nodiscard]] Vec3 pick(PlayerId player, const Ray& pointer) const;
    [[nodiscard]] PlayerStatus player(PlayerId player) const;
    /// The same for any actor. Only a player has a target and an ability.
    [[nodiscard]] PlayerStatus status_of(PartId actor) const;
    /// For `weave`, `combine`, `ability`, `grab`, `possess`, `web`, `takedown`, `freeze`, `power`, `line` and
    /// `fasten`, along the last tick's aim.
    [[nodiscard]] Preview preview(PlayerId player, Button button) const;
    /// The nearest two free snap points of one kind, one of them on the held cluster, up to `reach` apart. Unlike the
    /// hold's ghost, it may not be a combine that can be done: it shows the player where to go.
    [[nodiscard]] std::optional<Ghost> nearest_pair(PartId actor, float reach) const;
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
    [[nodiscard]] LinkStatus link_status(std::size_t index) const;
    /// As `cluster`, for all the clusters that joints connect to it.
    [[nodiscard]] PartId contraption(PartId part) const;
    /// The next part of the contraption, starting from `contraption(part)`; null after the last.
    [[nodiscard]] PartId next_in_contraption(PartId part) const;
    /// Whether a motor or a thrust of the part's contraption is on.
    [[nodiscard]] bool is_powered(PartId part) const;
    [[nodiscard]] bool pickup_available(PartId part) const;
    /// Oldest first.
    [[nodiscard]] std::size_t web_count() const;
    [[nodiscard]] WebStatus web_at(std::size_t index) const;
    /// What a web's joints can land on: give it to `Sheet::update`.
    [[nodiscard]] const Filter& web_filter() const;
    /// Oldest first.
    [[nodiscard]] std::size_t line_count() const;
    [[nodiscard]] LineStatus line_at(std::size_t index) const;
    void draw(DebugDraw& draw) const;

    /// Shared by all, and not part of a snapshot.
    [[nodiscard]] const Tuning& tuning() const;
    void set_tuning(const Tuning& tuning);
    /// Gives one actor a value of its own over the shared tuning, or with no value takes that away. It lasts until the
    /// actor is removed, and is saved and hashed. `invalid` for a null actor, a value out of range and `web.capacity`.
    Status tune(PartId actor, const Tunable& tunable, std::optional<double> value);
    /// Valid until the mechanics next change.
    [[nodiscard]] const Tuning& tuning_of(PartId actor) const;
    /// Borrowed; null for none.
    void set_profiler(Profiler* profiler);

    // Rollback. The physics world is its owner's to save, and so are its clusters, joints and ties. A snapshot is for
    // the same build of the library: it is not a file format.

    /// Returns the snapshot's size, and writes it if the buffer is large enough.
    [[nodiscard]] std::size_t save(std::span<std::byte> buffer) const;
    /// `invalid`, with nothing changed, if the bytes are cut short or damaged, were saved with other limits or more
    /// types, or are of another world: they name a part that was never here, or only parts that are gone.
    Status restore(std::span<const std::byte> snapshot);
    [[nodiscard]] std::uint64_t hash() const;

    // Saved games: links, lines, webs and their ties, slots, pickups and reset poses, in a format that later releases
    // read. Both calls return the cause of a failure, and otherwise an empty string.

    [[nodiscard]] std::string save_game(const PartNames& names, std::vector<std::byte>& bytes) const;
    /// Add the parts first, knock down the enemies that were down, and give the bodies their saved poses afterwards.
    /// It ends every hold, cast and takedown. Nothing changes if the bytes are damaged or do not fit this world.
    [[nodiscard]] std::string load_game(const PartNames& names, std::span<const std::byte> bytes);

private:
    struct Impl;
    explicit Mechanics(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace spinneret
