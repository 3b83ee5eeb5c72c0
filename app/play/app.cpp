#include "play/app.hpp"

#include <SDL.h>
#include <epoxy/gl.h>

#include <utility>

#include "assets/input_error.hpp"
#include "assets/tuning_file.hpp"

namespace spinneret::app {
namespace {

constexpr double watch_every = 0.25;                        // s.
constexpr std::uint32_t applause_ticks = ticks_per_second;  // From the goal to the page that says so.

// Before there is a window, so that a bad file is refused as such where there is no display.
std::unique_ptr<Level> first_level(const PlayOptions& options) {
    if (!options.scene.empty()) {
        return std::make_unique<Level>(options.scene, options.tuning, options.game);
    }
    if (!options.tuning.empty()) {
        load_tuning(options.tuning);
    }
    return nullptr;
}

}  // namespace

App::App(const PlayOptions& options, const Folders& folders) : App(options, folders, first_level(options), nullptr) {}

App::App(Session& match, const Folders& folders) : App({}, folders, nullptr, &match) {}

App::App(PlayOptions options, const Folders& folders, std::unique_ptr<Level> level, Session* match)
    : options_(std::move(options)),
      settings_file_(folders.settings),
      saves_(folders.saves),
      progress_file_(folders.saves.parent_path() / "progress.json"),
      clips_(folders.saves.parent_path() / "clips"),
      level_(std::move(level)),
      match_(match),
      context_("Spinneret", Size{}),
      gui_(context_),
      stage_(settings_),
      palette_(folders.blueprints, notices_,
               options_.levels.empty() ? std::filesystem::path() : options_.levels.front()) {
    try {
        std::vector<std::string> warnings;
        settings_ = saved_settings_ = load_settings(settings_file_, &warnings);
        for (std::string& warning : warnings) {
            notices_.complain(std::move(warning));
        }
    } catch (const InputError& error) {
        notices_.complain(error.what() + std::string("\nThe usual settings are in use, and that file is kept."));
    }
    SDL_SetWindowMinimumSize(window(), 640, 400);
    stage_.on_tick = [this](const View& view) { observe(view); };
    stage_.on_palette = [this] {
        if (level_ && level_->scene().guide.palette && !menu_.is_open()) {
            open_page(&App::palette_page);
        }
    };
    playing_ = session() != nullptr;
    list_levels();
    if (session() != nullptr) {
        begin();
    }
    if (!playing_) {
        open_page(&App::levels_page);
    }
}

const Session* App::session() const { return level_ ? &level_->session() : match_; }

bool App::update(double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        take(event);
    }
    menu_.pass_time(seconds);
    keep_settings();
    notices_.age(std::min(seconds, 0.25));  // A long load must not use up what it has to say.
    if (unwatched_seconds_ += seconds; unwatched_seconds_ >= watch_every) {
        unwatched_seconds_ = 0;
        follow_files();
    }
    const Size size = context_.drawable_size();
    stage_.aspect = static_cast<float>(std::max(size.width, 1)) / static_cast<float>(std::max(size.height, 1));
    stage_.web_rays = draw_.debug.web_rays;
    if (session() != nullptr) {
        if (const Change change = bench_.inspector.take_change()) {
            edit(change);
        }
        stage_.run(std::min(seconds, 0.25) * (level_ ? session()->game().tuning().world.speed : 1),
                   match_ == nullptr && (menu_.is_open() || bench_.paused));
    }
    devices_.capture_mouse(playing_ && stage_.latest().camera.near_player && !menu_.is_open() && !bench_.open);
    work_on_clip();
    return !quit_ && (match_ == nullptr || !match_->over());
}

void App::take(const SDL_Event& event) {
    if (event.type == SDL_QUIT) {
        quit_ = true;
    } else if (event.type == SDL_DROPFILE) {
        const std::unique_ptr<char, decltype(&SDL_free)> file(event.drop.file, SDL_free);
        drop(file.get());
    } else if (!gui_.take(event)) {
        Size size;
        SDL_GetWindowSize(window(), &size.width, &size.height);
        for (const Signal& signal :
             devices_.translate(event, {static_cast<float>(size.width), static_cast<float>(size.height)})) {
            take(signal);
        }
    }
}

void App::take(const Signal& signal) {
    const bool pressed = signal.kind == Signal::Kind::down;
    if (menu_.is_open()) {
        stage_.controller.take_quietly(signal);
        menu_.take(signal);
    } else if (pressed && opens_menu(signal.input)) {
        open_page(&App::pause_page);
    } else if (pressed && opens_bench(signal.input)) {
        bench_.open = !bench_.open;
    } else if (!level_ || !bench_.is_editing() || !bench_.inspector.take(signal, *level_, stage_)) {
        pressed ? take_function_key(signal.input) : void();
        stage_.controller.take(signal);
    }
    bench_.paused = bench_.paused && bench_.open;
}

void App::take_function_key(Input input) {
    const Bindings& bindings = settings_.controls.bindings;
    if (!level_ || bindings.command(input, Context::free) || bindings.command(input, Context::holding)) {
        return;
    }
    if (is_quick_save(input)) {
        quick_save();
    } else if (is_quick_load(input)) {
        quick_load();
    } else if (is_clip_key(input)) {
        start_clip();
    }
}

void App::start_clip() {
    if (clip_maker_.is_working()) {
        notices_.say("The last clip is still being made");
        return;
    }
    attempt([&] {
        std::filesystem::create_directories(clips_);
        clip_maker_.start(level_->session(), draw_options(), settings_.orthographic,
                          unused_path(clips_ / (level_->scene().file.stem().string() + ".mp4")));
        notices_.say("Making a clip of the last ten seconds");
    });
}

/// Closing the window waits for it.
void App::work_on_clip() {
    for (bool more = true; more && clip_maker_.is_working(); more = quit_) {
        attempt([&] {
            if (const std::optional<std::filesystem::path> file = clip_maker_.work()) {
                notices_.say("Saved " + file->string());
            }
        });
    }
}

void App::drop(const std::filesystem::path& file) {
    if (!level_ || !playing_) {
        notices_.complain(match_ != nullptr ? "Props cannot be added to a match."
                                            : "Open a level first, and then drop a model into it.");
        return;
    }
    palette_.add_model(level_->session(), file);
}

void App::observe(const View& view) {
    const Game& game = session()->game();
    const std::size_t seat = session()->seat();
    renderer_.observe(view);
    hud_.observe(game, view, seat);
    bench_.observe(game, view);
    clip_maker_.observe(view);
    speaker_.play(view, seat, static_cast<float>(settings_.volume) / 100);
    for (const Event& event : view.events) {
        if (event.type == EventType::physics_overflowed && !std::exchange(has_overflowed_, true)) {
            notices_.complain(std::string("Physics: ") + overflow_warning);
        }
        const bool my_goal = event.type == EventType::goal_reached && event.player == session()->player();
        if (!ending_ && (my_goal || event.type == EventType::race_won)) {
            ending_ = event;
            ending_tick_ = view.tick;
            event.player == session()->player() ? note_finished() : void();
        }
    }
    if (level_ && ending_ && view.tick == ending_tick_ + applause_ticks) {
        open_page(&App::finished_page);
    }
}

void App::keep_settings() {
    if (settings_.fullscreen != ((SDL_GetWindowFlags(window()) & SDL_WINDOW_FULLSCREEN) != 0)) {
        SDL_SetWindowFullscreen(window(), settings_.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (std::exchange(saved_settings_, settings_) != settings_) {
        attempt([&] {
            if (const std::filesystem::path kept = save_settings(settings_, settings_file_); !kept.empty()) {
                notices_.say("The settings that could not be read are now in " + kept.string());
            }
        });
    }
}

DrawOptions App::draw_options() const {
    DrawOptions options = draw_;
    options.seat = session() != nullptr ? session()->seat() : 0;
    options.aids = draw_.aids && playing_;
    options.quality = settings_.quality.value_or(context_.is_software() ? Quality::low : Quality::high);
    return options;
}

void App::draw() {
    const Size size = context_.drawable_size();
    if (const Session* shown = session()) {
        DrawOptions options = draw_options();
        options.chosen = bench_.is_editing() ? bench_.inspector.chosen() : std::nullopt;
        options.chosen_move = bench_.inspector.move();
        renderer_.draw(shown->game(), stage_.shown(), stage_.camera(stage_.shown()), size, options, stage_.lag());
    } else {
        glClearColor(0.1f, 0.13f, 0.2f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    draw_overlay(gui_.begin());
    gui_.finish(bench_width());
    context_.swap();
}

void App::draw_overlay(const Canvas& canvas) {
    const Prompter prompter{settings_.controls, devices_.in_use(), devices_.pad_style(),
                            stage_.latest().camera.near_player};
    const float width = canvas.size().x - bench_width();
    stage_.covered = bench_.open ? Bench::width / canvas.size().x : 0;
    if (menu_.is_open()) {
        menu_.draw(canvas, prompter);
    } else {
        hud_.draw(canvas, {*session(), stage_.shown(), stage_.camera(stage_.shown()), prompter, settings_.show_controls,
                           level_ && level_->scene().guide.palette, width});
    }
    draw_notices(canvas, notices_, match_ != nullptr ? match_->status() : "", level_ ? level_->error() : "", width);
    if (bench_width() > 0) {
        bench_.draw({*session(), level_.get(), stage_, draw_, palette_, notices_, [this] { jumped(); }},
                    canvas.scale());
    }
}

}  // namespace spinneret::app
