#include "commands/rewinder.hpp"

#include <algorithm>

namespace spinneret::app {

std::optional<std::uint32_t> Rewinder::step(const TickInput& input) {
    if (depth_ == 0) {
        game_.step(input.intents, input.actions);
        return std::nullopt;
    }
    Played newest;
    if (history_.size() == depth_) {
        newest = std::move(history_.front());
        history_.pop_front();
    }
    game_.save(newest.before);
    game_.step(input.intents, input.actions);
    newest.input = input;
    newest.hash = game_.hash();
    newest.events.assign(game_.events().begin(), game_.events().end());
    history_.push_back(std::move(newest));

    if (!game_.restore(history_.front().before)) {
        return game_.tick();
    }
    std::optional<std::uint32_t> differs;
    for (const Played& played : history_) {
        game_.step(played.input.intents, played.input.actions);
        if (!differs && (game_.hash() != played.hash || !std::ranges::equal(game_.events(), played.events))) {
            differs = game_.tick();
        }
    }
    return differs;
}

}  // namespace spinneret::app
