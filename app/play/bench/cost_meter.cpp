#include "play/bench/cost_meter.hpp"

#include <imgui.h>

#include <algorithm>
#include <numeric>

namespace spinneret::app {
namespace {

constexpr std::array labels{"Weave", "Claw", "Web", "Takedown", "Characters", "Physics", "All of these"};

}  // namespace

void CostMeter::observe(const Game& game) {
    const auto costs = game.costs();
    double sum = 0;
    std::size_t row = 0;
    for (const double seconds : {costs.weave, costs.claw, costs.web, costs.takedown, costs.characters, costs.physics}) {
        histories_.at(row++).at(count_ % ticks_kept) = static_cast<float>(seconds * 1e6);
        sum += seconds;
    }
    histories_.back().at(count_++ % ticks_kept) = static_cast<float>(sum * 1e6);
}

void CostMeter::draw() const {
    ImGui::TextWrapped("Microseconds for each tick, over the last two seconds. A tick has 16,667.");
    if (ImGui::BeginTable("costs", 4, ImGuiTableFlags_RowBg)) {
        for (const char* heading : {"", "Mean", "Worst", "History"}) {
            ImGui::TableSetupColumn(heading);
        }
        ImGui::TableHeadersRow();
        for (std::size_t row = 0; row < labels.size(); ++row) {
            const History& history = histories_.at(row);
            const auto ticks = static_cast<float>(std::clamp<std::size_t>(count_, 1, ticks_kept));
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            ImGui::TextUnformatted(labels.at(row));
            ImGui::TableNextColumn();
            ImGui::Text("%.1f", std::accumulate(history.begin(), history.end(), 0.0f) / ticks);
            ImGui::TableNextColumn();
            ImGui::Text("%.1f", std::ranges::max(history));
            ImGui::TableNextColumn();
            ImGui::SetNextItemWidth(-1);
            ImGui::PushID(labels.at(row));
            ImGui::PlotLines("", history.data(), ticks_kept, static_cast<int>(count_ % ticks_kept), nullptr, 0);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }
    ImGui::TextDisabled("%.0f frames a second", ImGui::GetIO().Framerate);
}

}  // namespace spinneret::app
