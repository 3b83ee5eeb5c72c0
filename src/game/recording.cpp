#include "game/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "assets/input_error.hpp"
#include "game/recording_format.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

void write_path(std::string& text, const fs::path& path) {
    const std::string name = path.generic_string();
    if (!name.empty() && name.find_first_of("\r\n") == std::string::npos) {
        fmt::format_to(std::back_inserter(text), "scene {}\n", name);
    }
}

void write_intent(std::string& text, std::size_t seat, const Intent& intent) {
    fmt::format_to(std::back_inserter(text), "intent {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}\n", seat,
                   intent.move.x, intent.move.y, intent.stick.x, intent.stick.y, intent.aim.x, intent.aim.y,
                   intent.aim.z, recording_format::steering_words[static_cast<std::size_t>(clamped(intent).steering)],
                   intent.view_yaw, intent.buttons, intent.eye.x, intent.eye.y, intent.eye.z, intent.held, intent.reel);
}

void write_action(std::string& text, const Action& action) {
    for (const recording_format::ActionWord& entry : recording_format::action_words) {
        if (entry.kind == action.kind) {
            fmt::format_to(std::back_inserter(text), "action {} {} {} {} {}\n", entry.word, action.entity,
                           action.vector.x, action.vector.y, action.vector.z);
        }
    }
}

}  // namespace

Recorder::Recorder(const fs::path& file, const Game& game) : name_(file), file_(file, OutputFile::Unfinished::keep) {
    std::error_code ignored;
    const fs::path scene = fs::absolute(game.scene().file, ignored).lexically_normal();
    text_ = fmt::format("{} {}\n", recording_format::magic, recording_format::version);
    write_path(text_, fs::relative(scene, fs::absolute(file, ignored).parent_path(), ignored));
    write_path(text_, scene);
    text_ += fmt::format("level {:016x} {:016x}\n", game.fingerprint(), source_digest(game.scene()));
    if (game.physics() != Recording{}.physics) {
        text_ += fmt::format("physics {}\n", game.physics());
    }
    write_tuning(game.scene().tuning, true);
    text_ += fmt::format("tick 0 {:016x}\n", game.hash());
    file_.write(text_);
    file_.flush();
}

Recorder::~Recorder() {
    try {
        bytes_ > 0 ? finish() : file_.discard();
    } catch (const InputError&) {
        // Those who need to know call `finish` themselves.
    }
}

void Recorder::write_tuning(const GameTuning& tuning, bool all) {
    for (const GameTunable& tunable : game_tunables()) {
        const double value = tunable.get(tuning);
        if (all || value != tunable.get(tuning_)) {
            fmt::format_to(std::back_inserter(text_), "tune {} {} {}\n", tunable.group, tunable.name,
                           static_cast<float>(value));
        }
    }
    tuning_ = tuning;
}

void Recorder::record(const Game& game, std::span<const Intent> intents, std::span<const Action> actions) {
    text_.clear();
    // After a step back, what the reader remembers of the tick before is not what was written last.
    const bool went_back = game.tick() <= tick_;
    write_tuning(game.tuning(), went_back);
    intents_.resize(intents.size());
    for (std::size_t seat = 0; seat < intents.size(); ++seat) {
        if (went_back || intents[seat] != intents_[seat]) {
            write_intent(text_, seat, intents[seat]);
            intents_[seat] = intents[seat];
        }
    }
    for (const Action& action : actions) {
        write_action(text_, action);
    }
    tick_ = game.tick();
    fmt::format_to(std::back_inserter(text_), "tick {} {:016x}\n", tick_, game.hash());
    // With room for the head and the end.
    bytes_ += text_.size();
    if (bytes_ + (1U << 16U) > recording_format::most_bytes || tick_ > recording_format::most_ticks) {
        finish();
        throw InputError(name_, "", "the recording ends here, at its limit of 24 hours or 512 MiB");
    }
    file_.write(text_);
    file_.flush();
}

void Recorder::finish() {
    if (file_.is_open()) {
        file_.write("end\n");
        file_.finish();
    }
}

GameTuning Recording::first_tuning() const {
    GameTuning tuning;
    for (const auto& change : ticks.front().tuning) {
        change.first->set(tuning, change.second);
    }
    return tuning;
}

void Recording::step(Game& game, TickInput& input) const {
    const Tick& tick = ticks.at(game.tick() + 1);
    if (!tick.tuning.empty()) {
        GameTuning tuning = game.tuning();
        for (const auto& change : tick.tuning) {
            change.first->set(tuning, change.second);
        }
        game.set_tuning(tuning);
    }
    input.intents.resize(game.players().size());
    for (const auto& change : tick.intents) {
        if (change.first < input.intents.size()) {
            input.intents[change.first] = change.second;
        }
    }
    input.actions = tick.actions;
    game.step(input.intents, input.actions);
}

std::uint64_t source_digest(const Scene& scene) {
    // FNV-1a of each file, added up so that the order of reading does not matter.
    std::vector<fs::path> files = scene.inputs;
    std::ranges::sort(files);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    std::uint64_t sum = 0;
    for (const fs::path& file : files) {
        if (file.extension() == ".toml") {
            continue;
        }
        std::ifstream stream(file, std::ios::binary);
        std::uint64_t digest = 0xCBF29CE484222325ULL;
        for (std::istreambuf_iterator<char> byte(stream), end; byte != end; ++byte) {
            digest = (digest ^ static_cast<unsigned char>(*byte)) * 0x100000001B3ULL;
        }
        sum += digest;
    }
    return sum;
}

}  // namespace spinneret
