#include <fmt/core.h>

#include "commands/commands.hpp"
#include "commands/levels.hpp"
#include "commands/outputs.hpp"
#include "commands/physics.hpp"
#include "commands/rewinder.hpp"
#include "commands/stop_signals.hpp"
#include "game/bot.hpp"
#include "game/expectations.hpp"

namespace spinneret::app {
namespace {

void gather_input(const Game& game, const Script& script, TickInput& input) {
    const std::uint32_t tick = game.tick() + 1;
    script.actions(tick, input.actions);
    input.intents.resize(game.players().size());
    for (std::size_t seat = 0; seat < input.intents.size(); ++seat) {
        input.intents[seat] = unattended_intent(game, script, seat, tick);
    }
}

int judge(const Game& game, const Expectations& expectations) {
    const Scene& scene = game.scene();
    if (scene.expect.empty()) {
        return exit_done;
    }
    const std::vector<std::string> failures = expectations.failures();
    fmt::print("{} of {} expectations hold\n", scene.expect.size() - failures.size(), scene.expect.size());
    std::fflush(stdout);
    for (const std::string& failure : failures) {
        fmt::print(stderr, "{}: {}\n", scene.file.string(), failure);
    }
    return failures.empty() ? exit_done : exit_mismatch;
}

}  // namespace

int run(const RunOptions& options) {
    GameOptions engine = game_options(options.world);
    engine.saved_game = options.load;
    Game game(open_scene(options.world), engine);
    if (options.rewind > 0) {
        require_exact_rollback(game, "--rewind");
    }
    const Script script(game.scene());
    Expectations expectations(game);
    Rewinder rewinder(game, options.rewind);
    const std::uint32_t ticks = options.ticks.value_or(game.scene().ticks);
    const StopSignals signals;
    Outputs outputs(game, options.output, ticks);

    TickInput input;
    std::optional<std::uint32_t> differs;
    while (game.tick() < ticks && !differs) {
        StopSignals::throw_if_received();
        gather_input(game, script, input);
        differs = rewinder.step(input);
        expectations.observe();
        outputs.observe(input);
    }
    outputs.finish();
    if (!options.save.empty()) {
        game.save_game(options.save);
    }

    if (differs) {
        fmt::print(stderr, "{}: tick {} differs when it is played again after a rewind from tick {}\n",
                   game.scene().file.string(), *differs, game.tick());
        return exit_mismatch;
    }
    if (ticks < game.scene().ticks && !game.scene().expect.empty()) {
        fmt::print("The expectations were not checked: they are for the scene's {} ticks\n", game.scene().ticks);
        return exit_done;
    }
    return judge(game, expectations);
}

}  // namespace spinneret::app
