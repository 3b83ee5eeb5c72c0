#include "commands/commands.hpp"
#include "commands/levels.hpp"
#include "commands/physics.hpp"
#include "play/play.hpp"

namespace spinneret::app {

int play_alone(const WorldOptions& world, const std::filesystem::path& record) {
    PlayOptions options;
    options.scene = world.scene.empty() ? std::filesystem::path{} : find_scene(world.scene);
    options.levels = builtin_levels();
    options.tuning = world.tuning;
    options.record = record;
    options.game = game_options(world);
    play(options);
    return exit_done;
}

}  // namespace spinneret::app
