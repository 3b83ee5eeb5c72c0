#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <utility>

#include "assets/input_error.hpp"
#include "game/recording.hpp"
#include "game/recording_format.hpp"

namespace spinneret {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_line = 8192;

class Reader {
public:
    explicit Reader(const fs::path& file) : file_(file), stream_(file, std::ios::binary) {
        if (!stream_) {
            throw InputError(file, "", "cannot be read: " + std::generic_category().message(errno));
        }
        std::error_code unknown;
        if (const std::uintmax_t size = fs::file_size(file, unknown); !unknown && size > recording_format::most_bytes) {
            throw InputError(
                file, "",
                fmt::format("is too large: {} bytes, and the limit is {}", size, recording_format::most_bytes));
        }
    }

    Recording read() {
        read_version();
        while (!recording_.whole && next_line()) {
            read_line(word());
        }
        if (recording_.ticks.empty() || recording_.scene_paths.empty()) {
            throw InputError(file_, "", "the recording ends before its first tick, or names no scene");
        }
        return std::move(recording_);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(file_, fmt::format("line {}", line_number_), cause);
    }

    /// False at the end of the file. A last line without its newline was cut short, and does not count.
    bool next_line() {
        ++line_number_;
        stream_.getline(line_.data(), static_cast<std::streamsize>(line_.size()));
        rest_ = line_.data();
        if (stream_.fail() && !stream_.eof() && line_number_ > 1 && !rest_.empty()) {
            fail("the line is too long");
        }
        if (rest_.ends_with('\r')) {
            rest_.remove_suffix(1);
        }
        return stream_.good();
    }

    std::string_view word() {
        const std::string_view found = rest_.substr(0, rest_.find(' '));
        rest_.remove_prefix(std::min(found.size() + 1, rest_.size()));
        return found;
    }

    template <class T, class... Base>
    T number(Base... base) {
        const std::string_view text = word();
        T value{};
        const std::from_chars_result result = std::from_chars(text.data(), text.data() + text.size(), value, base...);
        if (result.ec != std::errc{} || result.ptr != text.data() + text.size()) {
            fail(fmt::format("expected a number, not \"{}\"", text));
        }
        return value;
    }

    Vec2 vec2() { return {number<float>(), number<float>()}; }
    Vec3 vec3() { return {number<float>(), number<float>(), number<float>()}; }

    void read_version() {
        if (!next_line() || word() != recording_format::magic) {
            fail("this is not a recording; `--record` makes one");
        }
        version_ = number<unsigned>();
        if (version_ == 0 || version_ > recording_format::version) {
            fail(fmt::format("the recording has version {}, and this build reads up to version {}", version_,
                             recording_format::version));
        }
    }

    void read_line(std::string_view kind) {
        if (++lines_in_tick_ > recording_format::most_lines_in_a_tick) {
            fail(fmt::format("one tick has too many lines; the limit is {}", recording_format::most_lines_in_a_tick));
        }
        if (kind == "scene") {
            if (recording_.scene_paths.size() == recording_format::most_scene_paths) {
                fail(fmt::format("it names too many scenes; the limit is {}", recording_format::most_scene_paths));
            }
            recording_.scene_paths.push_back(file_.parent_path() / rest_);
        } else if (kind == "level") {
            recording_.fingerprint = number<std::uint64_t>(16);
            recording_.sources = number<std::uint64_t>(16);
        } else if (kind == "physics") {
            recording_.physics = word();
        } else if (kind == "tune") {
            read_tuning();
        } else if (kind == "intent") {
            read_intent();
        } else if (kind == "action") {
            read_action();
        } else if (kind == "tick") {
            read_tick();
        } else if (kind == "end") {
            recording_.whole = true;
        } else {
            fail(fmt::format("no line begins with \"{}\"", kind));
        }
    }

    void read_tuning() {
        const std::string_view group = word();
        const std::string_view key = word();
        const double value = number<float>();
        const GameTunable* tunable = find_game_tunable(group, key);
        GameTuning trial;
        if (tunable != nullptr && tunable->set(trial, value)) {
            tick_.tuning.emplace_back(tunable, value);
        } else if (recording_.ticks.empty()) {
            recording_.warnings.push_back(
                fmt::format("{}: line {}: the simulation has changed: this build cannot set {}.{} to {:g}",
                            file_.string(), line_number_, group, key, value));
        }
    }

    void read_intent() {
        const auto seat = number<std::size_t>();
        Intent intent;
        intent.move = vec2();
        intent.stick = vec2();
        intent.aim = vec3();
        const std::string_view steering = word();
        const auto& known = recording_format::steering_words;
        const auto index = static_cast<std::size_t>(std::ranges::find(known, steering) - known.begin());
        if (index == known.size()) {
            fail(fmt::format(R"(expected "pointer", "stick" or "crosshair", not "{}")", steering));
        }
        intent.steering = static_cast<Steering>(index);
        intent.view_yaw = number<float>();
        intent.buttons = number<std::uint32_t>();
        if (version_ >= 2) {
            intent.eye = vec3();
            intent.held = number<std::uint32_t>();
        }
        intent.reel = version_ >= 3 ? number<float>() : 0;
        tick_.intents.emplace_back(seat, intent);
    }

    void read_action() {
        const std::string_view kind = word();
        const auto found = std::ranges::find(recording_format::action_words, kind, &recording_format::ActionWord::word);
        if (found == recording_format::action_words.end()) {
            fail(fmt::format("there is no action \"{}\"", kind));
        }
        const Action action{found->kind, number<std::uint32_t>(), vec3()};
        if (!std::isfinite(length(action.vector))) {
            fail("the action's vector is not finite");
        }
        tick_.actions.push_back(action);
    }

    void read_tick() {
        const auto tick = number<std::size_t>();
        if (tick > recording_.ticks.size() || (tick == 0 && !recording_.ticks.empty())) {
            fail(fmt::format("expected tick {}, not {}", recording_.ticks.size(), tick));
        }
        if (tick > recording_format::most_ticks) {
            fail("a recording can be at most 24 hours long");
        }
        lines_in_tick_ = 0;
        tick_.hash = number<std::uint64_t>(16);
        recording_.ticks.resize(tick);
        recording_.ticks.push_back(std::exchange(tick_, {}));
    }

    fs::path file_;
    std::ifstream stream_;
    std::array<char, longest_line> line_{};
    std::size_t line_number_ = 0, lines_in_tick_ = 0;
    unsigned version_ = 0;
    std::string_view rest_;
    Recording::Tick tick_;
    Recording recording_;
};

}  // namespace

Recording read_recording(const fs::path& file) try { return Reader(file).read(); } catch (const std::bad_alloc&) {
    throw InputError(file, "", "there is not enough memory to load it");
}

}  // namespace spinneret
