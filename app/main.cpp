// The command line. CLI11 is slow to compile, so it stays in this file.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <csignal>
#include <exception>

#include "commands/commands.hpp"
#include "commands/inspect.hpp"
#include "commands/levels.hpp"
#include "commands/physics.hpp"
#include "commands/stop_signals.hpp"

namespace spinneret::app {
namespace {

constexpr const char* scene_help = "A .json scene, a .glb or .gltf level, or the name of a built-in level";

void add_path(CLI::App& command, const std::string& name, std::filesystem::path& path, const std::string& kind,
              const std::string& help) {
    const auto store = [&path, name](const std::string& text) {
        if (text.empty()) {
            throw CLI::ValidationError(name, "the path is empty");
        }
        path = text;
    };
    command.add_option_function<std::string>(name, store, help)->type_name(kind);
}

void add_engine_options(CLI::App& command, WorldOptions& world) {
    command.add_option("--physics", world.physics, fmt::format("The engine: {}", fmt::join(physics_names(), " or ")))
        ->type_name("NAME");
    command.add_option("--threads", world.threads, "Threads for physics; the result is the same")
        ->check(CLI::Range(1, 64))
        ->option_text("N");
}

void add_world_options(CLI::App& command, WorldOptions& world) {
    add_path(command, "--tuning", world.tuning, "FILE.toml", "Tuning that goes on top of the scene's own");
    add_engine_options(command, world);
}

void add_ticks(CLI::App& command, std::optional<std::uint32_t>& ticks, const std::string& help) {
    const auto store = [&ticks](int count) { ticks = static_cast<std::uint32_t>(count); };
    command.add_option_function<int>("--ticks", store, help)->check(CLI::Range(0, 100'000'000))->option_text("N");
}

void add_record(CLI::App& command, OutputOptions& output) {
    add_path(command, "--record", output.record, "FILE", "Write a recording, for `replay`");
}

void add_trace(CLI::App& command, OutputOptions& output) {
    add_path(command, "--trace", output.trace, "FILE", "Write each tick as a line of JSON");
}

CameraPose camera_from(const std::vector<float>& numbers) {
    const CameraPose camera{{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
    const float gap = distance(camera.position, camera.target);
    if (!std::isfinite(gap) || gap < 0.001f) {
        throw CLI::ValidationError("--camera", "the position and the target must be two different points");
    }
    return camera;
}

void show(const std::vector<std::string>& views, DrawOptions& draw) {
    const auto named = [&](const char* view) { return std::ranges::find(views, view) != views.end(); };
    draw.debug = {named("colliders"), named("snap-points"), named("links"), named("web-rays"), named("loads")};
    draw.skinned_webs = named("skinned-webs");
}

void add_picture_options(CLI::App& command, OutputOptions& output) {
    PhotoOptions& photo = output.photo;
    add_path(command, "--screenshot", output.screenshot, "FILE.png", "Draw the last tick");
    add_path(command, "--video", output.video, "FILE", "Film the run as a .gif or an .mp4, through ffmpeg");
    add_path(command, "--pictures", output.pictures, "FOLDER", "Draw the telling moments and the last tick");
    const auto set_camera = [&photo](const std::vector<float>& numbers) { photo.camera = camera_from(numbers); };
    command.add_option_function<std::vector<float>>("--camera", set_camera, "Draw from here, looking at the target")
        ->delimiter(',')
        ->expected(6)
        ->allow_extra_args(false)
        ->option_text("X,Y,Z,TX,TY,TZ");
    const auto set_size = [&photo](const std::vector<int>& sides) { photo.size = {sides[0], sides[1]}; };
    command.add_option_function<std::vector<int>>("--size", set_size, "Of pictures, in pixels; 1280x720 if left out")
        ->delimiter('x')
        ->expected(2)
        ->allow_extra_args(false)
        ->check(CLI::Range(16, 8192))
        ->option_text("WxH");
    const auto set_quality = [&photo](const std::string& name) {
        photo.draw.quality = name == "low" ? Quality::low : Quality::high;
    };
    command.add_option_function<std::string>("--quality", set_quality, "Of pictures: low, or high if left out")
        ->check(CLI::IsMember({"low", "high"}))
        ->option_text("LEVEL");
    const std::vector<std::string> views{"colliders", "snap-points", "links", "loads", "web-rays", "skinned-webs"};
    const auto set_views = [&photo](const std::vector<std::string>& names) { show(names, photo.draw); };
    command
        .add_option_function<std::vector<std::string>>("--show", set_views, fmt::format("{}", fmt::join(views, ", ")))
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(views))
        ->option_text("VIEW,...");
}

void read_address(const std::string& text, MatchOptions& match) {
    const std::size_t colon = text.rfind(':');
    match.address = text.substr(0, colon);
    if (colon == std::string::npos) {
        return;
    }
    const char* end = text.data() + text.size();
    const std::from_chars_result port = std::from_chars(text.data() + colon + 1, end, match.port);
    if (port.ec != std::errc{} || port.ptr != end || match.port == 0) {
        throw CLI::ValidationError(text, "the port must be a number from 1 to 65535");
    }
}

class CommandLine {
public:
    CommandLine() {
        app_.require_subcommand(0, 1);
        app_.set_version_flag("--version", "spinneret " SPINNERET_VERSION);
        add_play();
        add_run();
        add_replay();
        add_inspect();
        add_host();
        add_join();
    }

    int execute(int count, char** words) {
        try {
            app_.parse(count, words);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? exit_done : exit_bad_input;
        }
        if (app_.get_subcommands().empty()) {
            fmt::print(stderr, "{}", app_.help());
            return exit_bad_input;
        }
        return status_;
    }

private:
    void add_play() {
        CLI::App& command = *app_.add_subcommand("play", "Open the window; with no scene, the level menu");
        command.add_option("SCENE", options_.world.scene, scene_help);
        add_record(command, options_.output);
        add_world_options(command, options_.world);
        command.callback([this] { status_ = play_alone(options_.world, options_.output.record); });
    }

    void add_run() {
        CLI::App& command = *app_.add_subcommand("run", "Play a scene's script with no window");
        command.add_option("SCENE", options_.world.scene, scene_help)->required();
        add_ticks(command, options_.ticks, "Play this many ticks instead of the scene's");
        add_trace(command, options_.output);
        add_record(command, options_.output);
        add_picture_options(command, options_.output);
        add_world_options(command, options_.world);
        command.add_option("--rewind", options_.rewind, "After every tick, go back this many and play them again")
            ->check(CLI::Range(0, 600))
            ->option_text("N");
        add_path(command, "--save", options_.save, "FILE", "Write a saved game after the last tick");
        add_path(command, "--load", options_.load, "FILE", "Start from a saved game of the same level");
        command.get_option("--load")->excludes("--record");
        command.callback([this] { status_ = run(options_); });
    }

    void add_replay() {
        CLI::App& command = *app_.add_subcommand("replay", "Play a recording and check its hashes");
        command.add_option("RECORDING", file_, "A file that --record wrote")->required();
        command.add_option("--scene", options_.world.scene, "The scene, if it has moved since")->type_name("SCENE");
        add_ticks(command, options_.ticks, "Stop after this tick");
        add_trace(command, options_.output);
        add_record(command, options_.output);
        add_picture_options(command, options_.output);
        add_engine_options(command, options_.world);
        command.callback([this] { status_ = replay(file_, options_); });
    }

    void add_inspect() {
        CLI::App& command =
            *app_.add_subcommand("inspect", "Say what a model or scene holds, and what is wrong with it");
        command.add_option("FILE", file_, "A model, scene, tuning or blueprint file, or a built-in level")->required();
        command.add_flag("--json", json_, "Print JSON");
        add_path(command, "--screenshot", options_.output.screenshot, "FILE.png",
                 "Draw it, with its colliders and snap points");
        command.callback([this] { status_ = inspect(find_scene(file_), json_, options_.output.screenshot); });
    }

    void add_match_options(CLI::App& command) {
        command.add_option("SCENE", options_.world.scene, scene_help)->required();
        command.add_option("--password", match_.password, "The match's password; it is never sent");
        command.add_flag("--headless", match_.headless, "No window: play this player's script lines in real time");
        add_ticks(command, options_.ticks, "Leave after this tick");
        add_trace(command, options_.output);
        add_world_options(command, options_.world);
    }

    void add_host() {
        CLI::App& command = *app_.add_subcommand("host", "Host a match, as the scene's first player");
        command.add_option("--port", match_.port, "The UDP port; 0 for any that is free")->capture_default_str();
        const auto set_players = [this](int count) { match_.players = static_cast<std::uint32_t>(count); };
        command
            .add_option_function<int>("--players", set_players, "Start once this many are in; others can join later")
            ->check(CLI::Range(1, 8))
            ->option_text("N");
        command.add_option("--bind", match_.address, "Listen here; 0.0.0.0 lets other machines join")
            ->type_name("ADDRESS")
            ->capture_default_str();
        command.add_flag("--dedicated", match_.dedicated, "Take no seat, and open no window");
        add_match_options(command);
        add_record(command, options_.output);
        command.callback([this] { status_ = host(match_, options_); });
    }

    void add_join() {
        CLI::App& command = *app_.add_subcommand("join", "Join a match, as the next free player");
        const auto set_address = [this](const std::string& text) { read_address(text, match_); };
        command.add_option_function<std::string>("HOST:PORT", set_address, "Where the host listens")->required();
        add_match_options(command);
        command.callback([this] { status_ = join(match_, options_); });
    }

    CLI::App app_{"Weave, claw and web: a small game, and a test bench for its mechanics.", "spinneret"};
    RunOptions options_;
    MatchOptions match_;
    std::string file_;
    bool json_ = false;
    int status_ = exit_done;
};

}  // namespace
}  // namespace spinneret::app

int main(int count, char** words) {
    // Past a limit on file size, a write then fails as it does on a full disk, instead of ending the program.
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const int status = spinneret::app::CommandLine().execute(count, words);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::runtime_error("standard output cannot be written");
        }
        return status;
    } catch (const std::bad_alloc&) {
        std::fputs("spinneret: there is not enough memory\n", stderr);
    } catch (const std::exception& error) {
        // Whatever failed, such as an ffmpeg that got the same Ctrl-C, the shell should learn of the signal.
        if (const int signal = spinneret::app::StopSignals::received()) {
            std::raise(signal);
        }
        std::fprintf(stderr, "spinneret: %s\n", error.what());
    }
    return spinneret::app::exit_bad_input;
}
