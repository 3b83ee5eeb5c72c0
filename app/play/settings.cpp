#include "play/settings.hpp"

#include <fmt/core.h>

#include "assets/document.hpp"
#include "assets/files.hpp"
#include "assets/input_error.hpp"
#include "assets/output_file.hpp"
#include "play/folders.hpp"

namespace spinneret::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_bytes = 1 << 20;

constexpr std::array devices{Device::keyboard, Device::gamepad};
constexpr std::string_view table_of(Device device) { return device == Device::keyboard ? "keyboard" : "gamepad"; }

void read_bindings(const Field& table, Device device, Bindings& bindings) {
    Words names;
    for (const CommandInfo& entry : commands()) {
        names.push_back(entry.name);
    }
    if (table) {
        table.allow_only(names);
    }
    for (const CommandInfo& entry : commands()) {
        const Field field = table[entry.name];
        if (!field) {
            continue;
        }
        const std::optional<Input> input = input_named(field.text());
        if (input && !*input) {
            bindings.unbind(entry.command, device);
        } else if (input && input->device() == device && can_bind(entry.command, *input)) {
            bindings.bind(entry.command, *input);
        } else {
            field.must_be(device == Device::keyboard ? R"(a free button, such as "key:J" or "mouse:left")"
                                                     : R"(a free button, such as "pad:a")");
        }
    }
}

void warn_of_taken(const Field& table, Device device, const Bindings& bindings, std::vector<std::string>& warnings) {
    for (const CommandInfo& entry : commands()) {
        const Field field = table[entry.name];
        const Input wanted =
            field ? input_named(field.text()).value_or(Input{}) : Bindings().input(entry.command, device);
        if (const Input got = bindings.input(entry.command, device); got != wanted) {
            warnings.push_back(field.message(fmt::format("another command has taken {} from {}, which now has {}",
                                                         in_quotes(name(wanted)), in_quotes(entry.name),
                                                         got ? in_quotes(name(got)) : "no button")));
        }
    }
}

std::string text_of(const Settings& settings) {
    std::string text = fmt::format(
        "version = 1\nhold_to_weave = {}\nshow_controls = {}\nvolume = {}\northographic = {}\nfullscreen = {}\n",
        settings.controls.hold_to_weave, settings.show_controls, settings.volume, settings.orthographic,
        settings.fullscreen);
    text +=
        fmt::format("look_speed = {}\ninvert_look = {}\n", settings.controls.look_speed, settings.controls.invert_look);
    if (settings.quality) {
        text += fmt::format("quality = \"{}\"\n", settings.quality == Quality::low ? "low" : "high");
    }
    for (const Device device : devices) {
        text += fmt::format("\n[{}]\n", table_of(device));
        for (const CommandInfo& entry : commands()) {
            if (device == Device::keyboard || entry.gamepad) {
                text += fmt::format("{} = {}\n", entry.name,
                                    json_string(name(settings.controls.bindings.input(entry.command, device))));
            }
        }
    }
    return text;
}

}  // namespace

Settings load_settings(const fs::path& file, std::vector<std::string>* warnings) {
    Settings settings;
    if (std::error_code ignored; !fs::exists(file, ignored)) {
        return settings;
    }
    const Document document = parse_toml(read_file(file, most_bytes), file);
    const Field root(document);
    check_version(root["version"]);
    root.allow_only({"version", "hold_to_weave", "show_controls", "volume", "orthographic", "fullscreen", "quality",
                     "look_speed", "invert_look", "keyboard", "gamepad"});
    settings.controls.hold_to_weave = root["hold_to_weave"].flag_or(settings.controls.hold_to_weave);
    settings.show_controls = root["show_controls"].flag_or(settings.show_controls);
    settings.orthographic = root["orthographic"].flag_or(settings.orthographic);
    settings.fullscreen = root["fullscreen"].flag_or(settings.fullscreen);
    settings.controls.invert_look = root["invert_look"].flag_or(settings.controls.invert_look);
    if (root["look_speed"]) {
        settings.controls.look_speed = static_cast<int>(root["look_speed"].within(least_look_speed, most_look_speed));
    }
    if (root["volume"]) {
        settings.volume = static_cast<int>(root["volume"].whole(100));
    }
    if (root["quality"]) {
        settings.quality = root["quality"].choice({"low", "high"}, "quality") == 0 ? Quality::low : Quality::high;
    }
    for (const Device device : devices) {
        read_bindings(root[table_of(device)], device, settings.controls.bindings);
        if (warnings != nullptr) {
            warn_of_taken(root[table_of(device)], device, settings.controls.bindings, *warnings);
        }
    }
    return settings;
}

fs::path save_settings(const Settings& settings, const fs::path& file) {
    fs::create_directories(file.parent_path());
    fs::path kept;
    try {
        load_settings(file);
    } catch (const InputError&) {
        kept = unused_path(file.string() + ".unread");
        fs::rename(file, kept);
    }
    write_file_atomically(file, text_of(settings));
    return kept;
}

}  // namespace spinneret::app
