#include <SDL_video.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "assets/input_error.hpp"
#include "play/app.hpp"
#include "play/progress.hpp"

namespace spinneret::app {

void App::list_levels() {
    attempt([&] { finished_ = load_finished(progress_file_); });
    for (const std::filesystem::path& file : options_.levels) {
        try {
            const Scene scene = load_scene(file);
            listings_.push_back({file, title_of(scene), scene.guide.description, scene.guide.order});
        } catch (const InputError&) {
            listings_.push_back(
                {file, file.stem().string(), "This level cannot be read. Choose it to see why.", Guide{}.order});
        }
    }
    std::ranges::sort(listings_, {}, [](const Listing& level) { return std::tie(level.order, level.file); });
    if (session() == nullptr && !listings_.empty()) {
        attempt([&] { level_ = std::make_unique<Level>(listings_.front().file, "", options_.game); });
    }
}

void App::open_level(const std::filesystem::path& file) {
    attempt([&] {
        const bool has_own_tuning = level_ && !level_->tuning_file().empty();
        auto next =
            std::make_unique<Level>(file, has_own_tuning ? level_->tuning_file() : options_.tuning, options_.game);
        finish();
        level_ = std::move(next);
        playing_ = true;
        menu_.close();
        stage_.reset_camera();
        begin();
    });
}

void App::restart() {
    menu_.close();
    attempt([&] {
        finish();
        level_->restart();
        begin();
    });
}

/// Each level has one. Levels of the same name in different folders are told apart by what is in them.
std::filesystem::path App::quick_save_file() const {
    const Game& game = level_->session().game();
    return saves_ / fmt::format("{}-{:08x}.save", game.scene().file.stem().string(), game.fingerprint() & 0xffffffffU);
}

void App::quick_save() {
    menu_.close();
    attempt([&] {
        std::error_code ignored;  // Writing the file reports it.
        std::filesystem::create_directories(saves_, ignored);
        level_->session().game().save_game(quick_save_file());
        notices_.say("Saved");
    });
}

void App::quick_load() {
    menu_.close();
    if (!options_.record.empty()) {
        notices_.say("A recording starts with the level, so nothing can be loaded while there is one");
        return;
    }
    if (std::error_code ignored; !std::filesystem::exists(quick_save_file(), ignored)) {
        notices_.say("This level has no quick save yet");
        return;
    }
    attempt([&] {
        finish();
        level_->restart(quick_save_file());
        begin();
    });
}

void App::follow_files() {
    if (!level_ || !playing_) {
        return;
    }
    const Level::Reload result = level_->follow_files();
    if (result == Level::Reload::failed) {
        notices_.age(Notices::longest);  // What they say of the last reload no longer holds.
        std::fprintf(stderr, "%s\n", level_->error().c_str());
    } else if (result == Level::Reload::retuned) {
        notices_.say("Read " + level_->tuning_file().filename().string() + " again");
        if (const std::string slip = slip_in(session()->game().mechanics().tuning()); !slip.empty()) {
            notices_.say(slip);
        }
    } else if (result != Level::Reload::nothing) {
        notices_.say(result == Level::Reload::restarted ? "The level has changed, and starts again"
                                                        : "Read the level again");
        menu_.close();  // Its pages may be about the old level.
        attempt([&] { begin(); });
    }
}

/// The player stays where they stood, so that the camera does not leave what is being edited.
void App::edit(const Change& change) {
    const std::size_t player = session()->game().players()[session()->seat()];
    const Vec3 feet = session()->game().entity(player).pose.position;
    bench_.inspector.refresh();
    attempt([&] {
        level_->edit(change);
        begin();
        const std::size_t now = session()->game().players()[session()->seat()];
        if (now == player && bench_.inspector.chosen() != player) {
            level_->session().act({Action::Kind::teleport, static_cast<std::uint32_t>(player), feet});
            level_->session().advance({});
            jumped();
        }
    });
}

std::vector<App::Listing>::const_iterator App::present_listing() const {
    return std::ranges::find_if(listings_, [&](const Listing& level) {
        std::error_code ignored;
        return std::filesystem::equivalent(level.file, session()->game().scene().file, ignored);
    });
}

void App::note_finished() {
    if (const auto level = present_listing();
        level != listings_.end() && finished_.insert(level->file.stem().string()).second) {
        attempt([&] { save_finished(progress_file_, level->file.stem().string()); });
    }
}

void App::begin() {
    ending_.reset();
    has_overflowed_ = false;
    bench_.clear();
    jumped();
    if (!playing_) {
        return;
    }
    const Scene& scene = session()->game().scene();
    SDL_SetWindowTitle(window(), (title_of(scene) + " - Spinneret").c_str());
    for (const std::string& warning : scene.warnings) {
        std::fprintf(stderr, "warning: %s\n", warning.c_str());
    }
    if (const std::size_t count = scene.warnings.size(); count > 0) {
        notices_.say(scene.warnings[0] + (count > 1 ? fmt::format("\nF1 lists all {} warnings.", count) : ""));
    }
    if (level_ && !options_.record.empty()) {
        // A recording is one go at one level, and a second go must not replace the first.
        const std::filesystem::path file =
            std::exchange(has_recorded_, true) ? unused_path(options_.record) : options_.record;
        level_->session().record(file);
        notices_.say("Recording to " + file.string());
    }
}

void App::jumped() {
    renderer_.reset();
    hud_.clear_messages();
    stage_.show(level_ ? level_->session() : *match_);
    if (session()->game().tick() < ending_tick_) {
        ending_.reset();
    }
}

void App::finish() {
    if (level_) {
        level_->session().finish_recording();
    }
}

void App::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        notices_.complain(error.what());
    }
}

}  // namespace spinneret::app
