// A level that is being played, and that follows its files as they are edited.
#pragma once

#include "play/bench/file_watch.hpp"
#include "play/bench/key_sheet.hpp"
#include "play/local_session.hpp"

namespace spinneret::app {

class Level {
public:
    enum class Reload {
        nothing,
        failed,     ///< See `error`. The last good state plays on.
        retuned,    ///< The session is the same one.
        continued,  ///< A new session has taken up where the old one was.
        restarted,
    };

    /// Throws `InputError`.
    Level(const std::filesystem::path& file, const std::filesystem::path& tuning_file, const GameOptions& options);

    [[nodiscard]] LocalSession& session() const { return *session_; }
    /// As last read, with the tuning that its files give.
    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const std::filesystem::path& tuning_file() const { return tuning_file_; }
    /// What is wrong with the files as they are now; empty if nothing is.
    [[nodiscard]] const std::string& error() const { return error_; }

    /// Makes a new session, with the present tuning.
    void restart(const std::filesystem::path& saved_game = {});
    /// Reloads if a file has changed. Tuning that was changed here, and not there, stays.
    Reload follow_files();
    /// Writes what was changed here or is set by the tuning file, and follows that file from now on. Throws
    /// `InputError`.
    void save_tuning(const std::filesystem::path& file);

    // These three throw `InputError`, with nothing changed.
    /// The scene's text, with the edits so far.
    [[nodiscard]] SceneEdit scene_edit() const { return edit_ ? *edit_ : SceneEdit(file_); }
    /// Makes a new session. Until it is saved, the edited text stands in for the file.
    void edit(const Change& change);
    /// Returns the file, which is the level's from now on.
    const std::filesystem::path& save_scene();
    [[nodiscard]] bool has_edits() const { return edit_.has_value(); }

private:
    Reload reload(bool only_tuning);
    [[nodiscard]] std::unique_ptr<LocalSession> start(Scene scene, const GameTuning& tuning,
                                                      const std::filesystem::path& saved_game = {}) const;
    void watch_inputs();

    std::filesystem::path file_, tuning_file_;
    GameOptions options_;
    std::shared_ptr<const Scene> scene_;
    std::unique_ptr<LocalSession> session_;
    std::vector<const GameTunable*> set_by_file_;
    FileWatch watch_;
    std::optional<SceneEdit> edit_;
    bool level_is_stale_ = false;
    std::string error_;
};

/// The scene's own title, or else its file's name.
std::string title_of(const Scene& scene);

}  // namespace spinneret::app
