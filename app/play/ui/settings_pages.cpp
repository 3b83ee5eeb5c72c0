#include "play/ui/settings_pages.hpp"

#include <algorithm>

namespace spinneret::app {
namespace {

std::string when(Context context) {
    switch (context) {
        case Context::free: return "While holding nothing. It can share its button with one that is for a hold.";
        case Context::holding: return "During a hold. It can share its button with one that is for empty hands.";
        default: return "At any time.";
    }
}

Page bindings_page(Bindings& bindings, Device device, Menu& menu, PadStyle style) {
    Page page{device == Device::gamepad ? "Gamepad" : "Keyboard and mouse",
              "Choose a line, and press its new button. Two that would clash swap."};
    for (const CommandInfo& entry : commands()) {
        if ((device == Device::keyboard || entry.gamepad) && !bindings.input(entry.command, device)) {
            page.subtitle = "\"" + std::string(entry.label) + "\" has no button. Choose its line, and press one.";
        }
    }
    for (const CommandInfo& entry : commands()) {
        if (device == Device::gamepad && !entry.gamepad) {
            continue;
        }
        const auto bind = [&bindings, device, command = entry.command](Input input) {
            const bool fits = input.device() == device && can_bind(command, input);
            if (fits) {
                bindings.bind(command, input);
            }
            return fits;
        };
        const Input now = bindings.input(entry.command, device);
        page.items.push_back({std::string(entry.label),
                              [&menu, bind] { menu.listen(bind); },
                              when(entry.context),
                              {{label(now, style), static_cast<bool>(now)}}});
    }
    page.items.push_back({"Reset all of these", [&bindings, device] { bindings.reset(device); }});
    page.items.push_back({"Back", [&menu] { menu.back(); }});
    return page;
}

MenuItem toggle(std::string label, bool& value, const char* off, const char* on, std::string detail) {
    return {std::move(label),
            [&value] { value = !value; },
            std::move(detail),
            {{value ? on : off}},
            [&value](int) { value = !value; }};
}

MenuItem percentage(std::string label, int& value, int least, int most, int step) {
    return {std::move(label),
            [=, &value] { value = value >= most ? least : std::min(value + step, most); },
            "Left and right change it.",
            {{std::to_string(value) + "%"}},
            [=, &value](int way) { value = std::clamp(value + way * step, least, most); }};
}

MenuItem quality_item(std::optional<Quality>& quality) {
    static constexpr std::array<std::optional<Quality>, 3> choices{std::nullopt, Quality::low, Quality::high};
    static constexpr std::array names{"Automatic", "Low", "High"};
    const auto index = static_cast<int>(std::ranges::find(choices, quality) - choices.begin());
    const auto adjust = [&quality, index](int way) { quality = choices.at((index + way + 3) % 3); };
    return {"Picture quality",
            [adjust] { adjust(1); },
            "High has soft shadows and smooth edges. Automatic is low where there is no graphics card.",
            {{names.at(index)}},
            adjust};
}

}  // namespace

Page settings_page(Settings& settings, Menu& menu, const Devices& devices) {
    const auto bindings_item = [&](std::string label, Device device) {
        const auto make = [&, device] {
            return bindings_page(settings.controls.bindings, device, menu, devices.pad_style());
        };
        return MenuItem{std::move(label), [&menu, make] { menu.open(make); }, "See and change what each button does."};
    };
    return {"Settings",
            "",
            {
                toggle("Weave", settings.controls.hold_to_weave, "Toggle", "Hold",
                       "Toggle: one press grabs and the next lets go. Hold: you let go when the button does."),
                bindings_item("Keyboard and mouse", Device::keyboard),
                bindings_item("Gamepad", Device::gamepad),
                toggle("Controls on screen", settings.show_controls, "Hidden", "Shown", "The list at the bottom left."),
                percentage("Volume", settings.volume, 0, 100, 10),
                toggle("Isometric camera", settings.orthographic, "Perspective", "Orthographic",
                       "In the orthographic view things are the same size at any distance."),
                percentage("Look speed", settings.controls.look_speed, least_look_speed, most_look_speed, 20),
                toggle("Look up and down", settings.controls.invert_look, "Normal", "Inverted",
                       "In the first- and third-person views."),
                quality_item(settings.quality),
                toggle("Full screen", settings.fullscreen, "Off", "On", ""),
                {"Back", [&menu] { menu.back(); }},
            }};
}

}  // namespace spinneret::app
