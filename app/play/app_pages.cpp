#include <fmt/core.h>

#include <algorithm>

#include "play/app.hpp"
#include "play/ui/settings_pages.hpp"

namespace spinneret::app {

void App::open_page(Page (App::*make)()) {
    menu_.open([this, make] { return (this->*make)(); });
}

MenuItem App::restart_item(std::string label) {
    return {std::move(label), [this] { restart(); }};
}

MenuItem App::settings_item() {
    return {"Settings", [this] { menu_.open([this] { return settings_page(settings_, menu_, devices_); }); }};
}

MenuItem App::quit_item() {
    return {match_ != nullptr ? "Leave the match" : "Quit", [this] { quit_ = true; }};
}

Page App::levels_page() {
    Page page{playing_ ? "Levels" : "Spinneret"};
    page.can_leave = playing_;
    if (listings_.empty()) {
        page.subtitle = "No levels were found. Name one of your own: spinneret play FILE";
    } else if (!playing_) {
        page.subtitle = "Weave things together, claw your way across, and web whoever objects.";
    }
    for (const Listing& level : listings_) {
        page.items.push_back(
            {.label = level.title,
             .choose = [this, file = level.file] { open_level(file); },
             .detail = level.description,
             .value = {{finished_.contains(level.file.stem().string()) ? "Finished" : ""}},
             .picture = [this,
                         file = level.file] { return pictures_.of(file, options_.game, draw_options().quality); }});
    }
    if (playing_) {
        page.items.push_back({"Back", [this] { menu_.back(); }});
    } else {
        page.items.insert(page.items.end(), {settings_item(), quit_item()});
    }
    return page;
}

Page App::pause_page() {
    Page page{"Paused", title_of(session()->game().scene()), {{"Resume", [this] { menu_.close(); }}}};
    if (level_) {
        page.items.push_back(restart_item("Restart"));
        page.items.push_back({"Quick save", [this] { quick_save(); }});
        page.items.push_back({"Quick load", [this] { quick_load(); }});
        const auto clip = [this] {
            menu_.close();
            start_clip();
        };
        page.items.push_back({"Save the last ten seconds as a clip", clip, "", {{"F8", true}}});
        if (stage_.latest().players.at(session()->seat()).hold) {
            page.items.push_back({"Save what you hold as a blueprint", [this] {
                                      menu_.close();
                                      palette_.save_held(*session(), "");
                                  }});
        }
        page.items.push_back({"Levels", [this] { open_page(&App::levels_page); }});
    } else {
        page.title = "Menu";
        page.subtitle = "The match goes on meanwhile.";
    }
    const auto toggle_bench = [this] {
        bench_.open = !bench_.open;
        menu_.close();
    };
    page.items.insert(page.items.end(),
                      {settings_item(),
                       {bench_.open ? "Close the bench" : "Designer's bench", toggle_bench, "", {{"F1", true}}},
                       quit_item()});
    return page;
}

Page App::finished_page() {
    const Game& game = session()->game();
    const std::uint32_t seconds = ending_tick_ / ticks_per_second;
    Page page{"Level complete", fmt::format("{}, in {}:{:02}", title_of(game.scene()), seconds / 60, seconds % 60)};
    bool lost = false;
    if (ending_ && ending_->type == EventType::race_won && ending_->player) {
        const std::size_t seat = ending_->player.value - 1;
        lost = seat != session()->seat();
        page.title = lost ? game.name(game.players()[seat]) + " wins" : "You win!";
    }
    const auto here = present_listing();
    if (here != listings_.end() && std::next(here) != listings_.end()) {
        const Listing& next = *std::next(here);
        page.items.push_back({"Next: " + next.title, [this, file = next.file] { open_level(file); }});
    }
    page.items.push_back({"Keep playing", [this] { menu_.close(); }});
    page.items.insert(lost ? page.items.begin() : page.items.end(), restart_item("Play again"));
    page.items.push_back({"Levels", [this] { open_page(&App::levels_page); }});
    return page;
}

Page App::palette_page() {
    Page page{"Palette", "What you choose appears in front of you."};
    const Game& game = session()->game();
    for (const std::size_t entity : Palette::props(game)) {
        const auto add = [this, entity] {
            menu_.close();
            palette_.add_prop(level_->session(), entity);
        };
        page.items.push_back(
            {game.definition(entity).name, add, "", {{fmt::format("{:.0f} kg", game.definition(entity).mass)}}});
    }
    for (const std::filesystem::path& file : palette_.blueprints(game.scene())) {
        const auto add = [this, file] {
            menu_.close();
            palette_.add_blueprint(level_->session(), file);
        };
        page.items.push_back({file.stem().string(), add, "", {{"Blueprint"}}});
    }
    page.items.push_back({"Back", [this] { menu_.back(); }});
    return page;
}

}  // namespace spinneret::app
