// Recordings: the tuning, the inputs and the hash of every tick. docs/commands.md describes the file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "assets/output_file.hpp"
#include "game/game.hpp"
#include "game/script.hpp"

namespace spinneret {

/// Writes as the game goes, so that a crash loses nothing but the tick that it was in.
/// Every call throws `InputError` when the file cannot be written, or has reached its limit.
class Recorder {
public:
    /// The game must be at tick 0.
    Recorder(const std::filesystem::path& file, const Game& game);
    /// Finishes, without a word if that fails. If no tick was recorded, it leaves things as they were.
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Call it after each step, with what the step was given. It notices by itself when the tuning has changed, and
    /// when the game has gone back to an earlier tick: the ticks that were taken back are then not part of the replay.
    void record(const Game& game, std::span<const Intent> intents, std::span<const Action> actions = {});
    /// Only now is an older file of that name replaced.
    void finish();

private:
    void write_tuning(const GameTuning& tuning, bool all);

    std::filesystem::path name_;
    OutputFile file_;
    std::uintmax_t bytes_ = 0;
    std::string text_;
    GameTuning tuning_;
    std::vector<Intent> intents_;
    std::uint32_t tick_ = 0;
};

struct Recording {
    struct Tick {
        std::vector<std::pair<const GameTunable*, double>> tuning;  ///< What changed before this tick.
        std::vector<std::pair<std::size_t, Intent>> intents;        ///< The seats whose intent changed.
        std::vector<Action> actions;
        std::uint64_t hash = 0;  ///< After it.
    };

    /// Where the scene was: beside the recording as it was then, and in full.
    std::vector<std::filesystem::path> scene_paths;
    std::string physics = "jolt";   ///< `Game::physics`.
    std::uint64_t fingerprint = 0;  ///< `Game::fingerprint`.
    std::uint64_t sources = 0;      ///< `source_digest`.
    std::vector<Tick> ticks;        ///< From tick 0, which holds all of the tuning.
    bool whole = false;             ///< False if it was cut short.
    /// What this build cannot take from it, such as a tunable that is no more.
    std::vector<std::string> warnings;

    /// What the level was loaded with.
    [[nodiscard]] GameTuning first_tuning() const;
    /// Plays the game's next tick. `input` carries the intents from one call to the next.
    void step(Game& game, TickInput& input) const;
};

/// Throws `InputError`.
Recording read_recording(const std::filesystem::path& file);

/// Of the bytes of the level's files. Unlike a fingerprint it is the same in every build, so it tells a changed level
/// from a changed simulation.
std::uint64_t source_digest(const Scene& scene);

}  // namespace spinneret
