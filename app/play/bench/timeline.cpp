#include "play/bench/timeline.hpp"

#include <algorithm>

namespace spinneret::app {
namespace {

constexpr std::size_t ticks_per_stretch = 30;

}  // namespace

void Timeline::step(Game& game, std::span<const Intent> intents, std::span<const Action> actions) {
    while (stretches_.back().tick > game.tick()) {
        stretches_.pop_back();
    }
    std::vector<Step>& steps = stretches_.back().steps;
    steps.resize(game.tick() - stretches_.back().tick);
    steps.push_back({game.tuning(), {intents.begin(), intents.end()}, {actions.begin(), actions.end()}});
    game.step(intents, actions);
    if (steps.size() >= ticks_per_stretch) {
        begin_stretch(game);
    }
    if (last() - first() >= ticks_kept + ticks_per_stretch) {
        stretches_.pop_front();
    }
}

void Timeline::seek(Game& game, std::uint32_t tick) const {
    tick = std::clamp(tick, first(), last());
    const auto stretch = std::prev(std::ranges::upper_bound(stretches_, tick, {}, &Stretch::tick));
    const GameTuning present = game.tuning();
    if (!game.restore(stretch->snapshot)) {
        return;
    }
    for (const Step& step : std::span(stretch->steps).first(tick - stretch->tick)) {
        game.set_tuning(step.tuning);
        game.step(step.intents, step.actions);
    }
    game.set_tuning(present);
}

void Timeline::replay(Game& game) const {
    const auto stretch = std::prev(std::ranges::upper_bound(stretches_, game.tick(), {}, &Stretch::tick));
    if (stretch->tick == game.tick() && !game.is_exact()) {
        // Or it would stray further and further from what happened.
        game.restore(stretch->snapshot);
    }
    const Step& step = stretch->steps.at(game.tick() - stretch->tick);
    game.set_tuning(step.tuning);
    game.step(step.intents, step.actions);
}

void Timeline::restart(const Game& game) {
    stretches_.clear();
    begin_stretch(game);
}

std::uint32_t Timeline::last() const {
    return stretches_.back().tick + static_cast<std::uint32_t>(stretches_.back().steps.size());
}

void Timeline::begin_stretch(const Game& game) {
    stretches_.push_back({game.tick()});
    game.save(stretches_.back().snapshot);
}

}  // namespace spinneret::app
