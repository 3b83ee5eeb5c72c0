#include "play/bench/tuning_panel.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "assets/input_error.hpp"
#include "play/ui/canvas.hpp"

namespace spinneret::app {
namespace {

std::string unit_of(const GameTunable& tunable) { return tunable.unit.empty() ? "" : fmt::format(" {}", tunable.unit); }

void draw_control(const GameTunable& tunable, GameTuning& tuning) {
    if (tunable.kind == Tunable::Kind::flag) {
        if (bool on = tunable.get(tuning) != 0; ImGui::Checkbox("##value", &on)) {
            tunable.set(tuning, on ? 1 : 0);
        }
        return;
    }
    ImGui::SetNextItemWidth(-1);
    if (tunable.kind == Tunable::Kind::integer) {
        int value = static_cast<int>(tunable.get(tuning));
        if (ImGui::SliderInt("##value", &value, static_cast<int>(tunable.least), static_cast<int>(tunable.most), "%d",
                             ImGuiSliderFlags_AlwaysClamp)) {
            tunable.set(tuning, value);
        }
        return;
    }
    // A wide range on an even slider would leave the useful values within a few pixels.
    const bool wide = tunable.most > 20 * std::abs(tunable.get(GameTuning{}));
    const double size = std::abs(tunable.get(tuning));
    const std::string format = (size >= 100 ? "%.0f" : size >= 1 ? "%.2f" : "%.3f") + unit_of(tunable);
    auto value = static_cast<float>(tunable.get(tuning));
    if (ImGui::SliderFloat("##value", &value, static_cast<float>(tunable.least), static_cast<float>(tunable.most),
                           format.c_str(), ImGuiSliderFlags_AlwaysClamp | (wide ? ImGuiSliderFlags_Logarithmic : 0))) {
        tunable.set(tuning, std::clamp<double>(value, tunable.least, tunable.most));
    }
}

void draw_tunable(const GameTunable& tunable, GameTuning& tuning, const GameTuning& saved) {
    const float em = ImGui::GetFontSize();
    const bool changed = tunable.get(tuning) != tunable.get(saved);
    ImGui::PushID(&tunable);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(changed ? ink::gold : ink::text), "%s%s", tunable.name.data(),
                       changed ? " *" : "");
    if (changed) {
        ImGui::SameLine(em * 10);
        if (ImGui::Button("Revert")) {
            tunable.set(tuning, tunable.get(saved));
        }
    }
    ImGui::SameLine(em * 14.3f);
    draw_control(tunable, tuning);
    const std::string range = fmt::format("{:.7g} to {:.7g}{}. ", tunable.least, tunable.most, unit_of(tunable));
    const std::string about = fmt::format("{}{}.", tunable.kind == Tunable::Kind::flag ? "" : range, tunable.meaning);
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", about.c_str());
    ImGui::PopTextWrapPos();
    ImGui::Separator();
    ImGui::PopID();
}

}  // namespace

void TuningPanel::draw(Level& level, Notices& notices) {
    draw_saving(level, notices);
    filter_.Draw("Find", -ImGui::GetFontSize() * 3);
    ImGui::BeginChild("tunables");
    GameTuning tuning = level.session().game().tuning();
    const GameTuning before = tuning;
    std::string_view group;
    bool open = false, changed = false;
    for (const GameTunable& tunable : game_tunables()) {
        if (!filter_.PassFilter(fmt::format("{}.{} {}", tunable.group, tunable.name, tunable.meaning).c_str())) {
            continue;
        }
        if (tunable.group != group) {
            group = tunable.group;
            if (filter_.IsActive()) {
                ImGui::SetNextItemOpen(true);
            }
            open = ImGui::CollapsingHeader(group.data());
        }
        if (open) {
            draw_tunable(tunable, tuning, level.scene().tuning);
            changed = changed || tunable.get(tuning) != tunable.get(before);
        }
    }
    if (changed) {
        level.session().set_tuning(tuning);
    }
    ImGui::EndChild();
}

void TuningPanel::draw_saving(Level& level, Notices& notices) {
    const std::string own_file = level.tuning_file().string();
    ImGui::SetNextItemWidth(-ImGui::GetFontSize() * 5);
    const std::string usual = own_file.empty() ? "tuning.toml" : own_file;
    ImGui::InputTextWithHint("##file", usual.c_str(), &file_);
    const std::string file = file_.empty() ? usual : file_;
    ImGui::SameLine();
    if (!ImGui::Button(file == file_to_replace_ ? "Replace###save" : "Save###save", {-1, 0})) {
        return;
    }
    // A file that has not been read, being another's or broken, holds work that the sliders do not.
    const bool was_read = file == own_file && level.error().empty();
    if (std::error_code ignored; !was_read && file != file_to_replace_ && std::filesystem::exists(file, ignored)) {
        file_to_replace_ = file;
        notices.say(file + " is there already. Press Replace to write over it.");
        return;
    }
    file_to_replace_.clear();
    try {
        level.save_tuning(file);
        notices.say("Saved " + file +
                    (file == own_file ? "" : ". It now applies to every level; next time, give it to --tuning."));
    } catch (const InputError& error) {
        notices.complain(error.what());
    }
}

}  // namespace spinneret::app
