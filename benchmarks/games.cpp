// Whole games: what the mechanics add to a step, and what rewinding and starting cost.
#include "crowd.hpp"

#include <Jolt/Physics/StateRecorderImpl.h>

#include "game/bot.hpp"
#include "rough_ground.hpp"

namespace spinneret::bench {

Times overhead() {
    Crowd crowd;
    return median_of(5, [&] {
        const Spent spent = crowd.play_routine();
        return Times{spent.ours(), spent.step};
    });
}

Times snapshot() {
    Crowd crowd;
    Game& game = *crowd.host.stage.game;
    std::vector<std::byte> now(std::size_t{8} << 20U), earlier;
    JPH::StateRecorderImpl recorder;
    return median_of(75, [&] {
        game.save(earlier);
        for (int tick = 0; tick < 8; ++tick) {
            crowd.play();
        }
        const double ours = timed([&] {
            require(game.save(std::span(now)) <= now.size(), "it saves");
            require(game.restore(earlier), "it goes back 8 ticks");
        });
        require(game.restore(now), "it comes forward again");
        // Jolt can restore only a world with the same bodies, so it is given the state that it has just saved.
        const double baseline = timed([&] {
            recorder.Clear();
            crowd.host.stage.system().SaveState(recorder);
            require(crowd.host.stage.system().RestoreState(recorder), "Jolt restores");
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
        double first = 0;
        for (std::vector<Intent>& tick : intents) {
            tick.clear();
            for (std::size_t seat = 0; seat < game.players().size(); ++seat) {
                tick.push_back(bot_intent(game, seat));
            }
            first += timed([&] { game.step(tick); });
        }
        // Neither side is charged for the bots' thinking. The ticks count as first played or as replayed, whichever is
        // less.
        game.restore(snapshot);
        const double baseline = std::min(first, timed(play));
        const std::uint64_t hash = game.hash();
        const double ours = timed([&] {
            game.restore(snapshot);
            play();
        });
        require(game.hash() == hash, "the replay is exact");
        return Times{ours, baseline};
    });
}

Times start_scaling() {
    const Scene coarse = guard_on_rough_ground(201), fine = guard_on_rough_ground(633);
    const auto start = [](const Scene& scene) {
        const auto level = std::make_shared<const Scene>(scene);
        std::optional<Game> game;
        return timed([&] { game.emplace(level, GameOptions{jolt_backend()}); });
    };
    return median_of(7, [&] { return Times{start(fine), start(coarse)}; });
}

}  // namespace spinneret::bench
