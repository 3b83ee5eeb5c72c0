#include "commands/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/input_error.hpp"
#include "commands/trace.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    const fs::path full = fs::weakly_canonical(fs::absolute(a, ignored), ignored);
    return !fs::is_other(full, ignored) && !full.empty() &&
           full == fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

/// A line for each tenth of the way.
auto progress_toward(std::uint32_t total) {
    return [total, shown = 0U](std::uint32_t ticks) mutable {
        const auto percent = static_cast<unsigned>(std::min<std::uint64_t>(100ULL * ticks / std::max(total, 1U), 100));
        if (percent / 10 > shown / 10) {
            shown = percent;
            fmt::print(stderr, "Filmed {}% of {:.1f} s\n", percent, static_cast<double>(total) / ticks_per_second);
        }
    };
}

}  // namespace

Outputs::Outputs(const Game& game, const OutputOptions& options, std::uint32_t ticks) : game_(game), options_(options) {
    check_paths();
    if (!options.trace.empty()) {
        trace_.emplace(options.trace);
    }
    if (options.draws()) {
        start_drawing(ticks);
    }
    if (!options.record.empty()) {
        recorder_.emplace(options.record, game);
    }
    view_options_.camera.view = game.scene().guide.view;
    view_options_.camera.start_from(game.tuning().camera);
    view_options_.sheets = !options.video.empty();
    view_options_.web_rays = options.photo.draw.debug.web_rays;
    capture();
}

void Outputs::check_paths() const {
    std::vector<fs::path> taken = game_.scene().inputs;
    for (const fs::path& file : {options_.trace, options_.record, options_.screenshot, options_.video}) {
        if (file.empty()) {
            continue;
        }
        if (std::ranges::any_of(taken, [&](const fs::path& other) { return same_file(file, other); })) {
            throw InputError(file, "", "cannot be written: this command already reads or writes that file");
        }
        taken.push_back(file);
    }
}

void Outputs::start_drawing(std::uint32_t ticks) {
    if (!options_.screenshot.empty()) {
        const OutputFile trial(options_.screenshot);
    }
    std::error_code error;
    if (!options_.pictures.empty() && !fs::create_directories(options_.pictures, error) && error) {
        throw InputError(options_.pictures, "", "the folder cannot be made: " + error.message());
    }
    photographer_.emplace(options_.photo);
    if (!options_.video.empty()) {
        photographer_->start_video(options_.video, progress_toward(ticks));
    }
}

void Outputs::observe(const TickInput& input) {
    for (const Event& event : game_.events()) {
        if (++event_counts_[event.type] == 1 && event.type == EventType::physics_overflowed) {
            fmt::print(stderr, "warning: {}: tick {}: {}\n", game_.scene().file.string(), game_.tick(),
                       overflow_warning);
        }
    }
    if (recorder_) {
        recorder_->record(game_, input.intents, input.actions);
    }
    if (!input.intents.empty()) {
        const Intent intent = clamped(input.intents.front());
        view_options_.camera.yaw = intent.view_yaw;
        view_options_.camera.eye =
            intent.steering == Steering::crosshair ? std::optional(CameraPose{intent.eye, intent.aim}) : std::nullopt;
    }
    capture();
}

void Outputs::capture() {
    if (trace_ || photographer_) {
        viewer_.capture(game_, view_options_, view_);
    }
    if (photographer_) {
        photographer_->observe(game_, view_);
    }
    if (!options_.pictures.empty()) {
        for (const std::string_view moment : moments_.due(view_.tick, view_.events)) {
            take_picture(view_with_sheets(), options_.pictures / fmt::format("{}.png", moment));
        }
    }
    if (trace_) {
        for (WebView& web : view_.webs) {
            web.sheet_side = 0;
        }
        trace_->write(line_);
        format_trace_line(game_, view_, false, line_);
    }
}

View Outputs::view_with_sheets() const {
    // Another viewer makes them, because a second capture would move this one's camera on.
    ViewOptions with_sheets = view_options_;
    with_sheets.sheets = true;
    View view;
    Viewer().capture(game_, with_sheets, view);
    view.camera = view_.camera;
    return view;
}

void Outputs::take_picture(const View& view, const fs::path& file) {
    photographer_->write_picture(game_, view, file);
    written_.push_back(file);
}

void Outputs::finish() {
    const View last = trace_ || photographer_ ? view_with_sheets() : View{};
    if (trace_) {
        format_trace_line(game_, last, true, line_);
        trace_->write(line_);
        trace_->finish();
        written_.push_back(options_.trace);
    }
    if (recorder_) {
        recorder_->finish();
        written_.push_back(options_.record);
    }
    if (!options_.video.empty()) {
        photographer_->finish_video();
        written_.push_back(options_.video);
    }
    if (!options_.pictures.empty()) {
        take_picture(last, options_.pictures / "last-tick.png");
    }
    if (!options_.screenshot.empty()) {
        take_picture(last, options_.screenshot);
    }
    print_summary();
}

void Outputs::print_summary() const {
    fmt::print("{}: {} ticks ({:.1f} s), {} entities, hash {:016x}\n", game_.scene().file.filename().string(),
               game_.tick(), static_cast<double>(game_.tick()) / ticks_per_second, game_.entity_count(), game_.hash());
    for (const auto& count : event_counts_) {
        fmt::print("{:>6}  {}\n", count.second, name(count.first));
    }
    for (const fs::path& file : written_) {
        fmt::print("Wrote {}\n", file.string());
    }
}

}  // namespace spinneret::app
