#include <fmt/core.h>

#include <algorithm>

#include "assets/input_error.hpp"
#include "commands/commands.hpp"
#include "commands/levels.hpp"
#include "commands/outputs.hpp"
#include "commands/physics.hpp"
#include "commands/stop_signals.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

/// A built-in level is found by its name, since the recording may come from another copy of the program.
fs::path recorded_scene(const fs::path& file, const Recording& recording) {
    std::vector<fs::path> candidates = recording.scene_paths;
    const fs::path& original = recording.scene_paths.back();
    for (const fs::path& level : builtin_levels()) {
        if (level.filename() == original.filename() && original.parent_path().filename() == "levels") {
            candidates.push_back(level);
        }
    }
    for (const fs::path& candidate : candidates) {
        std::error_code ignored;
        if (fs::is_regular_file(candidate, ignored)) {
            return candidate;
        }
    }
    throw InputError(file, "", fmt::format("its scene, {}, is gone. Say where it is with --scene", original.string()));
}

std::shared_ptr<Scene> scene_for(const fs::path& file, const Recording& recording, WorldOptions options) {
    if (options.scene.empty()) {
        options.scene = recorded_scene(file, recording).string();
    }
    const GameTuning tuning = recording.first_tuning();
    return open_scene(options, &tuning);
}

GameOptions engine_for(const Recording& recording, WorldOptions options) {
    if (options.physics.empty() && std::ranges::count(physics_names(), recording.physics) > 0) {
        options.physics = recording.physics;
    }
    return game_options(options);
}

std::string why_it_differs(const Game& game, const Recording& recording) {
    if (game.physics() != recording.physics) {
        return fmt::format("It was recorded on {} and played on {}, and no two engines give the same hashes",
                           recording.physics, game.physics());
    }
    if (!game.is_exact()) {
        return fmt::format(
            "The level is the same, but {} repeats a game only in the same build, and never past a rewind",
            game.physics());
    }
    return "The level is the same, so the simulation has changed, or the recording has";
}

}  // namespace

int replay(const fs::path& file, const RunOptions& options) {
    const Recording recording = read_recording(file);
    const GameOptions engine = engine_for(recording, options.world);
    for (const std::string& warning : recording.warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
    const auto last = static_cast<std::uint32_t>(recording.ticks.size() - 1);
    if (!recording.whole) {
        fmt::print(stderr, "warning: {}: the recording was cut short; its last whole tick is {}\n", file.string(),
                   last);
    }

    const std::shared_ptr<Scene> scene = scene_for(file, recording, options.world);
    Game game(scene, engine);
    const bool level_changed =
        game.fingerprint() != recording.fingerprint && source_digest(*scene) != recording.sources;
    scene->inputs.push_back(file);
    const std::uint32_t ticks = std::min(last, options.ticks.value_or(last));
    const StopSignals signals;
    Outputs outputs(game, options.output, ticks);

    std::optional<std::uint32_t> differs;
    TickInput input;
    while (true) {
        if (!differs && game.hash() != recording.ticks[game.tick()].hash) {
            differs = game.tick();
        }
        if (game.tick() == ticks) {
            break;
        }
        StopSignals::throw_if_received();
        recording.step(game, input);
        outputs.observe(input);
    }
    outputs.finish();
    std::fflush(stdout);

    if (level_changed) {
        fmt::print(stderr, "{}: the level has changed since this was recorded: {}\n", file.string(),
                   scene->file.string());
    }
    if (differs) {
        fmt::print(stderr, "{}: tick {} is the first that differs{}\n", file.string(), *differs,
                   level_changed ? "" : ". " + why_it_differs(game, recording));
    } else {
        fmt::print("Every hash is as recorded\n");
    }
    return differs || level_changed ? exit_mismatch : exit_done;
}

}  // namespace spinneret::app
