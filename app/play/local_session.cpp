#include "play/local_session.hpp"

#include <algorithm>
#include <utility>

#include "assets/input_error.hpp"
#include "game/bot.hpp"

namespace spinneret::app {

LocalSession::LocalSession(std::shared_ptr<const Scene> scene, const GameOptions& options)
    : scene_(std::move(scene)), options_{options.backend, options.threads}, game_(scene_, options) {
    const std::span<const std::size_t> players = game_.players();
    if (players.empty()) {
        throw InputError(game_.scene().file, "", "there is nobody to play as: give one entity the role \"player\"");
    }
    const auto person =
        std::ranges::find_if(players, [&](std::size_t entity) { return !game_.definition(entity).bot; });
    seat_ = person != players.end() ? static_cast<std::size_t>(person - players.begin()) : 0;
    input_.intents.resize(players.size());
    timeline_.restart(game_);
}

void LocalSession::advance(const Intent& intent) {
    for (std::size_t seat = 0; seat < input_.intents.size(); ++seat) {
        if (seat != seat_ && game_.definition(game_.players()[seat]).bot) {
            input_.intents[seat] = bot_intent(game_, seat);
        }
    }
    input_.intents[seat_] = intent;
    retuned_ = false;
    const std::vector<Action> actions = std::exchange(input_.actions, {});
    timeline_.step(game_, input_.intents, actions);
    if (recorder_) {
        recorder_->record(game_, input_.intents, actions);
    }
}

void LocalSession::seek(std::uint32_t tick) {
    input_.actions.clear();  // They may name what does not exist then.
    retuned_ = false;
    timeline_.seek(game_, tick);
}

void LocalSession::set_tuning(const GameTuning& tuning) {
    game_.set_tuning(tuning);
    retuned_ = true;
}

bool LocalSession::continue_from(const LocalSession& other) {
    std::vector<std::byte> snapshot;
    other.game_.save(snapshot);
    if (game_.fingerprint() != other.game_.fingerprint()) {
        return false;
    }
    for (const auto& [fragment, offset] : other.added_) {
        add(fragment, offset);
    }
    const bool same = game_.restore(snapshot);
    timeline_.restart(game_);
    return same;
}

std::unique_ptr<Game> LocalSession::twin() const {
    auto game = std::make_unique<Game>(scene_, options_);
    for (const auto& [fragment, offset] : added_) {
        game->add(fragment, offset);
    }
    return game;
}

void LocalSession::add(const Scene& fragment, Vec3 offset) {
    game_.add(fragment, offset);
    added_.emplace_back(fragment, offset);
    timeline_.restart(game_);
    finish_recording();
}

void LocalSession::record(const std::filesystem::path& file) { recorder_ = std::make_unique<Recorder>(file, game_); }

void LocalSession::finish_recording() {
    if (const std::unique_ptr<Recorder> recorder = std::move(recorder_)) {
        recorder->finish();
    }
}

}  // namespace spinneret::app
