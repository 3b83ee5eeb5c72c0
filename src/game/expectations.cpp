#include "game/expectations.hpp"

#include <fmt/core.h>

namespace spinneret {
namespace {

/// An event concerns the entity that it happened to, the far side of it, and the player who caused it.
bool concerns(const Game& game, const Event& event, std::size_t entity) {
    const bool by_player = event.player && event.player.value <= game.players().size();
    return game.entity_of(event.part) == entity || game.entity_of(event.other) == entity ||
           (by_player && game.players()[event.player.value - 1] == entity);
}

std::string text(Vec3 point) { return fmt::format("[{:.2f}, {:.2f}, {:.2f}]", point.x, point.y, point.z); }

std::string missing_event(const Game& game, const Expectation& line) {
    const std::string subject = line.entity < 0 ? "" : fmt::format(" for \"{}\"", game.name(line.entity));
    return fmt::format("there was no {} event{}", name(*line.event), subject);
}

/// Empty if the entity is where it should be.
std::string misplaced(const Game& game, const Expectation& line) {
    const EntityStatus status = game.entity(line.entity);
    if (!status.exists) {
        return fmt::format("\"{}\" should be near {}, but has gone", game.name(line.entity), text(line.near));
    }
    const float gap = distance(status.pose.position, line.near);
    if (gap <= line.within) {
        return {};
    }
    return fmt::format("\"{}\" should be within {} m of {}, but is {:.2f} m away, at {}", game.name(line.entity),
                       line.within, text(line.near), gap, text(status.pose.position));
}

}  // namespace

Expectations::Expectations(const Game& game) : game_(game), happened_(game.scene().expect.size()) {}

void Expectations::observe() {
    for (const Event& event : game_.events()) {
        for (std::size_t index = 0; index < happened_.size(); ++index) {
            const Expectation& line = game_.scene().expect[index];
            if (line.event == event.type && (line.entity < 0 || concerns(game_, event, line.entity))) {
                happened_[index] = true;
            }
        }
    }
}

std::vector<std::string> Expectations::failures() const {
    std::vector<std::string> failures;
    for (std::size_t index = 0; index < happened_.size(); ++index) {
        const Expectation& line = game_.scene().expect[index];
        std::string failure;
        if (line.event) {
            failure = happened_[index] ? "" : missing_event(game_, line);
        } else if (line.entity >= 0) {
            failure = misplaced(game_, line);
        }
        if (!failure.empty()) {
            failures.push_back(fmt::format("expect {}: {}", index + 1, failure));
        }
    }
    return failures;
}

}  // namespace spinneret
