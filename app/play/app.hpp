// The window, and all that goes on in it.
#pragma once

#include <set>

#include "play/bench/bench.hpp"
#include "play/bench/clip_maker.hpp"
#include "play/folders.hpp"
#include "play/input/devices.hpp"
#include "play/level_pictures.hpp"
#include "play/play.hpp"
#include "play/sound/speaker.hpp"
#include "play/ui/gui.hpp"
#include "play/ui/hud.hpp"
#include "play/ui/menu.hpp"

namespace spinneret::app {

class App {
public:
    App(const PlayOptions& options, const Folders& folders);
    App(Session& match, const Folders& folders);

    /// Takes the window's events, and lets that much time pass. False once the window is to close.
    bool update(double seconds);
    void draw();
    /// Ends the recording. Throws `InputError` if it cannot be kept.
    void finish();

    /// Null if there is nothing to show.
    [[nodiscard]] const Session* session() const;
    [[nodiscard]] const Stage& stage() const { return stage_; }
    [[nodiscard]] const Menu& menu() const { return menu_; }
    [[nodiscard]] const Hud& hud() const { return hud_; }
    [[nodiscard]] const Notices& notices() const { return notices_; }
    [[nodiscard]] SDL_Window* window() const { return context_.window(); }

private:
    struct Listing {
        std::filesystem::path file;
        std::string title, description;
        float order = 0;
    };

    App(PlayOptions options, const Folders& folders, std::unique_ptr<Level> level, Session* match);

    void take(const SDL_Event& event);
    void take(const Signal& signal);
    void drop(const std::filesystem::path& file);
    void observe(const View& view);
    void keep_settings();
    void take_function_key(Input input);
    void start_clip();
    void work_on_clip();
    [[nodiscard]] DrawOptions draw_options() const;
    void draw_overlay(const Canvas& canvas);
    [[nodiscard]] float bench_width() const { return bench_.open && !menu_.is_open() ? Bench::width : 0; }

    // app_levels.cpp: going from one game to another.
    void list_levels();
    void open_level(const std::filesystem::path& file);
    void restart();
    [[nodiscard]] std::filesystem::path quick_save_file() const;
    void quick_save();
    void quick_load();
    void follow_files();
    void edit(const Change& change);
    void note_finished();
    [[nodiscard]] std::vector<Listing>::const_iterator present_listing() const;
    void begin();
    void jumped();
    /// Does it, and shows what it throws instead of closing the window.
    void attempt(const std::function<void()>& action);

    // app_pages.cpp: the menus.
    void open_page(Page (App::*make)());
    Page levels_page();
    Page pause_page();
    Page finished_page();
    Page palette_page();
    MenuItem restart_item(std::string label);
    MenuItem settings_item();
    MenuItem quit_item();

    PlayOptions options_;
    std::filesystem::path settings_file_, saves_, progress_file_, clips_;
    Settings settings_, saved_settings_;
    std::unique_ptr<Level> level_;
    Session* match_ = nullptr;
    std::vector<Listing> listings_;
    std::set<std::string> finished_;

    GlContext context_;
    Renderer renderer_;
    Gui gui_;
    Devices devices_;
    Speaker speaker_;
    Stage stage_;
    Notices notices_;
    Menu menu_;
    Hud hud_;
    Bench bench_;
    Palette palette_;
    ClipMaker clip_maker_;
    LevelPictures pictures_;
    DrawOptions draw_;

    bool playing_ = false;  ///< False while the level is only the first menu's backdrop.
    bool quit_ = false;
    bool has_overflowed_ = false;  ///< In this go at the level.
    bool has_recorded_ = false;
    double unwatched_seconds_ = 0;
    std::optional<Event> ending_;  ///< What finished the level.
    std::uint32_t ending_tick_ = 0;
};

}  // namespace spinneret::app
