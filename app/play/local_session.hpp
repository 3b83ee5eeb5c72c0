// One go at a level on this machine: the player, any bots, the timeline and the recording.
#pragma once

#include <memory>

#include "game/recording.hpp"
#include "play/bench/timeline.hpp"
#include "play/session.hpp"

namespace spinneret::app {

class LocalSession final : public Session {
public:
    /// Throws `InputError`, also for a scene with no player.
    LocalSession(std::shared_ptr<const Scene> scene, const GameOptions& options);

    [[nodiscard]] const Game& game() const override { return game_; }
    [[nodiscard]] std::size_t seat() const override { return seat_; }
    void advance(const Intent& intent) override;
    [[nodiscard]] std::span<const Event> events() const override { return game_.events(); }

    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    void seek(std::uint32_t tick);
    void set_tuning(const GameTuning& tuning);
    /// Whether tuning or an action waits for the next tick.
    [[nodiscard]] bool has_news() const { return retuned_ || !input_.actions.empty(); }
    /// Takes up the other's state, if the two levels differ in nothing that is simulated.
    bool continue_from(const LocalSession& other);

    /// Another game of the same level, with what has been added to this one, for the timeline to play in.
    [[nodiscard]] std::unique_ptr<Game> twin() const;

    /// For the next tick.
    void act(const Action& action) { input_.actions.push_back(action); }
    /// The timeline starts again here, and the recording ends, because neither can make these things again.
    void add(const Scene& fragment, Vec3 offset);

    /// At tick 0 only. These two throw `InputError`, and so do `advance` and `add` once it is recording.
    void record(const std::filesystem::path& file);
    void finish_recording();
    [[nodiscard]] bool is_recording() const { return recorder_ != nullptr; }

private:
    std::shared_ptr<const Scene> scene_;
    GameOptions options_;
    Game game_;
    std::size_t seat_ = 0;
    TickInput input_;
    Timeline timeline_;
    std::unique_ptr<Recorder> recorder_;
    std::vector<std::pair<Scene, Vec3>> added_;
    bool retuned_ = false;
};

}  // namespace spinneret::app
