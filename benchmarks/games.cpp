// Whole games: what the mechanics add to a step, and what rewinding costs.
#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include "crowd.hpp"
#include "game/bot.hpp"

namespace spinneret::bench {

Times overhead() {
    Crowd crowd;
    return median_of(5, [&] { return crowd.time_mechanics(); });
}

Times snapshot() {
    Crowd crowd;
    Game& game = *crowd.stage.game;
    std::vector<std::byte> buffer(std::size_t{4} << 20U);
    JPH::StateRecorderImpl recorder;
    return median_of(51, [&] {
        crowd.step();
        const double ours =
            timed([&] { require(game.restore(std::span(buffer).first(game.save(std::span(buffer)))), "it restores"); });
        const double baseline = timed([&] {
            recorder.Clear();
            crowd.stage.system->SaveState(recorder);
            require(crowd.stage.system->RestoreState(recorder), "Jolt restores");
        });
        return Times{ours, baseline};
    });
}

Times rollback() {
    constexpr std::size_t ticks = 8;
    const Stage stage(load_scene("levels/race.json"));
    Game& game = *stage.game;
    std::vector<std::byte> snapshot;
    std::array<std::vector<Intent>, ticks> intents;
    const auto play = [&] {
        for (const std::vector<Intent>& tick : intents) {
            game.step(tick);
        }
    };
    return median_of(151, [&] {
        game.save(snapshot);
        for (std::vector<Intent>& tick : intents) {
            tick.clear();
            for (std::size_t seat = 0; seat < game.players().size(); ++seat) {
                tick.push_back(bot_intent(game, seat));
            }
            game.step(tick);
        }
        // The bots have had their say, so that neither side is charged for their thinking.
        game.restore(snapshot);
        const double baseline = timed(play);
        const std::uint64_t hash = game.hash();
        const double ours = timed([&] {
            game.restore(snapshot);
            play();
        });
        require(game.hash() == hash, "the replay is exact");
        return Times{ours, baseline};
    });
}

}  // namespace spinneret::bench
