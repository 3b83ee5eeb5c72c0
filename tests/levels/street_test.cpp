// Aim assist on the street level, tried as a newcomer would: the stick roughly down the street, no aiming, and late
// presses.
#include <random>

#include "support/play.hpp"

namespace spinneret::test {
namespace {

struct Attempt {
    int chained = 0;  ///< Swings that carried on down the street, before any fall or stall.
    bool arrived = false;
};

Attempt attempt(unsigned seed, bool crosshair) {
    std::mt19937 random(seed);
    Play play(std::make_shared<const Scene>(load_scene("levels/street.json")));
    const float bias = static_cast<float>(random() % 21) / 100 - 0.1f;
    Attempt result;
    int delay = -1;
    bool stalled = false;
    Vec3 last = play.at("weaver");
    while (play.game.tick() < 2000 && play.count(EventType::player_respawned) == 0 && !result.arrived) {
        const PlayerStatus status = play.status();
        const Vec3 at = play.at("weaver"), moved = at - std::exchange(last, at);
        play.move({bias - at.x / 20, 1});
        if (crosshair) {
            play.look(at + Vec3{0.65f, 2.5f, 3.6f}, at + Vec3{0.65f, -19, -100});
        }
        const bool past = status.line && at.z < play.mechanics().line_at(1).points().back().z - 2 && moved.y > 0;
        if (delay < 0 && (past || (!status.line && moved.y < -0.02f && at.z > -165))) {
            // From 0.1 to 0.4 s late.
            delay = 6 + static_cast<int>(random() % 19);
        }
        stalled = stalled || (at.z < -8 && length(moved) < 2 * tick_seconds);
        if (delay >= 0 && delay-- == 0) {
            play.queue(status.line && seed % 2 == 0 ? Button::jump : Button::line);
            result.chained += status.line && !stalled ? 1 : 0;
        }
        result.arrived = play.wait(1).count(EventType::goal_reached) > 0;
    }
    return result;
}

TEST(Street, ANewcomerChainsFiveSwings) {
    for (const bool crosshair : {false, true}) {
        int chains = 0, arrivals = 0;
        for (unsigned seed = 0; seed < 20; ++seed) {
            const Attempt result = attempt(seed, crosshair);
            chains += result.chained >= 5 ? 1 : 0;
            arrivals += result.arrived ? 1 : 0;
        }
        EXPECT_GE(chains, 15) << crosshair;
        EXPECT_GE(arrivals, 10) << crosshair;
    }
}

}  // namespace
}  // namespace spinneret::test
