// A whole headless world: a scene's entities, the level rules and the mechanics, on one physics back end.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "assets/scene.hpp"
#include "game/animation.hpp"
#include "spinneret/backend.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0f / ticks_per_second;

inline constexpr const char* overflow_warning =
    "too many things touch at once; some may pass through each other, and a replay may differ";

struct GameOptions {
    Backend backend = nullptr;
    int threads = 1;
    std::filesystem::path saved_game;  ///< To start from, if it is not empty.
};

/// What an enemy that has senses is doing. Saved games hold these values.
enum class Alert : std::uint32_t { calm, wary, investigating, searching, chasing, rescuing, returning };

/// One entity now. Entities are numbered as in the scene, and spawned ones follow.
struct EntityStatus {
    bool exists = false;  ///< False once removed, for a taken pickup, and for a player who has left.
    PartId part;          ///< An enemy's limbs have this id and those after it.
    Pose pose;            ///< In the scene's sense; a ragdoll's is its pelvis's.
    Animation animation;  ///< Of a character.
    bool ragdoll = false;
    bool active = false;       ///< A pressed plate, a reached checkpoint or goal, a base that has won.
    std::uint32_t filled = 0;  ///< Of a base: bit N is set once letter N of its word has been brought.
    float getting_up = 0;      ///< Of an enemy, as in `CharacterControl`.
    Alert alert = Alert::calm;
    float suspicion = 0;  ///< From 0 to 1, at which it gives chase.
};

/// Seconds that the last step spent on each.
struct Costs {
    double weave = 0, claw = 0, web = 0, takedown = 0, characters = 0, physics = 0;
};

struct GameState;

class Game {
public:
    /// Throws `InputError` for a scene that is past a limit, or a saved game that is damaged or for another level.
    Game(std::shared_ptr<const Scene> scene, const GameOptions& options);
    ~Game();
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Applies the actions, then plays one tick. `intents` has one element for each player.
    void step(std::span<const Intent> intents, std::span<const Action> actions = {});
    /// Steps played so far.
    [[nodiscard]] std::uint32_t tick() const;
    /// Those of the last step; none after a restore.
    [[nodiscard]] std::span<const Event> events() const;

    /// Returns the snapshot's size, and writes it if the buffer is large enough.
    [[nodiscard]] std::size_t save(std::span<std::byte> buffer) const;
    /// Resizes the buffer to fit.
    void save(std::vector<std::byte>& buffer) const;
    /// False, with nothing changed, unless the bytes come whole from a game of the same level.
    bool restore(std::span<const std::byte> snapshot);
    [[nodiscard]] std::uint64_t hash() const;
    /// Throws `InputError`.
    void save_game(const std::filesystem::path& file) const;
    /// Tells levels apart by all that the simulation reads of them, except the tuning.
    [[nodiscard]] std::uint64_t fingerprint() const;

    [[nodiscard]] const GameTuning& tuning() const;
    void set_tuning(const GameTuning& tuning);
    /// Puts a scene's entities, links and builds into the running game, and returns the number of the first entity.
    /// Snapshots from before still restore; recordings and peers do not learn of it. Throws `InputError` for players,
    /// and past a limit.
    std::size_t add(const Scene& fragment, Vec3 offset);
    [[nodiscard]] const Costs& costs() const;

    [[nodiscard]] const Scene& scene() const;
    [[nodiscard]] const Mechanics& mechanics() const;
    [[nodiscard]] const Queries& queries() const;
    [[nodiscard]] const Bodies& bodies() const;
    /// The engine, as `--physics` names it.
    [[nodiscard]] std::string_view physics() const;
    /// Whether it rolls back exactly, as a match needs.
    [[nodiscard]] bool is_exact() const;

    [[nodiscard]] std::size_t entity_count() const;
    /// What the entity was made from.
    [[nodiscard]] const Entity& definition(std::size_t entity) const;
    /// A spawned copy is "crate#12", after its number.
    [[nodiscard]] std::string name(std::size_t entity) const;
    [[nodiscard]] EntityStatus entity(std::size_t entity) const;
    [[nodiscard]] std::optional<std::size_t> entity_of(PartId part) const;
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
    /// The entity of each seat: `PlayerId{1}` is the first.
    [[nodiscard]] std::span<const std::size_t> players() const;

private:
    void load_game(const std::filesystem::path& file);

    std::unique_ptr<GameState> state_;
};

}  // namespace spinneret
