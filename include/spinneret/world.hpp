// A whole level with no window: its physics, its characters, its rules and the mechanics. It is in `spinneret::game`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "spinneret/backend.hpp"
#include "spinneret/mechanics.hpp"

namespace spinneret {

struct WorldDef {
    std::filesystem::path scene;       ///< A .json scene, or a .glb or .gltf level.
    Backend backend = nullptr;         ///< Such as `jolt_backend()`.
    std::filesystem::path tuning;      ///< Optional: a TOML file that goes on top of the scene's tuning.
    int threads = 1;                   ///< For physics. The result is the same with any number.
    std::filesystem::path saved_game;  ///< Optional: what `save_game` wrote in this level. Ticks count from 0.
};

/// A tick is 1/60 s. Not for use by two threads at once.
class World {
public:
    struct Loaded {
        std::unique_ptr<World> world;  ///< Null on failure.
        std::string error;             ///< The file, the place in it and the cause.
        std::vector<std::string> warnings;
    };

    /// The scene's script and bots are not played: only the intents that `step` is given.
    static Loaded load(const WorldDef& def);
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Player N's intent is element N - 1. A player past the end of `intents` does nothing.
    void step(std::span<const Intent> intents);
    /// Steps played so far.
    [[nodiscard]] std::uint32_t tick() const;
    /// Those of the last step. They stay valid until the world next changes.
    [[nodiscard]] std::span<const Event> events() const;

    /// The scene's players, numbered from 1 in its order.
    [[nodiscard]] std::size_t player_count() const;
    /// Nothing for an unknown name, or an entity that is not in the world now.
    [[nodiscard]] std::optional<Pose> pose(std::string_view entity) const;
    /// The entity that a part belongs to; empty if there is none.
    [[nodiscard]] std::string name(PartId part) const;
    /// Null for an unknown name. For a character, its body.
    [[nodiscard]] PartId part(std::string_view entity) const;
    [[nodiscard]] const Mechanics& mechanics() const;
    [[nodiscard]] const Queries& queries() const;

    /// Returns the snapshot's size, and writes it if the buffer is large enough. A snapshot is for the same build of
    /// the library: it is not a file format.
    [[nodiscard]] std::size_t save(std::span<std::byte> buffer) const;
    /// `invalid`, with nothing changed, unless the bytes come whole from a world of the same level and engine.
    Status restore(std::span<const std::byte> snapshot);
    [[nodiscard]] std::uint64_t hash() const;
    /// Writes a file that later releases and other engines load. Returns the cause of a failure, or an empty string.
    [[nodiscard]] std::string save_game(const std::filesystem::path& file) const;

private:
    friend class Match;
    struct Impl;
    explicit World(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace spinneret
