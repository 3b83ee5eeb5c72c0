// Whole games: what the mechanics add to a step, and what rewinding costs.
#include "physics/jolt/convert.hpp"

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include "bench.hpp"
#include "core/geometry.hpp"
#include "game/bot.hpp"

namespace spinneret::bench {
namespace {

constexpr int seats = 8;
/// Each player holds a crate and moves it about, and then lets go and casts the claw.
constexpr int routine = 160;

Vec3 seat_position(int seat) { return {8.0f * static_cast<float>(seat), 0, 0}; }

Scene crowded_scene() {
    std::string entities;
    for (int seat = 0; seat < seats; ++seat) {
        entities += entity(R"("role": "player", "ability": "claw")", seat_position(seat));
    }
    const std::string crate = R"("role": "weaveable", "box": [1, 1, 1], "mass": 20)";
    for (int seat = 0; seat < seats; ++seat) {
        entities += entity(crate, seat_position(seat) + Vec3{0, 0.5f, 3});
    }
    for (int i = 0; i < 1000 - seats; ++i) {
        const int row = i / 40;
        entities += entity(crate, {1.6f * static_cast<float>(i % 40) - 3, 0.5f, 5 + 1.6f * static_cast<float>(row)});
    }
    entities += entity(R"("box": [200, 1, 200])", {0, -0.5f, 0}) + entity(R"("box": [80, 12, 1])", {28, 6, -6});
    return scene_of(entities, R"(, "tuning": {"web": {"lifetime": 3600}})");
}

class Crowd {
public:
    Crowd() : stage(crowded_scene()) {
        stage.keep_awake();
        for (int shot = 0; shot < 64 / seats; ++shot) {
            for (int seat = 0; seat < seats; ++seat) {
                const int row = shot / 4;
                intents_[seat] = {.aim = seat_position(seat) + Vec3{2.0f * (shot % 4) - 3, 2 + 2.0f * row, -5.5f},
                                  .steering = Steering::pointer};
                intents_[seat].press(Button::web);
            }
            stage.game->step(intents_);
        }
        for (int tick = 0; tick < routine; ++tick) {
            step();
        }
        const Mechanics& mechanics = stage.game->mechanics();
        require(mechanics.web_count() == 64 && mechanics.web_at(63).blanket->locked != 0, "64 webs are locked");
        require(stage.system->GetNumActiveBodies(JPH::EBodyType::RigidBody) == 1000, "1,000 props are awake");
    }

    void step() {
        for (int seat = 0; seat < seats; ++seat) {
            const int phase = (static_cast<int>(stage.game->tick()) + seat * routine / seats) % routine;
            const PlayerStatus status = stage.game->mechanics().player({static_cast<std::uint32_t>(seat + 1)});
            Intent& intent = intents_[seat];
            const Vec2 circle = unit_circle(360.0f * phase / 105);
            intent.aim = seat_position(seat) +
                         (phase < 110 ? Vec3{1.5f * circle.y, 0.5f, 2.5f + 0.5f * circle.x} : Vec3{0, 20, 20});
            intent.buttons = 0;
            if (status.hold ? phase == 108 : phase < 100 && status.claw == ClawPhase::idle) {
                intent.aim = stage.game->entity(seats + seat).pose.position;
                intent.press(Button::weave);
            } else if (phase == 110) {
                intent.press(Button::ability);
            }
            busy_ticks += status.hold || status.claw != ClawPhase::idle ? 1 : 0;
        }
        stage.game->step(intents_);
    }

    Stage stage;
    int busy_ticks = 0;

private:
    std::array<Intent, seats> intents_{};
};

}  // namespace

Times overhead() {
    Crowd crowd;
    return median_of(5, [&] {
        Times sum;
        crowd.busy_ticks = 0;
        for (int tick = 0; tick < routine; ++tick) {
            crowd.step();
            const Costs& costs = crowd.stage.game->costs();
            sum.ours += (costs.weave + costs.claw + costs.web + costs.takedown) / routine;
            sum.baseline += costs.physics / routine;
        }
        require(crowd.busy_ticks > 0.9 * seats * routine, "the players are holding or casting nearly all the time");
        return sum;
    });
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
