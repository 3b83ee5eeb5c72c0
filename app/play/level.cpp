#include "play/level.hpp"

#include <algorithm>

#include "assets/input_error.hpp"
#include "assets/tuning_file.hpp"

namespace spinneret::app {
namespace {

GameTuning with_changes(GameTuning tuning, const GameTuning& from, const GameTuning& to) {
    for (const GameTunable& tunable : game_tunables()) {
        if (tunable.get(from) != tunable.get(to)) {
            tunable.set(tuning, tunable.get(to));
        }
    }
    return tuning;
}

/// Those that come out the same whatever the file goes on top of.
std::vector<const GameTunable*> tunables_set_by(const std::filesystem::path& file) {
    if (file.empty()) {
        return {};
    }
    GameTuning low, high;
    for (const GameTunable& tunable : game_tunables()) {
        tunable.set(low, tunable.least);
        tunable.set(high, tunable.most);
    }
    low = load_tuning(file, low);
    high = load_tuning(file, high);
    std::vector<const GameTunable*> found;
    for (const GameTunable& tunable : game_tunables()) {
        if (tunable.get(low) == tunable.get(high)) {
            found.push_back(&tunable);
        }
    }
    return found;
}

// One name for a file, however it was typed.
std::filesystem::path plain(const std::filesystem::path& file) {
    return std::filesystem::absolute(file).lexically_normal();
}

}  // namespace

Level::Level(const std::filesystem::path& file, const std::filesystem::path& tuning_file, const GameOptions& options)
    : file_(file),
      tuning_file_(tuning_file),
      options_(options),
      scene_(std::make_shared<const Scene>(load_scene(file, tuning_file))),
      session_(std::make_unique<LocalSession>(scene_, options)),
      set_by_file_(tunables_set_by(tuning_file)) {
    watch_inputs();
}

void Level::restart(const std::filesystem::path& saved_game) {
    session_ = start(*scene_, session_->game().tuning(), saved_game);
}

Level::Reload Level::follow_files() {
    const std::vector<std::filesystem::path> changed = watch_.changed();
    if (changed.empty()) {
        return Reload::nothing;
    }
    level_is_stale_ = level_is_stale_ || std::ranges::any_of(changed, [&](const std::filesystem::path& file) {
                          return tuning_file_.empty() || file != plain(tuning_file_);
                      });
    try {
        const Reload result = reload(!level_is_stale_);
        level_is_stale_ = false;
        error_.clear();
        return result;
    } catch (const InputError& error) {
        error_ = error.what();
        return Reload::failed;
    }
}

Level::Reload Level::reload(bool only_tuning) {
    auto scene = std::make_shared<const Scene>(edit_ ? parse_scene(edit_->json().text(), edit_->file(), tuning_file_)
                                                     : load_scene(file_, tuning_file_));
    set_by_file_ = tunables_set_by(tuning_file_);
    const GameTuning tuning = with_changes(session_->game().tuning(), scene_->tuning, scene->tuning);
    Reload result = Reload::retuned;
    if (!only_tuning) {
        std::unique_ptr<LocalSession> next = start(*scene, tuning);
        // A recording starts at tick 0.
        result = !session_->is_recording() && next->continue_from(*session_) ? Reload::continued : Reload::restarted;
        session_ = std::move(next);
    }
    session_->set_tuning(tuning);
    scene_ = std::move(scene);
    watch_inputs();
    return result;
}

void Level::edit(const Change& change) {
    if (!error_.empty()) {
        throw InputError(file_, "", "it cannot be edited until its files can be read again");
    }
    SceneEdit next = scene_edit();
    change(next, *scene_);
    auto scene = std::make_shared<const Scene>(parse_scene(next.json().text(), next.file(), tuning_file_));
    session_ = start(*scene, session_->game().tuning());
    scene_ = std::move(scene);
    edit_ = std::move(next);
    watch_inputs();
}

const std::filesystem::path& Level::save_scene() {
    SceneEdit saved = scene_edit();
    saved.save();
    file_ = saved.file();
    edit_.reset();
    watch_ = {};
    watch_inputs();
    return file_;
}

void Level::save_tuning(const std::filesystem::path& file) {
    // The file goes on top of other levels too, so it must not take in this one's own values, or the defaults.
    const GameTuning& tuning = session_->game().tuning();
    spinneret::save_tuning(file, tuning, [&](const GameTunable& tunable) {
        return tunable.get(tuning) != tunable.get(scene_->tuning) || std::ranges::count(set_by_file_, &tunable) > 0;
    });
    tuning_file_ = file;
    set_by_file_ = tunables_set_by(file);
    watch_inputs();
    auto scene = std::make_shared<Scene>(*scene_);
    scene->tuning = session_->game().tuning();
    scene_ = std::move(scene);
}

std::unique_ptr<LocalSession> Level::start(Scene scene, const GameTuning& tuning,
                                           const std::filesystem::path& saved_game) const {
    GameOptions options = options_;
    options.saved_game = saved_game;
    scene.tuning = tuning;
    return std::make_unique<LocalSession>(std::make_shared<const Scene>(std::move(scene)), options);
}

void Level::watch_inputs() {
    watch_.watch(plain(file_));
    if (!tuning_file_.empty()) {
        watch_.watch(plain(tuning_file_));
    }
    for (const std::filesystem::path& input : scene_->inputs) {
        watch_.watch(plain(input));
    }
}

std::string title_of(const Scene& scene) {
    return scene.guide.title.empty() ? scene.file.stem().string() : scene.guide.title;
}

}  // namespace spinneret::app
